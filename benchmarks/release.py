"""Releasing the whole course: the first time, with nothing changed, and after small changes."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from holdout.course import Course
from holdout.course.layout import PARTS
from holdout.data.store import Store
from holdout.parallel import cores

COURSE = Course(Path(__file__).parents[1])
EDITED = "purged_cv"


def release(root: Path, names: list[str]) -> tuple[float, float, int]:
    """Return the seconds by the clock, the CPU seconds, and how many assignments were built."""
    command = [sys.executable, "-m", "holdout", "release", *names, "--out", "out"]
    started, cpu = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE, text=True)
    built = len(names) - done.stdout.count("(already built)")
    return time.perf_counter() - started, sum(os.times()[2:4]) - cpu, built


def append(path: Path, text: str) -> None:
    path.write_text(path.read_text("utf-8") + text, "utf-8")


def main() -> None:
    assignments = COURSE.assignments(tuple(sys.argv[1:]))
    names, store = [assignment.id for assignment in assignments], Store(COURSE)
    for assignment in assignments:
        store.open(assignment.settings.data)  # so that no download is timed
    os.environ["HOLDOUT_DATA"] = str(store.cache.root)
    edited = EDITED if EDITED in names else names[0]
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for part in PARTS:
            if (COURSE.root / part).is_dir():
                ignored = shutil.ignore_patterns("cache", "__pycache__")
                shutil.copytree(COURSE.root / part, root / part, ignore=ignored)
            else:
                shutil.copy(COURSE.root / part, root)
        first, cpu, _ = release(root, names)
        print(f"Releasing {len(names)} assignments on {cores()} cores")
        print(f"  the first time: {first:.1f} s by the clock, {cpu:.0f} CPU s")
        print(f"    {cpu / first:.2f} times as fast as the same work on one core")

        def again(what: str, goal: str) -> None:
            seconds, _, built = release(root, names)
            share = f"{seconds / first:.3f} of the first time"
            print(f"  {what}: {seconds:.1f} s, {share}, {built} built (goal: {goal})")

        again("nothing changed", "under 0.1, none built")
        append(root / "assignments" / edited / "README.md", "\nOne more line.\n")
        again(f"the handout of {edited} changed", "1 built")
        append(root / "student_template/README.md", "\nOne more line.\n")
        again("a file in every zip changed", "none built")
        shutil.rmtree(root / "out")
        again("the output deleted", "none built")


if __name__ == "__main__":
    main()
