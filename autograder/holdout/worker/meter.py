"""Watching a call from outside: its CPU time, its time asleep and its files."""

import contextlib
import os
import sys
import time
from pathlib import Path

POLL_SECONDS = 0.1
MAX_SCRATCH_BYTES = 200 * 2**20
MAX_SCRATCH_FILES = 1000


class Lost(Exception):
    """The worker will give no reply."""

    def __init__(self, cause: str = "", *, timed_out: bool = False) -> None:
        self.cause, self.timed_out = cause, timed_out


class Meter:
    """Counts a call's CPU time, and its time asleep. Waiting for a busy processor is neither."""

    def __init__(self, pid: int, scratch: Path, limit: float) -> None:
        self.pid, self.scratch, self.limit = pid, scratch, limit
        self.looked = time.monotonic()
        self.cpu_at_start: float | None = None
        self.cpu = self.asleep = 0.0

    def check(self) -> None:
        if (waited := time.monotonic() - self.looked) < POLL_SECONDS:
            return
        import psutil

        self.looked = time.monotonic()
        try:
            process = psutil.Process(self.pid)
            cpu, status = sum(process.cpu_times()[:2]), process.status()
        except psutil.Error:
            return
        if self.cpu_at_start is None:  # most calls end before this, and are never measured
            self.cpu_at_start = self.cpu = cpu
        if status == psutil.STATUS_SLEEPING or sys.platform != "linux":
            self.asleep += max(0.0, min(waited, 2 * POLL_SECONDS) - (cpu - self.cpu))
        self.cpu = cpu
        if cpu - self.cpu_at_start > self.limit:
            raise Lost(over_time(self.limit), timed_out=True)
        if self.asleep > self.limit:
            raise Lost(f"It waited or slept for {self.limit:.0f} seconds.", timed_out=True)
        if overfull(self.scratch):
            raise Lost("It wrote too much to disk.")


def over_time(limit: float) -> str:
    return f"It used more than {limit:.3g} seconds of CPU time. Look for an endless or slow loop."


def overfull(folder: Path) -> bool:
    if not os.listdir(folder):  # noqa: PTH208 (the usual case, and ten times as quick)
        return False
    size = 0
    for number, path in enumerate(folder.rglob("*")):
        with contextlib.suppress(OSError):
            size += path.lstat().st_size
        if size > MAX_SCRATCH_BYTES or number > MAX_SCRATCH_FILES or len(path.parts) > 50:
            return True
    return False
