"""The server's graders: warm processes, whose work can be slowed or interrupted from outside."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from ctypes import c_int
from pathlib import Path
from typing import Any

from holdout.answer_key.key import AnswerKey
from holdout.answer_key.versions import require_versions
from holdout.errors import HoldoutError
from holdout.grading.grader import Conditions, Grader
from holdout.grading.pools import start_grader
from holdout.grading.result import Result
from holdout.submission.files import Files

# A pace is a niceness from 0 to `LOWEST_PRIORITY`, or `INTERRUPT`.
LOWEST_PRIORITY = 19
INTERRUPT = -1
PACE_SECONDS = 0.05


class Interrupted(BaseException):
    """Grading was stopped, to make room. It is no `Exception`, which a grader takes for a fault."""


class GraderProcess:
    """One grader in a new process. It is spawned, because the server has threads."""

    def __init__(self, key: AnswerKey, conditions: Conditions) -> None:
        require_versions(key)
        context = multiprocessing.get_context("spawn")
        self.key, self._pace = key, context.RawValue(c_int)
        self._executor = ProcessPoolExecutor(1, context, _start, (key, conditions, self._pace))
        self._closing = threading.Lock()
        self._pid = self._submit(os.getpid)
        self._ready = self._submit(_start_launcher)

    def wait_until_ready(self) -> None:
        """Raise `NotConfined` now, if grading a submission would raise it."""
        self._ready.result()

    def warm_up(self) -> None:
        self._submit(_warm_up).result()

    def grade(
        self, student: str, files: Files, earlier: Result | None, pace: Callable[[], int]
    ) -> Result:
        """Grade one submission, and keep asking `pace` how to go on.

        Raise `Interrupted` if it says so, and `BrokenExecutor` if the process is killed or closed.
        """
        self.wait_until_ready()
        self._pace.value = pace()
        graded = self._submit(_grade, student, files, earlier)
        while not wait([graded], PACE_SECONDS).done:
            self._pace.value = pace()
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
_pace: c_int
_in_force: dict[int, int] = {}  # the niceness of the worker that was last given one


def _start(key: AnswerKey, conditions: Conditions, pace: c_int) -> None:
    global _grader, _pace
    _grader, _pace = start_grader(key, conditions), pace


def _start_launcher() -> None:
    _grader.launcher()


def _warm_up() -> None:
    _grader.warm_up()


def _grade(student: str, files: Files, earlier: Result | None) -> Result:
    return _grader.grade(student, files, earlier=earlier, on_wait=_follow_pace)


def _follow_pace(worker: int) -> None:
    """Slow the worker alone, since a judge that was kept waiting would take it to be asleep.

    On other systems than Linux, so would the judge of a worker that gets no CPU.
    """
    global _in_force
    if (pace := _pace.value) == INTERRUPT:
        raise Interrupted
    if sys.platform == "linux" and pace != _in_force.get(worker, 0):
        with suppress(OSError):  # it has ended, or else the next wait tries again
            if os.getsid(worker) == worker:  # until then it shares its zygote's session
                _set_niceness(worker, pace)
                _in_force = {worker: pace}


def _set_niceness(worker: int, niceness: int) -> None:
    """With Linux's autogroups, a thread's niceness acts within its session, which has its own.

    Raise `BlockingIOError` if it is too soon after the last change to any session.
    """
    folder = Path(f"/proc/{worker}")
    for thread in (folder / "task").iterdir():
        with suppress(PermissionError):  # only root may raise a thread's priority again
            os.setpriority(os.PRIO_PROCESS, int(thread.name), os.nice(0) + niceness)
    with suppress(FileNotFoundError, PermissionError):  # this kernel has none, or it is not ours
        (folder / "autogroup").write_text(str(niceness), encoding="ascii")
