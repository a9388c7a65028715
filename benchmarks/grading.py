"""The headline: a realistic class, graded by Holdout, as bare checks, and by otter and nbgrader.

Name other assignments as arguments to time those.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import pandas as pd
from peers import Peers
from plain_checks import PlainChecks
from processes import Cost, measure
from samples import Samples
from threadpoolctl import threadpool_limits

from holdout.cli._options import open_recorder
from holdout.course import Course
from holdout.files import write_atomically
from holdout.release.archives import engine_wheel
from holdout.release.releases import Release

COURSE = Course(Path(__file__).parents[1])
# The 5th, 10th, 15th, 20th and 25th of the 29, in order of what their second solutions cost.
ASSIGNMENTS = ("synthetic_backtest", "event_labels", "allocation", "entropy", "feature_importance")
CLASS_SIZE = 80
FOR_PEERS = {"script": (2, 4, 6), "notebook": (3, 5, 7)}  # with one, two and three mistakes
# Jupyter Server brings this optional import, which slows otter and nbgrader by seconds. It is taken
# out, so that they are timed at their best.
SLOW_EXTRA = "rfc3987-syntax"


class Bench:
    """One released assignment, with its samples."""

    def __init__(self, name: str, folder: Path, tools: Path = Path(sys.executable).parent) -> None:
        self.folder, self.tools = folder, tools
        recorder = open_recorder(COURSE.assignment(name))
        release = Release.make(recorder.assignment, "bench", recorder.data, gate=False)
        release.write(folder, engine_wheel(), lock=False)
        self.key, self.bundle = release.key, folder / "student" / name
        self.samples = Samples(recorder, (self.bundle / f"{name}.ipynb").read_bytes())

    def files(self, size: int) -> list[Path]:
        named = [self.samples.file(number) for number in range(size)]
        for name, text in named:
            write_atomically(self.folder / "samples" / name, text)
        return [self.folder / "samples" / name for name, _ in named]

    def grade(self, files: list[Path], *options: object, **how: bool) -> tuple[Cost, list[int]]:
        """Run `holdout grade` with nothing cached. Return its cost, and each one's passed tasks."""
        for name in ("class", "out"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / "class").mkdir()
        for file in files:
            (self.folder / "class" / file.name).hardlink_to(file)
        arguments = ("grade", f"autograder/{self.key.assignment}.zip", "class", "--out", "out")
        cost = measure(self.tools / "holdout", *arguments, *options, cwd=self.folder, **how)
        with (self.folder / "out/grades.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        tasks = self.key.tasks
        return cost, [sum(float(row[it.name]) == it.points for it in tasks) for row in rows]

    def floor(self, size: int) -> tuple[float, list[int]]:
        """Return the CPU time of the bare checks, once warm, and each sample's passed tasks."""
        checks, scripts = PlainChecks(self.key), list(map(self.samples.script, range(size)))

        def passed(script: str) -> int:
            exec(script, namespace := {"__name__": "sample"})
            return sum(checks.passes(task.name, namespace[task.name]) for task in self.key.tasks)

        with warnings.catch_warnings(action="ignore"):
            passed(scripts[0])
            with threadpool_limits(1):  # as for every grader
                start = time.process_time()
                passing = list(map(passed, scripts))
        return time.process_time() - start, passing

    def compare(self) -> dict[str, float]:
        """Return the CPU seconds that a submission costs each grader, and the waits from cold."""
        files = self.files(CLASS_SIZE)
        floor, passing = self.floor(CLASS_SIZE)
        ours, our_passing = self.grade(files, "--jobs", 1)
        assert our_passing == passing
        found = {"floor": floor / CLASS_SIZE, "Holdout": ours.cpu / CLASS_SIZE}
        peers = Peers(self.key, self.bundle, self.tools, self.folder)
        write_atomically(model := self.folder / "model.py", self.samples.recorder.solution)
        alone = {"model answer": (model, len(self.key.tasks))}
        for kind, numbers in FOR_PEERS.items():
            batch = peers.nbgrader([files[n] for n in numbers], sum(passing[n] for n in numbers))
            found[f"nbgrader, {kind}"] = batch / len(numbers)
            alone[kind] = files[numbers[0]], passing[numbers[0]]
        for kind, (file, passed) in alone.items():
            otter = peers.otter(file, passed)
            found[f"otter's wait, {kind}"] = otter.wall
            found[f"our wait, {kind}"] = self.grade([file])[0].wall
            if kind in FOR_PEERS:
                found[f"otter, {kind}"] = otter.cpu
        found["nbgrader running the lab"] = peers.nbgrader([files[3]], passing[3], with_lab=True)
        return found


def install_peers() -> Path:
    """Return the tools of an environment that has the peers. They pin versions of their own."""
    folder, uv = COURSE.root / "build/bench", [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--allow-existing", "-p", sys.executable, folder], check=True)
    wanted = ["-e", COURSE.root, "otter-grader", "nbgrader", "pytest"]
    subprocess.run([*uv, "pip", "install", "--compile-bytecode", "-p", folder, *wanted], check=True)
    subprocess.run([*uv, "pip", "uninstall", "-p", folder, SLOW_EXTRA], check=True)
    return folder / "bin"


def ratios(seconds: pd.DataFrame) -> pd.DataFrame:
    found = {"Holdout over the floor (goal: 1.3)": seconds["Holdout"] / seconds["floor"]}
    with_lab = (seconds["nbgrader, script"] + seconds["nbgrader running the lab"]) / 2
    found["nbgrader over Holdout, at least (goal: 20)"] = with_lab / seconds["Holdout"]
    for peer in ("nbgrader", "otter"):
        theirs = seconds.filter(like=f"{peer},").mean(axis=1)
        found[f"  {peer}, told to skip the lab"] = theirs / seconds["Holdout"]
    for kind in ("model answer", *FOR_PEERS):
        wait = seconds[f"otter's wait, {kind}"] / seconds[f"our wait, {kind}"]
        found[f"From cold, otter over Holdout: {kind} (goal: 4)"] = wait
    return pd.DataFrame(found)


def main() -> None:
    tools, rows = install_peers(), {}
    for name in sys.argv[1:] or ASSIGNMENTS:
        print(f"Grading {CLASS_SIZE} samples of {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            rows[name] = Bench(name, Path(folder), tools).compare()
    seconds = pd.DataFrame(rows).T
    seconds.loc["all"] = seconds.mean()
    print("\nSeconds for a submission: of CPU time, or by the clock for a wait")
    print(seconds.T.to_string(float_format="%.3f"))
    print(f"\n{ratios(seconds).T.to_string(float_format='%.2f')}")


if __name__ == "__main__":
    main()
