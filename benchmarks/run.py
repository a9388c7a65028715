"""`make bench`: every benchmark, or the parts named. docs/performance.md holds the figures."""

import subprocess
import sys
import tempfile
from pathlib import Path

import click
from grading import Bench

from holdout.answer_key.recording import Recorder
from holdout.cli._options import open_recorder
from holdout.course import Course
from holdout.release.archives import engine_wheel
from holdout.release.releases import Release

HERE = Path(__file__).parent
COURSE = Course(HERE.parent)
ENVIRONMENTS = HERE.parent / "build" / "bench"
# Jupyter Server brings this optional import, which slows otter and nbgrader by seconds. It is taken
# out, so that they are timed at their best.
SLOW_EXTRA = "rfc3987-syntax"
PARTS = ("peers", "notebooks", "scaling", "cold", "student", "install", "term", "pages", "rush")


def environment(name: str, *requirements: object, without: str = "") -> Path:
    """Return the tools of an environment of its own, since peers pin clashing versions."""
    folder, uv = ENVIRONMENTS / name, [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--allow-existing", "-p", sys.executable, folder], check=True)
    install = ["pip", "install", "--compile-bytecode", "-p", folder, *map(str, requirements)]
    subprocess.run([*uv, *install], check=True)
    if without:
        subprocess.run([*uv, "pip", "uninstall", "-p", folder, without], check=True)
    return folder / "bin"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--only", multiple=True, metavar="ID", help="Only these assignments.")
def main(parts: tuple[str, ...], only: tuple[str, ...]) -> None:
    parts = parts or PARTS
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if set(parts) & set(PARTS[:4]):
            graders(parts, only, folder)
    for part in PARTS[4:]:
        if part in parts:
            subprocess.run([sys.executable, HERE / f"{part}.py"], check=True)


def graders(parts: tuple[str, ...], only: tuple[str, ...], folder: Path) -> None:
    def release(name: str) -> Recorder:
        recorder = open_recorder(COURSE.assignment(name))
        if not (folder / "student" / name).exists():
            made = Release.make(recorder.assignment, "bench", recorder.data, gate=False)
            made.write(folder, engine_wheel(), lock=False)
        return recorder

    backtest = release("backtest")
    peers = ("otter-grader", "nbgrader", "pytest")
    tools = environment("graders", "-e", COURSE.root, *peers, without=SLOW_EXTRA)
    if "peers" in parts:
        Bench(backtest, folder, tools, folder).against_peers()
    if "notebooks" in parts:
        Bench(backtest, folder, tools, folder).notebooks()
    if "scaling" in parts:
        Bench(backtest, folder, tools, folder).scaling()
    if "cold" in parts:
        print("One submission from cold")
        for assignment in COURSE.assignments(only):
            Bench(release(assignment.id), folder, tools, folder).from_cold()


if __name__ == "__main__":
    main()
