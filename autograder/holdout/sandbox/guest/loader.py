"""Running a submission's top level as Python does, but an error stops only one statement."""

import inspect
import sys
from collections.abc import Callable, Collection, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from holdout.sandbox.guest.errors import explain
from holdout.sandbox.guest.fingerprints import fingerprint
from holdout.sandbox.guest.inert_plots import INERT
from holdout.sandbox.guest.notes import History
from holdout.sandbox.guest.reading import Reading
from holdout.sandbox.guest.surroundings import Surroundings
from holdout.submission.code.plan import DISPLAY_LIBRARIES
from holdout.submission.code.statements import Statement

SCRIPT = "__submission__"
# Called before each statement that may take time, and with None when there are no more.
Announce = Callable[[Statement | None], None]


class Loader:
    """Runs some of a submission's statements, once, and imports its helpers in the same way.

    If it is `strict`, an error ends its cell or its helper module, as in Jupyter's Run All.
    """

    def __init__(
        self, reading: Reading, task: str, surroundings: Surroundings, announce: Announce
    ) -> None:
        self.plan, self.statements = reading.plan, reading.statements_for(task)
        self.stopped, self.strict = reading.load.stopped, reading.run_all
        self.surroundings, self.announce = surroundings, announce
        self.history = History()
        in_notebook = any(statement.cell.in_notebook for statement in self.statements.own)
        self.main = ModuleType("__main__" if in_notebook else SCRIPT)
        self.modules = surroundings.modules = {self.main.__name__: self.main}
        parsed = reading.parsed
        surroundings.hidden = parsed.shadowing_helpers
        self.file = next(iter(surroundings.files), "")
        # A helper may import from a script, as it could if the script had been imported.
        self.script_name = "" if in_notebook else self.file.removesuffix(".py")
        self.finders = (
            _Finder(self, parsed.shadowing_helpers),
            _Finder(self, [*parsed.files, self.script_name]),
        )
        self._answers: dict[str, Any] = {}  # by task: the last function that had its name
        self._running: Statement | None = None

    def run(self) -> None:
        names = vars(self.main)
        names.update(display=_display, __file__=self.file)
        if self.main.__name__ != SCRIPT:
            names.update(get_ipython=INERT)
        self._execute(self.statements.own, self.main)
        # If a result has replaced a task, as in `sharpe = sharpe(prices)`, restore the function.
        names.update(
            {task: kept for task, kept in self._answers.items() if not callable(names.get(task))}
        )

    def state(self, names: Collection[str]) -> dict[str, object]:
        """Return a fingerprint of the value of each name, in all of the student's modules."""
        scopes = [vars(module) for module in self.modules.values()]
        return {
            name: fingerprint([scope[name] for scope in scopes if name in scope], self.modules)
            for name in names
        }

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        if spec.name == self.script_name and spec.name not in self.plan.parsed.files:
            return self.modules.setdefault(spec.name, self.main)
        return None

    def exec_module(self, module: ModuleType) -> None:
        parsed, name = self.plan.parsed, module.__name__
        self.modules[name] = module
        if name in parsed.files:
            vars(module).update(display=_display, __file__=parsed.files[name])
            statements = self.statements.helpers.get(name)
            try:
                self._execute(parsed.helper(name).own if statements is None else statements, module)
            except BaseException:
                del self.modules[name]
                raise

    def _execute(self, statements: Sequence[Statement], module: ModuleType) -> None:
        outer = self._running
        # The cells that have had an error.
        ended = {statement.cell.name for statement in statements if statement.node is None}
        try:
            for statement in statements:
                if statement.cell.name in ended and statement.cell.in_notebook:
                    if self.strict:
                        continue
                    self.history.ran_after_error |= self.plan.is_needed(statement)
                if error := self._attempt(statement, vars(module)):
                    ended.add(statement.cell.name)
                    if module is not self.main:
                        self.history.ran_after_error = True
                        if self.strict:
                            raise error
        finally:
            self._announce(outer)

    def _attempt(self, statement: Statement, names: dict[str, Any]) -> BaseException | None:
        """Run one statement, and note what it does to the names that tasks use."""
        if statement.code is None or statement.id in self.stopped:
            cause = self.stopped.get(statement.id)
            stop = f"{statement.place}\n    {statement.first_line[:200]}\nIt was stopped. {cause}"
            self.history.errors[statement] = stop if cause else statement.error
            return SyntaxError(statement.error)
        if statement.is_stub and self._is_answered(statement):
            return None
        before = {name: names.get(name) for name in statement.binds & self.plan.names}
        touched = self.plan.data - statement.binds if statement in self.plan.data_users else ()
        state = self.state(touched)
        try:
            self._run(statement, names)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and self.surroundings.debugging:
                raise
            self.history.errors[statement] = explain(error, self.surroundings.files)
            return error.with_traceback(None)
        finally:
            for name, was in before.items():
                if names.get(name) is not was and not statement.is_stub:
                    self.history.bound[name].append(statement)
            for name, now in self.state(touched).items():
                if now != state[name] and isinstance(now, bytes):
                    self.history.changed[name].append(statement)
            if names is vars(self.main) and not statement.is_stub:
                tasks = self.plan.parsed.program.tasks
                self._answers |= {task: names[task] for task in tasks if callable(names.get(task))}
        return None

    def _is_answered(self, stub: Statement) -> bool:
        """An untouched stub does not replace the answer above it."""
        answers = (self._answers.get(name) for name in stub.binds)
        return any(
            getattr(answer, "__module__", None) in self.modules for answer in answers if answer
        )

    def _run(self, statement: Statement, names: dict[str, Any]) -> None:
        assert statement.code
        for_display = statement.is_import and statement.packages <= DISPLAY_LIBRARIES
        if for_display and self.plan.can_skip_plots:
            names.update(dict.fromkeys(statement.binds, INERT))
            return
        if not (statement.is_trivial or _is_loaded_import(statement)):
            self._announce(statement)
        value = eval(statement.code, names)
        if statement.code.co_flags & inspect.CO_COROUTINE:  # a notebook may await at its top level
            import asyncio

            value = asyncio.run(value)
        if statement.number == 0 and statement.is_trivial and isinstance(value, str):
            names["__doc__"] = value
        if statement.is_shown and value is not None:
            names["_"] = value

    def _announce(self, statement: Statement | None) -> None:
        if statement is not self._running:
            self._running = statement
            self.announce(statement)


def _display(*values: object, **options: object) -> None:
    """Stand in for IPython's `display`, which a notebook has without importing it."""
    print(*values)


def _is_loaded_import(statement: Statement) -> bool:
    return statement.is_import and all(package in sys.modules for package in statement.packages)


class _Finder:
    """Finds the student's helper modules, but only those in the given top-level packages."""

    def __init__(self, loader: Loader, modules: Collection[str]) -> None:
        self.loader = loader
        self.packages = {name.partition(".")[0] for name in modules}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.packages:
            return None
        files = self.loader.plan.parsed.files
        package = any(other.startswith(f"{name}.") for other in files)
        found = package or name in files or name == self.loader.script_name
        return ModuleSpec(name, self.loader, is_package=package) if found else None  # type: ignore[arg-type]
