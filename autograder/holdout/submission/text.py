"""Reading the cells of a script or a notebook, whatever the file is called."""

import io
import json
import re
import textwrap
import tokenize
from typing import Any, Literal

import msgspec

from holdout.errors import Unreadable
from holdout.files import digest
from holdout.submission.files import MB
from holdout.submission.kinds import FileKind, kind_of

MAX_CODE_BYTES = 1 * MB
MAX_CELLS = 2000
LAB_TAG = "lab"
STAMP = "holdout"  # the metadata key that holds the `stamp` of a cell that the course wrote
# The code that the course puts in the first cell. A student may add their own code to that cell.
_SET_UP = re.compile(r"^def set_up_grader\(.*\n(?:(?: .*)?\n)*grader = set_up_grader\(.*", re.M)


class Cell(msgspec.Struct, array_like=True):
    """A notebook's code cell, or a whole script. Messages refer to it by its `name`."""

    name: str
    code: str
    lab: bool = False  # whether it is part of the lab, which the course wrote
    in_notebook: bool = False


class _Metadata(msgspec.Struct):
    tags: Any = None
    stamp: Any = msgspec.field(default=None, name=STAMP)


class NotebookCell(msgspec.Struct):
    """A cell of nbformat 4, or of nbformat 3, which has `heading` cells and calls code `input`."""

    cell_type: Literal["code", "markdown", "raw", "heading"]
    source: str | list[str] = ""
    input: str | list[str] = ""
    metadata: _Metadata | None = None
    attachments: Any = None
    outputs: Any = None

    @property
    def text(self) -> str:
        text = joined(self.source or self.input)
        return f"# {text}" if self.cell_type == "heading" else text

    @property
    def is_as_released(self) -> bool:
        """Whether it is our own text, which the student has not changed."""
        return bool(self.metadata and self.metadata.stamp == stamp(self.text))

    @property
    def is_lab(self) -> bool:
        tags = self.metadata and self.metadata.tags
        return isinstance(tags, list) and LAB_TAG in tags


class _Worksheet(msgspec.Struct):
    """A notebook of nbformat 4, or one of the worksheets in a notebook of nbformat 3."""

    cells: list[NotebookCell]


def joined(lines: object) -> str:
    """Return a notebook's multi-line value, which is saved as one string or as a list of them."""
    text = "".join(map(str, lines)) if isinstance(lines, list) else lines
    return text.encode(errors="replace").decode() if isinstance(text, str) else ""


def stamp(text: str) -> str:
    """Return a short hash of a cell's text, which shows later whether the cell was changed."""
    return digest(" ".join(text.split()).encode(errors="replace"))[:10]


def is_notebook(name: str, content: bytes) -> bool:
    """Say whether a file is a notebook, whole or damaged. A script under such a name is not."""
    kind = kind_of(content)
    named = ".ipynb" in name.lower() and kind is FileKind.TEXT
    return kind is FileKind.NOTEBOOK or (named and not re.search(rb"^def ", content, re.MULTILINE))


def code_cells(name: str, content: bytes) -> list[Cell]:
    if is_notebook(name, content):
        numbered = enumerate(notebook_cells(name, content), start=1)
        cells = [
            Cell(f"{name}, cell {n}", _own_code(cell.text), cell.is_lab, in_notebook=True)
            for n, cell in numbered
            if cell.cell_type == "code"
        ]
    elif (kind := kind_of(content)) is FileKind.TEXT:
        cells = [Cell(name, script_text(content))]
    else:
        raise Unreadable(
            f"{name} is {kind}, not a notebook or a script, so its code cannot be run. "
            "The .ipynb or .py file itself is needed."
        )
    if sum(len(cell.code) for cell in cells) > MAX_CODE_BYTES:
        raise Unreadable(f"{name} has more than {MAX_CODE_BYTES // MB} MB of code.")
    return cells


def _own_code(cell: str) -> str:
    code = textwrap.dedent(cell)  # IPython accepts a cell that is indented as a whole
    return _SET_UP.sub(lambda ours: "\n" * ours[0].count("\n"), code, count=1)


def script_text(content: bytes) -> str:
    """Decode a script as Python does, but replace an invalid byte instead of failing."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        text = content.decode(encoding, "replace")
    except (SyntaxError, LookupError, UnicodeError):
        text = prose_text(content)
    return re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode())


def prose_text(content: bytes) -> str:
    from holdout.tabular.text import decode

    return decode(content).text


def notebook_cells(name: str, content: bytes) -> list[NotebookCell]:
    try:
        # An output may hold a NaN, which Jupyter reads although JSON has none.
        notebook = json.loads(content.decode(json.detect_encoding(content), "replace"))
        if isinstance(notebook, dict) and "worksheets" in notebook:
            worksheets = msgspec.convert(notebook["worksheets"], list[_Worksheet])
        else:
            worksheets = [msgspec.convert(notebook, _Worksheet)]
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        cause = "it holds a merge conflict from git" if b"\n<<<<<<< " in content else error
        raise Unreadable(f"{name} is not a notebook that Jupyter could open: {cause}.") from None
    cells = [cell for worksheet in worksheets for cell in worksheet.cells]
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"{name} has more than {MAX_CELLS:,} cells.")
    return cells
