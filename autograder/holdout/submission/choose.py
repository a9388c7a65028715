"""Finding the one file to grade among all that a student handed in."""

import ast
import contextlib
import posixpath
import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec

from holdout.answer_key.key import AnswerKey
from holdout.errors import Unreadable
from holdout.files import digest
from holdout.submission.code.program import Program
from holdout.submission.code.statements import ANY_NAME, UNPARSED
from holdout.submission.files import RECORD, is_course_file
from holdout.submission.kinds import FileKind, kind_of
from holdout.submission.text import (
    MAX_CODE_BYTES,
    Cell,
    code_cells,
    is_notebook,
    notebook_cells,
    script_text,
)


class SubmitRecord(msgspec.Struct):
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

    @property
    def own_code(self) -> str:
        """All that the student wrote: the cells outside the lab, and the helper modules."""
        own = [cell.code for cell in self.cells if not cell.lab]
        return "\n".join([*own, *self.helpers.values()])


class Ambiguous(Unreadable):
    """More than one file holds work."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(f"{' and '.join(names)} each hold work, and nothing says which counts.")
        self.names = names


def fingerprint(files: dict[str, bytes]) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name])))


def choose(files: dict[str, bytes], key: AnswerKey, preferred: str = "") -> Submission:
    """Return the file that holds the student's work, with its helpers. Or raise `Unreadable`."""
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
    cells = code_cells(posixpath.basename(name), files[name])
    code = "\n".join(cell.code for cell in cells if not cell.lab)
    if not (preferred or _is_clearly_started(code, key)):
        if not _names_a_task(code, key) and _is_other_work(code):
            raise Unreadable(
                f"{name} has none of the tasks of {key.assignment}. Is it the right file?"
            )
        if not _work(name, files[name], key):
            _require_no_work_elsewhere(files, name, key)
    return Submission(name, cells, helpers)


def holds_work(cells: list[Cell], key: AnswerKey) -> bool:
    """Say whether the cells define at least one task as more than a stub."""
    return _has_begun(Program(cells), {task.name for task in key.tasks})


def _has_begun(program: Program, tasks: set[str]) -> bool:
    return any(
        isinstance(statement.node, ast.FunctionDef) or statement.first_line.startswith("def ")
        for statement in program.statements
        if statement.binds & tasks and not statement.is_stub
    )


def _is_code(name: str, content: bytes, key: AnswerKey) -> bool:
    """Say whether a file has the name of a code file, or holds code under another name."""
    if re.search(r"\.(py|ipynb)(\.txt|\.json)?$", name.lower()):
        return True
    if (kind := kind_of(content)) is FileKind.TEXT and not is_course_file(name):
        fenced = re.search(rb"^(```|~~~)", content, re.MULTILINE)
        return not fenced and _defines_a_task(script_text(content), key)
    return kind is FileKind.NOTEBOOK


def _defines_a_task(text: str, key: AnswerKey) -> bool:
    return any(f"\ndef {task.name}(" in f"\n{text}" for task in key.tasks)


def _unread(files: dict[str, bytes]) -> list[str]:
    """Describe each file that may hold code in a form that cannot be run."""
    kinds = {name: kind_of(content) for name, content in files.items() if not is_course_file(name)}
    return [
        f"{name} is {kind if files[name] else 'empty, or too large to keep'}"
        for name, kind in kinds.items()
        if kind not in (FileKind.TEXT, FileKind.NOTEBOOK)
        or not (files[name] or name.endswith(".py"))
    ]


def _is_clearly_started(code: str, key: AnswerKey) -> bool:
    """Say whether it is plain without parsing that work is started, as it is in most files."""
    return _names_a_task(code, key) and code.count("    return ") > key.stub.count("    return ")


def _names_a_task(code: str, key: AnswerKey) -> bool:
    """Say whether the code names a task, other than the one that every assignment has."""
    return any(task.name in code for task in key.tasks if task.name != "concept_answers")


