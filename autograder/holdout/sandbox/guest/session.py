"""One submission in one process: loading it, and making the calls that the judge asks for."""

import contextlib
import random
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from holdout.checks.codec import NotPlainData, decode, encode
from holdout.checks.descriptions import describe
from holdout.checks.standard_checks import snapshots
from holdout.sandbox.guest import notes
from holdout.sandbox.guest.errors import explain
from holdout.sandbox.guest.inert_plots import pandas_without_plots
from holdout.sandbox.guest.loader import Loader
from holdout.sandbox.guest.reading import Reading
from holdout.sandbox.guest.stopwatch import Stopwatch
from holdout.sandbox.guest.surroundings import Surroundings
from holdout.sandbox.protocol import (
    MAX_NOTES,
    CallOutcome,
    CallRequest,
    LoadMode,
    LoadRequest,
    LoadStep,
    sendable,
)
from holdout.submission.code.statements import Statement


def arguments_of(request: CallRequest) -> dict[str, Any]:
    return {name: decode(encoded, trusted=True) for name, encoded in request.arguments.items()}


class Session:
    def __init__(
        self,
        load: LoadRequest,
        report: Callable[[LoadStep], None] = lambda step: None,
        *,
        debugging: bool = False,
    ) -> None:
        """`report` is told before each top-level statement that may take time."""
        self.reading = Reading(load)
        self.surroundings = Surroundings(self.reading.files, debugging=debugging)
        self.task = ""  # the one that is open. Until there is one, no student code has run.
        self.error: BaseException | None = None  # the last call's, for a debugger
        self._stopwatch = Stopwatch(report)
        self._loader: Loader  # of the open task
        self._globals: dict[str, object] = {}  # their fingerprints, after the whole file has run
        self._changes: list[str] = []  # notes on what the top level did to the open task's names

    def has_stale_globals(self, task: str) -> bool:
        """Say whether the calls so far have changed a global of the student's that `task` uses."""
        if task == self.task or not self._globals:
            return False
        names = self.reading.parsed.dependencies(task).reads & self._globals.keys()
        return not self._loader.state(names).items() <= self._globals.items()

    def open(self, task: str) -> bool:
        """Load what a task's calls need. Return True if that has just run the whole file."""
        if task == self.task:
            return False
        runs_whole_file = not (self.reading.by_task or self.task)
        self.task, plan = task, self.reading.plan
        if runs_whole_file or self.reading.by_task:
            self._load()
        if runs_whole_file:
            self._globals = self._loader.state(plan.data)
        self._changes = list(notes.changes_for(task, plan, self._loader.history))
        return runs_whole_file

    def run(self, request: CallRequest, arguments: dict[str, Any] | None = None) -> CallOutcome:
        self.open(request.task)
        if arguments is None:
            arguments = arguments_of(request)
        before = snapshots(arguments) if request.watch_arguments else {}
        values, split = list(arguments.items()), request.positional
        args, kwargs = [value for _, value in values[:split]], dict(values[split:])
        self.error = None
        self._stopwatch.start()
        with self.surroundings(*self._loader.finders):
            outcome = self._call(args, kwargs, request)
        outcome.seconds = self._stopwatch.take()
        outcome.printed = sendable(self.surroundings.printed.take())
        outcome.chained_assignment = self.surroundings.chained_assignment
        after = snapshots(arguments) if before else {}
        outcome.changed = [name for name, was in before.items() if after[name] != was]
        outcome.try_next = self._next_mode(outcome)
        errors = notes.errors_for(self.task, self.reading.plan, self._loader.history)
        new = [note for note in [*errors, *self._changes] if note not in outcome.message]
        outcome.notes = list(map(sendable, new[:MAX_NOTES]))
        return outcome

    def _load(self) -> None:
        reading, surroundings = self.reading, self.surroundings
        self._loader = loader = Loader(reading, self.task, surroundings, self._announce)
        surroundings.warning_filters = ()
        self._stopwatch.start()
        _seed()
        plan = reading.plan
        skips_plots = plan.can_skip_plots and not reading.by_task and plan.has_experiments
        plots = pandas_without_plots() if skips_plots else contextlib.nullcontext()
        with surroundings(*loader.finders), plots:
            loader.run()
            surroundings.warning_filters = list(warnings.filters)
        surroundings.printed.take()
        self._stopwatch.stop()

    def _announce(self, statement: Statement | None) -> None:
        """Report the next statement. When loading by task, its time is part of the call's."""
        if not self.reading.by_task:
            needed = statement is not None and self.reading.plan.is_needed(statement)
            self._stopwatch.announce(statement.id if statement else "", needed)

    def _next_mode(self, outcome: CallOutcome) -> LoadMode | None:
        """Return a mode that runs more of the file, if the call might give another result in it."""
        reading, history = self.reading, self._loader.history
        if reading.skipped_imports and (history.errors or outcome.kind == "raised"):
            return LoadMode.WHOLE
        if reading.run_all or reading.by_task:
            return None
        may_differ = history.ran_after_error or reading.plan.lab_affects_tasks
        return LoadMode.RUN_ALL if may_differ else None

    def _call(self, args: list[Any], kwargs: dict[str, Any], request: CallRequest) -> CallOutcome:
        function = vars(self._loader.main).get(self.task)
        if not callable(function):
            return self._unwritten(f"There is no function named {self.task}.")
        _seed()
        try:
            value = function(*args, **kwargs)
            output = encode(value)
        except NotPlainData as odd:
            return CallOutcome(
                "not plain", message=f"It returned {odd}. Return plain numbers or tables."
            )
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and self.surroundings.debugging:
                raise
            return self._raised(error)
        if len(output) > request.max_bytes:
            what = describe(value)[:200]
            return CallOutcome("not plain", message=f"It returned {what}, which is far too large.")
        return CallOutcome("returned", output)

    def _unwritten(self, message: str) -> CallOutcome:
        """Report a task that is missing or still a stub.

        If its definition failed, report that error.
        """
        errors = self._loader.history.errors
        if failed := [error for statement, error in errors.items() if self.task in statement.binds]:
            return CallOutcome("raised", message=sendable(failed[-1]))
        return CallOutcome("not started", message=message)

    def _raised(self, error: BaseException) -> CallOutcome:
        if self.surroundings.debugging:
            self.error = error
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][1:]
        if type(error) is NotImplementedError and frames[-1:] == frames[:1]:
            return self._unwritten("")
        classes = [base.__name__ for base in type(error).__mro__ if base.__module__ == "builtins"]
        return CallOutcome(
            "raised", message=sendable(explain(error, self.reading.files)), errors=classes
        )


def _seed() -> None:
    random.seed(0)
    np.random.seed(0)
