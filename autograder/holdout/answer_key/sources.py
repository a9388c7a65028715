"""Importing a course's modules from their source text, under a package name of their own."""

import ast
import importlib
import importlib.abc
import linecache
import sys
import traceback
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path, PurePosixPath
from types import ModuleType

from holdout.checks.language import Task
from holdout.files import digest

_COURSE_MODULES = ("assignments", "checks", "common")


class Sources(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Source texts by their path in the course, as importable modules."""

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts
        self.root = "holdout_course_" + digest(*texts, *texts.values())[:12]

    def load(self, path: str) -> ModuleType:
        sys.meta_path.insert(0, self)
        try:
            return importlib.import_module(".".join([self.root, *path[:-3].split("/")]))
        finally:
            sys.meta_path.remove(self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        root, *parts = name.split(".")
        if root != self.root:
            return None
        if (file := "/".join(parts) + ".py") in self.texts:
            return ModuleSpec(name, self, origin=file)
        if any(text.startswith("/".join([*parts, ""])) for text in self.texts):
            return ModuleSpec(name, self, is_package=True)
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and (path := module.__spec__.origin):
            text = self.texts[path]
            module.__file__ = file = f"{self.root}/{path}"
            linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
            exec(compile(text, file, "exec"), vars(module))

    def tasks(self, assignment: str) -> dict[str, Task]:
        """Return the assignment's tasks. Every check that hidden.py adds is made hidden."""
        checks = self.load(f"assignments/{assignment}/checks.py")
        tasks = {value.name: value for value in vars(checks).values() if isinstance(value, Task)}
        for task in tasks.values():
            task.close()
        self.hidden(assignment)
        for task in tasks.values():
            task.finish()
        return tasks

    def hidden(self, assignment: str) -> ModuleType | None:
        path = f"reference/{assignment}/hidden.py"
        return self.load(path) if path in self.texts else None


def gather(root: Path, *paths: str) -> dict[str, str]:
    """Read those of `paths` that exist, and every file that they import relatively."""
    texts: dict[str, str] = {}
    waiting = list(paths)
    while waiting:
        path = waiting.pop(0)
        if path not in texts and (root / path).is_file():
            texts[path] = (root / path).read_text(encoding="utf-8-sig")
            waiting += _relative_imports(path, texts[path])
    return texts


def course_traceback() -> str:
    """Return the current error with the lines of the course that led to it."""
    error = traceback.TracebackException(*sys.exc_info())
    ours = [frame for frame in error.stack if frame.filename.startswith("holdout_course_")]
    lines = [
        f"{frame.filename.partition('/')[2]}, line {frame.lineno}: {frame.line}\n" for frame in ours
    ]
    lines += error.format_exception_only()
    if isinstance(raised := sys.exception(), FileNotFoundError):
        lines.append('A generator finds a file beside the handout with `draw.file("NAME")`.')
    if isinstance(raised, ModuleNotFoundError) and raised.name in _COURSE_MODULES:
        lines.append(
            "Import the course's files by relative paths: `from ..common.NAME import ...` in "
            "checks.py, and `from ...assignments.ID.checks import ...` in hidden.py."
        )
    return "".join(lines).strip()


def _relative_imports(path: str, text: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(text, path)):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = (
                PurePosixPath(path)
                .parents[node.level - 1]
                .joinpath(*(node.module or "").split("."))
            )
            yield f"{base}.py"
            yield from (f"{base}/{alias.name}.py" for alias in node.names)
