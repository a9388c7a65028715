"""Every command of a term but the grading itself, for classes of 30, 300 and 3,000 samples.

    python benchmarks/term.py [STUDENTS ...]

Each sample is the backtest's reference with lines of its own, and written answers, in a download
from Canvas. Results are synthetic: they have the backtest's tasks, four checks each, and random
verdicts. Times are CPU seconds. A command runs in a process of its own, so it pays for its imports.
"""

import csv
import gc
import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from holdout import __version__
from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.course import Course
from holdout.course.authored import rubrics
from holdout.gradebook import AssignmentRecords, Term
from holdout.gradebook.folder import ResultsFolder
from holdout.gradebook.intake import GivenFiles, take_in
from holdout.gradebook.locate import term_for_work
from holdout.gradebook.tables import term_table
from holdout.grading.result import Provenance, Result, Status
from holdout.grading.verdicts import CheckResult, Diagnosis, TaskResult, Verdict
from holdout.lms.download import open_download
from holdout.report.similarity import counted_cells, similarity_page
from holdout.similarity.compare import compare
from holdout.similarity.released import released_code

ROOT = Path(__file__).parents[1]
ID = "backtest"
POLICY = "policy: {zone: America/New_York, late: {percent_per_day: 10}, slip_days: 1}"
METHODS = ["mean", "std", "cumsum", "diff", "abs", "rank", "shift", "clip"]


def make_course(root: Path) -> tuple[Course, AnswerKey]:
    source = Course(ROOT).assignment(ID)
    shutil.copytree(source.secret, root / "reference" / ID)
    tasks = source.settings.tasks
    keys = f"{{due: 2026-03-02, tasks: {tasks}}}"
    (root / "grading.yml").write_text(f"{POLICY}\nassignments: {{{ID}: {keys}}}", "utf-8")
    key = AnswerKey(
        assignment=ID,
        title=source.title,
        fingerprint="first",
        stub=source.stub.read_text(encoding="utf-8"),
        tasks=[
            TaskKey(name=name, points=points, checks=[], calls=[], mistakes={}, hints=[])
            for name, points in tasks.items()
        ],
        written={name: rubric.points for name, rubric in rubrics(source).items()},
        **{"sources": {}, "blobs": [], "memory_mb": 0, "libraries": [], "data": {}, "versions": {}},
    )
    return Course(root), key


def make_download(root: Path, students: int) -> None:
    draw, solution = random.Random(0), (root / "reference" / ID / "solution.py").read_text("utf-8")
    others = [f"Quiz {n} ({n})" for n in range(1, 31)]
    gradebook = [f"Student,ID,SIS User ID,Section,Backtest (99),{','.join(others)}"]
    times = ["Student ID,Submitted Date"]
    with zipfile.ZipFile(root / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(1, students + 1):
            gradebook.append(f'"Sample, {n}",{n},S{n:05},A,' + ",7.50" * len(others))
            if late := n % 10 == 0:
                times.append(f'{n},"Mar {3 + n % 3}, 2026 at 9:{n % 60:02}:00 AM EST"')
            own = "".join(
                f"x = x.{draw.choice(METHODS)}({draw.randint(1, 9)}).{draw.choice(METHODS)}()\n"
                for _ in range(30)
            )
            stem = f"sample_{'LATE_' * late}{n}"
            archive.writestr(f"{stem}_{2 * n}_{ID}.py", solution + own)
            archive.writestr(f"{stem}_{2 * n + 1}_answers.md", "An answer. " * 100)
    (root / "canvas.csv").write_text("\n".join(gradebook), "utf-8")
    (root / "late.csv").write_text("\n".join(times), "utf-8")


def synthetic_results(records: AssignmentRecords, key: AnswerKey, seed: int) -> list[Result]:
    draw = random.Random(seed)

    def task(name: str, points: float) -> TaskResult:
        right = draw.random() < 0.8
        verdict = Verdict.PASSED if right else Verdict.WRONG
        message = "" if right else "Row 3 should be 0.25, and is 0.5. " * 5
        checks = [
            CheckResult(f"Check {n} holds", verdict, points / 4, right * points / 4, message)
            for n in range(4)
        ]
        return TaskResult(name, points, checks, None if right else Diagnosis("a slip", "A hint."))

    return [
        Result(
            assignment=ID,
            title=key.title,
            student=name,
            status=Status.GRADED,
            max_score=key.max_score,
            tasks=[task(it.name, it.points) for it in key.tasks],
            graded_file=f"{ID}.py",
            written=dict.fromkeys(key.written, f"The answer of {name}. " * 12),
            provenance=Provenance(name, key.fingerprint, {}, {"holdout": __version__}, []),
        )
        for name in records.attempts()
    ]


def fill_in_marks(sheet: Path) -> None:
    rows = list(csv.DictReader(io.StringIO(sheet.read_text("utf-8-sig"))))
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"points": "1", "comment": "Say why."} for row in rows)


