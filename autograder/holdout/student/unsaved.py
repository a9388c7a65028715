"""A saved notebook, brought up to date with the cells that were run since it was saved.

This runs in the student's kernel, which may have none of our libraries.
"""

import re
from dataclasses import dataclass, field
from typing import Any

NotebookJson = dict[str, Any]  # a notebook's JSON

_BINDING = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))", re.MULTILINE)
_ONLY_OURS = re.compile(r"\s*(grader\.\w+\(.*\)\s*)?")
_UNTOUCHED = re.compile(r'(raise NotImplementedError|: "",?\s*\})\s*\Z')


@dataclass
class CellRun:
    """One run of a cell."""

    code: str
    version: object  # the version of the file on disk at that moment
    cell_id: str = ""  # as the editor knows the cell. JupyterLab's are those in the file
    deleted: list[str] = field(default_factory=list)  # cells deleted since the run before


@dataclass
class CurrentNotebook:
    notebook_json: NotebookJson
    complete: bool = False  # whether it is known to hold all that was typed, run or not
    added: list[str] = field(default_factory=list)  # code whose place in the notebook is a guess
    removed: bool = False


def source(cell: dict[str, Any]) -> str:
    return "".join(cell.get("source", ""))


def bound_names(code: str) -> set[str]:
    return {defined or assigned for defined, assigned in _BINDING.findall(code)}


def with_runs(notebook_json: NotebookJson, version: object, runs: list[CellRun]) -> CurrentNotebook:
    """Apply the cell runs that came after this version of the file was saved.

    Earlier runs are not applied, because the saved file is newer than they are.
    """
    current, cells = CurrentNotebook(notebook_json), notebook_json["cells"]
    by_id = {cell["id"]: cell for cell in cells if "id" in cell}
    added: list[dict[str, Any]] = []
    rewritten: list[dict[str, Any]] = []
    last = None
    for run in runs:
        same = (other for other in cells if _holds(other, run.code))
        cell = by_id.get(run.cell_id) or next(same, None)
        if run.version == version:
            for gone in [by_id.pop(cell_id) for cell_id in run.deleted if cell_id in by_id]:
                if gone["cell_type"] == "code":  # prose may only have been moved, so it stays
                    cells[:] = [other for other in cells if other is not gone]
                    current.removed = True
            cell = cell or _draft(cells, rewritten, run)
            if cell is None and not _ONLY_OURS.fullmatch(run.code):
                cell = {"cell_type": "code", "metadata": {}, "source": ""}
                if notebook_json.get("nbformat_minor", 0) >= 5:
                    cell["id"] = _new_id(cells)
                cells.insert(_place(cells, last, run.code), cell)
                added.append(cell)
            if cell and not _holds(cell, run.code):
                cell.pop("attachments", None)
                cell.update(cell_type="code", source=run.code, outputs=[], execution_count=None)
                rewritten.append(cell)
        if cell and run.cell_id:
            by_id[run.cell_id] = cell
        last = cell or last
    current.added = [source(cell) for cell in cells if any(cell is other for other in added)]
    return current


def _holds(cell: dict[str, Any], code: str) -> bool:
    return cell["cell_type"] == "code" and _tidy(source(cell)) == _tidy(code)


def _bound_in(cell: dict[str, Any]) -> set[str]:
    return bound_names(source(cell)) if cell["cell_type"] == "code" else set()


def _tidy(code: str) -> str:
    return code.replace("\r\n", "\n").strip()


def _draft(cells: list[Any], rewritten: list[Any], run: CellRun) -> dict[str, Any] | None:
    """Return the cell that this run can safely replace: a stub, or its own earlier version."""
    names = bound_names(run.code)
    for cell in reversed(cells):
        if (own := _bound_in(cell)) & names:
            rerun = not run.cell_id and any(cell is other for other in rewritten)
            is_stub = len(own) == 1 and _UNTOUCHED.search(source(cell))
            return cell if own <= names and (rerun or is_stub) else None
    return None


def _place(cells: list[Any], last: Any, code: str) -> int:
    """Put a new cell after the one that was run before it, and after any that it overrides."""
    names = bound_names(code)
    before = [at for at, cell in enumerate(cells) if cell is last or _bound_in(cell) & names]
    first_code = next((at for at, other in enumerate(cells) if other["cell_type"] == "code"), -1)
    return max(before, default=first_code) + 1


def _new_id(cells: list[Any]) -> str:
    taken = {cell.get("id") for cell in cells}
    return next(name for n in range(len(cells) + 1) if (name := f"unsaved-{n}") not in taken)
