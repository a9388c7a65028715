"""Regrading a class after one task's check is fixed, beside a full regrade.

    python benchmarks/regrade.py [STUDENTS]

The class is graded in full. Then three tasks in turn (the first, the middle and the last function)
get one more hidden check, and each time the assignment is released and the class regraded. Last,
the three checks are taken out again, and that regrade must give the first results. The heavy class
is smaller, unless STUDENTS is given, so that the whole takes a few minutes.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import msgspec
from processes import Cost, measure
from samples import Samples

from holdout.checks import Task
from holdout.cli._options import open_recorder
from holdout.course import Course
from holdout.files import write_atomically
from holdout.release.archives import engine_wheel
from holdout.release.releases import Release

ROOT = Path(__file__).parents[1]
HOLDOUT = Path(sys.executable).with_name("holdout")
CLASSES = [("light", "cpcv", 300), ("heavy", "backtest", 50)]
GOAL = 5


def copy_course(root: Path, name: str) -> None:
    for part in ("assignments", "student_template", f"reference/{name}"):
        shutil.copytree(ROOT / part, root / part)
    shutil.copy(ROOT / "grading.yml", root)


def release(root: Path, name: str) -> None:
    data = open_recorder(Course(ROOT).assignment(name)).data
    made = Release.make(Course(root).assignment(name), "bench", data, gate=False)
    made.write(root / "release", engine_wheel(), lock=True)


def hand_in(root: Path, name: str, students: int) -> list[str]:
    """Write the samples, and return the names by which checks.py knows its functions' tasks."""
    recorder = open_recorder(Course(ROOT).assignment(name))
    samples = Samples(recorder, (root / "release/student" / name / f"{name}.ipynb").read_bytes())
    for file, text in map(samples.file, range(students)):
        write_atomically(root / "class" / file, text)
    checks = recorder.sources.load(f"assignments/{name}/checks.py")
    return [variable for variable, value in vars(checks).items() if type(value) is Task]


def results(root: Path) -> list[object]:
    """Return each student's whole result, but for the hash of the release."""
    files = sorted(root.glob("out/*/results.json"))
    found = [msgspec.json.decode(file.read_bytes()) for file in files]
    for result in found:
        del result["extra_data"]["holdout"]["provenance"]["checks"]
    return found


def compare(root: Path, name: str, students: int) -> None:
    def grade(label: str, *work: str) -> Cost:
        release(root, name)
        cost = measure(HOLDOUT, "grade", name, *work, "--out", "out", cwd=root)
        print(f"  {label:32} {cost.wall:5.1f} s, {cost.cpu:5.1f} CPU s", flush=True)
        return cost

    copy_course(root, name)
    release(root, name)
    tasks, fixes = hand_in(root, name, students), []
    full, first = grade("in full", "class"), results(root)
    hidden = root / "reference" / name / "hidden.py"
    original = text = hidden.read_text(encoding="utf-8")
    for task in (tasks[0], tasks[len(tasks) // 2], tasks[-1]):
        text += f"from ...assignments.{name}.checks import {task}\n"
        text += f"{task}.agrees('It is right on one more input', draws={task}.draws + 1)\n"
        write_atomically(hidden, text)
        fixes.append(grade(f"after a fix to `{task}`"))
    write_atomically(
        hidden, f"{original}# A new release, so that the first results do not count.\n"
    )
    grade("with all three undone")
    same = sum(ours == theirs for ours, theirs in zip(first, results(root), strict=True))
    wall = full.wall / statistics.mean(fix.wall for fix in fixes)
    cpu = full.cpu / statistics.mean(fix.cpu for fix in fixes)
    print(f"  {wall:.1f}x as fast by the clock, and {cpu:.1f}x in CPU (goal: {GOAL}x)")
    print(f"  The same whole result: {same} of {students}")
    if same != students:
        raise SystemExit("A regrade gave another result than a full one.")


def main(students: int | None) -> None:
    for weight, name, usual in CLASSES:
        print(f"Regrading {students or usual} samples of {name} ({weight})")
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder), name, students or usual)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else None)
