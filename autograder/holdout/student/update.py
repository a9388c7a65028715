"""Taking a revised bundle without losing any work."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from holdout.bundle_layout import (
    KEY,
    KEY_WITH_DATA,
    MANIFEST,
    SCHEDULE,
    SUPPORT,
    TOOLS,
    restore_hidden_files,
)
from holdout.errors import HoldoutError
from holdout.files import digest, write_atomically
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.merging import Revision, merged_answers, merged_script
from holdout.student.notebook_merging import merged_notebook

_REQUIREMENTS = ("requirements.txt", "requirements-notebook.txt", "requirements-otter.txt")


def update(root: Path, bundle: Path, *, mention_tools: bool = True) -> Iterator[str]:
    """Bring the bundle at `root` up to `bundle`, a folder or a zip, and yield what was done."""
    with tempfile.TemporaryDirectory() as unpacked:
        new = bundle
        if bundle.is_file():
            try:
                shutil.unpack_archive(bundle, unpacked, "zip")
            except (shutil.ReadError, zipfile.BadZipFile):
                raise HoldoutError(f"{bundle} is not a whole zip. Download it again.") from None
            new = Path(unpacked)
        # The zip may hold the bundle's files, or one folder that holds them.
        for tools in [*new.glob(f"*/*{TOOLS}"), *new.glob(f"*/*/*{TOOLS}")]:
            restore_hidden_files(tools)
        keys = [*sorted(new.glob(f"*/{KEY}")), *sorted(new.glob(f"*/*/{KEY}"))]
        if not keys or keys[0].parents[2].resolve() == root.resolve():
            raise HoldoutError(f"{bundle} is not another bundle: give the new one's zip or folder.")
        for key in keys:
            yield from _update_assignment(root / key.parents[1].name, key.parents[1])
        new_root = keys[0].parents[2]
        if mention_tools and _requirements(root) != _requirements(new_root):
            yield "The tools or libraries have changed too: run `python start.py` again."
        _update_root(root, new_root, {key.parents[1].name for key in keys})


def _requirements(root: Path) -> list[bytes]:
    return [path.read_bytes() for name in _REQUIREMENTS if (path := root / name).exists()]


def _update_root(root: Path, new: Path, assignments: set[str]) -> None:
    # If someone has run start.py in the new bundle, its environment works only there.
    for top in (path for path in new.iterdir() if path.name not in {*assignments, ".venv"}):
        replaced = top.name in (SUPPORT, SCHEDULE, "start.py", *_REQUIREMENTS)
        for path in filter(Path.is_file, [top, *top.rglob("*")]):
            if not (own := root / path.relative_to(new)).exists() or replaced:
                write_atomically(own, path.read_bytes())


def _update_assignment(folder: Path, new: Path) -> Iterator[str]:
    old, assignment = AssignmentFolder(folder), AssignmentFolder(new)
    released, incoming = old.released(), json.loads((new / MANIFEST).read_bytes())
    merges = {
        assignment.script: merged_script,
        assignment.notebook: merged_notebook,
        "answers.md": merged_answers,
    }
    yield f"{folder.name}: {'updated' if released else 'added'}."
    revision = Revision(old.key.stub if released else "", assignment.key)
    for task, header in revision.changed_headers():
        yield f"  {task} has new arguments. If you have begun it, make it: {header}"
    for name in incoming:
        if not (path := folder / name).resolve().is_relative_to(folder.resolve()):
            raise HoldoutError(f"The new bundle names a file outside its folder: {name}.")
        content = (new / name).read_bytes()
        mine = path.read_bytes() if path.exists() else None
        if mine is None or digest(mine) == released.get(name):
            write_atomically(path, content)
        elif incoming[name] != released.get(name) and mine != content:
            merged = merges[name](mine, content, revision) if name in merges else content
            backup = folder / "set-aside" / digest(mine)[:8] / name
            write_atomically(backup, mine)
            write_atomically(path, merged)
            done = "keeps your work, with what is new" if name in merges else "is replaced"
            yield f"  {name} {done}. Your copy as it was: {backup.relative_to(folder)}"
    for name in released.keys() - incoming.keys():
        if name.startswith("tests/") or name == KEY_WITH_DATA:
            (folder / name).unlink(missing_ok=True)
    write_atomically(folder / MANIFEST, (new / MANIFEST).read_bytes())
