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
                statement.spare |= cell.lab and not statement.binds & self.tasks
                self.statements.append(statement)
        self._place = {statement: place for place, statement in enumerate(self.statements)}
        usable = _usable(self.statements)
        self.functions = {it.node.name: it for it in usable if isinstance(it.node, ast.FunctionDef)}
        self._library_imports = {it for it in usable if _imports_library(it, helpers)}
        from_libraries = {name for it in self._library_imports for name in it.binds}
        modules = {name for it in usable if type(it.node) is ast.Import for name in it.binds}
        self._code = from_libraries | modules | self.functions.keys()  # names that are not data
        effects = Effects(usable, self.functions, self.tasks, from_libraries)
        self._defined = effects.defined
        self._writers: dict[str, list[Statement]] = {}
        for statement, changed in effects.in_order():
            for name in statement.binds | changed:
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
                    if wanted in self._writers:
                        heapq.heappush(waiting, (-at, wanted))
        return sorted(needed, key=self._place.__getitem__)

    def _wants(self, statement: Statement, used_at: int) -> Iterator[tuple[str, int]]:
        """A statement reads some names where it stands, and its functions' when they are called."""
        yield from ((name, self._place[statement]) for name in statement.reads_at_once)
        later = statement.reads_when_called
        for name in later | self._defined if statement.reads & _DYNAMIC else later:
            yield from ((name, at) for at in {used_at, len(self.statements)})

    def _live_writers(self, name: str, place: int) -> list[Statement]:
        """Leave out earlier drafts of a name, and scratch results under it."""
        writers = self._writers.get(name, [])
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
        if not (defined or built_in):
            borrowing = {it for it in scratch - {writers[0]} if _borrows(it, name)}
            scratch = borrowing | {it for it in scratch if _calls(it, name)}
        return [it for it in writers if it not in scratch]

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
        if not calls or any(isinstance(node, (*DEFINITIONS, *IMPORTS)) for node in nodes):
            return False
        given = (it for call in calls if root_name(call.func) != "print" for it in call.args)
        wraps = any(getattr(it, "id", "") in self.functions for it in given)
        uses_up = _calls(statement, name) or (
            name in self._code and any(root_name(it.func) == name for it in calls)
        )
        builds_on = isinstance(statement.node, ast.Assign) and name in statement.reads_at_once
        return not (wraps or (builds_on and not uses_up))


def _usable(statements: list[Statement]) -> list[Statement]:
    """Return the student's own statements, and the spare definitions of other names."""
    statements = [it for it in statements if not only_as_script(it.node)]
    taken = {name for it in statements if not it.spare for name in it.binds}
    return [it for it in statements if not it.spare or (it.is_definition and not it.binds & taken)]


def _imports_library(statement: Statement, helpers: Collection[str]) -> bool:
    match statement.node:
        case ast.Import([ast.alias(name=module)]) | ast.ImportFrom(module=str(module)):
            return module.partition(".")[0] not in helpers
    return False


def _rebinds(statement: Statement, name: str) -> bool:
    return name in statement.binds and not isinstance(statement.node, ast.AugAssign)


def _borrows(statement: Statement, name: str) -> bool:
    """Recognise a loop that makes its own `rng`, say, each time round, and uses it there."""
    if not isinstance(statement.node, ast.For | ast.While):
        return False
    values = [
        it.value
        for it in statement.nodes
        if isinstance(it, ast.Assign) and getattr(it.targets[0], "id", "") == name
    ]
    used = any(type(it) is ast.Call and root_name(it.func) == name for it in statement.nodes)
    return used and any(name not in map(root_name, ast.walk(it)) for it in values[:1])


def _calls(statement: Statement, name: str) -> bool:
    callees = (node.func for node in statement.nodes if type(node) is ast.Call)
    return any(isinstance(it, ast.Name) and it.id == name for it in callees)
