"""A student's files as a page shows them: highlighted code, text, images, and what changed."""

import base64
import difflib
from dataclasses import dataclass

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer

from holdout.errors import Unreadable
from holdout.submission.kinds import FileKind, image_type, kind_of
from holdout.submission.text import is_notebook, notebook_cells, prose_text, script_text

MOST_CHARACTERS = 100_000  # of one file
MOST_COMPARED_LINES = 2000
MOST_COMPARED_FILES = 20


@dataclass(frozen=True)
class ShownFile:
    html: Markup | None = None  # None for a file that is not text
    image: str = ""  # a data URI
    is_cut: bool = False


@dataclass(frozen=True)
class FileChange:
    name: str
    summary: str
    lines: list[tuple[str, str]]  # "added", "removed", "same" or "gap", and the line


def listing(name: str, content: bytes) -> ShownFile:
    if media := image_type(content):
        return ShownFile(image=f"data:{media};base64,{base64.b64encode(content).decode()}")
    if (text := _text(name, content)) is None:
        return ShownFile()
    is_code = name.lower().endswith(".py") or is_notebook(name, content)
    lexer = PythonLexer(stripnl=False) if is_code else TextLexer(stripnl=False)
    formatter = HtmlFormatter(nowrap=True)
    lines = pygments.highlight(text[:MOST_CHARACTERS], lexer, formatter).split("\n")[:-1]
    html = "".join(f'<span class="line">{line}\n</span>' for line in lines)
    return ShownFile(Markup(html), is_cut=len(text) > MOST_CHARACTERS)


def differences(before: dict[str, bytes], after: dict[str, bytes]) -> list[FileChange]:
    changed = [name for name in sorted(before | after) if before.get(name) != after.get(name)]
    found = []
    for position, name in enumerate(changed):
        if name not in before or name not in after:
            found.append(FileChange(name, "added" if name in after else "removed", []))
        elif position < MOST_COMPARED_FILES:
            found.append(_difference(name, _text(name, before[name]), _text(name, after[name])))
        else:
            found.append(FileChange(name, "changed", []))
    return found


def _difference(name: str, before: str | None, after: str | None) -> FileChange:
    if before is None or after is None:
        return FileChange(name, "changed, and is not text", [])
    old, new = before.splitlines(), after.splitlines()
    if max(len(old), len(new)) > MOST_COMPARED_LINES:
        return FileChange(name, "changed, and is too long to compare", [])
    kinds = {"+": "added", "-": "removed", " ": "same", "@": "gap"}
    unified = list(difflib.unified_diff(old, new, lineterm=""))[2:]  # after the two file names
    lines = [(kinds[line[0]], line[:1000]) for line in unified]
    return FileChange(name, "changed" if lines else "changed, but not in its text", lines)


def _text(name: str, content: bytes) -> str | None:
    """A notebook is shown as its cells, without their outputs."""
    if not is_notebook(name, content):
        if kind_of(content) not in (FileKind.TEXT, FileKind.HTML):
            return None
        return script_text(content) if name.lower().endswith(".py") else prose_text(content)
    try:
        cells = notebook_cells(name, content)
    except Unreadable:
        return script_text(content)
    return "\n\n".join(
        f"# %% cell {number}\n{cell.text if cell.cell_type == 'code' else _commented(cell.text)}"
        for number, cell in enumerate(cells, start=1)
    )


def _commented(text: str) -> str:
    return "\n".join(f"# {line[:1000]}" for line in text.splitlines())
