"""A copy of the state folder that is whole even if the server is running."""

import tempfile
import zipfile
from pathlib import Path

from holdout.course import Course
from holdout.course.layout import SETTINGS
from holdout.errors import HoldoutError
from holdout.gradebook.database import copy_database
from holdout.gradebook.migration import SERVER_FILE

_PASSING = (".build", ".lock", ".part", "-wal", "-shm", "-journal")


def back_up(course: Course, target: Path) -> None:
    """Write a zip of the state folder and `grading.yml`, to be unpacked in the course's folder."""
    if not course.state.is_dir():
        raise HoldoutError(f"There is nothing to back up: {course.state} does not exist.")
    if target.resolve().is_relative_to(course.state):
        raise HoldoutError(f"{target} is inside what it would back up. Write it elsewhere.")
    files = [file for file in course.state.rglob("*") if file.is_file()]
    # Format 1 has a second database, the server's. It is copied last, so it is never behind.
    files.sort(key=lambda path: path.name == SERVER_FILE)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft, snapshot = Path(folder, "backup.zip"), Path(folder, "snapshot")
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in (course.root / SETTINGS, *files):
                name = path.relative_to(course.root)
                if path.suffix == ".sqlite":
                    copy_database(path, snapshot)
                    archive.write(snapshot, name)
                    snapshot.unlink()
                elif not path.name.endswith(_PASSING):
                    archive.write(path, name)
        draft.replace(target)
