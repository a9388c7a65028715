"""The functions that otter's test files call, under `otter check` or otter's `Notebook`."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from holdout.answer_key.versions import version_warning
from holdout.bundle_layout import assignment_folders
from holdout.grading.judge import Judgement
from holdout.grading.wording import HIDDEN_REMAIN, case_failure
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.editors import editor_of
from holdout.submission.choose import Submission, choose, holds_work
from holdout.submission.text import code_cells

_latest: dict[str, tuple[Submission, Judgement]] = {}  # by task


@cache
def _assignment_in(folder: Path) -> AssignmentFolder:
    return AssignmentFolder(assignment_folders(folder)[0])


def reminder() -> str:
    """Return the reminder that a local pass does not guarantee the points."""
    assignment = _assignment_in(Path.cwd())
    remaining = "" if assignment.has_hidden else HIDDEN_REMAIN
    return f"{remaining} {version_warning(assignment.key)}".strip()


def expect(env: dict[str, Any], task: str, title: str) -> None:
    """Raise `AssertionError`, as otter expects, unless the check with this title passes."""
    assignment = _assignment_in(Path.cwd())
    submission = _live_submission(env, assignment)
    if task not in _latest or _latest[task][0] != submission:
        _latest[task] = submission, assignment.check(submission, [task])
    (result,) = _latest[task][1].tasks
    if title not in [check.title for check in result.checks]:
        raise AssertionError("This check needs the bundle's data folder.")
    if failure := case_failure(result, title):
        raise AssertionError(failure) from None


def _live_submission(env: dict[str, Any], assignment: AssignmentFolder) -> Submission:
    """Return the notebook as it stands in this kernel's editor, or else the work on disk."""
    name = assignment.notebook
    if shell := env.get("get_ipython", lambda: None)():
        current = editor_of(shell, assignment.folder / name).current()
        notebook_json = json.dumps(current.notebook_json).encode()
        if holds_work(code_cells(name, notebook_json), assignment.key):
            return choose(assignment.files() | {name: notebook_json}, assignment.key, name)
    return assignment.submission()
