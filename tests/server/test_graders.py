"""Real graders, slowed and interrupted from outside."""

import contextlib
import os
from concurrent.futures import BrokenExecutor
from pathlib import Path

import psutil
import pytest

from holdout.answer_key.lock import grading_key
from holdout.grading.grader import Conditions
from holdout.server import graders
from holdout.server.graders import GraderPool
from holdout.server.pacing import INTERRUPT, LOWEST_PRIORITY, Dial, Interrupted, Pacer


def test_slowing_or_interrupting_changes_no_result_and_leaves_the_grader_warm(
    school, shared_grader
):
    files, others = {"tiny.py": school.endless.encode()}, set(psutil.Process().children(True))

    def processes():
        return set(psutil.Process().children(recursive=True)) - others

    def until_slowed(seconds):
        if seconds < 0.2:
            return 0
        with contextlib.suppress(psutil.Error, OSError):
            for process in processes():
                group = Path(f"/proc/{process.pid}/autogroup")
                if process.nice() == LOWEST_PRIORITY > os.nice(0) and (
                    not group.exists() or group.read_text().endswith("nice 19\n")
                ):
                    return INTERRUPT
        return LOWEST_PRIORITY

    with contextlib.closing(GraderPool(Conditions(), 1)) as pool:
        with pytest.raises(Interrupted), pool.borrow(shared_grader.key) as grader:
            grader.wait_until_ready()
            warm = processes()
            grader.grade("a", files, None, until_slowed)
        assert processes() == warm
        assert all(process.nice() == os.nice(0) for process in warm)
        with pool.borrow(shared_grader.key) as same:
            assert same is grader
            files = {"tiny.py": school.wrong.encode()}
            slowed = same.grade("a", files, None, lambda seconds: LOWEST_PRIORITY)
    assert slowed.tasks == shared_grader.grade("a", files).tasks


def test_many_calls_that_are_each_too_short_to_be_metered_add_up(school, shared_grader):
    busy = (
        "    import time\n"
        "    end = time.process_time() + 0.03\n"
        "    while time.process_time() < end: pass\n"
    )
    code, dial = school.right.replace("    return readings", f"{busy}    return readings"), Dial()
    result = shared_grader.grade("a", {"tiny.py": code.encode()}, on_wait=Pacer(dial))
    assert result.score == 10 and dial.seconds > 0.2


def test_the_pool_keeps_to_its_size_and_drops_a_grader_that_fails(school, monkeypatch):
    alive = []

    class Fake:
        def __init__(self, key, conditions):
            self.key = key
            alive.append(self)

        def close(self):
            alive.remove(self)

    monkeypatch.setattr(graders, "GraderProcess", Fake)
    pool = GraderPool(Conditions(), 2)
    first, second, third = (grading_key(school.course.assignment("tiny")) for _ in range(3))
    for key in (first, second, first, third):
        with pool.borrow(key):
            pass
    assert [id(grader.key) for grader in alive] == [id(first), id(third)]
    with pytest.raises(BrokenExecutor), pool.borrow(first):
        raise BrokenExecutor
    pool.close()
    assert not alive
