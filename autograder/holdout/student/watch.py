"""Checking again on each save, from a process that already has the libraries loaded."""

import ast
import contextlib
import time
from collections.abc import Sequence
from pathlib import Path

import click

from holdout.errors import HoldoutError
from holdout.grading.judge import trace_causes
from holdout.grading.verdicts import TaskResult
from holdout.sandbox.guest.notes import about_file
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.terminal import show_summary, show_task
from holdout.submission.code.dependencies import ParsedSubmission

_POLL_SECONDS = 0.03


class Watcher:
    """Judges a task again only when code that it depends on has changed."""

    def __init__(self, assignment: AssignmentFolder, tasks: Sequence[str], file: str) -> None:
        self.assignment, self.file = assignment, file
        self.all_tasks = [task.name for task in assignment.key.tasks]
        self.tasks = [name for name in self.all_tasks if name in tasks or not tasks]
        self.known: dict[str, tuple[list[tuple[int, str]], TaskResult]] = {}

    def run(self) -> None:
        seen = None
        while True:
            if (saves := self._saves()) != seen:
                seen = saves
                self.refresh()
            time.sleep(_POLL_SECONDS)

    def refresh(self) -> None:
        try:
            submission = self.assignment.submission(self.file)
        except HoldoutError as problem:  # an editor may be halfway through saving
            click.echo(problem)
            return
        parsed = ParsedSubmission(submission.cells, submission.helpers, self.all_tasks)
        code = {task: self._code(parsed, task) for task in self.tasks}
        stale = [task for task in self.tasks if not self._is_current(task, code[task])]
        if stale:
            found = self.assignment.check(submission, stale)
            self.known |= {task.name: (code[task.name], task) for task in found.tasks}
            if self.tasks == self.all_tasks:
                trace_causes([result for _, result in self.known.values()], found.outline)
        results = [self.known[task][1] for task in self.tasks]
        click.clear()
        click.secho(submission.file, bold=True)
        for result in results:
            show_task(result)
        show_summary(self.assignment, results, list(about_file(parsed)))
        click.echo("Watching for a save. Ctrl-C stops.")

    def _is_current(self, task: str, code: list[tuple[int, str]]) -> bool:
        """Say whether a task's last result still applies.

        A pass still applies if the code has only moved. A failure does not, because its message has
        line numbers.
        """
        if task not in self.known:
            return False
        was, result = self.known[task]
        if result.failures and not result.untouched:
            return was == code
        return [text for _, text in was] == [text for _, text in code]

    @staticmethod
    def _code(parsed: ParsedSubmission, task: str) -> list[tuple[int, str]]:
        """Return the code that a verdict may depend on: all except what only other tasks use."""
        others = [each for each in parsed.whole.statements if each not in parsed.used_by_tasks]
        statements = [*parsed.dependencies(task).statements, *others]
        return [
            (statement.line, ast.dump(statement.node) if statement.node else statement.error)
            for statement in statements
        ]

    def _saves(self) -> dict[Path, tuple[int, int]]:
        saves = {}
        for pattern in ("*.py", "*.ipynb", "[!.]*/*.py"):
            for path in self.assignment.folder.glob(pattern):
                with contextlib.suppress(FileNotFoundError):
                    saves[path] = (status := path.stat()).st_mtime_ns, status.st_size
        return saves
