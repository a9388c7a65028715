"""Finding the one file to grade among all that a student handed in."""

import ast
import contextlib
import posixpath
import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec

from holdout.checks.key import Key
from holdout.files import digest
from holdout.submission.effects import ANY_NAME
from holdout.submission.files import RECORD, Unreadable
from holdout.submission.program import Program
from holdout.submission.text import (
    MAX_CODE_BYTES,
    Cell,
    code_cells,
    is_notebook,
    script_text,
    written_answers,
)


class Record(msgspec.Struct):
    """What `holdout submit` notes in the zip."""

    assignment: str
    file: str


@dataclass
class Submission:
    file: str
    cells: list[Cell]
    helpers: dict[str, str]  # source by path, from the answer file's folder

    @classmethod
    def of(cls, file: str, source: str) -> "Submission":
        return cls(file, [Cell(file, source)], {})


class Ambiguous(Unreadable):
    """More than one file holds work."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(f"{' and '.join(names)} each hold work, and nothing says which counts.")
        self.names = names


def fingerprint(files: dict[str, bytes]) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name])))


def choose(files: dict[str, bytes], key: Key, preferred: str = "") -> Submission:
    """Return the file that differs from its stub, with its helpers, or else say why not."""
    name = preferred or _answer_file(files, key)
    if not files[name].strip():
        raise Unreadable(f"{name} is empty.")
    folder = posixpath.dirname(name)
    helpers = {
        path.removeprefix(folder).lstrip("/"): script_text(content)
        for path, content in files.items()
        if path.endswith(".py") and path != name and len(content) <= MAX_CODE_BYTES
        if path.startswith(f"{folder}/" if folder else "")
    }
    return Submission(name, code_cells(posixpath.basename(name), files[name]), helpers)


def holds_work(cells: list[Cell], key: Key) -> bool:
    """Say whether the cells define some task, and not just as a stub does."""
    program, tasks = Program(cells), {task.name for task in key.tasks}
    begun = {
        name: not statement.is_blank
        for statement in program.statements
        for name in statement.binds & tasks
        if isinstance(statement.node, ast.FunctionDef) or statement.first_line.startswith("def ")
    }
    return any(begun.values())


def written(files: dict[str, bytes], key: Key, answer_file: str) -> dict[str, str]:
    """Gather the written answers. Where two files differ on one, the marker sees both."""
    found: dict[str, dict[str, str]] = {}
    for name in sorted(files, key=lambda name: name != answer_file):
        prose = re.search(r"\.(md|txt)$", name.lower()) and not _is_code(name)
        if (prose or is_notebook(name)) and "readme" not in name.lower():
            try:
                answers = written_answers(name, files[name], list(key.written))
            except Unreadable:
                continue
            for question, text in answers.items():
                found.setdefault(question, {}).setdefault(text, name)
    return {
        question: "\n\n".join(
            text if len(texts) == 1 else f"[{name}]\n{text}" for text, name in texts.items()
        )
        for question, texts in found.items()
    }


def _is_code(name: str) -> bool:
    return bool(re.search(r"\.(py|ipynb)(\.txt|\.json)?$", name.lower()))


def _answer_file(files: dict[str, bytes], key: Key) -> str:
    code = [name for name in files if _is_code(name)]
    if not code:
        raise Unreadable("It holds no .py file and no notebook, and only zips are unpacked.")
    if len(code) == 1:
        return code[0]
    recorded = _recorded(files, key)
    exact = [it for it in code if PurePosixPath(it).name in _own_names(key)]
    near = [it for it in code if key.assignment in PurePosixPath(it).name.lower()]
    others = [it for it in code if it not in near and _defines_many_tasks(files[it], key)]
    damage: list[Unreadable] = []
    for names in (
        [it for it in code if it in recorded],
        exact,
        [it for it in near if it not in exact],
        others,
    ):
        started: dict[str, str] = {}
        for name in sorted(names, key=is_notebook):
            try:
                if work := _work(name, files[name], key):
                    started.setdefault(work, name)
            except Unreadable as error:
                damage.append(error)
        if len(started) > 1:
            raise Ambiguous(list(started.values()))
        if started:
            return started.popitem()[1]
    if damage:
        raise damage[0]
    if not (untouched := exact or near or others):
        raise Unreadable(f"None of its files is {' or '.join(_own_names(key))}, or looks like it.")
    return min(untouched, key=is_notebook)


def _own_names(key: Key) -> tuple[str, str]:
    return f"{key.assignment}.py", f"{key.assignment}.ipynb"


def _defines_many_tasks(content: bytes, key: Key) -> bool:
    return 3 * sum(f"def {task.name}(".encode() in content for task in key.tasks) > len(key.tasks)


def _work(name: str, content: bytes, key: Key) -> str:
    """Return a text that is the same for two files with the same work, and empty for none."""
    cells, tasks = code_cells(name, content), {task.name for task in key.tasks}
    program = Program(cells, tasks)
    needed = program.needed_by(tasks)
    # A script of the right name may import its answers from helpers, in place of any stub.
    imports_them = PurePosixPath(name).name == _own_names(key)[0] and any(
        isinstance(it.node, ast.ImportFrom) and it.binds & {*tasks, ANY_NAME} for it in needed
    )
    if not (holds_work(cells, key) or (imports_them and not tasks & program.functions.keys())):
        return ""
    try:
        return "".join(ast.dump(it.node) if it.node else it.error for it in needed)
    except (RecursionError, ValueError):  # too deep, or too long a number, to write out
        return name


def _recorded(files: dict[str, bytes], key: Key) -> set[str]:
    """Return the files that `holdout submit` named."""
    recorded = set()
    for path in (path for path in files if posixpath.basename(path) == RECORD):
        with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            record = msgspec.json.decode(files[path], type=Record)
            if record.assignment == key.assignment:
                recorded.add(posixpath.join(posixpath.dirname(path), record.file))
    return recorded
