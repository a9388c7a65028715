"""Keeping grades, submissions, tokens and answer keys out of git, wherever they are put."""

import re
import sys
from pathlib import Path

from holdout.course.git import Git, repository_of
from holdout.course.layout import PARTS, SETTINGS
from holdout.errors import HoldoutError

_IGNORE_ALL = "# Holdout keeps private files in this folder.\n*\n"


def make_private_folder(folder: Path) -> None:
    """Make a folder that git ignores, even if it is moved or a repository is made around it."""
    rules = folder / ".gitignore"
    if rules.exists() and _IGNORE_ALL in rules.read_text("utf-8", errors="replace"):
        return
    if (folder / ".git").exists() or _is_course_material(folder.resolve()):
        raise HoldoutError(
            f"{folder.resolve()} holds files that belong in git, and these results must stay out "
            f"of it. Give them a folder of their own, as in --out {folder / 'graded'}."
        )
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    _append(rules, _IGNORE_ALL)
    _warn_if_tracked(folder)


def keep_out_of_git(path: Path) -> None:
    """Have the repository around a file or a folder ignore it, whether or not it exists yet.

    The rule goes into .git/info/exclude, which is never shared: a name may be a student's.
    """
    path = path.absolute().parent.resolve() / path.name
    if (top := repository_of(path.parent)) is None or not Git.is_installed():
        return
    if not (rules := Git(top).ask("rev-parse", "--git-path", "info/exclude")):
        return
    rule = "/" + re.sub(r"([\\*?\[ ])", r"\\\1", path.relative_to(top).as_posix())
    file = top / rules
    if not file.exists() or rule not in file.read_text("utf-8", errors="replace").splitlines():
        file.parent.mkdir(exist_ok=True)
        _append(file, f"{rule}\n")
    _warn_if_tracked(path)


def keep_input_out_of_git(path: Path, course_root: Path) -> None:
    """Have git ignore a download or a table, if it is inside the course's own repository."""
    top, place = repository_of(course_root), path.resolve()
    if top in place.parents and place.exists() and not _is_course_material(place):
        keep_out_of_git(place)


def _is_course_material(path: Path) -> bool:
    """Say whether this is a course, one of its parts, an assignment's folder, or code in that."""
    for depth, root in enumerate((path, *path.parents[:3])):
        if (root / SETTINGS).is_file():
            if depth == 0:
                return True
            part = path.relative_to(root).parts[0]
            is_code = path.is_dir() if depth == 2 else path.suffix == ".py"
            return part in PARTS if depth == 1 else part in ("assignments", "reference") and is_code
    return False


def _append(file: Path, lines: str) -> None:
    is_unfinished = file.exists() and file.read_bytes()[-1:] not in (b"", b"\n")
    with file.open("a", encoding="utf-8", errors="surrogateescape", newline="\n") as rules:
        rules.write(f"\n{lines}" if is_unfinished else lines)


def _warn_if_tracked(path: Path) -> None:
    """Warn if git already tracks the path. An ignore rule has no effect on a tracked file."""
    path = path.resolve()
    if (top := repository_of(path.parent)) and Git.is_installed():
        name = path.relative_to(top).as_posix()
        if Git(top).ask("--literal-pathspecs", "ls-files", "--", name):
            print(
                f"Warning: git already tracks {path}, which is private. To stop that, and keep "
                f'the files: git rm -r --cached "{path}"',
                file=sys.stderr,
            )
