"""otter and nbgrader, each set up to grade with a key's checks."""

import json
import re
import shutil
import sqlite3
import zipfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from processes import Cost, Stopped, measure
from samples import is_lab

from holdout.answer_key.key import AnswerKey
from holdout.files import write_atomically

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
# Holdout's own cells. The peers have their own way to set up and to check.
OURS = re.compile(r"def set_up_grader\(|^grader\.", re.MULTILINE)
SKIPPING_TAGS = ["otter_ignore", "skip-execution"]  # otter's, and that of nbgrader's nbclient
LAB_CPU_SECONDS = 60  # in plain loops, a lab can take many minutes


class Peers:
    """Each method grades some files, and requires that as many tasks pass as should."""

    def __init__(self, key: AnswerKey, bundle: Path, tools: Path, folder: Path) -> None:
        self.tools, self.folder = tools, folder
        self.tasks = [task.name for task in key.tasks]
        # What the lab reads. Both guides say to ship such files with the assignment.
        paths = [*bundle.glob("data/*"), *bundle.glob("common/*.py")]
        self.support = {str(path.relative_to(bundle)): path.read_bytes() for path in paths}
        write_atomically(folder / "full.key", key.dumps())
        self.header = (
            f"import sys\nsys.path.append({str(Path(__file__).parent)!r})\n"
            f"from plain_checks import checks_in\nKEY = {str(folder / 'full.key')!r}\n"
        )
        with zipfile.ZipFile(folder / "otter.zip", "w") as archive:
            archive.writestr("otter_config.json", "{}")
            for name, content in self.support.items():
                archive.writestr(f"files/{name}", content)
            for task in self.tasks:
                archive.writestr(
                    f"tests/{task}.py",
                    f"{self.header}from otter.test_files import test_case\nOK_FORMAT = False\n"
                    f"name = {task!r}\n@test_case(points=1)\ndef test({task}):\n"
                    f"    assert checks_in(KEY).passes(name, {task})\n",
                )

    def otter(self, file: Path, passing: int) -> Cost:
        copy = self.folder / "otter" / file.name
        is_script = file.suffix == ".py"
        write_atomically(copy, file.read_bytes() if is_script else _notebook(_cells(file)))
        command = (self.tools / "otter", "run", "-a", "../otter.zip", file.name)
        cost = measure(*command, cwd=copy.parent)
        tests = json.loads((copy.parent / "results.json").read_bytes())["tests"]
        assert sum(test.get("score", 0) for test in tests) == passing, (file, cost.printed)
        return cost

    def nbgrader(self, files: list[Path], passing: int, *, with_lab: bool = False) -> float:
        """Return the CPU time for these files in a large batch: its own start-up is taken off."""
        course, tool = self.folder / "nbgrader", self.tools / "nbgrader"
        if not course.exists():
            for name, content in self.support.items():
                write_atomically(course / "source/hw" / name, content)
            write_atomically(course / "source/hw/hw.ipynb", self._assignment())
            write_atomically(course / "nbgrader_config.py", "c.CourseDirectory.course_id = 'bench'")
            measure(tool, "generate_assignment", "hw", cwd=course)
        shutil.rmtree(course / "submitted", ignore_errors=True)
        start_up = measure(tool, "autograde", "hw", cwd=course, succeeds=False)
        for file in files:
            released = nbformat.read(course / "release/hw/hw.ipynb", 4).cells
            own = _cells(file, with_lab=with_lab)
            lab = next((at for at, cell in enumerate(own) if is_lab(cell)), len(own))
            text = _notebook([*own[:lab], *released, *own[lab:]])
            write_atomically(course / f"submitted/{file.stem}-{with_lab}/hw/hw.ipynb", text)
        before = self._points(course)
        limit = start_up.cpu + LAB_CPU_SECONDS if with_lab else 0
        try:
            cost = measure(tool, "autograde", "hw", cwd=course, cpu_limit=limit)
        except Stopped:
            return LAB_CPU_SECONDS
        assert self._points(course) - before == passing, (files, cost.printed)
        return cost.cpu - start_up.cpu

    def _points(self, course: Path) -> float:
        with sqlite3.connect(course / "gradebook.db") as gradebook:
            return gradebook.execute("select total(auto_score) from grade").fetchone()[0]

    def _assignment(self) -> str:
        def cell(name: str, code: str, **role: object) -> object:
            roles = {"grade": False, "solution": False, "locked": True, "task": False} | role
            metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, **roles}}
            return new_code_cell(code, metadata=metadata)

        tests = [
            cell(task, f"assert checks_in(KEY).passes({task!r}, {task})", grade=True, points=1)
            for task in self.tasks
        ]
        return _notebook([cell("setup", self.header), *tests])


def _cells(file: Path, *, with_lab: bool = False) -> list:
    """Return a notebook's cells, or a script as one cell."""
    if file.suffix == ".py":
        return [new_code_cell(file.read_text(encoding="utf-8"))]
    cells = nbformat.read(file, 4).cells
    for cell in () if with_lab else filter(is_lab, cells):
        cell.metadata.tags += SKIPPING_TAGS
    return [cell for cell in cells if not (cell.cell_type == "code" and OURS.search(cell.source))]


def _notebook(cells: list) -> str:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return nbformat.writes(new_notebook(cells=cells, metadata=KERNEL))
