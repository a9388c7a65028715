"""The interface to an LMS. Each module under `vendors/` overrides the parts that it supports."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import ClassVar, NamedTuple

import msgspec

from holdout.course.policy import Policy
from holdout.lms.directory import Directory
from holdout.lms.records import Attempt, FeedbackPage, Listing, Report, Unplaced, Upload
from holdout.lms.students import Roster, Student, letters_and_digits
from holdout.submission.archive import Member
from holdout.submission.files import read_members
from holdout.tabular.sheet import Sheet

Members = dict[str, Member]  # by path
IdColumns = Mapping[str, int | None]  # by kind of id


class ParsedName(NamedTuple):
    """What the name of one file in a download says."""

    attempt: Attempt  # files whose attempts have one sender, name and stamp belong together
    file: str  # the file's original name; empty for a file that the LMS added


class Column(msgspec.Struct, frozen=True):
    """A column of a gradebook that takes grades."""

    title: str  # the assignment's; empty if the whole file is for one assignment
    id: str = ""  # the system's, which no other course shares


class Vendor:
    """One LMS. The defaults describe a table or a folder that a person made."""

    id = ""  # stored with each attempt, so it must never change
    name = ""

    # Downloads

    manifest = ""  # a file that marks its downloads, if their other names do not
    vague_names = False  # another system's names may pass for its own, so it is asked last

    def read_name(self, path: str) -> ParsedName | None:
        """Read a path in a download, if this system names files so."""
        return None

    def read_names(self, files: Members, roster: Roster) -> dict[str, ParsedName]:
        """Read every path, in the light of the others and of the roster."""
        return {path: found for path in files if (found := self.read_name(path))}

    def owns(self, files: Members, roster: Roster) -> bool:
        """Say whether a download is this system's, given that most of its names could be."""
        return True

    def read_download(self, files: Members, roster: Roster) -> tuple[list[Upload], Members]:
        """Return a download's attempts, and the files that are left over."""
        named = self.read_names(files, roster)
        paths: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        for path, (attempt, _) in named.items():
            paths[attempt.sender, attempt.name, attempt.stamp].append(path)
        uploads = []
        for together in paths.values():
            attempt = self.as_one([named[path].attempt for path in together])
            own = self._own([(named[path].file, files[path]) for path in together])
            uploads.append(Upload(attempt, partial(read_members, own)))
        return uploads, {path: file for path, file in files.items() if path not in named}

    def as_one(self, parts: list[Attempt]) -> Attempt:
        """Return the attempt of several files, given what the name of each says."""
        return parts[0]

    def own_name(self, file: str) -> str:
        """Undo what the system has added to the name of a student's file."""
        return file

    def _own(self, parts: list[tuple[str, Member]]) -> Members:
        files: Members = {}
        for number, (file, member) in enumerate(sorted(parts, key=lambda part: len(part[0]))):
            if file:
                choices = (self.own_name(file), file, f"{number}/{file}")
                files[next(name for name in choices if name not in files)] = member
        return files

    # Owners

    # Its exports hold none of its ids, so an owner that staff choose is remembered for the term.
    learns_ids = False

    def owners(self, attempt: Attempt, directory: Directory) -> list[Student] | Unplaced:
        return directory.by_ids(attempt)

    def is_anonymous(self, attempt: Attempt) -> bool:
        """Say whether this upload will come again under its student's name."""
        return False

    # Tables

    id_headings: ClassVar[dict[str, tuple[str, ...]]] = {}  # for the kinds of id that only it has
    not_students: tuple[str, ...] = ()  # the names of rows that are nobody's, in lower case
    has_names = True  # whether the names in its tables are the students' real ones

    def wrote(self, sheet: Sheet) -> bool:
        """Say whether a table is one of this system's exports."""
        return False

    def id_columns(self, sheet: Sheet, usual: IdColumns) -> IdColumns:
        """Return the columns of ids that the `usual` headings miss or mistake."""
        if usual["number"] is not None:
            return {}
        if all(column is None for column in usual.values()):
            return {"number": sheet.position("ID", "Student")}
        return {"number": sheet.find("ID")}

    # Gradebooks

    export = ""  # where its gradebook is found, if it has one
    excused = ""  # what its gradebook holds for an excused student
    groups_thousands = True  # whether a mark in a number may set off thousands
    grade_heading: re.Pattern[str] | None = None  # with the groups title, max and perhaps id

    def column(self, heading: str, header: list[str]) -> Column | None:
        """Read a heading, if its column takes grades."""
        found = self.grade_heading and self.grade_heading.fullmatch(heading)
        return Column(found["title"], found.groupdict().get("id", "")) if found else None

    def out_of(self, sheet: Sheet, position: int) -> Iterable[str]:
        """Return each cell that gives a column's maximum."""
        found = self.grade_heading and self.grade_heading.fullmatch(sheet.header[position].strip())
        return [found["max"]] if found else []

    def essential(self, sheet: Sheet) -> Iterable[int | None]:
        """Return the columns that an upload cannot do without."""
        return range(len(sheet.header))

    def locked(self, sheet: Sheet) -> list[int]:
        """Return the lines whose grade the system will not let an upload change."""
        return []

    def listings(self, sheet: Sheet, position: int, policy: Policy) -> dict[int, Listing]:
        """Return what the rows say of the work in a column, beyond its grade, by line."""
        return {}

    # Feedback

    no_feedback = ""  # why `feedback_name` may give none

    def feedback_name(self, page: FeedbackPage) -> str | None:
        """Return the file name from which the system can tell which student a page is for."""
        return re.sub(r"[^\w@+.-]", "_", page.student.id).lstrip(".")[:120] + ".html"

    def feedback_file(self, name: str, report: Report) -> bytes:
        """Return a page in the form in which the student will be able to open it."""
        return report.html.encode()


def has_name_of(text: str, *names: str) -> bool:
    """Say whether the words of `names` make up half of `text`, which is from a file's name.

    Less would find a student called An in a group called Quants.
    """
    words = {letters_and_digits(word) for name in names for word in re.split(r"[\s,]+", name)}
    text = letters_and_digits(text)
    return 2 * sum(len(word) for word in words if word in text) >= len(text)