def cpu_seconds() -> float:
    return sum(os.times()[:4])  # this process's, and its children's


def play(root: Path, students: int) -> dict[str, float]:
    seconds: dict[str, float] = {}

    @contextmanager
    def step(name: str) -> Iterator[None]:
        start = cpu_seconds()
        yield
        seconds[name] = cpu_seconds() - start

    def run(command: str, when: str = "") -> str:
        line = [sys.executable, "-m", "holdout", *command.split()]
        with step(f"holdout {command}{when}"):
            return subprocess.run(
                line, cwd=root, check=True, stdout=subprocess.PIPE, text=True
            ).stdout

    def grade(key: AnswerKey, seed: int) -> None:
        with Term.open(course) as term:
            records = term.records(ID)
            records.adopt(key, ID)
            attempts = records.attempts()
            for result in synthetic_results(records, key, seed):
                records.record_result(attempts[result.student], result)

    (course, key), out = make_course(root), root / "out"
    make_download(root, students)
    run("roster canvas.csv")
    with (
        step("take in the download, gradebook and times"),
        open_download(root / "submissions.zip", out) as work,
        term_for_work(course, ID, work, out, has_tables=True) as term,
    ):
        inputs = GivenFiles(work, gradebook=root / "canvas.csv", times=root / "late.csv")
        take_in(ResultsFolder(term.records(ID), out), inputs)
    grade(key, 0)
    run(f"export {ID} --out out", ", the first time")
    fill_in_marks(Path(shutil.copy(out / "marks.csv", root)))
    assert f"({students:,} grades filled in)" in run(f"marks {ID} marks.csv")
    run(f"export {ID}", ", with nothing new")
    for command in ("gradebook", "roster", f"history {ID}", f"history {ID} S00007"):
        run(command)
    for command in (f"extend {ID} S00010 2 days", "term list", "backup backup.zip"):
        run(command)
    with step("the term's table, once the engine is loaded"), Term.open(course) as term:
        term_table(term.all_grades(), course.settings)
    with step("similarity"), Term.open(course) as term:
        records, assignment = term.records(ID), course.assignment(ID)
        cells = counted_cells(records, records.grades())
        reference = assignment.solution.read_text("utf-8")
        similarity_page(key.title, compare(cells, released_code(assignment), reference))
    grade(replace(key, fingerprint="second"), 1)
    assert "Since the last export" in run(f"export {ID}", ", after a regrade")
    run("term new next")
    return seconds


def main(sizes: list[int]) -> None:
    gc.set_threshold(100_000)  # as every command does, the server included
    runs = []
    for size in (10, *sizes):  # the first run pays for this process's imports
        with tempfile.TemporaryDirectory() as folder:
            runs.append(play(Path(folder), size))
    print("CPU seconds, by students. The goal: no step grows faster than the class does.")
    print(" " * 48 + "".join(f"{size:7,}" for size in sizes))
    for name in runs[0]:
        print(f"{name:48}" + "".join(f"{run[name]:7.2f}" for run in runs[1:]))


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [30, 300, 3000])
