"""A deadline rush on loopback: `python benchmarks/rush.py`.

Two students a second hand in realistic samples at random moments, by the calls that `holdout
submit` makes, and each waits for their verdict. A few more hand in work that is stuck in every
task. The same files go through `holdout grade`, and the two are compared check by check. It runs
on a scratch copy of the course with its own settings, and fails if work is lost or a grade differs.

Each stuck sample takes minutes, so they are waited for and compared only with `--finish`.
"""

import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import click
import psutil
from processes import only_cores
from samples import Samples

from holdout.answer_key.lock import ReleaseLock
from holdout.answer_key.recording import Recorder
from holdout.course import Assignment, Course
from holdout.course.layout import PARTS
from holdout.errors import HoldoutError
from holdout.gradebook import Term
from holdout.grading.result import Result
from holdout.lms.students import Student
from holdout.release.archives import engine_wheel
from holdout.release.releases import Release
from holdout.release.samples import with_body
from holdout.report import results_folder
from holdout.server.access import Access, Owner, new_token
from holdout.student.sending import Server
from holdout.zips import zipped

HOLDOUT = [sys.executable, "-m", "holdout"]


ASSIGNMENTS = ("synthetic_backtest", "entropy")  # the 5th and 20th of the 29, in order of cost
PER_SECOND = 2
GOAL_SECONDS = 5
PATIENCE_SECONDS = 120  # a student stops waiting after this long
ENDLESS, SLEEPING = "while True: pass", "import time; time.sleep(3600)"


@dataclass(frozen=True)
class Sample:
    student: str
    moment: float  # when it is handed in, in seconds from the start
    files: dict[str, bytes | str]
    is_stuck: bool = False


@dataclass
class Figures:
    receipts: list[float]  # seconds from a student's first request to their receipt
    verdicts: list[float]  # and to their verdict, for those who are not stuck
    results: dict[str, Result]  # by student, of those who waited
    unfinished: int  # kept, but not graded by the time that their students stopped waiting
    lost: int  # not kept, or held
    differing: int
    cpu: float  # seconds for each sample in `holdout grade`, with its start-up
    processes: int  # the most that the server had at once
    megabytes: float  # their summed proportional set sizes, at the end of the rush


def stuck(assignment: Assignment, body: str) -> str:
    source = assignment.solution.read_text("utf-8")
    for task in assignment.settings.tasks:
        source = with_body(source, task, body)
    return source


def make_class(recorder: Recorder, notebook: bytes, seconds: int) -> list[Sample]:
    """Two stuck samples come at the start, and four together halfway. One of each lot sleeps."""
    made, chance, assignment = Samples(recorder, notebook), random.Random(1), recorder.assignment
    samples = [
        Sample(f"s{number:04}", chance.uniform(0, seconds), dict([made.file(number)]))
        for number in range(PER_SECOND * seconds)
    ]
    for number, moment in enumerate([0, 1, *[seconds / 2] * 4]):
        code = stuck(assignment, SLEEPING if number in (1, 3) else ENDLESS)
        samples.append(Sample(f"stuck{number}", moment, {f"{assignment.id}.py": code}, True))
    return samples


@contextmanager
def serving(course: Course, folder: Path, jobs: int) -> Iterator[tuple[str, psutil.Process]]:
    command = [*HOLDOUT, "serve", "--port", "0", "--jobs", str(jobs), f"--course={course.root}"]
    with (
        (log := folder / "server.log").open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as server,
    ):
        try:
            if not (server.stdout and (found := re.search(r"http\S+", server.stdout.readline()))):
                raise HoldoutError(log.read_text("utf-8"))
            yield found[0], psutil.Process(server.pid)
        finally:
            server.terminate()


def rush(
    course: Course,
    name: str,
    samples: list[Sample],
    folder: Path,
    *,
    jobs: int = 2,
    finish: bool = True,
    warm: bool = False,
) -> Figures:
    """Hand `samples` in to a released assignment. If `warm`, first let the server fall idle."""
    tokens = {sample.student: new_token() for sample in samples}
    with Term.open(course) as term:
        term.enrol({student: Student(student, ids={"login": student}) for student in tokens})
        Access(term.database).grant({Owner(student): token for student, token in tokens.items()})
    awaited = [sample for sample in samples if finish or not sample.is_stuck]
    receipts: list[float] = []
    verdicts: list[float] = []

    def hand_in(sample: Sample) -> str:
        content = zipped(sample.files)
        time.sleep(max(start + sample.moment - time.monotonic(), 0))
        server, began = Server(url, tokens[sample.student]), time.monotonic()
        server.greet(name)
        receipt = server.send(name, content)
        receipts.append(time.monotonic() - began)
        if sample in awaited:
            for _ in server.follow(receipt):
                if not finish and time.monotonic() - began > PATIENCE_SECONDS:
                    break
        if not sample.is_stuck:
            verdicts.append(time.monotonic() - began)
        return f"attempts/{sample.student}-{receipt.id}"

    with serving(course, folder, jobs) as (url, server), ThreadPoolExecutor(len(samples)) as pool:
        if warm:
            _wait_until_idle(server)
        start, processes = time.monotonic(), 0
        sending = {sample.student: pool.submit(hand_in, sample) for sample in samples}
        while True:
            family = [server, *server.children(recursive=True)]
            processes = max(processes, len(family))
            if not wait(sending.values(), 1).not_done:
                break
        megabytes = _total(family, lambda process: process.memory_full_info().pss) / 2**20

    keys = {student: future.result() for student, future in sending.items()}
    with Term.open(course) as term:
        kept, stored = term.records(name).attempts(), term.records(name).results()
        served = {sample.student: stored.get(keys[sample.student]) for sample in awaited}
    results = {
        student: result for student, result in served.items() if result and result.status != "held"
    }
    unfinished = sum(result is None for result in served.values())
    held = len(served) - len(results) - unfinished
    lost = held + sum(key not in kept for key in keys.values())
    before = os.times()
    offline = _graded_offline(course.assignment(name), awaited, folder, jobs)
    cpu = (sum(os.times()[2:4]) - sum(before[2:4])) / len(awaited)
    differing = sum(_outcome(results[student]) != _outcome(offline[student]) for student in results)
    return Figures(
        receipts, verdicts, results, unfinished, lost, differing, cpu, processes, megabytes
    )


