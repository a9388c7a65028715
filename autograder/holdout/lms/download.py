"""The work that an instructor points at, as uploads: who sent which files, and when."""

import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path

from holdout.errors import HoldoutError
from holdout.lms.records import FOLDER, Attempt, Upload
from holdout.lms.students import Roster
from holdout.lms.vendor import Members, Vendor
from holdout.lms.vendors import VENDORS, vendor_of_path
from holdout.submission.archive import folder_members, is_ignored, zip_members
from holdout.submission.files import read_members, read_submission

MAX_FILES = 1_000_000
MAX_WRAPPERS = 2  # folders that hold nothing but the download
GRADES = "grades.csv"  # it lies among the students' folders of results, so none may have its name


class Download:
    """An LMS's zip or folder, or else a plain folder or a single file. It is listed only once."""

    def __init__(self, path: Path, out: Path, files: Members) -> None:
        self.path, self._out, self._files = path, out, _unwrapped(files)
        self._vendor = _source(self._files)

    def is_from_lms(self) -> bool:
        """Say whether an LMS made it, from the names in it alone."""
        return self._vendor is not None and self._vendor.owns(self._files, Roster())

    def lms_uploads(self, roster: Roster) -> list[Upload] | None:
        """Return the attempts as their LMS names them, or None if no LMS does."""
        if self._vendor is None or not self._vendor.owns(self._files, roster):
            return None
        uploads, others = self._vendor.read_download(self._files, roster)
        return uploads + _unnamed_uploads(others)

    @cached_property
    def plain_uploads(self) -> list[Upload]:
        """Each entry of a plain folder as one submission, named after it; or the single file."""
        listed = sorted(self.path.iterdir()) if self.path.is_dir() else [self.path]
        stems = {
            entry: entry.name if entry.is_dir() else entry.stem
            for entry in listed
            if not is_ignored(entry.name) and entry.resolve() != self._out.resolve()
        }
        if not stems:
            raise HoldoutError(f"{self.path} holds no submission.")
        taken = Counter(stem.casefold() for stem in [*stems.values(), GRADES])
        uploads = []
        for entry, stem in stems.items():
            name = stem if taken[stem.casefold()] == 1 else entry.name
            name = name.encode(errors="backslashreplace").decode()
            read = partial(read_submission, entry)
            uploads.append(_folder_upload(f"{name}_" if name == GRADES else name, read))
        return uploads


@contextmanager
def open_download(path: Path, out: Path) -> Iterator[Download]:
    """List the work at `path`. `out`, the folder of results, is passed over if it lies within."""
    if path.is_dir() or path.suffix.lower() != ".zip":
        is_likely = path.is_dir() and _looks_downloaded(path)
        yield Download(path, out, dict(folder_members(path, out)) if is_likely else {})
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, OSError, RuntimeError) as error:
        raise HoldoutError(f"{path} cannot be read as a zip: {error}. Download it again.") from None
    with archive:
        if len(archive.infolist()) > MAX_FILES:
            raise HoldoutError(f"{path} holds over {MAX_FILES:,} files. Download it by section.")
        yield Download(path, out, dict(zip_members(archive, assume_utf8=True)))


def _folder_upload(name: str, read: Callable[[], dict[str, bytes]]) -> Upload:
    """Return the upload for an entry of a plain folder, which is never marked late."""
    return Upload(Attempt(system=FOLDER, sender=name, key=name, late=False), read)


def _unwrapped(files: Members) -> Members:
    """Remove a single top folder from the paths, unless an LMS named it as a submission."""
    for _ in range(MAX_WRAPPERS + 1):
        files = {name: file for name, file in files.items() if not _is_ignored(name.split("/")[0])}
        tops = {"".join(name.partition("/")[:2]) for name in files}
        if len(tops) != 1 or not (top := tops.pop()).endswith("/") or vendor_of_path(top + "file"):
            break
        files = {name.removeprefix(top): file for name, file in files.items()}
    return files


def _is_ignored(name: str) -> bool:
    return is_ignored(name) or name == "index.html"


def _looks_downloaded(folder: Path) -> bool:
    """Look only at a folder's top level, to avoid walking through every cloned repository."""
    for _ in range(MAX_WRAPPERS + 1):
        entries = [entry for entry in folder.iterdir() if not _is_ignored(entry.name)]
        paths = (f"{entry.name}/file" if entry.is_dir() else entry.name for entry in entries)
        if any(map(vendor_of_path, paths)):
            return True
        if len(entries) != 1 or not entries[0].is_dir():
            break
        folder = entries[0]
    return False


def _source(files: Members) -> Vendor | None:
    """Return the system whose manifest is there, or that names most of the entries."""
    for vendor in VENDORS.values():
        if vendor.manifest in files:
            return vendor
    samples = {path.partition("/")[0]: path for path in files if not _is_table(path)}
    votes = Counter(map(vendor_of_path, samples.values()))
    vendor = max(VENDORS.values(), key=votes.__getitem__)
    return vendor if votes[vendor] >= max(votes[None], 1) else None


def _unnamed_uploads(files: Members) -> list[Upload]:
    """Treat what the LMS did not name, such as work that came by email, as plain entries."""
    entries: dict[str, Members] = defaultdict(dict)
    for path, member in files.items():
        top, _, below = path.lstrip("/").partition("/")
        if not below and _is_table(top):
            continue
        name = top if below else Path(top).stem
        entries[re.sub(r"[^\w@+. -]", "_", name).strip(". ") or "_"][below or top] = member
    return [_folder_upload(name, partial(read_members, entry)) for name, entry in entries.items()]


def _is_table(name: str) -> bool:
    """Say whether this is a gradebook or the like, left beside the work."""
    return Path(name).suffix.lower() in (".csv", ".tsv", ".xls", ".xlsx")
