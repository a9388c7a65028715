"""A hash for each task, of all that a key contributes to its result but for the time limits.

Two releases that give a task the same hash judge it alike. A hash may differ needlessly, which
costs only time. docs/grading.md says what is covered.
"""

import ast
import copyreg
import hashlib
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from types import CellType, CodeType, FunctionType, GetSetDescriptorType, ModuleType
from typing import Any

import msgspec
from msgspec.structs import replace

from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.answer_key.sources import Sources
from holdout.checks.language import Task
from holdout.environment import installed_version
from holdout.files import digest

# With these, code can read or change what it does not name, or a library's settings.
_UNTRACEABLE = {
    *("__builtins__", "__dict__", "__globals__", "__import__", "__subclasses__"),
    *("eval", "exec", "globals", "importlib", "inspect", "os", "setattr", "sys", "vars"),
    *("filterwarnings", "simplefilter", "seterr", "set_config", "set_option", "set_printoptions"),
}


def task_digests(key: AnswerKey, definitions: dict[str, Task]) -> dict[str, str]:
    """Return the hashes by task. Call this before any check has run."""
    all_code, package = digest(*key.sources, *key.sources.values()), Sources(key.sources).root
    # The other fields are covered task by task, or no task's result depends on them.
    common = replace(key, fingerprint="", sources={}, tasks=[], blobs=[])
    common = replace(common, written={}, prompts={}, skipped_questions=[])
    environment = key.environment
    declared = [*environment.libraries, *environment.dependencies] if environment else []
    shared = digest(
        msgspec.msgpack.encode(common),
        repr([(task.name, definitions[task.name].forbids) for task in key.tasks]),
        sys.version,
        repr([installed_version(name) for name in declared]),
        _libraries_if_plain(key.sources) or all_code,
    )
    digests = {}
    for task, recorded in zip(key.tasks, _recorded(key), strict=True):
        try:
            code = repr(_Describer(package).describe(definitions[task.name]))
        except Exception:  # it holds something that cannot be described, so any edit may matter
            code = all_code
        digests[task.name] = digest(shared, recorded, code)
    return digests


def _recorded(key: AnswerKey) -> Iterator[bytes]:
    """Yield each task's part of the key, with each blob's hash in place of its number."""

    @cache
    def hash_of(blob: int) -> bytes:
        return hashlib.sha256(key.blobs[blob]).digest()

    def portable(task: TaskKey) -> TaskKey:
        calls = [replace(call.with_blobs(hash_of), cpu_seconds=0) for call in task.calls]
        return replace(task, calls=calls, seconds=0)

    return (msgspec.msgpack.encode(portable(task)) for task in key.tasks)


def _libraries_if_plain(sources: dict[str, str]) -> str | None:
    """Name the libraries that the sources import, if running them does no more than define things.

    Only then does a task depend on nothing but what can be reached from it.
    """
    libraries, imported, names, changed = (set[str]() for _ in range(4))
    for text in sources.values():
        module = ast.parse(text)
        if not all(map(_only_defines, module.body)):
            return None
        for node in ast.walk(module):
            if isinstance(node, ast.Name):
                names.add(node.id)
            elif isinstance(node, ast.Attribute | ast.Subscript):
                names.add(getattr(node, "attr", ""))
                if not isinstance(node.ctx, ast.Load):
                    changed.add(ast.unparse(node).replace("[", ".").partition(".")[0])
            elif isinstance(node, ast.alias):
                names.update(node.name.split("."))
                imported.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.Import):
                libraries.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                libraries.add(str(node.module))
            elif isinstance(node, ast.ImportFrom) and node not in module.body:
                return None  # a function's own import of the course's code binds no global
    if imported & changed or _UNTRACEABLE & (names | libraries):
        return None
    return repr(sorted(libraries))


def _only_defines(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(), method))):
            return hasattr(Task, method)
        case ast.For(body=body, orelse=[]):
            return all(map(_only_defines, body))
        case ast.Import() | ast.ImportFrom() | ast.FunctionDef() | ast.ClassDef():
            return True
        case ast.Assign() | ast.AnnAssign() | ast.Expr(ast.Constant()):
            return True
    return False


class _Describer:
    """Turns an object, and all that it refers to, into plain values.

    The course's functions are described by their code, less its line numbers, and by the values of
    the globals that they name. A library's are described by name.
    """

    def __init__(self, package: str) -> None:
        self.package = package
        self._seen: dict[int, tuple[int, object]] = {}  # each is kept, so its id is not reused

    def describe(self, value: Any) -> object:
        kind = type(value)
        if value is None or value is ... or kind in (bool, int, float, complex, bytes):
            return value
        if kind is str:
            return value.replace(self.package, "")
        if kind is tuple:
            return tuple(map(self.describe, value))
        if id(value) in self._seen:
            return ["as before", self._seen[id(value)][0]]
        self._seen[id(value)] = len(self._seen), value
        return [kind.__qualname__, self.describe(self._parts(value))]

    def _parts(self, value: Any) -> tuple[object, ...]:
        kind = type(value)
        if kind in (list, bytearray):
            return tuple(value)
        if kind in (set, frozenset):
            return tuple(sorted(value, key=repr))
        if kind in (dict, type(vars(type))):
            return tuple(value.items())
        match value:
            case CodeType():
                return _parts_of_code(value)
            case FunctionType():
                return self._parts_of_function(value)
            case ModuleType() if self._is_ours(value.__name__):
                return _members(vars(value), "__builtins__", "__loader__", "__spec__")
            case ModuleType() | GetSetDescriptorType():
                return (value.__name__,)
            case type() if self._is_ours(value.__module__):
                return value.__bases__, type(value), _members(vars(value), "__firstlineno__")
            case type():
                return value.__module__, value.__qualname__
            case CellType():
                return (value.cell_contents,)
            case property():
                return value.fget, value.fset, value.fdel
            case staticmethod() | classmethod():
                return (value.__func__,)
        if hasattr(value, "cache_info") and value.cache_info().currsize:
            raise LookupError("what a function has cached cannot be read")
        reducer = copyreg.dispatch_table.get(kind)
        reduced = reducer(value) if reducer else value.__reduce_ex__(4)
        if isinstance(reduced, str):  # a global's name, which may stand for a decorated function
            return reduced, getattr(value, "__module__", ""), getattr(value, "__wrapped__", None)
        return tuple(tuple(part) if isinstance(part, Iterator) else part for part in reduced)

    def _parts_of_function(self, function: FunctionType) -> tuple[object, ...]:
        scope, module = function.__globals__, function.__module__ or ""
        is_ours = self._is_ours(scope.get("__name__", ""))
        named = getattr(sys.modules.get(module), function.__qualname__, None) is function
        if named and not (is_ours or self._is_ours(module)):
            return module, function.__qualname__
        names = dict.fromkeys(_names_in(function.__code__) if is_ours else ())
        return (
            function.__code__,
            function.__defaults__,
            function.__kwdefaults__,
            function.__closure__,
            vars(function),
            {name: scope[name] for name in names if name in scope},
        )

    def _is_ours(self, module: str) -> bool:
        return module.partition(".")[0] == self.package


def _members(scope: Mapping[str, object], *but: str) -> tuple[object, ...]:
    return tuple(member for member in scope.items() if member[0] not in but)


def _parts_of_code(code: CodeType) -> tuple[object, ...]:
    names = code.co_qualname, code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars
    signature = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, code.co_flags
    return code.co_code, code.co_consts, code.co_exceptiontable, names, signature


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield each name that may be a global, in a function or in those inside it."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
