"""Measuring, slowing and interrupting a submission, from within its grader's process."""

import ctypes
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from holdout.sandbox.host.meter import Meter

LOWEST_PRIORITY = 19
INTERRUPT = -1
PACE_SECONDS = 0.05
# Naps too short for a meter to see still hold a grader, so some of the clock's time counts.
CLOCK_SHARE = 0.1


class Interrupted(BaseException):
    """Grading was stopped, to make room. It is no `Exception`, which a grader takes for a fault."""


class Dial(ctypes.Structure):
    """Memory that the server shares with a grader."""

    _fields_ = (
        ("seconds", ctypes.c_double),  # what the submission has used so far
        ("pace", ctypes.c_int),  # the server's order: a niceness, or `INTERRUPT`
    )


class Pacer:
    """The judge calls this whenever it has waited for one submission's worker.

    It counts the workers' CPU time and sleep, so that a busy machine makes nobody seem stuck.
    """

    def __init__(self, dial: Dial) -> None:
        self._dial = dial
        self._started = self._looked = time.monotonic()
        self._cpu: dict[int, float] = {}  # by worker
        self._asleep: dict[Meter, float] = {}
        self._niceness: dict[int, int] = {}  # by worker

    def __call__(self, meter: Meter) -> None:
        if (pace := self._dial.pace) == INTERRUPT:
            raise Interrupted
        if (now := time.monotonic()) - self._looked < PACE_SECONDS:
            return
        self._looked, self._asleep[meter] = now, meter.asleep
        with suppress(psutil.Error, OSError):  # the worker has ended, or the next call tries again
            self._cpu[meter.pid] = sum(psutil.Process(meter.pid).cpu_times()[:2])
            self._slow_down(meter.pid, pace)
        used = sum(self._cpu.values()) + sum(self._asleep.values())
        self._dial.seconds = max(used, CLOCK_SHARE * (now - self._started))

    def _slow_down(self, worker: int, niceness: int) -> None:
        """Slow the worker alone, since a judge that was kept waiting would take it to be asleep.

        On other systems than Linux, so would the judge of a worker that gets no CPU.
        """
        if sys.platform != "linux" or niceness == self._niceness.get(worker, 0):
            return
        if os.getsid(worker) != worker:  # it is so new that it still shares its zygote's session
            return
        folder = Path(f"/proc/{worker}")
        for thread in (folder / "task").iterdir():
            with suppress(PermissionError):  # only root may raise a thread's priority again
                os.setpriority(os.PRIO_PROCESS, int(thread.name), os.nice(0) + niceness)
        # With autogroups a thread's niceness acts only within its session, which has one of its
        # own. Linux refuses to change that more than ten times a second.
        with suppress(FileNotFoundError, PermissionError):
            (folder / "autogroup").write_text(str(niceness), encoding="ascii")
        self._niceness[worker] = niceness