def _total(family: list[psutil.Process], measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in family:
        with suppress(psutil.Error):
            total += measure(process)
    return total


def _wait_until_idle(server: psutil.Process) -> None:
    before, used = -1.0, 0.0
    while abs(used - before) > 0.05:
        time.sleep(1)
        family = server.children(recursive=True)
        before, used = used, _total(family, lambda process: sum(process.cpu_times()[:2]))


def _graded_offline(
    assignment: Assignment, samples: list[Sample], folder: Path, jobs: int
) -> dict[str, Result | None]:
    (folder / "zips").mkdir()
    for sample in samples:
        (folder / "zips" / f"{sample.student}.zip").write_bytes(zipped(sample.files))
    key = shutil.copy(ReleaseLock(assignment).autograder, folder / f"{assignment.id}.zip")
    command = [*HOLDOUT, "grade", str(key), "zips", "--out", "graded", "--jobs", str(jobs)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return {
        sample.student: results_folder.load(folder / "graded" / sample.student)
        for sample in samples
    }


def _outcome(result: Result | None) -> object:
    checks = [check for task in result.tasks for check in task.checks] if result else None
    return checks and [(check.verdict, check.score) for check in checks]


def measure(name: str, folder: Path, seconds: int, *, finish: bool) -> Figures:
    source, root = Course.installed().root, folder / "course"
    root.mkdir()
    for part in PARTS:
        (shutil.copytree if (source / part).is_dir() else shutil.copy)(source / part, root / part)
    course = Course(root)
    assignment = course.assignment(name)
    data = ReleaseLock(assignment).data()
    release = Release.make(assignment, "bench", data, gate=False)
    release.write(folder / "release", engine_wheel(), lock=True)
    notebook = (folder / "release" / "student" / name / f"{name}.ipynb").read_bytes()
    samples = make_class(Recorder(assignment, data), notebook, seconds)
    return rush(course, name, samples, folder, finish=finish, warm=True)


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--seconds", default=40, type=click.IntRange(2, 600), help="How long each rush is.")
@click.option("--finish", is_flag=True, help="Wait for the stuck samples, and compare them too.")
def main(assignments: tuple[str, ...], seconds: int, finish: bool) -> None:
    failed = False
    for name in assignments or ASSIGNMENTS:
        load = os.getloadavg()[0]
        with tempfile.TemporaryDirectory() as folder, only_cores(2):
            found = measure(name, Path(folder), seconds, finish=finish)
        verdicts = found.verdicts
        high = statistics.quantiles(verdicts, n=20, method="inclusive")[-1]
        print(
            f"{name}: {len(verdicts)} samples in {seconds} s, and "
            f"{len(found.receipts) - len(verdicts)} stuck ones. Load before: {load:.1f}\n"
            f"  Verdicts: median {statistics.median(verdicts):.1f} s, 95th percentile {high:.1f} s "
            f"(goal: under {GOAL_SECONDS}), slowest {max(verdicts):.1f} s\n"
            f"  Receipts: median {statistics.median(found.receipts):.2f} s, "
            f"slowest {max(found.receipts):.2f} s\n"
            f"  A sample takes {found.cpu:.2f} CPU seconds, so the rush needs "
            f"{PER_SECOND * found.cpu:.1f} of the 2 cores\n"
            f"  At most {found.processes} processes; {found.megabytes:,.0f} MB at the end\n"
            f"  No verdict in {PATIENCE_SECONDS} s: {found.unfinished}. "
            f"Lost: {found.lost}. Unlike `holdout grade`: {found.differing} of "
            f"{len(found.results)}",
            flush=True,
        )
        failed |= bool(found.lost or found.differing)
    sys.exit(failed)


if __name__ == "__main__":
    main()
