"""One assignment on a student's machine."""

import difflib
import json
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.bundle_layout import (
    HANDOUT,
    HINTS_SEEN,
    KEY,
    KEY_WITH_DATA,
    MANIFEST,
    assignment_folders,
)
from holdout.errors import HoldoutError
from holdout.files import digest, write_atomically
from holdout.grading.verdicts import TaskResult
from holdout.sandbox.host.launchers import UnconfinedLauncher
from holdout.submission.choose import Ambiguous, Submission, choose
from holdout.submission.files import read_submission

if TYPE_CHECKING:  # the judge loads pandas, which a hint or an update should not wait for
    from holdout.grading.judge import Judge, Judgement

_NOT_WORK = ("lab.py", "lab.ipynb", "tests/", "data/", "set-aside/")


class AssignmentFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self.notes: list[str] = []  # on how the last submission was chosen

    @cached_property
    def key(self) -> AnswerKey:
        path = self.folder / KEY_WITH_DATA
        path = path if path.exists() else self.folder / KEY
        return AnswerKey.loads(path.read_bytes(), path)

    @cached_property
    def judge(self) -> "Judge":
        from holdout.answer_key.versions import require_current_tools
        from holdout.grading.judge import Judge

        require_current_tools(self.key)
        page = self.folder.resolve() / HANDOUT
        return Judge(replace(self.key, handout=page.as_uri()) if page.exists() else self.key)

    @property
    def script(self) -> str:
        return f"{self.key.assignment}.py"

    @property
    def notebook(self) -> str:
        return f"{self.key.assignment}.ipynb"

    @property
    def has_hidden(self) -> bool:
        return any(check.hidden for task in self.key.tasks for check in task.checks)

    def task(self, name: str) -> TaskKey:
        return next(task for task in self.key.tasks if task.name == name)

    def task_names(self) -> set[str]:
        """Return the tasks' names without reading the key, which may be large."""
        return {path.stem for path in self.folder.glob("tests/*.py")}

    def released(self) -> dict[str, str]:
        """Return the hash of each file as it was released."""
        return _read_record(self.folder / MANIFEST)

    def files(self) -> dict[str, bytes]:
        """Return the student's own files: all that `holdout submit` hands in."""
        files, released = read_submission(self.folder, zips=False), self.released()
        return {
            name: body
            for name, body in files.items()
            if not name.startswith(_NOT_WORK)
            # The handout and its pictures are left out, unless the student has written in them.
            if name.endswith((".py", ".ipynb", "answers.md")) or digest(body) != released.get(name)
        }

    def candidates(self, file: str = "") -> list[Submission]:
        """Return the file that holds the work. If several do, return each, the last saved first."""
        files = self.files()
        if file and file not in files:
            raise HoldoutError(f"There is no {file} in {self.folder}.")
        try:
            return [choose(files, self.key, file)]
        except Ambiguous as both:
            names = sorted(both.names, key=lambda name: -(self.folder / name).stat().st_mtime)
            return [choose(files, self.key, name) for name in names]

    def submission(self, file: str = "") -> Submission:
        """Return the work to check."""
        newest, *others = candidates = self.candidates(file)
        names = " and ".join(candidate.file for candidate in candidates)
        note = f"{names} each hold work. This is {newest.file}, saved last."
        self.notes = [note] if others else []
        return newest

    def check(
        self,
        submission: Submission,
        tasks: Sequence[str] = (),
        *,
        on_task: Callable[[TaskResult], None] | None = None,
    ) -> "Judgement":
        from holdout.grading.judge import trace_causes
        from holdout.student.preloading import PreloadingWorker

        with UnconfinedLauncher(self.key.memory_mb) as launcher:
            runner = PreloadingWorker(launcher)
            found = self.judge.judge(submission, runner, tasks=tasks, reveal=True, on_task=on_task)
            failed = [task.name for task in found.tasks if task.failures]
            called = {name for task in failed for name in found.outline.calls[task]}
            if unjudged := list(called - found.tries.keys()):
                causes = self.judge.judge(submission, runner, tasks=unjudged, until_failure=True)
                trace_causes([*found.tasks, *causes.tasks], found.outline)
        return found

    def next_hint(self, task: str) -> str:
        """Return the hints given so far for a task, and one more."""
        hints, path = self.task(task).hints, self.folder / HINTS_SEEN
        if not hints:
            return f"{task} has no hints. The handout has all that it needs."
        seen = _read_record(path)
        seen[task] = min(seen.get(task, 0) + 1, len(hints))
        write_atomically(path, json.dumps(seen))
        given = hints[: seen[task]]
        lines = [f"Hint {n} of {len(hints)}: {hint}" for n, hint in enumerate(given, 1)]
        if given != hints:
            lines.append("Ask again for the next.")
        return "\n".join(lines)


def find_assignments(names: Sequence[str] = ()) -> dict[AssignmentFolder, list[str]]:
    """Return the assignments that `names` (tasks or assignments) mean here, with their tasks."""
    assignments = [AssignmentFolder(folder) for folder in assignment_folders(Path.cwd())]
    wanted = {_bare_name(name) for name in names}
    named = [assignment for assignment in assignments if assignment.name in wanted]
    tasks = wanted - {assignment.name for assignment in named}
    assignments = named or assignments
    known = [name for assignment in assignments for name in assignment.task_names()]
    if task := min(tasks.difference(known), default=""):
        near = difflib.get_close_matches(task, known, n=1, cutoff=0.4)
        advice = f"Did you mean {near[0]}?" if near else "`holdout check` lists them."
        raise HoldoutError(f"There is no task '{task}'. {advice}")
    chosen = {assignment: sorted(tasks & assignment.task_names()) for assignment in assignments}
    return {assignment: own for assignment, own in chosen.items() if own or not tasks}


def one_assignment(names: Sequence[str] = ()) -> tuple[AssignmentFolder, list[str]]:
    (assignment, tasks), *others = find_assignments(names).items()
    if others:
        raise HoldoutError(
            f"Say which assignment, such as {assignment.name}, or run this in its folder."
        )
    return assignment, tasks


def _read_record(path: Path) -> dict[str, Any]:
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}


def _bare_name(name: str) -> str:
    """Accept `backtest/` and `backtest.py` for `backtest`, as a shell completes them."""
    return Path(name).stem.replace("-", "_")
