"""An assignment's folder of results: where it is, and the two sheets in it that people edit."""

import os
from pathlib import Path

from holdout.course.layout import FIRST_TERM
from holdout.course.privacy import make_private_folder
from holdout.errors import HoldoutError
from holdout.files import digest, write_atomically
from holdout.gradebook.facts import Folder, IssuedSheet
from holdout.gradebook.grades import ClassGrades
from holdout.gradebook.marksheet import mark_sheet
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.review import EMPTY, review_sheet
from holdout.lms import download

GRADES, MARKS, REVIEW = download.GRADES, "marks.csv", "review.csv"
TERM = ".holdout-term"  # names the term whose results a folder holds


def last_folder(records: AssignmentRecords) -> Path:
    """Return the folder that was last written or, if there is none to use, the term's own.

    A folder outside the course belongs to the course that wrote it, and not to a copy of that.
    """
    term, course = records.term, records.term.course
    if term.standalone or course is None:
        return records.database.path.parent
    own = course.term_folder / "graded" / records.id
    if (last := records.last(Folder)) is None:
        return own
    path, root = Path(last.path), course.root.resolve()
    if not last.course or Path(last.course) == root:
        return root / path
    if (Path(last.course) / course.state.name).exists():
        return own
    moved_along = (root / os.path.relpath(path, last.course)).resolve()
    return next((place for place in (path, moved_along) if (place / MARKS).exists()), own)


class ResultsFolder:
    """A folder of results. Create it before reading the sheets, and use it to write them back."""

    def __init__(self, records: AssignmentRecords, path: Path) -> None:
        self.records, self.path = records, path
        self._as_read: dict[str, bytes | None] = {}
        course, marker = records.term.course, path / TERM
        if course and (path / MARKS).exists():
            term = marker.read_text("utf-8").strip() if marker.exists() else FIRST_TERM
            if term != course.term and term in course.terms():
                raise HoldoutError(
                    f"{path} holds results of the term '{term}', and this is '{course.term}'. "
                    "Name another folder with --out, or move that one away."
                )

    def has_sheets(self) -> bool:
        return any(self._as_read.values())

    def unread_sheets(self) -> set[str]:
        """Return the names of the sheets that are new since the last call, to be imported."""
        now = {name: self._content(name) for name in (MARKS, REVIEW)}
        unread = {name for name in now if now[name] not in (None, self._as_read.get(name))}
        self._as_read = now
        if now[REVIEW] == EMPTY:
            unread.discard(REVIEW)
        return unread - {MARKS} if self._is_as_issued(now[MARKS] or b"") else unread

    def write_sheets(self, class_grades: ClassGrades) -> list[str]:
        """Write both sheets anew, unless one was saved since it was read. Return what to note."""
        self._claim()
        notes = []
        for name, text in {
            MARKS: mark_sheet(class_grades, self.records.marks()),
            REVIEW: review_sheet(self.records, class_grades),
        }.items():
            if self._content(name) in (None, self._as_read.get(name)):
                write_atomically(self.path / name, text)
                self._as_read[name] = content = text.encode()
                if name == MARKS and not self._is_as_issued(content):
                    self.records.database.add([IssuedSheet(self.records.id, digest(content))])
            else:
                notes.append(f"{self.path / name} was saved just now. Export again to take it in.")
        return notes

    def _is_as_issued(self, marks: bytes) -> bool:
        last = self.records.database.last(IssuedSheet, assignment=self.records.id)
        return last is not None and last.digest == digest(marks)

    def _claim(self) -> None:
        records, course = self.records, self.records.term.course
        make_private_folder(self.path)
        if course is None:
            return
        write_atomically(self.path / TERM, f"{course.term}\n")
        name = records.name_of(self.path)
        root = str(course.root.resolve()) if Path(name).is_absolute() else ""
        last = records.last(Folder)
        if not records.term.standalone and (not last or (last.path, last.course) != (name, root)):
            records.database.add([Folder(records.id, name, root)])

    def _content(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except FileNotFoundError:
            return None
