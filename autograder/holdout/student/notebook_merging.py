"""Bringing a revised notebook into one that a student has worked in.

All of the student's cells are kept, in their order. The course's text and lab cells are replaced,
unless the student has changed them.
"""

import json
import re

from holdout.files import digest
from holdout.student.merging import Revision
from holdout.student.unsaved import NotebookJson, source
from holdout.submission.text import LAB_TAG, STAMP, code_cells, stamp

_SET_UP = re.compile(r"^grader = (set_up_grader|Notebook)\(", re.MULTILINE)
# Our cells in a notebook of version 0.2, which carry no stamp.
_UNSTAMPED = re.compile(
    r"# .*\n\nRead \[the handout\].* gives a hint\.|## `\w+`"
    r"|from holdout.adapters.notebook import Notebook\n\ngrader = Notebook\(\S*\)"
)


def merged_notebook(mine: bytes, new: bytes, revision: Revision) -> bytes:
    additions = revision.additions(code_cells("mine.ipynb", mine))
    notebook_json, incoming = json.loads(mine), json.loads(new)["cells"]
    if any(_is_lab(cell) and not _stamp_of(cell) for cell in notebook_json["cells"]):
        # Without stamps we cannot tell what the student changed, so the old lab is kept.
        for cell in filter(_is_lab, incoming):
            cell["metadata"].pop(STAMP, None)
    current = set(map(_stamp_of, incoming)) - {None}
    cells = notebook_json["cells"] = [
        cell
        for cell in notebook_json["cells"]
        if _stamp_of(cell) in current or not _is_untouched(cell)
    ]
    kept = set(map(_stamp_of, cells)) - {None}
    for cell in cells:
        if cell["cell_type"] == "code":
            cell["source"] = revision.refreshed(source(cell))
    held = "\n".join(map(source, cells))
    # Each new cell goes just before the next one that both notebooks have.
    waiting: list[NotebookJson] = []
    for number, cell in enumerate(incoming):
        if _stamp_of(cell) not in kept and _is_new(cell, held, additions, revision):
            cell["id"] = digest(mine, str(number))[:12]
            if notebook_json.get("nbformat_minor", 0) < 5:
                del cell["id"]
            waiting.append(cell)
            # The set-up must come before any of the student's code.
            if _SET_UP.search(source(cell)):
                code = (at for at, theirs in enumerate(cells) if theirs["cell_type"] == "code")
                first = next(code, len(cells))
                cells[first:first], waiting = waiting, []
        elif (place := _place_of(cell, cells)) is not None:
            cells[place:place], waiting = waiting, []
    cells += waiting
    return json.dumps(notebook_json, indent=1, ensure_ascii=False).encode()


def _stamp_of(cell: NotebookJson) -> str | None:
    return cell.get("metadata", {}).get(STAMP)


def _is_untouched(cell: NotebookJson) -> bool:
    """Say whether a cell is one of ours that the student has not touched."""
    text = source(cell)
    return _stamp_of(cell) == stamp(text) or bool(_UNSTAMPED.fullmatch(text))


def _is_new(cell: NotebookJson, held: str, additions: list[str], revision: Revision) -> bool:
    text = source(cell)
    if _SET_UP.search(text):
        return not _SET_UP.search(held)
    if _stamp_of(cell):
        return True
    if cell["cell_type"] != "code":
        return revision.is_new_question(text, held)
    if checked := re.fullmatch(r'grader\.check\("(\w+)"\)', text):
        return any(f"def {checked[1]}(" in code for code in additions)
    return not cell["metadata"].get("tags") and any(code in text for code in additions)


def _place_of(cell: NotebookJson, cells: list[NotebookJson]) -> int | None:
    """Find a cell of the new notebook in the student's."""
    if own := _stamp_of(cell):
        return next((at for at, theirs in enumerate(cells) if _stamp_of(theirs) == own), None)
    text = source(cell)
    defined = re.match(r"(?:@.*\n)*(def \w+\()", text)
    start = defined[1] if defined else text.partition("\n")[0] + "\n"
    for at, theirs in enumerate(cells):
        is_alike = not _stamp_of(theirs) and _is_lab(theirs) == _is_lab(cell)
        if is_alike and f"\n{start}" in f"\n{source(theirs)}\n":
            return at
    return None


def _is_lab(cell: NotebookJson) -> bool:
    return LAB_TAG in cell.get("metadata", {}).get("tags", ())
