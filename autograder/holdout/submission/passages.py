"""The parts of a submission's files in which a student may have written prose."""

import ast
import base64
import contextlib
import html
import inspect
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from holdout.errors import Unreadable
from holdout.submission.code.statements import UNPARSED
from holdout.submission.files import MB
from holdout.submission.kinds import FileKind, kind_of
from holdout.submission.text import (
    MAX_CODE_BYTES,
    NotebookCell,
    is_notebook,
    joined,
    notebook_cells,
    prose_text,
    script_text,
)

# The most lines of prose in one file. A longer file is left for a person to read.
MAX_LINES = 10_000
MAX_OUTPUT_LENGTH = 2000
MAX_WORD_XML_BYTES = 10 * MB


@dataclass
class Passage:
    """A piece of Markdown. A passage with no text marks the end of the answer before it."""

    text: str = ""
    is_code: bool = False
    attachments: dict[str, str] = field(default_factory=dict)  # base64, by name


def passages(name: str, content: bytes, questions: list[str]) -> list[Passage] | None:
    """Return a file's passages in order, or None if only a person can read it."""
    found = _passages(name, content, questions)
    lines = sum(len(passage.text.splitlines()) for passage in found or () if not passage.is_code)
    return found if lines <= MAX_LINES else None


def _passages(name: str, content: bytes, questions: list[str]) -> list[Passage] | None:
    kind = kind_of(content)
    try:
        if is_notebook(name, content):
            cells = notebook_cells(name, content)
            return [passage for cell in cells for passage in _cell(cell, questions)]
        if kind is FileKind.WORD:
            return [Passage(_word_text(content))]
    except Unreadable:
        return None
    if kind is not FileKind.TEXT or not (content or is_script(name)):
        return None
    if is_script(name):
        return list(_script(script_text(content[:MAX_CODE_BYTES]), questions))
    return [Passage(prose_text(content))]


def is_script(name: str) -> bool:
    return bool(re.search(r"\.(py|ipynb)\b", name.lower()))


def words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _cell(cell: NotebookCell, questions: list[str]) -> Iterator[Passage]:
    text = cell.text
    if cell.is_lab or cell.is_as_released:
        yield Passage()
    elif not text.strip() or re.fullmatch(r"\s*grader\.\w+\(.*\)\s*", text):
        return
    elif cell.cell_type != "code":
        files = cell.attachments if isinstance(cell.attachments, dict) else {}
        yield Passage(text, attachments={name: _image(data) for name, data in files.items()})
    elif (prose := _as_prose(text)) is not None:
        yield Passage(prose)
    elif named := list(_named_strings(text, questions)):
        yield from named
    else:
        outputs = cell.outputs if isinstance(cell.outputs, list) else []
        yield Passage("\n".join([f"```\n{text}\n```", *map(_output, outputs)]), is_code=True)


def _as_prose(code: str) -> str | None:
    """Return the words of a code cell that is all comments and strings, or was once a text cell."""
    if "> **Question.**" in code:
        return code
    if all(line.lstrip().startswith("#") or not line.strip() for line in code.split("\n")):
        return _uncommented(code)
    if found := re.fullmatch(r"\s*r?(\"\"\"|''')(.*)\1\s*", code, re.DOTALL):
        return inspect.cleandoc(found[2])
    return None


def _uncommented(comments: str) -> str:
    return re.sub(r"^[ \t]*#(?: |$|(?!#))", "", comments, flags=re.MULTILINE)


def _script(code: str, questions: list[str]) -> Iterator[Passage]:
    """Yield the comments and strings that stand alone, which is how Colab saves text cells."""
    if not _mentions(code, questions):
        return
    apart = r"^((?:#.*\n?)+)|^r?(\"\"\"|''')((?s:.*?))\2|^(?=[^\s#])"
    for found in re.finditer(apart, code, re.MULTILINE):
        if found[1]:
            yield Passage(_uncommented(re.sub(r"(?m)^# %%.*", "#", found[1])) or "\n")
        else:
            yield Passage(found[3] or "")
    yield from _named_strings(code, questions)


def _mentions(code: str, questions: list[str]) -> bool:
    lowered = code.lower()
    return any(question.lower() in lowered or words(question) in lowered for question in questions)


def _named_strings(code: str, questions: list[str]) -> Iterator[Passage]:
    """Yield each sentence that is assigned to a question's name, or stands under it in a dict."""
    if not _mentions(code, questions):
        return
    with contextlib.suppress(*UNPARSED):
        for node in ast.walk(ast.parse(code)):
            pairs: list[tuple[Any, Any]] = []
            if isinstance(node, ast.Assign):
                pairs = [(getattr(node.targets[0], "id", ""), node.value)]
            elif isinstance(node, ast.Dict):
                names = [getattr(key, "value", "") for key in node.keys]
                pairs = list(zip(names, node.values, strict=True))
            for name, value in pairs:
                text = getattr(value, "value", None)
                if name in questions and isinstance(text, str) and " " in text.strip():
                    text = inspect.cleandoc(text.encode(errors="replace").decode())
                    yield from (Passage(f"### {name}\n{text}"), Passage())


def _output(output: Any) -> str:
    if not isinstance(output, dict):
        return ""
    data = found if isinstance(found := output.get("data"), dict) else {}
    if image := _image(data):
        return f"![output](data:image;base64,{image})"
    text = joined(output.get("text") or data.get("text/markdown") or data.get("text/plain"))
    return text[:MAX_OUTPUT_LENGTH]


def _image(by_media_type: Any) -> str:
    items = by_media_type.items() if isinstance(by_media_type, dict) else ()
    images = (joined(data) for media, data in items if re.match("image/(?!svg)", media))
    return "".join(next(images, "").split())


def _word_text(content: bytes) -> str:
    """Return the paragraphs of a .docx file, with its pictures in Markdown's form."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            room = MAX_WORD_XML_BYTES

            def part(name: str) -> bytes:
                nonlocal room
                entry = archive.getinfo(f"word/{name}")
                room -= entry.file_size
                if room < 0 or entry.compress_type > zipfile.ZIP_DEFLATED:
                    raise ValueError("too large")
                with archive.open(entry) as file:
                    return file.read(entry.file_size)

            def as_text(found: re.Match[str]) -> str:
                if found["picture"]:
                    picture = base64.b64encode(part(targets[found["picture"]])).decode()
                    return f"![picture](data:image;base64,{picture})"
                return "\n" if found["text"] is None else html.unescape(found["text"])

            body, targets = part("document.xml").decode(), {}
            if "r:embed=" in body:
                for link in re.findall("<[^<>]*>", part("_rels/document.xml.rels").decode()):
                    attributes = dict(re.findall(r' (Id|Target)="([^"]*)"', link))
                    targets[attributes.get("Id")] = attributes.get("Target", "")
            pieces = (
                r'<[wm]:t(?: [^<>]*)?>(?P<text>[^<]*)|r:embed="(?P<picture>\w+)"|</w:p>|<w:br\b'
            )
            return "".join(map(as_text, re.finditer(pieces, body)))
    except Exception as error:  # zipfile has no one error for truncated, encrypted or odd input
        raise Unreadable(str(error)) from None
