"""The process that serves a notebook's `grader`: a request and its reply are each a line of JSON.

It is separate from the kernel for two reasons. It has the release's libraries even if the kernel
does not, and nothing in the kernel's memory can change a verdict.
"""

import contextlib
import gc
import importlib
import json
import os
import sys
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from holdout.answer_key.versions import version_warning
from holdout.bundle_layout import KEY
from holdout.errors import HoldoutError, Unreadable, suggestion
from holdout.grading.verdicts import ANSWERED
from holdout.grading.wording import NOT_MARKED, explain, points
from holdout.report.verdict import verdict_html
from holdout.sandbox.host.launchers import UnconfinedLauncher
from holdout.sandbox.protocol import LoadMode
from holdout.student import handin
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.preloading import PreloadingWorker
from holdout.student.terminal import NOTES_SHOWN
from holdout.submission.choose import choose, holds_work
from holdout.submission.files import read_submission
from holdout.submission.text import code_cells
from holdout.submission.written import find_written


class OpenNotebook(AssignmentFolder):
    """An assignment's folder, with the notebook as the editor has it in place of the saved one."""

    notebook_json = b""
    saved_as = ""  # its name on disk, which may be that of a copy

    def files(self) -> dict[str, bytes]:
        files = super().files()
        files.pop(self.saved_as, None)
        return files | {self.notebook: self.notebook_json}

    def work(self) -> str:
        """Return the file to judge: the notebook, unless the student works in the script."""
        scripts = {name: content for name, content in self.files().items() if name.endswith(".py")}
        try:
            script = choose(scripts, self.key)
        except Unreadable:
            return self.notebook
        in_script = holds_work(script.cells, self.key) and not self.has_work_in(self.notebook)
        return script.file if in_script else self.notebook

    def has_work_in(self, file: str) -> bool:
        return holds_work(code_cells(file, self.files().get(file, b"")), self.key)


class Checker:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file_notes: list[str] = []
        self._key_version = 0

    def warm_up(self) -> None:
        """Import what the saved work needs, and what draws a failure, while the student reads."""
        saved = AssignmentFolder(self.folder)
        load = replace(saved.judge.load(saved.submission()), mode=LoadMode.WHOLE)
        with UnconfinedLauncher(saved.key.memory_mb) as launcher:
            PreloadingWorker(launcher).preload(load)
        importlib.import_module("matplotlib.figure")

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            if (version := (self.folder / KEY).stat().st_mtime_ns) != self._key_version:
                self.assignment, self._key_version = OpenNotebook(self.folder), version
            self.assignment.notebook_json = json.dumps(request.pop("book", {}), indent=1).encode()
            self.assignment.saved_as = request.pop("saved_as", "")
            return getattr(self, request.pop("do"))(**request)
        except (HoldoutError, OSError) as problem:
            return {"error": str(problem)}

    def check(self, tasks: list[str]) -> dict[str, Any]:
        assignment, file = self.assignment, self.assignment.work()
        found = assignment.check(assignment.submission(file), [self._known(task) for task in tasks])
        # A note on the file is shown once, and not under every later check.
        notes = [note for note in found.outline.notes if note not in self._file_notes]
        self._file_notes = found.outline.notes
        if any(task.label == ANSWERED for task in found.tasks):
            notes.insert(0, NOT_MARKED)
        return {
            "file": file,
            "notes": [*notes[:NOTES_SHOWN], version_warning(assignment.key)],
            "passed": not any(task.failures for task in found.tasks),
            "tasks": [task.name for task in found.tasks],
            "html": "".join(
                verdict_html(task, found, assignment.has_hidden) for task in found.tasks
            ),
            "text": "\n".join(
                f"{task.name}: {task.label} ({points(task.score)} of {points(task.points)})\n"
                f"{explain(task)}".strip()
                for task in found.tasks
            ),
        }

    def hint(self, task: str) -> dict[str, Any]:
        return {"text": self.assignment.next_hint(self._known(task))}

    def export(self, extra: list[str], path: str) -> dict[str, Any]:
        assignment, file = self.assignment, self.assignment.work()
        found = assignment.check(assignment.submission(file))
        if file != assignment.script and assignment.has_work_in(assignment.script):
            assignment.notes = [f"{assignment.script} holds work too, which will not be graded."]
        more = dict(file for name in extra for file in _files_in(Path(name)))
        names = handin.write_zip(assignment, file, Path(path), more)
        written = find_written(assignment.files(), assignment.key, file)
        lines = handin.summary(assignment, file, found.tasks)
        return {
            "file": file,
            "tasks": [task.name for task in found.tasks],
            "unanswered": len(written.answers) < len(assignment.key.written),
            "text": "\n".join([*lines, f"Hand in {path}. It holds {', '.join(names)}."]),
        }

    def _known(self, task: str) -> str:
        if task not in (names := [known.name for known in self.assignment.key.tasks]):
            raise HoldoutError(f"There is no task '{task}'. {suggestion(task, names)}")
        return task


def _files_in(path: Path) -> list[tuple[str, bytes]]:
    if not path.is_dir():
        return [(path.name, path.read_bytes())]
    return [((path / name).as_posix(), content) for name, content in read_submission(path).items()]


def main() -> None:
    # A library that prints must not be taken for a reply.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    gc.set_threshold(100_000)  # searching the libraries for garbage can double a check's time
    checker = Checker(Path.cwd())
    with contextlib.suppress(Exception):  # a request reports any fault that still holds
        checker.warm_up()
    for line in sys.stdin:
        print(json.dumps(checker.reply(json.loads(line))), file=replies, flush=True)
