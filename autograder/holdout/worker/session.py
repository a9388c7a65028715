"""Running one submission's tasks, each in a fresh namespace that holds only what it needs."""

import contextlib
import importlib.abc
import io
import linecache
import random
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from time import process_time
from types import ModuleType
from typing import Any

import numpy as np

from holdout.checks.codec import NotPlain, decode, encode
from holdout.checks.forms import describe
from holdout.submission.reach import Workspace
from holdout.submission.statements import Statement
from holdout.worker.protocol import MAX_TEXT, Load, Outcome, Outline, Run

MODULE = "__submission__"
_CAUSES = {
    "EOFError": "Graded code gets no keyboard input.",
    "MemoryError": "The call asked for more memory than a task may use.",
    "SystemExit": "Return a value instead of ending the program.",
}


def arguments_of(request: Run) -> dict[str, Any]:
    return {name: decode(it, trusted=True) for name, it in request.arguments.items()}


class Session(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Also the importer of the submission's helpers. It is asked last, so none hides a library."""

    def __init__(self, load: Load, *, debugging: bool = False) -> None:
        self.load, self.debugging = load, debugging
        self.workspace = Workspace(load.cells, load.helpers, list(load.forbidden))
        self.files = {cell.name: cell.code for cell in load.cells} | load.helpers
        self.task = ""
        self.function: Any = None
        self.problems: list[str] = []  # needed statements that could not run
        self._rewrite_failed = False  # the stub stands because its replacement could not run
        self.error: BaseException | None = None  # the last call's, for a debugger
        self._modules: dict[str, ModuleType] = {}

    def outline(self) -> Outline:
        calls, shortcuts = {}, {}
        for task, forbidden in self.load.forbidden.items():
            reach = self.workspace.reach(task)
            used = {name for statement in reach.statements for name in statement.reads}
            calls[task] = [other for other in self.load.forbidden if other in used - {task}]
            if forbidden and (use := reach.first_use(forbidden)):
                shortcuts[task] = use
        return Outline(calls, shortcuts, self.workspace.skipped()[:200])

    def run(self, request: Run, arguments: dict[str, Any] | None = None) -> Outcome:
        if arguments is None:
            arguments = arguments_of(request)
        # Encoded afresh, since a value that has made the trip may be laid out otherwise.
        before = {name: encode(it, trusted=True) for name, it in arguments.items() if request.watch}
        values, split = list(arguments.items()), request.positional
        printed, self.error = _Capped(), None
        with self._surroundings(printed):
            if request.task != self.task:
                self._open(request.task)
            start = process_time()
            outcome = self._call([it for _, it in values[:split]], dict(values[split:]), request)
            outcome.seconds = process_time() - start
        outcome.printed = _sendable(printed.getvalue())
        outcome.changed = [name for name, was in before.items() if not _same(arguments[name], was)]
        return outcome

    def _call(self, args: list[Any], kwargs: dict[str, Any], request: Run) -> Outcome:
        if not callable(self.function):
            if self.problems:
                return Outcome("raised", message=self._with_problems(""))
            return Outcome("not started", message=f"There is no function named {self.task}.")
        random.seed(0)
        np.random.seed(0)
        try:
            value = self.function(*args, **kwargs)
            output = encode(value)
        except NotPlain as odd:
            return Outcome(
                "not plain", message=f"It returned {odd}. Return plain numbers or tables."
            )
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and self.debugging:
                raise
            return self._raised(error)
        if len(output) > request.max_bytes:
            what = describe(value)[:200]
            return Outcome("not plain", message=f"It returned {what}, which is far too large.")
        return Outcome("returned", output)

    def _raised(self, error: BaseException) -> Outcome:
        if self.debugging:
            self.error = error
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][1:]
        unwritten = type(error) is NotImplementedError and frames[-1:] == frames[:1]
        if unwritten and not self._rewrite_failed:
            return Outcome("not started")
        classes = [it.__name__ for it in type(error).__mro__ if it.__module__ == "builtins"]
        message = self._with_problems("" if unwritten else self._explain(error))
        return Outcome("raised", message=message, errors=classes)

    def _with_problems(self, message: str) -> str:
        return _sendable("\n\n".join([*self.problems[:2], message]).strip())

    def _explain(self, error: BaseException) -> str:
        """Return the student's own frames, and the error."""
        lines = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            if (file := frame.f_code.co_filename) in self.files:
                source = "".join(self.files[file].split("\n")[line - 1 : line]).strip()
                inside = "" if (name := frame.f_code.co_name) == "<module>" else f", in {name}"
                lines.append(f"{file}, line {line}{inside}\n    {source[:200]}")
        cause = traceback.format_exception_only(error)[0].strip()[:600]
        advice = (text for name, text in _CAUSES.items() if name in repr(type(error).__mro__))
        return "\n".join([*lines[-4:], cause, *advice])

    def _open(self, task: str) -> None:
        for name in self._modules:
            sys.modules.pop(name, None)
        self.task, self.problems, self._modules = task, [], {}
        module = sys.modules[MODULE] = self._modules[MODULE] = ModuleType(MODULE)
        failed = self._execute(self.workspace.reach(task).own, module)
        self._rewrite_failed = any(task in statement.binds for statement in failed)
        self.function = vars(module).get(task)

    def _execute(self, statements: list[Statement], module: ModuleType) -> list[Statement]:
        """Run each statement on its own, and return those that failed."""
        vars(module).update(display=print, __file__=statements[0].cell if statements else "")
        failed: dict[Statement, str] = {}
        for statement in statements:
            try:
                if statement.code is None:
                    failed[statement] = statement.error
                else:
                    exec(statement.code, vars(module))
            except BaseException as error:
                failed[statement] = self._explain(error)
        self.problems += failed.values()
        return list(failed)

    @contextlib.contextmanager
    def _surroundings(self, printed: "_Capped") -> Iterator[None]:
        streams = sys.stdin, sys.stdout, sys.stderr
        if self.debugging:
            for name, code in self.files.items():
                linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        else:
            sys.stdin, sys.stdout, sys.stderr = io.StringIO(), printed, printed
        sys.meta_path.append(self)
        sys.modules.update(self._modules)
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
            sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
            for name in self._modules:
                sys.modules.pop(name, None)
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")  # as a notebook does after each cell

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package = any(other.startswith(f"{name}.") for other in self.workspace.files)
        found = package or name in self.workspace.files
        return ModuleSpec(name, self, is_package=package) if found else None

    def exec_module(self, module: ModuleType) -> None:
        self._modules[name := module.__name__] = module
        if name in self.workspace.files:
            needed = self.workspace.reach(self.task).helpers.get(name)
            self._execute(
                self.workspace.helper(name).statements if needed is None else needed, module
            )


class _Capped(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        if (room := MAX_TEXT - self.tell()) > 0:
            super().write(text[:room])
        return len(text)

    def reconfigure(self, **settings: object) -> None:
        pass

    close = reconfigure


def _same(value: Any, was: bytes) -> bool:
    try:
        return encode(value, trusted=True) == was
    except NotPlain:
        return False


def _sendable(text: str) -> str:
    return text[:MAX_TEXT].encode(errors="replace").decode()
