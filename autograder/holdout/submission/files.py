"""The files of one submission that could matter, as names and bytes, within limits of size."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from holdout.errors import Unreadable
from holdout.submission.archive import Member, file_member, folder_members, is_ignored, zip_members
from holdout.submission.kinds import FileKind, kind_of

Files = dict[str, bytes]  # by relative path

MB = 2**20
MAX_ARCHIVE_BYTES = 500 * MB
MAX_ENTRIES = 100_000  # ignored files count too, and a zipped .venv has tens of thousands
MAX_FILES = 500
MAX_FILE_BYTES = 50 * MB
MAX_TOTAL_BYTES = 100 * MB
MAX_DOCUMENTS = 200  # past this many, the rest are left out
MAX_DOCUMENT_BYTES = 10 * MB  # in all. Past it, a document's name is kept without its content
MAX_NESTING = 3
MAX_FOLDER_DEPTH = 20

RECORD = "holdout-submission.json"
_WANTED = re.compile(r".*\.(py|ipynb|md)(\.txt|\.json)?|answers.*\.txt|holdout-submission\.json")
# Other files that may hold work. A submission is never refused for their size or their number.
_DOCUMENT = re.compile(
    r".*\.(txt|text|markdown|tex|pdf|docx?|odt|pages|rtf|html?|png|jpe?g|gif|webp|heic"
    r"|rar|7z|tar|t?gz|pyw|(py|ipynb)[^a-z].*)"
)
_COURSE_FILE = re.compile(
    r"(^|/)((readme|glossary)\.(md|html)|handout\.html|lab\.py|requirements\.txt)$"
)
_TOO_MANY_ZIPS = f"Its zips come to more than {MAX_ARCHIVE_BYTES // MB} MB."


def is_course_file(name: str) -> bool:
    """Say whether a file has the name of one that a bundle gives students to read."""
    return bool(_COURSE_FILE.search(name.lower()))


def read_submission(path: Path, *, zips: bool = True) -> Files:
    """Read a submission that is a folder, a zip or one file."""
    try:
        members = folder_members(path) if path.is_dir() else [file_member(path, path.parent)]
        return _Reader(pair for pair in members if zips or not pair[0].endswith(".zip")).files
    except OSError as error:
        raise Unreadable(f"{path.name} cannot be read: {error.strerror}.") from None


def unpack(name: str, content: bytes) -> Files:
    """Read a submission that is already in memory."""
    return _Reader([(name, Member(len(content), lambda: content))]).files


def read_members(members: Mapping[str, Member]) -> Files:
    """Read one student's part of a larger archive, as if the student had zipped those files."""
    if sum(member.size for member in members.values()) > MAX_ARCHIVE_BYTES:
        raise Unreadable(f"The submission holds over {MAX_ARCHIVE_BYTES // MB} MB.")
    return _Reader(members.items(), nesting=1).files


