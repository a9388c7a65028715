"""Doing the course's own work, such as building assignments, on all of this machine's cores."""

import contextlib
import gc
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from typing import TypeVar

import psutil

from holdout.errors import HoldoutError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

MAX_PROCESSES = 8  # more gain little, as the longest assignment then sets the time
_BYTES_FOR_EACH = 2**30


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_method() -> str:
    """Processes are forked on Linux, and spawned elsewhere."""
    return os.environ.get("HOLDOUT_START_METHOD", "fork" if sys.platform == "linux" else "spawn")


def in_parallel(
    work: Callable[[Item], Outcome],
    items: Sequence[Item],
    on_done: Callable[[], None] = lambda: None,
) -> Generator[Outcome, None, None]:
    """Do the work in other processes, and yield the outcomes in the order of `items`.

    An error in any of them is raised at once. That, or Ctrl-C, ends all the processes.
    """
    room = psutil.virtual_memory().available // _BYTES_FOR_EACH
    processes = max(1, min(cores(), MAX_PROCESSES, room, len(items)))
    context = multiprocessing.get_context(start_method())
    others = set(multiprocessing.active_children())
    with (
        tempfile.TemporaryDirectory(prefix="holdout-", ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(processes, context, _start, (scratch, gc.get_threshold())) as executor,
    ):
        try:
            waiting = [executor.submit(work, item) for item in items]
            for finished in as_completed(list(waiting)):
                finished.result()
                on_done()
                while waiting and waiting[0].done():
                    yield waiting.pop(0).result()
        except BaseException as error:
            for process in set(multiprocessing.active_children()) - others:
                _kill_with_children(process.pid)
            if isinstance(error, BrokenExecutor):
                raise HoldoutError(
                    "A process ended with no error. The course's code may have crashed it, or "
                    "used too much memory. Name one assignment at a time to find which."
                ) from None
            raise


def follow_parent(stop: Callable[[], None]) -> None:
    """In a pool's process: leave Ctrl-C to the parent, and call `stop` if the parent dies."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            multiprocessing.connection.wait([parent.sentinel])
            stop()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _start(scratch: str, thresholds: tuple[int, int, int]) -> None:
    tempfile.tempdir = scratch  # so that a killed process leaves no files behind
    gc.set_threshold(*thresholds)
    follow_parent(lambda: _kill_with_children(os.getpid()))


def _kill_with_children(pid: int | None) -> None:
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in (*process.children(recursive=True), process):
            with contextlib.suppress(psutil.Error):
                member.kill()
