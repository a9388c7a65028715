"""Queueing and grading each upload that has no current result."""

import threading
import time
from concurrent.futures import BrokenExecutor

from holdout.answer_key.key import AnswerKey
from holdout.errors import HoldoutError, NotConfined, Unreadable
from holdout.gradebook.attempts import uploaded_files
from holdout.gradebook.facts import Received
from holdout.grading.grader import Conditions, blank_result, unreadable_result
from holdout.grading.pools import GraderProcess
from holdout.grading.result import Result, Status
from holdout.server.course_state import CourseState, log
from holdout.server.queue import GradingQueue

ROUND_SECONDS = 1  # how soon a change to the course is noticed
NOTE_SECONDS = 30  # how often the gradebook is told that the server is taking work
RETRY_SECONDS = 5
TRIES = 2
CANNOT_CONFINE = "Students' code cannot be confined here. Restart the server to see why."
WARM_JUDGES = 2  # graders kept running for each job, so that two assignments can be busy at once


class Dispatcher:
    def __init__(self, course_state: CourseState, jobs: int, *, confined: bool = True) -> None:
        self.course_state, self.queue, self.confined = course_state, GradingQueue(), confined
        course = course_state.course
        secrets = (course.root / "reference", course.state, course_state.term.database.path)
        self._graders = [GraderCache(Conditions(confined, secrets)) for _ in range(jobs)]
        self._threads = [threading.Thread(target=self._watch, daemon=True)]
        self._threads += [
            threading.Thread(target=self._work, args=[graders], daemon=True)
            for graders in self._graders
        ]
        self._news, self._stopping = threading.Event(), threading.Event()
        self._queueing = threading.Lock()
        self._seen = 0  # how many of the term's receipts
        self._surveyed: dict[str, str] = {}  # by assignment: the release that it was done for

    def start(self, *, prove: bool = True) -> None:
        """Start grading. With `prove`, raise at once if students' code could not be confined."""
        self.course_state.refresh()
        if prove and (released := self.course_state.released()):
            self._graders[0].judge(self.course_state.keys[released[-1]]).prove()
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Leave what is unfinished for the next start."""
        self._stopping.set()
        self._news.set()
        self.queue.close()
        for graders in self._graders:
            graders.close()
        for thread in self._threads:
            if thread.is_alive():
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

    def _work(self, graders: "GraderCache") -> None:
        while upload := self.queue.take():
            try:
                self._settle(upload, graders)
                self.course_state.problems.pop("results", None)
            except Exception as error:
                if not self._stopping.is_set():
                    self.course_state.report("results", f"A result cannot be kept yet: {error}")
                    self._stopping.wait(RETRY_SECONDS)
                    self.queue.add(upload, regrade=True)
            finally:
                self.queue.done(upload)

    def _settle(self, upload: Received, graders: "GraderCache") -> None:
        """A release that comes meanwhile makes this result outdated, and queues the work again."""
        if upload.assignment not in self.course_state.released():
            return
        records = self.course_state.records(upload.assignment)
        results = records.results([upload])
        if not results.needs_grading(upload.key, confined=self.confined):
            return  # `holdout grade` got there first
        key = self.course_state.keys[upload.assignment]
        result = self._grade(upload, key, graders, results.last_graded(upload.key))
        if not self._stopping.is_set():
            records.record_result(upload, result)
            log.info("Result for %s: %s", upload.receipt, result.status)

    def _grade(
        self, upload: Received, key: AnswerKey, graders: "GraderCache", earlier: Result | None
    ) -> Result:
        """Return a result that is held, and no zero, if the fault is ours."""
        try:
            files = uploaded_files(self.course_state.receipts.upload(upload))
        except Unreadable as problem:  # an earlier version may have taken it
            return unreadable_result(key, upload.key, problem)
        for _ in range(TRIES):
            try:
                result = graders.judge(key).grade(upload.key, files, earlier)
                self.course_state.problems.pop("judge", None)
            except (BrokenExecutor, HoldoutError) as error:
                if self._stopping.is_set():
                    raise
                cause = CANNOT_CONFINE if isinstance(error, NotConfined) else error
                self.course_state.report("judge", f"A judge failed. {cause}")
                graders.dismiss(key)
                result = blank_result(key, upload.key, files)
            if result.status is not Status.HELD:
                break
        return result


class GraderCache:
    """One job's graders, kept running for the releases that it graded last."""

    def __init__(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self._judges: dict[tuple[str, str], GraderProcess] = {}
        self._lock, self._closed = threading.Lock(), False

    def judge(self, key: AnswerKey) -> GraderProcess:
        with self._lock:
            if self._closed:
                raise BrokenExecutor
            name = key.assignment, key.fingerprint
            warm = self._judges.pop(name, None)  # and back in, as the one used last
            self._judges[name] = warm or GraderProcess(key, self.conditions)
            if len(self._judges) > WARM_JUDGES:
                self._judges.pop(next(iter(self._judges))).close()
            return self._judges[name]

    def dismiss(self, key: AnswerKey) -> None:
        with self._lock:
            if judge := self._judges.pop((key.assignment, key.fingerprint), None):
                judge.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._judges:
                self._judges.popitem()[1].close()
