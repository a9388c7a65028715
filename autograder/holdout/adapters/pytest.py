"""The pytest plugin that a bundle's pytest.ini loads: one test for each task."""

import gc
import os
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any

import pytest

from holdout.bundle_layout import KEY
from holdout.errors import HoldoutError
from holdout.grading.verdicts import TaskResult
from holdout.grading.wording import explain
from holdout.sandbox.host.runners import InProcess
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.terminal import closing_lines
from holdout.threads import ONE_THREAD

os.environ.update(ONE_THREAD)  # none of the imports above has loaded numpy
gc.set_threshold(100_000)  # imports leave little garbage to look for
_JUDGED = pytest.StashKey[list["AssignmentFile"]]()


class TaskFailed(Exception):
    pass


def _collector(path: Path, parent: pytest.Collector) -> Any:
    """Collect an assignment by its script, or by its notebook if the script is gone."""
    script = path.with_name(f"{path.parent.name}.py")
    entry = script if script.exists() else script.with_suffix(".ipynb")
    if path == entry and (path.parent / KEY).is_file():
        return AssignmentFile.from_parent(parent, path=path)
    return None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Any:
    named = file_path.suffix == ".py" and parent.session.isinitpath(file_path)
    return None if named else _collector(file_path, parent)


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> Any:
    """Handle `pytest backtest.py`. Without this, pytest would import the file as a test module."""
    return _collector(module_path, parent)


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    for file in config.stash.get(_JUDGED, []):
        for line in closing_lines(file.assignment, list(file.results.values())):
            terminalreporter.write_line(f"{file.assignment.name}: {line}")


def pytest_sessionfinish() -> None:
    gc.freeze()  # or pytest would end by searching all of pandas for garbage, several times


class AssignmentFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        self.assignment = AssignmentFolder(self.path.parent)
        for task in self.assignment.key.tasks:
            yield TaskItem.from_parent(self, name=task.name)

    @cached_property
    def results(self) -> dict[str, TaskResult]:
        """Judge all the selected tasks in one worker, so that libraries load once."""
        selected = [item.name for item in self.session.items if item.parent is self]
        found = self.assignment.check(self.assignment.submission(), selected)
        self.config.stash.setdefault(_JUDGED, []).append(self)
        self.tries = found.tries
        return {task.name: task for task in found.tasks}


class TaskItem(pytest.Item):
    parent: AssignmentFile

    def runtest(self) -> None:
        result = self.parent.results[self.name]
        if result.failures:
            failure = TaskFailed(f"{result.verdict}\n{explain(result)}".strip())
            debugging = self.config.getoption("usepdb", False)
            raise failure.with_traceback(self._student_frames() if debugging else None)

    def _student_frames(self) -> TracebackType | None:
        """Repeat the failing call here, and return its frames as they stood when it ended."""
        task_run = self.parent.tries[self.name].best
        first = task_run.shown_failure()
        assert first
        number = (
            next(iter(task_run.outcomes), None) if first.call_number is None else first.call_number
        )
        if number is None or task_run.outcomes[number].kind in ("timed out", "died"):
            return None
        runner, returns = InProcess(debugging=True), []
        runner.open(task_run.load)

        def note(frame: FrameType, event: str, value: Any) -> None:
            if event == "return" and frame.f_code.co_name == self.name:
                returns.append(TracebackType(None, frame, frame.f_lasti, frame.f_lineno))

        sys.setprofile(note)
        try:
            runner.run(task_run.requests[number], 0)
        finally:
            sys.setprofile(None)
        error = runner.session.error
        entry, own = error.__traceback__ if error else None, []
        while entry:
            if entry.tb_frame.f_code.co_filename in runner.session.reading.files:
                own.append(entry)
            entry = entry.tb_next
        frames = None
        for entry in reversed(own or returns[-1:]):
            frames = TracebackType(frames, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
        return frames

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, TaskFailed | HoldoutError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name
