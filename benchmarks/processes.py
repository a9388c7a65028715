"""Measuring a command and all the processes that it starts."""

import contextlib
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

from holdout.threads import ONE_THREAD


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float  # the peak of the processes' summed proportional set sizes, if watched
    printed: str


class Stopped(Exception):
    """A command has used all the CPU time that it was given."""


def measure(
    *command: object, cwd: Path, memory: bool = False, succeeds: bool = True, cpu_limit: float = 0
) -> Cost:
    program = Path(str(command[0]))
    environment = os.environ | ONE_THREAD | {"PATH": f"{program.parent}:{os.environ['PATH']}"}
    cpu, start, peak = _children_cpu(), time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        process = psutil.Popen(
            list(map(str, command)), cwd=cwd, env=environment, stdout=log, stderr=subprocess.STDOUT
        )
        while (memory or cpu_limit) and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                if memory:
                    peak = max(peak, sum(member.memory_full_info().pss for member in family))
                if 0 < cpu_limit < sum(sum(member.cpu_times()[:4]) for member in family):
                    for member in family:
                        member.kill()
                    process.wait()
                    raise Stopped
            time.sleep(0.1)
        process.communicate()
        wall = time.perf_counter() - start
        log.seek(0)
        printed = log.read()
    if succeeds and process.returncode:
        raise SystemExit(f"{command} failed:\n{printed[-3000:]}")
    return Cost(_children_cpu() - cpu, wall, peak / 2**20, printed)


@contextlib.contextmanager
def only_cores(number: int) -> Iterator[None]:
    """Keep this process, and those that it starts, to so many cores."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:number])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
