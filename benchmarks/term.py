"""Every step of a term but the grading itself, for a class of 3,000 samples on Canvas.

    python benchmarks/term.py [STUDENTS]

Each sample is the backtest's reference with lines of its own, and written answers. Results are
synthetic: they have the backtest's tasks, four checks each, and random verdicts. Times are CPU
seconds, and the ratio to a class a tenth the size shows how each step grows.
"""

import csv
import dataclasses
import io
import random
import shutil
import sys
import tempfile
import time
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
from holdout.gradebook.intake import Inputs, take_in
from holdout.gradebook.locate import term_for_work
from holdout.gradebook.tables import term_table
from holdout.grading.result import Provenance, Result, Status
from holdout.grading.verdicts import CheckResult, Diagnosis, TaskResult, Verdict
from holdout.lms.download import open_download
from holdout.report.export import export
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


def make_download(root: Path, students: int) -> Inputs:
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
    return Inputs(gradebook=root / "canvas.csv", times=root / "late.csv")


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


def play(root: Path, students: int) -> dict[str, float]:
    seconds: dict[str, float] = {}

    @contextmanager
    def step(name: str) -> Iterator[None]:
        start = time.process_time()
        yield
        seconds[name] = time.process_time() - start

    course, key = make_course(root)
    inputs, out, download = make_download(root, students), root / "out", root / "submissions.zip"

    @contextmanager
    def command() -> Iterator[ResultsFolder]:
        """Start afresh, as each command does, so that no step gains from another's reading."""
        with Term.open(course) as term:
            yield ResultsFolder(term.records(ID), out)

    def keep(records: AssignmentRecords, results: list[Result]) -> None:
        attempts = records.attempts()
        for result in results:
            records.record_result(attempts[result.student], result)

    with (
        step("take in the download, gradebook and times"),
        open_download(download, out) as work,
        term_for_work(course, ID, work, out, has_tables=True) as term,
    ):
        term.records(ID).adopt(key, ID)
        take_in(ResultsFolder(term.records(ID), out), dataclasses.replace(inputs, work=work))
    with command() as folder:
        results = synthetic_results(folder.records, key, 0)
    with step("write every report, sheet and upload"), command() as folder:
        keep(folder.records, results)
        export(folder, Inputs(), whole=True)
    fill_in_marks(out / "marks.csv")
    with command() as folder:
        with step("read the marks back"):
            take_in(folder, Inputs())
        with step("export"):
            assert export(folder, Inputs(), agreed=True).filled == students
        results = synthetic_results(folder.records, key := replace(key, fingerprint="second"), 1)
    with step("list a regrade's changes, and rewrite the reports"), command() as folder:
        folder.records.adopt(key, ID)
        keep(folder.records, results)
        assert export(folder, Inputs()).withheld
    with step("similarity"), command() as folder:
        records, assignment = folder.records, course.assignment(ID)
        cells, reference = (
            counted_cells(records, records.grades()),
            assignment.solution.read_text("utf-8"),
        )
        similarity_page(key.title, compare(cells, released_code(assignment), reference))
    with step("the term's gradebook, for each assignment"), Term.open(course) as term:
        term_table(term.all_grades(), course.settings)
    return seconds


def main(students: int) -> None:
    runs = []
    for size in (10, students // 10, students):  # the first run pays for imports
        with tempfile.TemporaryDirectory() as folder:
            runs.append(play(Path(folder), size))
    print(f"{students:,} students: CPU seconds, and the ratio to {students // 10:,} students")
    for name, seconds in runs[2].items():
        print(f"{name:52}{seconds:6.1f} s {seconds / runs[1][name]:5.1f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3000)
