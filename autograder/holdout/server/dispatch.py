"""Queueing and grading each upload that has no current result."""

import threading
import time
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial

from holdout.answer_key.key import AnswerKey
from holdout.errors import HoldoutError, NotConfined, Unreadable
from holdout.gradebook.facts import Received
from holdout.grading.grader import Conditions, blank_result, unreadable_result
from holdout.grading.result import Result, Status
from holdout.server.course_state import CourseState, log
from holdout.server.graders import GraderPool
from holdout.server.pacing import Interrupted
from holdout.server.queue import GradingQueue, Job

ROUND_SECONDS = 1  # how soon a change to the course is noticed
NOTE_SECONDS = 30  # how often the gradebook is told that the server is taking work
RETRY_SECONDS = 5
CANNOT_CONFINE = "Students' code cannot be confined here. Restart the server to see why."


class Dispatcher:
    def __init__(self, course_state: CourseState, jobs: int, *, confined: bool = True) -> None:
        self.course_state, self.queue, self.confined = course_state, GradingQueue(jobs), confined
        course = course_state.course
        secrets = (course.root / "reference", course.state, course_state.term.database.path)
        # With more graders than can run at once, two assignments can both have some that are warm.
        self._graders = GraderPool(Conditions(confined, secrets), self.queue.most_running + jobs)
        self._threads: list[threading.Thread] = []
        self._news, self._stopping = threading.Event(), threading.Event()
        self._queueing = threading.Lock()
        self._seen = 0  # how many of the term's receipts
        self._surveyed: dict[str, str] = {}  # by assignment: the release that it was done for

    def start(self, *, for_students: bool = True) -> None:
        """Start grading. `for_students`, raise at once if their code could not be confined."""
        self.course_state.refresh()
        loops = [self._watch, self._work_ahead, *[self._work] * self.queue.most_running]
        if for_students:
            loops.append(self._keep_warm)
            if name := self.course_state.nearest():
                with self._graders.borrow(self.course_state.keys[name]) as grader:
                    grader.wait_until_ready()
        self._threads = [threading.Thread(target=loop, daemon=True) for loop in loops]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Leave what is unfinished for the next start."""
        self._stopping.set()
        self._news.set()
        self.queue.close()
        self._graders.close()
        for thread in self._threads:
            thread.join()

    def wake(self) -> None:
        self._news.set()

    def retry_held(self) -> None:
        with self._queueing:
            self._surveyed.clear()
        self.wake()

    def catch_up(self, *, note_time: bool = False) -> None:
        """Queue the new receipts, and all those of an assignment that was released again.

        `note_time` records that all work up to now has been seen, which `missing: zero` waits for.
        """
        course_state, receipts = self.course_state, self.course_state.receipts
        with self._queueing:
            course_state.refresh()
            released = course_state.released()
            self._surveyed = {name: old for name, old in self._surveyed.items() if name in released}
            new = receipts.after(self._seen)
            for name in released:
                fingerprint = course_state.keys[name].fingerprint
                if self._surveyed.get(name) == fingerprint:
                    self._enqueue(name, [upload for upload in new if upload.assignment == name])
                else:
                    self._enqueue(name, receipts.of_assignment(name))
                self._surveyed[name] = fingerprint
            self._seen += len(new)
            if note_time:
                receipts.note_served(receipts.tally().keys() & released, course_state.now())

    def _enqueue(self, assignment: str, received: list[Received]) -> None:
        if received:
            results = self.course_state.records(assignment).results(received)
            for upload in received:
                if results.needs_grading(upload.key, confined=self.confined):
                    self.queue.add(upload, regrade=upload.key in results.stored)

    def _watch(self) -> None:
        noted = float("-inf")
        while True:
            last_round = self._stopping.is_set()
            self._news.clear()
            note_time = last_round or time.monotonic() - noted > NOTE_SECONDS
            try:
                self.catch_up(note_time=note_time)
                noted = time.monotonic() if note_time else noted
                self.course_state.problems.pop("queue", None)
            except Exception as error:  # such as a full disk: the work is safe, so keep trying
                self.course_state.report("queue", f"New work cannot be queued: {error}")
            if last_round:
                return
            if not self._stopping.is_set():
                self._news.wait(ROUND_SECONDS)

    def _keep_warm(self) -> None:
        """Start graders ahead of the uploads that are expected."""
        warmed = None
        while not self._stopping.wait(ROUND_SECONDS):
            name = self.course_state.nearest()
            if name and (key := self.course_state.keys[name]) is not warmed:
                warmed = key
                with suppress(BrokenExecutor, HoldoutError):  # it is reported if an upload meets it
                    self._graders.warm_up(key, self.queue.most_running)

    def _work_ahead(self) -> None:
        while not self._stopping.wait(ROUND_SECONDS):
            if not self.queue.is_busy():
                with suppress(HoldoutError, OSError):  # a page that meets it will report it
                    self.course_state.work_ahead()

    def _work(self) -> None:
        while job := self.queue.take():
            self.run(job)

    def run(self, job: Job) -> None:
        """Grade a job that was taken from the queue, or else put it back."""
        try:
            self._settle(job)
            self.course_state.problems.pop("results", None)
        except Interrupted:
            self.queue.put_back(job)
        except Exception as error:
            if not self._stopping.is_set():
                self.course_state.report("results", f"A result cannot be kept yet: {error}")
                self._stopping.wait(RETRY_SECONDS)
            self.queue.put_back(job)
        else:
            self.queue.done(job)

    def _settle(self, job: Job) -> None:
        """A release that comes meanwhile makes this result outdated, and queues the work again."""
        upload = job.upload
        if upload.assignment not in self.course_state.released():
            return
        records = self.course_state.records(upload.assignment)
        results = records.results([upload])
        if not results.needs_grading(upload.key, confined=self.confined):
            return  # `holdout grade` got there first
        key = self.course_state.keys[upload.assignment]
        result = self._grade(job, key, results.last_graded(upload.key))
        if not self._stopping.is_set():
            records.record_result(upload, result)
            log.info("Result for %s: %s", upload.receipt, result.status)

    def _grade(self, job: Job, key: AnswerKey, earlier: Result | None) -> Result:
        """Return a result that is held, and no zero, if the fault is ours."""
        upload = job.upload
        try:
            files = self.course_state.receipts.files(upload)
        except Unreadable as problem:  # an earlier version may have taken it
            return unreadable_result(key, upload.key, problem)
        for is_second_try in (False, True):
            try:
                with self._graders.borrow(key, new=is_second_try) as grader:
                    result = grader.grade(upload.key, files, earlier, partial(self.queue.pace, job))
                self.course_state.problems.pop("judge", None)
            except (BrokenExecutor, HoldoutError) as error:
                if self._stopping.is_set():
                    raise
                cause = CANNOT_CONFINE if isinstance(error, NotConfined) else error
                self.course_state.report("judge", f"A judge failed. {cause}")
                result = blank_result(key, upload.key, files)
            if result.status is not Status.HELD:
                break
        return result
