"""One submission in one process: loading it, and making the calls that the judge asks for."""

import contextlib
import random
import sys
import traceback
import warnings
from collections.abc import Callable
from time import process_time
from typing import Any

import numpy as np

from holdout.checks.codec import NotPlainData, decode, encode
from holdout.checks.descriptions import describe
from holdout.checks.standard_checks import snapshots
from holdout.environment import PYTHON, as_numbers
from holdout.sandbox.guest import notes
from holdout.sandbox.guest.errors import explain
from holdout.sandbox.guest.inert_plots import pandas_without_plots
from holdout.sandbox.guest.loader import Loader
from holdout.sandbox.guest.surroundings import Surroundings
from holdout.sandbox.protocol import (
    MAX_NOTES,
    MAX_TEXT,
    CallOutcome,
    CallRequest,
    CodeOutline,
    LoadMode,
    LoadRequest,
    LoadStep,
)
from holdout.submission.code import grammar
from holdout.submission.code.dependencies import Dependencies, ParsedSubmission
from holdout.submission.code.forbidden import first_use
from holdout.submission.code.plan import LoadPlan
from holdout.submission.code.state import may_keep_state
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
        self.load, self.report = load, report
        grammar.limit_to(as_numbers(load.libraries.python if load.libraries else PYTHON))
        self.strict = load.mode is LoadMode.RUN_ALL
        self.parsed = ParsedSubmission(
            load.cells, load.helpers, load.forbidden, with_lab=self.strict
        )
        self.plan = LoadPlan(self.parsed)
        self.files = {cell.name: cell.code for cell in load.cells} | self.parsed.sources
        self.surroundings = Surroundings(self.files, debugging=debugging)
        self.tasks = load.tasks or list(load.forbidden)
        quick = load.mode is LoadMode.QUICK
        self.by_task = load.mode is LoadMode.BY_TASK or (quick and self.plan.can_skip_experiments)
        self._skipped_imports = self._unused_imports() if quick and not self.by_task else set()
        self.task = ""
        self.error: BaseException | None = None  # the last call's, for a debugger
        self._loader: Loader | None = None
        self._step: Statement | None = None
        self._clock = process_time()  # when the present step, or call, began
        self._call_seconds = 0.0

    def outline(self) -> CodeOutline:
        """Return what reading the code shows."""
        calls, forbidden_uses = {}, {}
        for task, forbidden in self.load.forbidden.items():
            dependencies = self.parsed.dependencies(task)
            used = dependencies.reads - {task}
            calls[task] = [other for other in self.load.forbidden if other in used]
            if forbidden and (use := first_use(dependencies.statements, forbidden)):
                forbidden_uses[task] = use
        packages = {
            path.partition(".")[0] for path in self._libraries(self.parsed.whole.statements)
        }
        return CodeOutline(
            calls,
            forbidden_uses,
            [_sendable(note) for note in notes.about_file(self.parsed)][:200],
            partial=self.by_task or bool(self._skipped_imports),
            by_task=self.by_task,
            libraries=sorted(packages - sys.modules.keys())[:200],
            may_keep_state=len(self.tasks) == len(calls) or may_keep_state(self.parsed),
        )

    def import_libraries(self) -> None:
        """Import what the code will import, so that the time counts against none of its limits."""
        statements = self._used_by_tasks() if self.by_task else self._whole().statements
        for path in [*self.load.preload, *self._libraries(statements)]:
            module, _, name = path.rpartition(".")
            with contextlib.suppress(BaseException), warnings.catch_warnings(action="ignore"):
                __import__(module or name, fromlist=[name] if module else ())

    def has_stale_globals(self, task: str) -> bool:
        """Say whether the calls so far have changed a global of the student's that `task` uses."""
        if self.by_task or not self._loader or task == self.task:
            return False
        names = self.parsed.dependencies(task).reads & self._state.keys()
        return not self._loader.state(names).items() <= self._state.items()

    def open(self, task: str) -> bool:
        """Load what a task's calls need. Return True if that has just run the whole file."""
        if task == self.task:
            return False
        self.task, loaded = task, self._loader is not None
        if self.by_task:
            self._load(self.parsed.dependencies(task))
        elif not loaded:
            self._state = self._load(self._whole()).state(self.plan.data)
        assert self._loader
        self._changes = list(notes.changes_for(task, self.plan, self._loader.history))
        return not (self.by_task or loaded)

    def run(self, request: CallRequest, arguments: dict[str, Any] | None = None) -> CallOutcome:
        self.open(request.task)
        assert self._loader
        if arguments is None:
            arguments = arguments_of(request)
        before = snapshots(arguments) if request.watch_arguments else {}
        values, split = list(arguments.items()), request.positional
        self.error, self._clock = None, process_time()
        with self.surroundings(*self._loader.finders):
            outcome = self._call(
                [value for _, value in values[:split]], dict(values[split:]), request
            )
        outcome.seconds, self._call_seconds = self._call_seconds + self._seconds_since_last(), 0.0
        outcome.printed = _sendable(self.surroundings.printed.take())
        outcome.chained_assignment = self.surroundings.chained_assignment
        after = snapshots(arguments) if before else {}
        outcome.changed = [name for name, was in before.items() if after[name] != was]
        outcome.try_next = self._next_mode(outcome)
        found = [*notes.errors_for(self.task, self.plan, self._loader.history), *self._changes]
        outcome.notes = [_sendable(note) for note in found if note not in outcome.message][
            :MAX_NOTES
        ]
        return outcome

    def _used_by_tasks(self) -> list[Statement]:
        return [
            statement
            for task in self.tasks
            for statement in self.parsed.dependencies(task).statements
        ]

    def _whole(self) -> Dependencies:
        whole = self.parsed.whole
        return Dependencies(
            [statement for statement in whole.own if statement not in self._skipped_imports],
            whole.helpers,
        )

    def _libraries(self, statements: list[Statement]) -> list[str]:
        paths = self.plan.libraries(statements)
        return [path for path in paths if path.partition(".")[0] not in sys.stdlib_module_names]

    def _unused_imports(self) -> set[Statement]:
        """Return the imports that would load a library which none of the tasks names."""
        unused = set(self.parsed.whole.own).difference(self._used_by_tasks())
        return {
            statement
            for statement in unused
            if statement.is_import and any(map(_is_unloaded, self._libraries([statement])))
        }

    def _load(self, statements: Dependencies) -> Loader:
        stopped, surroundings = self.load.stopped, self.surroundings
        self._loader = loader = Loader(
            self.plan, statements, surroundings, self._announce, stopped=stopped, strict=self.strict
        )
        surroundings.warning_filters = ()
        self._clock = process_time()
        _seed()
        skips_plots = self.plan.can_skip_plots and not self.by_task and self.plan.has_experiments
        plots = pandas_without_plots() if skips_plots else contextlib.nullcontext()
        with surroundings(*loader.finders), plots:
            loader.run()
            surroundings.warning_filters = list(warnings.filters)
        surroundings.printed.take()
        self._call_seconds += self._seconds_since_last()
        return loader

    def _announce(self, statement: Statement | None) -> None:
        """Report the next statement. When loading by task, its time is part of the call's."""
        if self.by_task:
            return
        seconds = self._seconds_since_last()
        if self._step is None:
            self._call_seconds, seconds = self._call_seconds + seconds, 0.0
        self._step = statement
        needed = statement is not None and self.plan.is_needed(statement)
        self.report(LoadStep(statement.id if statement else "", needed, seconds))

    def _seconds_since_last(self) -> float:
        began, self._clock = self._clock, process_time()
        return self._clock - began

    def _next_mode(self, outcome: CallOutcome) -> LoadMode | None:
        """Return a mode that runs more of the file, if the call might give another result in it."""
        assert self._loader
        history = self._loader.history
        if self._skipped_imports and (history.errors or outcome.kind == "raised"):
            return LoadMode.WHOLE
        if not (self.strict or self.by_task) and (
            history.ran_after_error or self.plan.lab_affects_tasks
        ):
            return LoadMode.RUN_ALL
        return None

    def _call(self, args: list[Any], kwargs: dict[str, Any], request: CallRequest) -> CallOutcome:
        assert self._loader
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
        assert self._loader
        errors = self._loader.history.errors
        if failed := [error for statement, error in errors.items() if self.task in statement.binds]:
            return CallOutcome("raised", message=_sendable(failed[-1]))
        return CallOutcome("not started", message=message)

    def _raised(self, error: BaseException) -> CallOutcome:
        if self.surroundings.debugging:
            self.error = error
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][1:]
        if type(error) is NotImplementedError and frames[-1:] == frames[:1]:
            return self._unwritten("")
        classes = [base.__name__ for base in type(error).__mro__ if base.__module__ == "builtins"]
        return CallOutcome("raised", message=_sendable(explain(error, self.files)), errors=classes)


def _is_unloaded(path: str) -> bool:
    module, _, name = path.rpartition(".")
    return path not in sys.modules and name not in vars(sys.modules.get(module, sys))


def _seed() -> None:
    random.seed(0)
    np.random.seed(0)


def _sendable(text: str) -> str:
    return text[:MAX_TEXT].encode(errors="replace").decode()
