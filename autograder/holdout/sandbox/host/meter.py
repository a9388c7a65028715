"""Measuring a call from outside the worker: its CPU time, its time asleep and its files."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from holdout.sandbox.scratch import overfull

POLL_SECONDS = 0.1
OVER_TIME = "It ran out of CPU time. Look for an endless or slow loop."
OVERSLEPT = "It waited or slept for too long."
_IDLE_WINDOW_SECONDS = 1.0
_IDLE_SHARE = 0.01  # of a processor

# This is called with the running call's meter whenever the judge has waited for a worker.
OnWait = Callable[["Meter"], None]


class WorkerLost(Exception):
    """The worker will give no reply."""

    def __init__(self, cause: str = "", *, timed_out: bool = False) -> None:
        self.cause, self.timed_out = cause, timed_out


class Meter:
    """Counts a call's CPU time and its time asleep. Time spent waiting for a CPU is not counted."""

    def __init__(
        self, pid: int, scratch: Path, limit: float, on_wait: OnWait | None = None
    ) -> None:
        self.pid, self.scratch, self.limit, self.on_wait = pid, scratch, limit, on_wait
        self.started = self._looked = time.monotonic()
        self.cpu = self.asleep = 0.0
        self.confirmed = 0.0  # the time that is known to belong to this call, not to a later one
        self._last_cpu: float | None = None  # most calls end before they are first measured
        self._idle = self._idle_cpu = 0.0

    def check(self) -> None:
        """Measure the call, which has not yet replied."""
        if (waited := time.monotonic() - self._looked) < POLL_SECONDS:
            return
        import psutil

        self._looked, self.confirmed = time.monotonic(), self.cpu + self.asleep
        try:
            process = psutil.Process(self.pid)
            cpu, status = sum(process.cpu_times()[:2]), process.status()
        except psutil.Error:
            return
        used, self._last_cpu = (0.0 if self._last_cpu is None else cpu - self._last_cpu), cpu
        self.cpu += used
        waited = min(waited, 2 * POLL_SECONDS)  # the judge itself may have been kept waiting
        if sys.platform != "linux":
            self._note_idling(waited, used)
        elif status == psutil.STATUS_SLEEPING:
            self.asleep += max(0.0, waited - used)
        if self.cpu + self.asleep > self.limit:
            raise WorkerLost(OVER_TIME if self.cpu > self.asleep else OVERSLEPT, timed_out=True)
        if overfull(self.scratch):
            raise WorkerLost("It wrote too much to disk.")

    def _note_idling(self, waited: float, used: float) -> None:
        """Estimate the time asleep, on a system that does not report it as Linux does.

        A process that only waits for a CPU still gets some CPU time. One that sleeps gets almost
        none.
        """
        self._idle, self._idle_cpu = self._idle + waited, self._idle_cpu + used
        if self._idle >= _IDLE_WINDOW_SECONDS:
            self.asleep += self._idle if self._idle_cpu < _IDLE_SHARE * self._idle else 0.0
            self._idle = self._idle_cpu = 0.0


def seconds_without_cpu(pid: int) -> float:
    """Return how long a process has waited for a CPU in all, or 0 if the system does not say."""
    try:
        return int(Path(f"/proc/{pid}/schedstat").read_bytes().split()[1]) / 1e9
    except OSError:
        return 0.0
