"""How long a student waits, in a bundle's own environment. The goal is a verdict within a second.

Every assignment is checked with its model answer in place. The slower ways in, and an untidy
notebook, are timed on a light assignment and on one that needs scikit-learn.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from jupyter_client.manager import run_kernel
from processes import measure
from samples import Samples, is_lab

from holdout.cli._options import open_recorder
from holdout.course import Course
from holdout.files import write_atomically
from holdout.release.archives import engine_wheel
from holdout.release.releases import Release
from holdout.submission.code.dependencies import ParsedSubmission
from holdout.submission.text import Cell

COURSE = Course(Path(__file__).resolve().parents[1])
SAMPLED = ("backtest", "purged_cv")
UNTIDY = 7  # the sample that is a notebook with plots, experiments and three wrong tasks
# otter brings this optional import, which slows it by seconds. Without it, otter is at its best.
SLOW_EXTRA = "rfc3987-syntax"


def release(name: str, out: Path) -> None:
    """Write an assignment's bundle with the model answer in place, and an untidy notebook."""
    recorder = open_recorder(COURSE.assignment(name))
    made = Release.make(recorder.assignment, "bench", recorder.data, gate=False)
    for path, content in made.student_files(engine_wheel()).items():
        write_atomically(out / name / "student" / path, content)
    folder = out / name / "student" / name
    if name in SAMPLED:
        shutil.copytree(folder.parent, out / name / "again")  # for `holdout update`
        untidy = shutil.copytree(folder.parent, out / name / "untidy") / name / f"{name}.ipynb"
        untidy.write_text(Samples(recorder, untidy.read_bytes()).file(UNTIDY)[1], encoding="utf-8")
    shutil.copy(recorder.assignment.solution, folder / f"{name}.py")


def install(bundle: Path) -> Path:
    """Return the commands of an environment with otter, and the bytecode that use would leave."""
    uv, venv = (sys.executable, "-m", "uv", "--quiet"), bundle / ".venv"
    measure(*uv, "venv", "-p", sys.executable, venv, cwd=bundle)
    measure(*uv, "pip", "install", "-p", venv, "-r", "requirements-otter.txt", cwd=bundle)
    measure(*uv, "pip", "uninstall", "-p", venv, SLOW_EXTRA, cwd=bundle)
    libraries = "pytest, otter, ipykernel.kernelapp, seaborn, sklearn.ensemble, statsmodels.api"
    measure(venv / "bin/python", "-c", f"import holdout.student.checker, {libraries}", cwd=bundle)
    return venv / "bin"


def tasks_of(folder: Path) -> list[str]:
    return list(COURSE.assignment(folder.name).settings.tasks)


def every_assignment(folders: list[Path], tools: Path) -> None:
    print(f"{'CPU seconds':28} imports  check TASK  ratio  check")
    rows = []
    for folder in folders:
        task, script = tasks_of(folder)[0], (folder / f"{folder.name}.py").read_text("utf-8")
        used = ParsedSubmission([Cell("", script)], {}, [task]).dependencies(task).own
        lines = {ast.unparse(statement.node) for statement in used if statement.is_import}
        imports = "\n".join(sorted({"import numpy as np", "import pandas as pd", *lines}))
        floor = measure(tools / "python", "-c", imports, cwd=folder).cpu
        whole = measure(tools / "holdout", "check", cwd=folder).cpu
        one = measure(tools / "holdout", "check", task, cwd=folder).cpu
        rows.append((floor, one, one / floor, whole))
        show(folder.name, *rows[-1])
    for summary in (median, max):
        show(summary.__name__, *map(summary, zip(*rows, strict=True)))
    quick = [sum(row[column] < 1 for row in rows) for column in (1, 3)]
    print(f"  Under a second, of {len(rows)}: one task {quick[0]}, all tasks {quick[1]}")


def show(name: str, imports: float, one: float, ratio: float, whole: float) -> None:
    print(f"  {name:26} {imports:7.2f} {one:11.2f} {ratio:5.2f}x {whole:6.2f}", flush=True)


