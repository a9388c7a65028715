"""What each task of a submission reaches: its statements, helper modules and library names."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from holdout.submission.effects import ANY_NAME
from holdout.submission.program import Program
from holdout.submission.statements import Statement
from holdout.submission.text import Cell

_RUN = re.compile(r"^%run +(?:-i +)?(?:\./)?(\w+)\.py", re.MULTILINE)


@dataclass
class Reach:
    own: list[Statement]
    helpers: dict[str, list[Statement]] = field(default_factory=dict)  # by module name

    @property
    def statements(self) -> list[Statement]:
        return [*self.own, *(it for statements in self.helpers.values() for it in statements)]

    def first_use(self, forbidden: list[str]) -> str:
        """Say where the code uses a forbidden `package.name` or `.method`, if it does."""
        aliases = dict(pair for it in self.statements for pair in _imports(it))
        stars = [path for it in self.statements for name, path in _imports(it) if name == ANY_NAME]
        own = {name for it in self.statements for name in it.binds}
        for statement in self.statements:
            for node in statement.nodes:
                paths = [_dotted(node, aliases)]
                if isinstance(node, ast.Name) and node.id in statement.reads - own:
                    paths += [f"{star}.{node.id}" for star in stars]
                for rule in forbidden:
                    if any(_matches(rule, path) for path in paths if path):
                        line = getattr(node, "lineno", statement.line)
                        return f"{statement.cell}, line {line} uses {rule.rpartition('.')[2]}"
        return ""


class Workspace:
    """The answer file and the helper modules beside it."""

    def __init__(self, cells: list[Cell], helpers: dict[str, str], tasks: list[str]) -> None:
        self.files = _modules(list(helpers), any("sys.path" in cell.code for cell in cells))
        own = {name.partition(".")[0] for name in self.files}
        self.helper = cache(
            lambda name: Program([Cell(self.files[name], helpers[self.files[name]])], helpers=own)
        )
        self.program = Program([*self._scripts_run(cells), *cells], tasks, own)
        self.reach = cache(self._reach)

    def _scripts_run(self, cells: list[Cell]) -> Iterator[Cell]:
        """Let a script that is named by `%run` lend the names that the notebook leaves unbound."""
        for name in dict.fromkeys(it for cell in cells for it in _RUN.findall(cell.code)):
            if name in self.files:
                bound = {it for statement in self.helper(name).statements for it in statement.binds}
                lent = sorted(bound - {ANY_NAME, *dir(builtins)})
                code = "".join(f"from {name} import {it}\n" for it in lent)
                yield Cell(f"%run {name}.py", code, lab=True)

    def _reach(self, task: str) -> Reach:
        reach, size = Reach(self.program.needed_by([task])), -1
        while self.files and size < (size := len(statements := reach.statements)):
            wanted = _wanted_of_helpers(task, statements)
            for path in {path for statement in statements for _, path in _imports(statement)}:
                for name in self.files:
                    if f"{path}.".startswith(f"{name}."):
                        reach.helpers[name] = self.helper(name).needed_by(wanted)
        return reach

    def skipped(self) -> list[str]:
        """List the top-level statements that do something and that no task needs."""
        needed = {it for task in self.program.tasks for it in self.reach(task).own}
        return [
            f"{it.cell}, line {it.line}: {it.first_line[:60]}"
            for it in self.program.statements
            if it not in needed and not (it.spare or it.is_definition or _is_inert(it))
        ]


def _modules(paths: list[str], extends_path: bool) -> dict[str, str]:
    """Name each helper by its path. Where `sys.path` is extended, any unique end of it will do."""
    full = {it.removesuffix(".py").removesuffix("/__init__").replace("/", "."): it for it in paths}
    ends = [
        (name.split(".", depth)[-1], path)
        for name, path in full.items()
        for depth in range(1, name.count(".") + 1)
    ]
    counts = Counter(end for end, _ in ends)
    return {end: path for end, path in ends if extends_path and counts[end] == 1} | full


def _wanted_of_helpers(task: str, statements: list[Statement]) -> set[str]:
    """Return every name by which these statements might reach into a module."""
    wanted = {"__all__"}
    for node in (node for statement in statements for node in statement.nodes):
        match node:
            case ast.Attribute(attr=name) | ast.alias(name=name):
                wanted.add(name)
            case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
                wanted.add(name)
    if ANY_NAME in (name for it in statements for name, _ in _imports(it)):
        wanted.update([task], *(statement.reads for statement in statements))
    return wanted


def _is_inert(statement: Statement) -> bool:
    """Recognise a docstring, a plain constant or a type alias, which nobody would miss."""
    simple = isinstance(statement.node, ast.Pass | ast.Expr | ast.Assign | ast.AnnAssign)
    return simple and not any(type(node) is ast.Call for node in statement.nodes)


def _imports(statement: Statement) -> Iterator[tuple[str, str]]:
    """Yield each name that the statement imports, with the dotted path that it stands for."""
    for node in statement.nodes:
        if type(node) is ast.Import:
            yield from ((it.asname or it.name.partition(".")[0], it.name) for it in node.names)
        elif type(node) is ast.ImportFrom:
            prefix = f"{node.module}." if node.module else ""
            yield from ((it.asname or it.name, prefix + it.name) for it in node.names)


def _dotted(node: ast.AST, aliases: dict[str, str]) -> str:
    """Return `scipy.stats.norm` for `stats.norm`, and `.ewm` for `anything_else.ewm`."""
    match node:
        case ast.Name(id=name):
            return aliases.get(name, "")
        case ast.Attribute(value=owner, attr=name):
            return f"{_dotted(owner, aliases)}.{name}"
        case ast.Call(func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=str(name)), *_]):
            return f"{_dotted(owner, aliases)}.{name}"
    return ""


def _matches(rule: str, path: str) -> bool:
    package, name = rule.partition(".")[0], rule.rpartition(".")[2]
    parts = path.split(".")
    return parts[-1] == name if not package else parts[0] == package and name in parts
