"""A built assignment, and writing it to the instructor's folder and to the release lock."""

import contextlib
import shutil
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from holdout.answer_key.lock import LockRecord, ReleaseLock
from holdout.bundle_layout import MANIFEST, SUPPORT
from holdout.course import Assignment
from holdout.course.privacy import make_private_folder
from holdout.data.frozen import Frozen
from holdout.files import digest, write_if_changed
from holdout.release.archives import DISTRIBUTION
from holdout.release.bundle_root import BundleFiles, under_root
from holdout.release.concept_answers import released_letters
from holdout.zips import unzipped, zipped


class Build(msgspec.Struct):
    """All that the release of one assignment writes."""

    bundle: bytes  # the students' zip
    own: list[str]  # the files in its assignment's folder that do not depend on its root
    autograder: bytes
    record: LockRecord
    points: list[float]  # of each task
    remarks: list[str]

    def with_root(self, assignment: Assignment, root: BundleFiles) -> "Build":
        """Return it with other shared files, such as a new schedule."""
        old = unzipped(self.bundle)
        own: BundleFiles = {name: old[f"{assignment.id}/{name}"] for name in self.own}
        return replace(self, bundle=zipped(under_root(root, assignment, own)))

    def write(self, assignment: Assignment, out: Path) -> Path | None:
        """Write both halves. If an earlier bundle held work, return where it was moved."""
        files = {out / "student" / name: body for name, body in unzipped(self.bundle).items()}
        make_private_folder(out / "autograder")
        make_private_folder(out / "zips")  # they hold market data, which is not ours to publish
        moved = _clear(out / "student" / assignment.id, files, out / "set-aside")
        for old in set(out.glob(f"student/{SUPPORT}/{DISTRIBUTION}-*.whl")).difference(files):
            old.unlink()
        for path, body in files.items():
            write_if_changed(path, body)
        write_if_changed(out / "autograder" / f"{assignment.id}.zip", self.autograder, private=True)
        write_if_changed(out / "zips" / f"{assignment.id}.zip", self.bundle)
        return moved

    def lock(self, assignment: Assignment, data: Frozen) -> None:
        """Make it the release that grading uses."""
        letters = released_letters(assignment) | (self.record.letters or {})
        record = replace(self.record, letters=letters)
        ReleaseLock(assignment).store(record, data, self.bundle, self.autograder)


def _clear(folder: Path, new: dict[Path, bytes], aside: Path) -> Path | None:
    """Remove an earlier bundle that differs. One with work in it is neither lost nor handed out."""
    if not folder.exists():
        return None
    found = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    if found.items() <= new.items():
        return None
    released = {}
    with contextlib.suppress(OSError, msgspec.DecodeError):
        released = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=dict[str, str])
    if all(
        released.get(path.relative_to(folder).as_posix()) == digest(content)
        for path, content in found.items()
        if "__pycache__" not in path.parts and path != folder / MANIFEST
    ):
        shutil.rmtree(folder)
        return None
    make_private_folder(aside)
    places = (aside / f"{folder.name}-{number}" for number in count(1))
    return folder.rename(next(place for place in places if not place.exists()))