def other_ways(folder: Path, untidy: Path, tools: Path) -> None:
    name, task = folder.name, tasks_of(folder)[0]
    print(f"{name}: seconds by the clock, and over `holdout check TASK`")
    commands = {
        "holdout check TASK": ("holdout", "check", task),
        "holdout --help": ("holdout", "--help"),
        "holdout hint TASK": ("holdout", "hint", task),
        "holdout update": ("holdout", "update", folder.parents[1] / "again"),
        "holdout submit, which checks all": ("holdout", "submit"),
        "pytest -k TASK": ("pytest", "-k", task),
        "otter check -q TASK": ("otter", "check", f"{name}.py", "-q", task),
    }
    waits = {
        label: measure(tools / program, *words, cwd=folder).wall
        for label, (program, *words) in commands.items()
    }
    waits["--watch, from a save"] = watch(folder, tools, task, "fork")
    waits["the same with no fork, as on macOS and Windows"] = watch(folder, tools, task, "spawn")
    for label, words in {"TASK": [task], "of all": []}.items():
        cost = measure(tools / "holdout", "check", *words, cwd=untidy, succeeds=False)
        waits[f"untidy notebook: holdout check {label}"] = cost.wall
    for label, wait in (waits | in_kernel(untidy, tools)).items():
        print(f"  {label:52} {wait:5.2f} {wait / waits['holdout check TASK']:6.2f}x", flush=True)


def watch(folder: Path, tools: Path, task: str, start_method: str) -> float:
    """Return the time from a save that changes the task to its verdict."""
    script = folder / f"{folder.name}.py"
    original, waits = script.read_text(encoding="utf-8"), []
    command = [tools / "holdout", "check", "--watch", task]
    variables = os.environ | {"HOLDOUT_START_METHOD": start_method}
    with subprocess.Popen(
        command, cwd=folder, env=variables, stdout=subprocess.PIPE, text=True
    ) as watcher:
        try:
            for number in range(4):
                start = time.perf_counter()
                next(line for line in watcher.stdout if line.startswith("Watching"))
                waits.append(time.perf_counter() - start)
                tree = ast.parse(original)
                (function,) = (node for node in tree.body if getattr(node, "name", "") == task)
                function.body.insert(1, ast.parse(f"edit = {number}").body[0])
                script.write_text(ast.unparse(tree), encoding="utf-8")
        finally:
            watcher.terminate()
    script.write_text(original, encoding="utf-8")
    return median(waits[1:])


def in_kernel(folder: Path, tools: Path) -> dict[str, float]:
    """Run the student's cells in a live kernel, and then time `grader.check` on each task."""
    cells = json.loads((folder / f"{folder.name}.ipynb").read_bytes())["cells"]
    own = [
        "".join(cell["source"])
        for cell in cells
        if cell["cell_type"] == "code" and not is_lab(cell)
    ]
    spec = {"argv": [str(tools / "python"), "-m", "ipykernel", "-f", "{connection_file}"]}
    (kernels := tools.parent / "bench/kernels/student").mkdir(parents=True, exist_ok=True)
    (kernels / "kernel.json").write_text(json.dumps(spec | {"display_name": "Student"}))
    os.environ["JUPYTER_PATH"] = str(kernels.parents[1])
    waits: dict[str, list[float]] = {"passes": [], "fails": []}
    with run_kernel(kernel_name="student", cwd=folder, stderr=subprocess.DEVNULL) as kernel:
        for code in (code for code in own if not code.startswith("grader.")):
            kernel.execute(code, stop_on_error=False, reply=True, timeout=300)
        for task in tasks_of(folder):
            start, code = time.perf_counter(), f"assert grader.check({task!r}).passed_all"
            reply = kernel.execute(code, stop_on_error=False, reply=True, timeout=300)["content"]
            assert reply.get("ename") in (None, "AssertionError"), reply
            waits["fails" if "ename" in reply else "passes"].append(time.perf_counter() - start)
    return {
        f"untidy notebook: grader.check that {outcome}, {summary.__name__}": summary(times)
        for outcome, times in waits.items()
        for summary in (median, max)
    }


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    names = sys.argv[1:] or [assignment.id for assignment in COURSE.assignments()]
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        with ProcessPoolExecutor() as pool:
            releases = [pool.submit(release, name, out) for name in names]
            releases[0].result()
            tools = install(out / names[0] / "student")
            for made in releases:
                made.result()
        every_assignment([out / name / "student" / name for name in names], tools)
        for name in (name for name in SAMPLED if name in names):
            other_ways(out / name / "student" / name, out / name / "untidy" / name, tools)


if __name__ == "__main__":
    main()
