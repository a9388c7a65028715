"""Which of a file's top-level statements a name depends on. The others are never run."""

import ast
import builtins
import heapq
from collections.abc import Collection, Iterable, Iterator

from holdout.submission.effects import ANY_NAME, Effects, root_name
from holdout.submission.parsing import statements_of
from holdout.submission.statements import DEFINITIONS, IMPORTS, Statement, only_as_script, top_level
from holdout.submission.text import Cell

_DYNAMIC = {"globals", "eval", "exec"}


class Program:
    def __init__(
        self, cells: list[Cell], tasks: Iterable[str] = (), helpers: Collection[str] = ()
    ) -> None:
        """`helpers` are the top-level names of the student's own modules."""
        self.tasks = set(tasks)
        self.statements: list[Statement] = []
        for cell in cells:
            for statement in statements_of(cell):
                statement.lab = cell.lab and not statement.binds & self.tasks
                self.statements.append(statement)
        self.functions = {
            it.node.name: it
            for it in sorted(self.statements, key=lambda it: not it.lab)
            if isinstance(it.node, ast.FunctionDef)
        }
        self._place = {statement: place for place, statement in enumerate(self.statements)}
        self._library_imports = {it for it in self.statements if _imports_library(it, helpers)}
        self._from_libraries = {name for it in self._library_imports for name in it.binds}
        effects = Effects(self.statements, self.functions, self.tasks, self._from_libraries)
        self._defined = effects.defined
        self._writers: dict[str, list[Statement]] = {}
        for statement in (it for it in self.statements if not only_as_script(it.node)):
            for name in statement.binds | effects.of(statement):
                self._writers.setdefault(name, []).append(statement)
        self._redefined = {
            name
            for name, writers in self._writers.items()
            if any(it.is_definition or self._starts_afresh(it, name) for it in writers)
        }

    def needed_by(self, names: Iterable[str]) -> list[Statement]:
        """Return, in order, the statements that bind or change `names` or anything they use.

        A name is wanted as it stands at some place in the file: at its end, for a task.
        """
        end = len(self.statements)
        needed: set[Statement] = set()
        waiting = sorted((-end, name) for name in {*names, ANY_NAME})  # the latest place first
        seen: set[tuple[str, int]] = set()
        latest: dict[str, int] = {}
        while waiting:
            back, name = heapq.heappop(waiting)
            # Unless a name has drafts, its writers at a later place include those at this one.
            if (name, place := -back) in seen or place <= latest.get(name, 0):
                continue
            seen.add((name, place))
            if name not in self._redefined:
                latest[name] = place
            for statement in self._live_writers(name, place):
                needed.add(statement)
                for wanted, at in self._wants(statement, place):
                    heapq.heappush(waiting, (-at, wanted))
        return sorted(needed, key=self._place.__getitem__)

    def _wants(self, statement: Statement, used_at: int) -> Iterator[tuple[str, int]]:
        """A statement reads some names where it stands, and its functions' when they are called."""
        yield from ((name, self._place[statement]) for name in statement.reads_at_once)
        later = statement.reads_when_called
        for name in later | self._defined if statement.reads & _DYNAMIC else later:
            yield from ((name, at) for at in {used_at, len(self.statements)})

    def _live_writers(self, name: str, place: int) -> list[Statement]:
        """Leave out the lab's use of a name, earlier drafts, and scratch results under it."""
        writers = self._writers.get(name, [])
        writers = [it for it in writers if not it.lab] or [it for it in writers if it.is_definition]
        # Whatever has kept the object sees later changes to it too, until the name is bound anew.
        anew = (self._place[it] for it in writers if _rebinds(it, name))
        stop = next((at for at in anew if at >= place), len(self.statements))
        writers = [it for it in writers if self._place[it] < stop]
        if fresh := [n for n, it in enumerate(writers) if self._starts_afresh(it, name)]:
            writers = writers[fresh[-1] :]
        scratch = {it for it in writers if self._is_scratch(it, name)}
        if not scratch:
            return writers
        defined = any(it.is_definition and name in it.binds and not it.is_blank for it in writers)
        built_in = hasattr(builtins, name) and any(
            _calls(it, name) for it in self.functions.values()
        )
        return [
            it
            for it in writers
            if it not in scratch or not (defined or built_in or _calls(it, name))
        ]

    def _starts_afresh(self, statement: Statement, name: str) -> bool:
        match statement.node:
            case ast.FunctionDef() | ast.ClassDef() | ast.Assign(value=ast.Lambda()):
                return name in statement.binds
            case ast.ImportFrom():
                return name != ANY_NAME and statement not in self._library_imports
        return False

    def _is_scratch(self, statement: Statement, name: str) -> bool:
        """Recognise `stats = stats.describe(table)`, as against `sharpe = cache(sharpe)`."""
        if statement.node is None or statement.is_definition or name not in statement.binds:
            return False
        nodes = list(top_level(statement.node))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        wraps = any(getattr(it, "id", "") in self.functions for call in calls for it in call.args)
        defines = any(isinstance(node, (*DEFINITIONS, *IMPORTS)) for node in nodes)
        uses_up = _calls(statement, name) or (
            name in self._from_libraries and any(root_name(it.func) == name for it in calls)
        )
        builds_on = name in statement.reads_at_once
        return bool(calls) and not (wraps or defines or (builds_on and not uses_up))


def _imports_library(statement: Statement, helpers: Collection[str]) -> bool:
    match statement.node:
        case ast.Import([ast.alias(name=module)]) | ast.ImportFrom(module=str(module)):
            return module.partition(".")[0] not in helpers
    return False


def _rebinds(statement: Statement, name: str) -> bool:
    return name in statement.binds and not isinstance(statement.node, ast.AugAssign)


def _calls(statement: Statement, name: str) -> bool:
    callees = (node.func for node in statement.nodes if type(node) is ast.Call)
    return any(isinstance(it, ast.Name) and it.id == name for it in callees)
