"""One top-level statement of a submission: its code, and the names that it binds and reads."""

import __future__

import ast
import dis
import inspect
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
UNPARSED = (SyntaxError, ValueError, RecursionError, MemoryError)
_BROKEN_BINDING = re.compile(r"(?:(?:async )?def|class)\s+(\w+)|(\w+)(?:\s*[:=]|\(.*:$)")
# The instructions that use a global, and how far their argument is shifted from the name's index.
_GLOBAL_SHIFTS = {
    dis.opmap[name]: shift
    for name, shift in {"LOAD_GLOBAL": 1, "STORE_GLOBAL": 0, "LOAD_NAME": 0}.items()
}


@dataclass(eq=False)
class Statement:
    cell: str
    line: int
    node: ast.stmt | None  # None if it does not parse
    first_line: str
    error: str = ""
    spare: bool = False  # a lab's, say: it may lend a definition, but takes no name that is in use

    @cached_property
    def code(self) -> CodeType | None:
        if self.node is None:
            return None
        try:
            with warnings.catch_warnings(action="ignore"):
                lazy_annotations = __future__.annotations.compiler_flag
                return compile(ast.Module([self.node], []), self.cell, "exec", lazy_annotations)
        except UNPARSED as error:
            self.error = syntax_message(self.cell, error, 0, self.line)
            return None

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node)) if self.node else []

    @cached_property
    def reads(self) -> set[str]:
        """The globals that it uses. A parameter of the same name as a global is not one."""
        return self.reads_at_once | self.reads_when_called

    @cached_property
    def reads_at_once(self) -> set[str]:
        """Those that it uses as it runs. A definition runs its decorators, but not its body."""
        codes = (it for it, waits in _code_objects(self.code) if not (waits and self.is_definition))
        names = {name for code in codes for name in _globals(code)}
        if isinstance(self.node, ast.For):
            source = {it.id for it in ast.walk(self.node.iter) if type(it) is ast.Name}
            return names - (set(_bound(self.node.target)) - source)
        if getattr(self.node, "decorator_list", None):  # `dataclass` and `register` read the types
            types = filter(None, (getattr(it, "annotation", None) for it in self.nodes))
            names.update(it.id for kind in types for it in ast.walk(kind) if type(it) is ast.Name)
        return names

    @cached_property
    def reads_when_called(self) -> set[str]:
        return {name for it, waits in _code_objects(self.code) if waits for name in _globals(it)}

    @cached_property
    def binds(self) -> set[str]:
        if self.node is not None:
            return set(_bound(self.node))
        if imported := re.match(r"(?:from \S+ )?import\b(.*)", self.first_line):
            return set(re.findall(r"\w+", imported[1]))
        named = _BROKEN_BINDING.match(self.first_line)
        return {named[1] or named[2]} if named else set()

    @property
    def is_blank(self) -> bool:
        """Whether it is a function as a stub leaves it: it raises, or returns unanswered keys."""
        match self.node:
            case ast.FunctionDef(body=[ast.Expr(), last] | [last]):
                answers = getattr(getattr(last, "value", None), "values", [last])
                unanswered = all(getattr(it, "value", None) == "" for it in answers)
                return isinstance(last, ast.Raise) or unanswered
        return False

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, DEFINITIONS + IMPORTS)


def _code_objects(code: CodeType | None, inside: bool = False) -> Iterator[tuple[CodeType, bool]]:
    """Yield each piece of code, and whether it is in a function, and so waits to be called."""
    if code:
        inside |= bool(code.co_flags & inspect.CO_OPTIMIZED) and not code.co_name.endswith("comp>")
        yield code, inside
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from _code_objects(constant, inside)


def _globals(code: CodeType) -> Iterator[str]:
    """Read the compiler's own view of scope. `dis.get_instructions` is twenty times slower."""
    extension = 0
    for opcode, argument in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        if opcode in _GLOBAL_SHIFTS:
            yield code.co_names[(extension | argument) >> _GLOBAL_SHIFTS[opcode]]
        extension = (extension | argument) << 8 if opcode == dis.EXTENDED_ARG else 0


def top_level(node: ast.AST) -> Iterator[ast.AST]:
    """Walk the nodes that run in the module's own scope."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, (*DEFINITIONS, ast.Lambda, ast.comprehension)):
            waiting += ast.iter_child_nodes(node)


def only_as_script(node: ast.stmt | None) -> bool:
    match node:
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()]), orelse=[]):
            return True
    return False


def _bound(statement: ast.AST) -> Iterator[str]:
    for node in top_level(statement):
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.MatchAs | ast.MatchStar) and node.name:
            yield node.name


def syntax_message(cell: str, error: BaseException, offset: int, line: int) -> str:
    if not isinstance(error, SyntaxError):
        return f"{cell}, line {line}\n{type(error).__name__}: Python cannot read this statement."
    cause = re.sub(r"line (\d+)", lambda found: f"line {int(found[1]) + offset}", error.msg)
    source = f"    {error.text.strip()[:200]}\n" if error.text else ""
    return f"{cell}, line {(error.lineno or 1) + offset}\n{source}{type(error).__name__}: {cause}"
