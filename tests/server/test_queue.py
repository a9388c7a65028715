"""Who is graded next, and who gives way. The clock is the test's, and nothing is really graded."""

import random
from datetime import UTC, datetime

import pytest

from holdout.gradebook.facts import Received
from holdout.server.pacing import INTERRUPT, LOWEST_PRIORITY
from holdout.server.queue import GradingQueue

TICK = 0.1


class Simulation:
    """An upload's name is its student's letter and a number. Each takes a set time to grade."""

    def __init__(self, places=2):
        self.now, self.queue = 0.0, GradingQueue(places, lambda: self.now)
        self.costs, self.added, self.waits, self.running = {}, {}, {}, []
        self.interruptions = self.most_at_once = 0

    def add(self, name, seconds=0.3, regrade=False):
        self.costs[name], self.added[name] = seconds, self.now
        upload = Received("tiny", name, name, name.split("-")[0], 1, datetime.now(UTC), "", "")
        self.queue.add(upload, regrade=regrade)

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            while job := self.queue.take(wait=False):
                self.running.append(job)
            self.most_at_once = max(self.most_at_once, len(self.running))
            self.now += TICK
            for job in self.running.copy():
                pace, name = self.queue.pace(job, job.seconds + TICK), job.upload.receipt
                if job.seconds >= self.costs[name] - 1e-6:
                    self.waits[name] = self.now - self.added[name]
                    self.queue.done(job)
                elif pace == INTERRUPT:
                    self.interruptions += 1
                    self.queue.put_back(job)
                else:
                    continue
                self.running.remove(job)


def test_students_take_turns_and_regrades_go_last():
    simulation = Simulation(places=1)
    for name in ("z-1", "a-1", "a-2", "a-3", "b-1", "c-1"):
        simulation.add(name, regrade=name == "z-1")
    order = ["a-1", "b-1", "c-1", "a-2", "a-3", "z-1"]
    assert [upload.receipt for upload in simulation.queue.waiting()] == order
    simulation.run(3)
    assert list(simulation.waits) == order


@pytest.mark.parametrize("places", [1, 2, 4])
def test_however_many_are_stuck_fresh_work_goes_first_and_all_of_it_ends(places):
    simulation = Simulation(places)
    for number in range(12):
        simulation.add(f"stuck{number}", 60)
    simulation.run(14)
    for number in range(40):
        simulation.add(f"fresh{number}")
        simulation.run(0.5)
    assert max(simulation.waits[f"fresh{number}"] for number in range(40)) < 0.6
    simulation.run(12 * 60 / places * 1.5 + 60)
    assert len(simulation.waits) == 52 and simulation.interruptions
    assert simulation.most_at_once == 2 * places


def test_a_stuck_attempt_does_not_delay_its_own_correction():
    simulation = Simulation()
    simulation.add("a-1", 200)
    simulation.add("a-2")
    simulation.run(2)
    assert list(simulation.waits) == ["a-2"]


def test_one_students_many_uploads_and_a_regrade_of_the_class_delay_nobody():
    simulation, chance = Simulation(), random.Random(0)
    for number in range(300):
        simulation.add(f"old{number}", chance.choice([0.3, 0.3, 0.3, 200]), regrade=True)
    for number in range(30):
        simulation.add(f"eager-{number}", 200)
    for number in range(60):
        simulation.run(0.5)
        simulation.add(f"fresh{number}")
    simulation.run(1)
    assert max(simulation.waits[f"fresh{number}"] for number in range(60)) < 0.6


def test_work_that_is_only_slow_does_not_wait_for_the_stuck_to_end():
    simulation = Simulation()
    for number in range(4):
        simulation.add(f"stuck{number}", 200)
    simulation.add("slow", 3)
    for number in range(8):
        simulation.add(f"more{number}", 200 if number < 4 else 0.3)
    simulation.run(60)
    assert "slow" in simulation.waits


def test_priority_falls_with_time_and_a_heavy_assignment_gets_longer_turns():
    simulation = Simulation()

    def pace_now():
        return simulation.queue.pace(simulation.running[0], simulation.running[0].seconds)

    def pace_after(seconds):
        simulation.run(seconds - 0.5)
        simulation.add(f"fresh{simulation.now}")
        simulation.run(0.5)
        return pace_now()

    def paces(name):
        simulation.add(name, 35)
        found = pace_after(2), pace_after(27)
        simulation.run(3)
        assert pace_now() == 0  # there is nobody to yield to
        simulation.run(4)
        return found

    early, late = paces("a")
    assert 0 < early < late == LOWEST_PRIORITY
    for number in range(9):
        simulation.add(f"heavy{number}", 3)
        simulation.run(4)
    assert paces("b") == (0, LOWEST_PRIORITY)


def test_what_is_asked_for_while_it_runs_is_graded_again_and_not_twice_at_once():
    simulation = Simulation()
    simulation.add("a", 0.5)
    simulation.add("a", 0.5)
    simulation.run(0.2)
    simulation.add("a", 0.5, regrade=True)
    simulation.run(0.3)
    assert simulation.most_at_once == 1
    assert [upload.receipt for upload in simulation.queue.waiting()] == ["a"]
