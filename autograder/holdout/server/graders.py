"""The server's graders: warm processes, whose work can be slowed or interrupted from outside."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any

from holdout.answer_key.key import AnswerKey
from holdout.answer_key.versions import require_versions
from holdout.errors import HoldoutError
from holdout.grading.grader import Conditions, Grader
from holdout.grading.pools import start_grader
from holdout.grading.result import Result
from holdout.server.pacing import PACE_SECONDS, Dial, Pacer
from holdout.submission.files import Files


class GraderProcess:
    """One grader in a new process. It is spawned, because the server has threads."""

    def __init__(self, key: AnswerKey, conditions: Conditions) -> None:
        require_versions(key)
        context = multiprocessing.get_context("spawn")
        self.key, self._dial = key, context.RawValue(Dial)
        self._executor = ProcessPoolExecutor(1, context, _start, (key, conditions, self._dial))
        self._closing = threading.Lock()
        self._pid = self._submit(os.getpid)
        self._ready = self._submit(_start_launcher)

    def wait_until_ready(self) -> None:
        """Raise `NotConfined` now, if grading a submission would raise it."""
        self._ready.result()

    def warm_up(self) -> None:
        self._submit(_warm_up).result()

    def grade(
        self, student: str, files: Files, earlier: Result | None, pace: Callable[[float], int]
    ) -> Result:
        """Grade one submission, and keep asking `pace` how to go on after so many seconds.

        Raise `Interrupted` if it says so, and `BrokenExecutor` if the process is killed or closed.
        """
        self.wait_until_ready()
        self._dial.seconds, self._dial.pace = 0.0, pace(0.0)
        graded = self._submit(_grade, student, files, earlier)
        while not wait([graded], PACE_SECONDS).done:
            self._dial.pace = pace(self._dial.seconds)
        return graded.result()

    def close(self) -> None:
        """Stop, even in the middle of a submission. Any thread may call this."""
        with self._closing:
            with suppress(BrokenExecutor, ProcessLookupError):
                pid = self._pid.result()
                self._submit(int)  # fails if the process has ended, when its pid may be another's
                os.kill(pid, signal.SIGTERM)
            self._executor.shutdown()

    def _submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        try:
            return self._executor.submit(function, *arguments)
        except RuntimeError as error:  # it has been closed
            raise BrokenExecutor(error) from None


class GraderPool:
    """Up to `size` graders. To start one more, it closes the one that has been idle longest."""

    def __init__(self, conditions: Conditions, size: int) -> None:
        self.conditions, self.size = conditions, size
        self._idle: list[GraderProcess] = []  # the one used last is last
        self._lent: list[GraderProcess] = []
        self._lock, self._closed = threading.Lock(), False

    @contextmanager
    def borrow(self, key: AnswerKey, *, new: bool = False) -> Iterator[GraderProcess]:
        """Lend an idle grader for `key`, or a `new` one. One that fails is closed."""
        grader = (not new and self._lend_idle(key)) or self._lend_new(key)
        works = True
        try:
            yield grader
        except (BrokenExecutor, HoldoutError):
            works = False
            grader.close()
            raise
        finally:
            with self._lock:
                self._lent.remove(grader)
                if works:
                    self._idle.append(grader)

    def warm_up(self, key: AnswerKey, count: int) -> None:
        """Start `count` graders, one at a time. Each is lent only once it is wholly warm."""
        for _ in range(count):
            with self.borrow(key, new=True) as grader:
                grader.warm_up()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            graders = self._idle + self._lent
        for grader in graders:
            grader.close()

    def _lend_idle(self, key: AnswerKey) -> GraderProcess | None:
        with self._lock:
            grader = next((idle for idle in reversed(self._idle) if idle.key is key), None)
            if grader:
                self._idle.remove(grader)
                self._lent.append(grader)
            return grader

    def _lend_new(self, key: AnswerKey) -> GraderProcess:
        if self._closed:
            raise BrokenExecutor
        grader = GraderProcess(key, self.conditions)  # this takes too long to hold the lock for
        with self._lock:
            self._lent.append(grader)
            is_full = self._idle and len(self._idle) + len(self._lent) > self.size
            surplus = grader if self._closed else self._idle.pop(0) if is_full else None
        if surplus:
            surplus.close()
        return grader


# The rest runs in a grader's process.
_grader: Grader
_dial: Dial


def _start(key: AnswerKey, conditions: Conditions, dial: Dial) -> None:
    global _grader, _dial
    _grader, _dial = start_grader(key, conditions), dial


def _start_launcher() -> None:
    _grader.launcher()


def _warm_up() -> None:
    _grader.warm_up()


def _grade(student: str, files: Files, earlier: Result | None) -> Result:
    return _grader.grade(student, files, earlier=earlier, on_wait=Pacer(_dial))
