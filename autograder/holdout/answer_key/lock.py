"""The stored copy of an assignment's latest release, which is what grading uses."""

import contextlib
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from holdout.answer_key.autograder_zip import read_key
from holdout.answer_key.key import AnswerKey
from holdout.answer_key.recording import Recorder
from holdout.answer_key.versions import versions
from holdout.course import Assignment
from holdout.data.frozen import INDEX, Frozen
from holdout.data.store import Store
from holdout.errors import HoldoutError
from holdout.files import digest, holds, write_atomically, write_if_changed
from holdout.formats import decode_versioned
from holdout.zips import unzipped, zipped

FORMAT = 1


class LockRecord(msgspec.Struct, kw_only=True):
    """The content of lock.json."""

    format: int = FORMAT
    seed: str
    fingerprint: str = msgspec.field(name="checks")
    data: dict[str, str]  # the source of each data set
    asked_for: list[str]  # the assignment's `data` in grading.yml
    versions: dict[str, str]
    letters: dict[str, str] | None = None  # by concept question; Holdout 0.2 kept none


@dataclass(frozen=True)
class ReleaseLock:
    """An assignment's latest release, as the state folder keeps it."""

    TEXTS = (".py", ".ipynb", ".md")  # the files that are kept from earlier bundles

    assignment: Assignment

    @property
    def folder(self) -> Path:
        return self.assignment.release_folder

    @property
    def autograder(self) -> Path:
        return self.folder / "autograder.zip"

    @property
    def bundle(self) -> Path:
        return self.folder / "student.zip"

    def handed_out(self) -> list[Path]:
        """Return a zip for each release, with at least its bundle's code and handout."""
        return [*self.folder.glob(self.bundle.name), *self.folder.glob("earlier/*.zip")]

    def record(self) -> LockRecord | None:
        if not (path := self.folder / "lock.json").exists():
            return None
        try:
            return decode_versioned(path.read_bytes(), LockRecord, FORMAT, path)
        except msgspec.DecodeError:
            raise HoldoutError(
                f"{path} is damaged. Restore it from a backup, as it holds the release's seed."
            ) from None

    def seed(self) -> str:
        return record.seed if (record := self.record()) else self.assignment.course.seed()

    def data(self, *, refresh: bool = False) -> Frozen:
        """Return the release's frozen data if it has every data set asked for, else today's."""
        wanted, frozen = self.assignment.settings.data, self.folder / "data"
        record = None if refresh else self.record()
        if record and set(record.asked_for) == set(wanted) and (frozen / INDEX).exists():
            return Frozen(frozen)
        return Store(self.assignment.course).open(wanted)

    def store(self, record: LockRecord, data: Frozen, bundle: bytes, autograder: bytes) -> None:
        """Make this the latest release. Keep the old bundle's code, which students may use."""
        self.assignment.course.open_state()
        data.copy_to(self.folder / "data")
        text = json.dumps(msgspec.to_builtins(record), indent=2)
        write_if_changed(self.folder / "lock.json", text, private=True)
        if self.bundle.exists() and not holds(self.bundle, bundle):
            with contextlib.suppress(zipfile.BadZipFile, zlib.error):
                old = unzipped(self.bundle.read_bytes())
                texts = zipped({name: old[name] for name in old if name.endswith(self.TEXTS)})
                write_atomically(self.folder / "earlier" / f"{digest(texts)[:16]}.zip", texts)
        write_if_changed(self.bundle, bundle)
        write_if_changed(self.autograder, autograder, private=True)

    def is_behind(self, key: AnswerKey) -> bool:
        """Say whether the working tree has changed since the release that holds `key`."""
        try:
            recorder = Recorder(self.assignment, self.data())
            if key.versions == versions():
                return recorder.fingerprint(self.seed()) != key.fingerprint
            # After an upgrade every fingerprint differs, so compare the contents of the key
            # instead.
            written = {name: rubric.points for name, rubric in recorder.edition.rubrics.items()}
            points = {task.name: task.points for task in key.tasks}
            sources = {path: recorder.sources.texts.get(path) for path in key.sources}
            now = (recorder.stub, sources, recorder.edition.tasks, written)
            return now != (key.stub, key.sources, points, key.written)
        except HoldoutError:
            return True


def grading_key(assignment: Assignment) -> AnswerKey:
    """Return the key of the latest release, or else make one from the working tree."""
    lock = ReleaseLock(assignment)
    if lock.autograder.exists():
        return read_key(lock.autograder)
    return Recorder(assignment, lock.data()).record(lock.seed())
