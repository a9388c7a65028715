"""What an LMS's files say of a student's work, in the same terms whichever LMS it is."""

from collections.abc import Callable
from datetime import datetime

import msgspec

from holdout.course.policy import Policy
from holdout.lms.students import Student

FOLDER = "folder"  # the "system" of a plain folder, whose entries are named by hand


class Attempt(msgspec.Struct, kw_only=True):
    """One submission of work, by a student or a group."""

    system: str
    sender: str  # the system's id for the student or group
    stamp: str = ""  # tells the sender's attempts apart; without one, their files do
    name: str = ""
    ids: list[dict[str, str]] = []  # for each submitter, what the system says, by kind of id
    submitted: datetime | None = None  # without a zone, on the course's clock
    late: bool | None = None  # the system's own flag, used if there is no time
    serial: int = 0  # the system's number for the upload, which only rises
    reply_to: str = ""  # the name under which feedback must go back

    # The rest is filled in as the attempt is kept.
    key: str = ""  # also its folder among the results
    arrived: int = 0  # which intake brought it
    files: str = ""  # the digest of its files
    unreadable: str = ""  # why its files could not be read
    students: list[str] | None = None  # the owners that staff chose; empty for nobody
    by_hand: bool = False  # staff have set its owner or its time


class Upload(msgspec.Struct, frozen=True):
    attempt: Attempt
    read: Callable[[], dict[str, bytes]]  # may raise Unreadable


class Listing(msgspec.Struct):
    """What a row of an LMS's table says of one student's work for one assignment."""

    student: str = ""  # empty if the row shows no id, as in anonymous marking
    name: str = ""
    group: str = ""
    system: str = "moodle"  # format 1 stored no system, and had only Moodle's
    participant: str = ""  # the system's id for the student, in this assignment only
    grade: str = ""  # what the assignment's column holds, unless that is nothing or zero
    excused: bool = False
    handed_in: bool = False
    draft: bool = False
    submitted: datetime | None = None
    due: datetime | None = None  # this student's deadline there
    on_time: bool = False  # by a deadline that the row does not give

    def extension(self, due: datetime | None, policy: Policy) -> datetime | None:
        """Return the student's deadline in the LMS, if it is later than the course's `due`."""
        if due is None or self.due is None:
            return None
        theirs = policy.local(self.due).replace(second=0)
        return theirs if theirs > policy.local(due) else None


class Unplaced(msgspec.Struct, frozen=True):
    """An attempt with no sure owner."""

    attempt: Attempt
    reason: str
    perhaps: list[Student] = []
    by_name: bool = False  # exactly one student has its name


class Report(msgspec.Struct, frozen=True):
    html: str
    text: Callable[[], str]  # makes the plain-text version, which is seldom needed


class FeedbackPage(msgspec.Struct, frozen=True):
    """One student's feedback."""

    student: Student
    attempts: list[Attempt]  # the oldest first
    listing: Listing | None
    report: Report
    # For a folder that the whole group can see: the report without this student's own details.
    group_report: Report | None = None

    def latest(self, system: str) -> Attempt | None:
        return {attempt.system: attempt for attempt in self.attempts}.get(system)
