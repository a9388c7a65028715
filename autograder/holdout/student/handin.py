"""The zip that a student hands in."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import msgspec

from holdout.files import write_atomically
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.grading.wording import explain
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.terminal import closing_lines
from holdout.submission.choose import Submission, SubmitRecord
from holdout.submission.files import MAX_DOCUMENT_BYTES, MB, RECORD
from holdout.submission.written import find_written
from holdout.zips import zipped


def best_of(
    assignment: AssignmentFolder, candidates: list[Submission]
) -> tuple[str, list[TaskResult]]:
    """Return the file that earns the most on the public checks, with its results."""
    checked = {candidate.file: assignment.check(candidate).tasks for candidate in candidates}
    if len(checked) > 1:
        assignment.notes = [f"{' and '.join(checked)} each hold work. To choose, pass --file."]
    return max(checked.items(), key=lambda pair: sum(task.score for task in pair[1]))


def write_zip(
    assignment: AssignmentFolder, file: str, path: Path, more: dict[str, bytes] | None = None
) -> list[str]:
    """Write the zip, flat as otter needs it, and return the names of the files in it."""
    files = _handed_in(assignment, file)
    files |= {name: content for name, content in (more or {}).items() if name not in files}
    record = msgspec.json.encode(SubmitRecord(assignment.key.assignment, file))
    write_atomically(path, zipped({**files, RECORD: record}))
    return list(files)


def summary(assignment: AssignmentFolder, file: str, tasks: Sequence[TaskResult] = ()) -> list[str]:
    """Say what will be graded, what it earns here if it was checked, and what is unanswered."""
    lines = [f"{file} will be graded.", *(closing_lines(assignment, tasks) if tasks else [])]
    files = _handed_in(assignment, file)
    written = find_written(files, assignment.key, file)
    left = assignment.files().keys() - files.keys()
    lists = {
        "Tasks not started": [task.name for task in tasks if task.untouched],
        "Tasks that fail": [task.name for task in tasks if task.failures and not task.untouched],
        "Written questions with no answer yet": [
            name for name in assignment.key.written if name not in written.answers
        ],
        "For those, the marker will be sent to": written.files if written.pointers else [],
        "Images that your answers show, but that are not in this folder": written.missing_images,
        "Left out, as only one notebook is handed in": sorted(
            name for name in left if name.endswith(".ipynb")
        ),
        f"Left out, as documents and images may come to {MAX_DOCUMENT_BYTES // MB} MB": sorted(
            name for name in left if not name.endswith(".ipynb")
        ),
    }
    lines += [f"{what}: {', '.join(names)}." for what, names in lists.items() if names]
    # An error may have a cause that the student's own runs never show, such as a library.
    if crashed := [task for task in tasks if task.verdict is Verdict.CRASHED]:
        first = min(crashed, key=lambda task: bool(task.fix_first))
        lines += [f"{first.name} crashes:", textwrap.indent(explain(first), "  ")]
    return lines


def _handed_in(assignment: AssignmentFolder, file: str) -> dict[str, bytes]:
    """Return the files to hand in, with one notebook: otter refuses a zip that has two."""
    notebook = file if file.endswith(".ipynb") else assignment.notebook
    return {
        name: content
        for name, content in assignment.files().items()
        if name == notebook or not name.endswith(".ipynb")
        # A file that is too large to read comes with no content.
        if content or not (assignment.folder / name).stat().st_size
    }