def _require_no_work_elsewhere(files: dict[str, bytes], chosen: str, key: AnswerKey) -> None:
    """Ask for a review, and not a zero, if the work may be in another file or in a text cell."""
    places = _unread(files)
    for name, content in files.items():
        if is_course_file(name):
            continue
        if is_notebook(name, content):
            with contextlib.suppress(Unreadable):
                prose = (cell for cell in notebook_cells(name, content) if cell.cell_type != "code")
                if any(_defines_a_task(cell.text, key) for cell in prose):
                    places.append(f"{name} has a task's code in a text cell")
        elif not _is_code(name, content, key) and _defines_a_task(
            content.decode(errors="replace"), key
        ):
            places.append(f"{name} has a task's code in it")
    if places:
        raise Unreadable(
            f"No task is begun in {chosen}, but the work may be elsewhere: {places[0]}."
        )


def _is_other_work(code: str) -> bool:
    """Say whether the code is not Python at all, or looks like the answer to something else."""
    if "import *" in code:  # it may import the tasks
        return False
    try:
        return sum(isinstance(node, ast.FunctionDef) for node in ast.parse(code).body) > 2
    except UNPARSED:
        return True


def _answer_file(files: dict[str, bytes], key: AnswerKey) -> str:
    """Choose by `holdout submit`'s record, then by the exact name, a similar name, or content."""
    code = [name for name, content in files.items() if _is_code(name, content, key)]
    if not code:
        held = "".join(f" {description}." for description in _unread(files)[:3])
        raise Unreadable(f"It holds no .py file and no notebook, and only zips are unpacked.{held}")
    if len(code) == 1:
        return code[0]
    code.sort(key=lambda name: is_notebook(name, files[name]))  # of two alike, the script counts
    recorded = _recorded(files, key)
    exact = [name for name in code if PurePosixPath(name).name in _own_names(key)]
    near = [name for name in code if key.assignment in PurePosixPath(name).name.lower()]
    others = [name for name in code if name not in near and _defines_many_tasks(files[name], key)]
    damage: list[Unreadable] = []
    for names in (
        [name for name in code if name in recorded],
        exact,
        [name for name in near if name not in exact],
        others,
    ):
        started: dict[str, str] = {}
        for name in names:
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
    return untouched[0]


def _own_names(key: AnswerKey) -> tuple[str, str]:
    return f"{key.assignment}.py", f"{key.assignment}.ipynb"


def _defines_many_tasks(content: bytes, key: AnswerKey) -> bool:
    return 3 * sum(f"def {task.name}(".encode() in content for task in key.tasks) > len(key.tasks)


def _work(name: str, content: bytes, key: AnswerKey) -> str:
    """Return a text that is the same for two files with the same work, and empty for none."""
    cells, tasks = code_cells(name, content), {task.name for task in key.tasks}
    program = Program(cells, tasks)
    needed = program.needed_by(tasks)
    # A script with the right name may have no stubs, and import its answers from helpers.
    imports_them = PurePosixPath(name).name == _own_names(key)[0] and any(
        isinstance(statement.node, ast.ImportFrom) and statement.binds & {*tasks, ANY_NAME}
        for statement in needed
    )
    if not (_has_begun(program, tasks) or (imports_them and not tasks & program.functions.keys())):
        return ""
    try:
        return "".join(
            ast.dump(statement.node) if statement.node else statement.error for statement in needed
        )
    except (RecursionError, ValueError):  # too deep a tree, or too long a number
        return name


def _recorded(files: dict[str, bytes], key: AnswerKey) -> set[str]:
    """Return the files that `holdout submit` named."""
    recorded = set()
    for path in (path for path in files if posixpath.basename(path) == RECORD):
        with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            record = msgspec.json.decode(files[path], type=SubmitRecord)
            if record.assignment == key.assignment:
                recorded.add(posixpath.join(posixpath.dirname(path), record.file))
    return recorded
