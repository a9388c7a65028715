"""All that one assignment's build depends on, so that an unchanged one need not be built again.

No list of file names is kept, since one could be forgotten. Everything counts but what belongs to
other assignments, and that counts too if the build opens it: Python reports each file that is
opened to an audit hook (PEP 578).
"""

import contextlib
import os
import site
import sys
import sysconfig
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from holdout.course import Assignment, Course
from holdout.files import ENGINE, digest

_LOOKED_FOR = "holdout.looked_for"
_EVENTS = {"open": "content", "os.listdir": "names", "os.scandir": "names", _LOOKED_FOR: "presence"}


class BuildInputs(msgspec.Struct):
    known: str  # a hash of all that was known to count before the build
    seen: list[tuple[str, str, str]]  # what it then looked at: which aspect, the path, its state

    def are_unchanged(self, known: str) -> bool:
        return known == self.known and all(
            _STATE_OF[aspect](path) == state for aspect, path, state in self.seen
        )


def alone(assignment: Assignment) -> Assignment:
    """Return the assignment in a course whose settings hold no other, so none can affect it."""
    course, whole = Course(assignment.course.root, assignment.course.term), assignment.course
    own = {"assignments": {assignment.id: assignment.settings}}
    vars(course)["settings"] = whole.settings.model_copy(update=own)
    return Assignment(course, assignment.id)


def known_inputs(assignment: Assignment, *more: bytes | str) -> str:
    """Return a hash of the settings, the libraries, the own and the shared files, and `more`."""
    course = assignment.course
    others = course.settings.assignments.keys() - {assignment.id}
    parents = (assignment.public.parent, assignment.secret.parent)
    tops = [top for parent in parents for top in parent.glob("*") if top.name not in others]
    paths = sorted(str(path) for top in tops for path in (top, *top.rglob("*")))
    return digest(
        repr(alone(assignment).course.settings.model_dump(exclude_unset=True)),
        _installed(),
        *(repr((path, _content(path))) for path in paths if "__pycache__" not in path),
        *more,
    )


def is_file(path: Path) -> bool:
    """Say whether a file is there, and tell the watcher: Python reports no such question."""
    sys.audit(_LOOKED_FOR, path)
    return path.is_file()


class FileWatcher:
    """Notes the state of each file as this process first looks at it. It cannot be removed."""

    def __init__(self, root: Path, ignored: Sequence[Path]) -> None:
        self._root = f"{root}{os.sep}"
        libraries = [*site.getsitepackages(), site.getusersitepackages(), str(ENGINE)]
        system = [sysconfig.get_path("stdlib"), "/proc", "/sys", "/dev"]
        folders = [*map(str, ignored), *libraries, *system]
        outside = (folder for folder in folders if not root.is_relative_to(folder))
        self._ignored = tuple(f"{folder}{os.sep}" for folder in outside)
        self._seen: dict[tuple[str, str], str] = {}
        sys.addaudithook(self._hear)

    def start(self) -> None:
        """Begin a build. What was read outside the course still counts: a library may keep it."""
        self._seen = {
            (aspect, path): state
            for (aspect, path), state in self._seen.items()
            if not path.startswith(self._root)
        }

    def seen(self) -> list[tuple[str, str, str]]:
        for module in list(sys.modules.values()):  # such as a library that is being developed
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and Path(file).is_absolute():
                self._note("content", file)
        # A file that has gone since was a temporary one.
        return [
            (aspect, path, state)
            for (aspect, path), state in self._seen.items()
            if not state or os.path.lexists(path)
        ]

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and not isinstance(arguments[0], int):
            path = os.fsdecode(arguments[0] or ".")
            is_written = event == "open" and arguments[2] & os.O_WRONLY
            is_import = _EVENTS[event] == "names" and path in {*sys.path, *sys.path_importer_cache}
            if not (is_written or is_import):
                self._note(_EVENTS[event], str(Path(path).absolute()))

    def _note(self, aspect: str, path: str) -> None:
        ignored = f"{path}{os.sep}".startswith(self._ignored) or "__pycache__" in path
        if not ignored and (aspect, path) not in self._seen:
            self._seen[aspect, path] = ""  # or else reading it now would be noted, without end
            self._seen[aspect, path] = _STATE_OF[aspect](path)


def _content(path: str) -> str:
    with contextlib.suppress(OSError):
        if Path(path).is_file():
            return digest(Path(path).read_bytes())
    return ""


def _names(path: str) -> str:
    with contextlib.suppress(OSError):
        return repr(sorted({entry.name for entry in Path(path).iterdir()} - {"__pycache__"}))
    return ""


# Each gives text that changes with that aspect of a file, and is empty if there is no such file.
_STATE_OF: dict[str, Callable[[str], str]] = {
    "content": _content,
    "names": _names,
    "presence": lambda path: "present" if Path(path).is_file() else "",
}


@cache
def _installed() -> str:
    """Return a hash of Python and of every library. Each RECORD has a hash of each of its files."""
    found = sorted({path for folder in sys.path for path in Path(folder).glob("*.*-info")})
    return digest(sys.version, *(path.name + _content(str(path / "RECORD")) for path in found))