def _safe(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts or re.match(r"\w:/", str(path)) or "\0" in name:
        raise Unreadable(f"The entry {name!r} points outside the submission.")
    if len(path.parts) > MAX_FOLDER_DEPTH:
        raise Unreadable(f"Its folders are nested more than {MAX_FOLDER_DEPTH} deep.")
    return path


def _is_zip(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip"


def _is_wanted(path: PurePosixPath) -> bool:
    return _is_zip(path) or bool(_WANTED.fullmatch(path.name.lower()))


def _may_be_misnamed(path: PurePosixPath) -> bool:
    """Say whether the name is one that browsers give to a notebook or a zip."""
    return path.suffix.lower() in ("", ".json", ".bin")


def _matters(path: PurePosixPath) -> bool:
    named = _is_wanted(path) or _DOCUMENT.fullmatch(path.name.lower()) or _may_be_misnamed(path)
    return bool(named) and not any(map(is_ignored, path.parts))


class _Reader:
    """Collects the files that matter in `files`, opens zips, and enforces the limits."""

    def __init__(self, members: Iterable[tuple[str, Member]], nesting: int = 0) -> None:
        self.files: Files = {}
        self.entries = self.size = self.zipped = 0
        self.documents = self.document_size = self.inspected = 0
        self._add_all(members, "", nesting)

    def _add_all(self, members: Iterable[tuple[str, Member]], folder: str, nesting: int) -> None:
        for name, member in members:
            if not nesting:  # a zip's entries are counted before it is opened
                self._count(1)
            if _matters(path := _safe(name)):
                self._add(folder / path, member, nesting)

    def _add(self, path: PurePosixPath, member: Member, nesting: int) -> None:
        size, read = member
        if wanted := _is_wanted(path):
            self._require_small(path, size)
        elif size > MAX_FILE_BYTES or self.inspected + size > MAX_TOTAL_BYTES:
            read = bytes  # too large to look into: it is treated as empty
        else:
            self.inspected += size
        kind = kind_of(content := read())
        damaged_zip = _is_zip(path) and (kind is FileKind.BINARY or not content)
        if damaged_zip or (kind is FileKind.ZIP and path.suffix.lower() != ".pages"):
            self._add_zip(path, content, nesting + 1)
        elif wanted:
            self._keep_code(path, content)
        elif kind is FileKind.NOTEBOOK or (kind is FileKind.TEXT and b"\ndef " in content):
            self._keep_document(path, content, always_whole=True)
        elif kind is FileKind.PDF or not _may_be_misnamed(path):
            self._keep_document(path, content)

    def _keep_code(self, path: PurePosixPath, content: bytes) -> None:
        self._require_small(path.with_suffix(""), len(content))
        self._keep(path, content)
        self.size += len(content)
        if len(self.files) - self.documents > MAX_FILES:
            raise Unreadable(f"It has more than {MAX_FILES} files of code and text.")

    def _keep_document(
        self, path: PurePosixPath, content: bytes, *, always_whole: bool = False
    ) -> None:
        if self.documents < MAX_DOCUMENTS:
            fits = always_whole or self.document_size + len(content) <= MAX_DOCUMENT_BYTES
            self._keep(path, content if fits else b"")
            self.documents += 1
            self.document_size += len(content) if fits else 0

    def _keep(self, path: PurePosixPath, content: bytes) -> None:
        name = str(path)
        while self.files.get(name, content) != content:  # two archives hold the same name
            name = f"other/{name}"
        self.files[name] = content

    def _add_zip(self, path: PurePosixPath, content: bytes, nesting: int) -> None:
        self.zipped += len(content)
        if self.zipped > MAX_ARCHIVE_BYTES:
            raise Unreadable(_TOO_MANY_ZIPS)
        if nesting > MAX_NESTING:
            raise Unreadable(f"Its zips are nested more than {MAX_NESTING} deep.")
        self._count(content.count(b"PK\x01\x02"))  # count the entries before zipfile loads them all
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except Exception as error:  # zipfile has no one error for truncated or odd input
            raise Unreadable(f"{path.name} is not a readable zip: {error}") from None
        self._add_all(zip_members(archive), str(path.parent), nesting)

    def _count(self, entries: int) -> None:
        self.entries += entries
        if self.entries > MAX_ENTRIES:
            raise Unreadable(f"It has more than {MAX_ENTRIES:,} entries.")

    def _require_small(self, path: PurePosixPath, size: int) -> None:
        if _is_zip(path):
            if self.zipped + size > MAX_ARCHIVE_BYTES:
                raise Unreadable(_TOO_MANY_ZIPS)
        elif size > MAX_FILE_BYTES:
            raise Unreadable(f"{path.name} is larger than {MAX_FILE_BYTES // MB} MB.")
        elif self.size + size > MAX_TOTAL_BYTES:
            raise Unreadable(f"Its code and text come to more than {MAX_TOTAL_BYTES // MB} MB.")
