"""Telling, before it is accepted, that an upload is not work on this assignment."""

import re
from collections.abc import Callable, Iterable

import msgspec

from holdout.answer_key.key import AnswerKey
from holdout.errors import Unreadable
from holdout.submission.choose import Ambiguous, Submission, SubmitRecord, choose, holds_work
from holdout.submission.code.program import Program
from holdout.submission.code.statements import ANY_NAME
from holdout.submission.files import RECORD, Files
from holdout.submission.written import find_written


def screen(
    files: Files, key: AnswerKey, others: Iterable[AnswerKey], latest: Callable[[], Files]
) -> None:
    """Raise `Unreadable` if `files` should not follow the student's `latest` attempt."""
    if (meant := _made_for(files) or key.assignment) != key.assignment:
        raise Unreadable(f"This zip was made for {meant[:60]}, not for {key.assignment}.")
    if _has_code(files, key, others):
        return
    try:
        displaces_code = _has_code(latest(), key)
    except Unreadable:
        return
    if displaces_code:
        raise Unreadable(
            "It has written answers, but no task is begun, and it would take the place of your "
            "code. Each attempt stands alone, so send your code and your answers together."
        )


def _made_for(files: Files) -> str | None:
    """Return the assignment that `holdout submit` made the zip for."""
    try:
        return msgspec.json.decode(files[RECORD], type=SubmitRecord).assignment
    except (KeyError, ValueError, RecursionError):
        return None


def _has_code(files: Files, key: AnswerKey, others: Iterable[AnswerKey] = ()) -> bool:
    """Return whether any task is begun. With no written answer either, raise `Unreadable`.

    So do files that cannot be graded, and those that belong to one of the `others`.
    """
    try:
        submission = choose(files, key)
    except Ambiguous as problem:
        raise Unreadable(f"{problem} Send only the one that you want graded.") from None
    defined = set(re.findall(r"^def (\w+)", "\n".join(c.code for c in submission.cells), re.M))
    ours = _share(defined, key)
    for other in others:
        if ours < 0.5 < _share(defined, other):
            raise Unreadable(f"{submission.file} is for {other.assignment}, not {key.assignment}.")
    if _is_begun(submission, key):
        return True
    if find_written(files, key, submission.file).answers:
        return False
    raise Unreadable(
        f"No task is begun in {submission.file}, and there is no written answer. "
        "Save your work, and check that you chose the copy that you worked in."
    )


def _share(defined: set[str], key: AnswerKey) -> float:
    return sum(task.name in defined for task in key.tasks) / len(key.tasks)


def _is_begun(submission: Submission, key: AnswerKey) -> bool:
    """A task may also be assigned or imported. In doubt it is begun, so that no work is lost."""
    cells = [cell for cell in submission.cells if not cell.lab]
    names = {task.name for task in key.tasks} | {ANY_NAME}
    return holds_work(cells, key) or any(
        statement.binds & names and not statement.is_stub for statement in Program(cells).statements
    )
