"""The files that `holdout init` writes: those of this version, and those of an earlier one."""

import posixpath
import re
import tarfile
from dataclasses import dataclass
from pathlib import Path

from holdout import __version__
from holdout.course.layout import PARTS, SETTINGS, Course
from holdout.errors import HoldoutError

VERSION_FILE = ".holdout-version"
BEFORE_VERSIONS = "0.2.0"  # the last version whose copies do not record their own
# A three-way merge needs the files that such a copy began as, so they are kept. They hold answers.
_ARCHIVE = f"reference/course-{BEFORE_VERSIONS}.tar.xz"
_TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Original:
    """A version of the course, with no instructor's edits."""

    version: str
    files: dict[str, bytes]

    @classmethod
    def installed(cls) -> "Original":
        files = _read(Course.installed().root, (*PARTS, "docs"))
        for name in (_ARCHIVE, "docs/build.py"):
            files.pop(name, None)
        files["README.md"] = (_TEMPLATES / "README.md.txt").read_bytes()
        files[".gitignore"] = (_TEMPLATES / "gitignore").read_bytes()
        files[VERSION_FILE] = f"{__version__}\n".encode()
        guides = [name for name in files if name.startswith("docs/") and name.endswith(".md")]
        return cls(__version__, files | {name: _without_dead_links(name, files) for name in guides})

    @classmethod
    def in_folder(cls, folder: Path) -> "Original":
        if not (folder / SETTINGS).is_file():
            raise HoldoutError(f"{folder} has no {SETTINGS}. Name one that `holdout init` made.")
        names = (*PARTS, "docs", "README.md", ".gitignore", VERSION_FILE)
        return cls(version_of(folder), _read(folder, names))

    @classmethod
    def of(cls, course: Course) -> "Original":
        """Return the files that a course began with, when its git history does not have them."""
        version = version_of(course.root)
        if version == __version__:
            return cls.installed()
        if version != BEFORE_VERSIONS:
            raise HoldoutError(
                f"This course is of version {version}, and its git history does not have that "
                f"version's own files. Run `holdout init DIR` under Holdout {version}, in another "
                "environment, and then `holdout upgrade --from DIR` here."
            )
        with tarfile.open(Course.installed().root / _ARCHIVE) as archive:
            files = {
                entry.name: file.read() for entry in archive if (file := archive.extractfile(entry))
            }
        return cls(version, files)


def version_of(root: Path) -> str:
    path = root / VERSION_FILE
    return path.read_text(encoding="utf-8").strip() if path.exists() else BEFORE_VERSIONS


def _read(root: Path, names: tuple[str, ...]) -> dict[str, bytes]:
    files = {}
    for path in (path for name in names for path in (root / name, *(root / name).rglob("*"))):
        name = path.relative_to(root).as_posix()
        is_generated = "__pycache__" in path.parts or name.startswith("data/cache/")
        if path.is_file() and not is_generated:
            files[name] = path.read_bytes()
    return files


def _without_dead_links(page: str, files: dict[str, bytes]) -> bytes:
    """A guide may link to the engine's source, which a copy lacks. That link becomes plain text."""

    def replace(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), found[2]))
        is_alive = any(f"{name}/".startswith(f"{target}/") for name in files)
        return found[0] if is_alive else found[1]

    return re.sub(
        r"\[([^\[\]]*)\]\((\.\./[^()#\s]*)[^()\s]*\)", replace, files[page].decode()
    ).encode()
