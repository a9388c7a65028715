"""Grading on more cores and with more students, and one submission alone to every assignment."""

import tempfile
from pathlib import Path

from grading import COURSE, Bench
from processes import only_cores

from holdout.cli._options import open_recorder
from holdout.files import write_atomically

LIGHT, SMALL, LARGE = "cpcv", 100, 600


def more_cores_and_students(folder: Path) -> None:
    bench = Bench(LIGHT, folder)
    files = bench.files(LARGE)
    with only_cores(1):  # else one job's judge and worker would use a core each
        one = bench.grade(files[:SMALL], "--jobs", 1)[0].wall
    two = bench.grade(files[:SMALL], "--jobs", 2)[0].wall
    print(f"{SMALL} samples of {LIGHT}: {one:.1f} s on one core, {two:.1f} s on two")
    for size in (SMALL, LARGE):
        cost = bench.grade(files[:size], "--jobs", 2, memory=True)[0]
        print(f"{size} samples: {cost.cpu / size:.3f} CPU s each, {cost.megabytes:.0f} MB in all")


def one_from_cold(folder: Path) -> None:
    """Grade each model answer alone, as Gradescope would."""
    for assignment in COURSE.assignments(()):
        bench, answer = Bench(assignment.id, folder), folder / "answer.py"
        write_atomically(answer, open_recorder(assignment).solution)
        cost, passing = bench.grade([answer], memory=True)
        assert passing == [len(bench.key.tasks)], cost.printed
        print(f"  {assignment.id:24} {cost.cpu:5.1f} CPU s, {cost.megabytes:3.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        more_cores_and_students(Path(name))
        one_from_cold(Path(name))
