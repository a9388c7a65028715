"""Running a lab as a student would, with the reference in place of their answers."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from holdout.checks.language import Task
from holdout.course import Assignment
from holdout.course.edition import Edition
from holdout.data.frozen import Frozen
from holdout.files import write_atomically
from holdout.release.attachments import Attachments

MAX_SECONDS = 900

# Saves each figure where the lab would show it, and then all of them on one sheet.
_HARNESS = """
import runpy, sys, traceback
from pathlib import Path
import matplotlib.pyplot as plt
from PIL import Image

out, saved = Path(sys.argv[1]), []

def show():
    for number in plt.get_fignums():
        saved.append(out / f"plot-{len(saved) + 1:02}.png")
        plt.figure(number).savefig(saved[-1], dpi=80)
    plt.close("all")

plt.show = show
sys.path.insert(0, "")
try:
    runpy.run_path("lab.py", run_name="__main__")
except Exception as error:
    said = ["The lab stops with an error. Correct this:"]
    for frame in traceback.extract_tb(error.__traceback__):
        file = Path(frame.filename).resolve()
        if file.is_file() and file.is_relative_to(Path.cwd()):
            said.append(f"{file.relative_to(Path.cwd())}, line {frame.lineno}: {frame.line}")
    sys.exit("\\n".join([*said, *traceback.format_exception_only(error)]).strip())
show()
if images := [Image.open(path) for path in saved]:
    width, height = (max(sizes) for sizes in zip(*(image.size for image in images)))
    sheet = Image.new("RGB", (2 * width, (len(images) + 1) // 2 * height), "white")
    for place, image in enumerate(images):
        sheet.paste(image, (place % 2 * width, place // 2 * height))
    sheet.save(out / "sheet.png")
"""


# The checks forgive a list for an array, and any order of columns. So a lab must take them too.
_LOOSEN = """
def _loosened(task, ordered):
    import numpy, pandas

    def loosen(value):
        if isinstance(value, numpy.ndarray) and value.size:
            return value.tolist()
        if isinstance(value, pandas.DataFrame) and not ordered:
            return value.iloc[:, ::-1]
        return type(value)(map(loosen, value)) if type(value) in (list, tuple) else value

    return lambda *args, **kwargs: loosen(task(*args, **kwargs))
"""


@dataclass
class LabRun:
    printed: str
    plots: list[Path]
    cpu_seconds: float
    error: str


def loosened(tasks: Iterable[Task]) -> str:
    """Return code that makes each task give its output in the loosest form that the checks take."""
    lines = (f"{task.name} = _loosened({task.name}, {task.tolerance.ordered})\n" for task in tasks)
    return _LOOSEN + "".join(lines)


def run_lab(
    assignment: Assignment, data: Frozen, out: Path, answer: Path | None = None, then: str = ""
) -> LabRun:
    """Run the lab on the tasks of an answer, by default the reference, and on nothing else of it.

    `then` is code that runs once the tasks are defined.
    """
    out.mkdir(parents=True, exist_ok=True)
    for old in out.glob("plot-*.png"):
        old.unlink()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(assignment.public / "lab.py", folder)
        shutil.copy(answer or assignment.solution, folder / "the_answer.py")
        edition = Edition(assignment)
        tasks = f"from the_answer import {', '.join(edition.tasks)}\n"
        write_atomically(folder / assignment.stub.name, f"{edition.stub}\n{tasks}{then}")
        data.copy_to(folder / "data")
        attachments = Attachments(edition)
        for path, content in (attachments.shared_code() | attachments.files()).items():
            write_atomically(folder / path, content)
        before = sum(os.times()[2:4])
        done = subprocess.run(
            [sys.executable, "-Xutf8", "-c", _HARNESS, out.resolve()],
            cwd=folder,
            env=os.environ | {"MPLBACKEND": "Agg"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=MAX_SECONDS,
        )
    error = done.stderr[-2000:] if done.returncode else ""
    plots = sorted(out.glob("plot-*.png"))
    return LabRun(done.stdout + done.stderr, plots, sum(os.times()[2:4]) - before, error)
