"""The facts that a term records. Each type is one table of `schema.sql`.

A fact is never changed or removed. A correction is a later fact, so each has a history.
"""

from datetime import UTC, datetime
from typing import Any, ClassVar, Literal

import msgspec

from holdout.grading.result import Status
from holdout.lms.records import Attempt, Listing
from holdout.lms.students import Student

EXCUSED, WITHDRAW = "excused", "withdraw"
Points = float | str | None  # as a sheet has them. The text is one of the two words above


class Fact(msgspec.Struct, kw_only=True, array_like=True):
    table: ClassVar[str]

    author: str = ""  # if empty, it is filled in as the fact is added
    recorded: datetime = msgspec.field(default_factory=lambda: datetime.now(UTC))


class Enrolment(Fact):
    """A student's details on the roster. The latest record is the current one."""

    table = "students"

    student: str
    details: Student


class PolicyInForce(Fact):
    """The content of `grading.yml` when it was used for grades."""

    table = "policies"

    settings: dict[str, Any]


class StoredCriterion(msgspec.Struct):
    points: float
    earned_by: str


class Question(msgspec.Struct):
    """A written question. Its rubric is empty if only the autograder zip was at hand."""

    points: float
    criteria: list[StoredCriterion] = []
    model_answer: str = ""


class StoredRelease(Fact):
    """What an assignment asks, and for how many points. The latest release is the current one."""

    table = "releases"

    assignment: str
    fingerprint: str  # that of its answer key
    title: str
    tasks: dict[str, float]
    questions: dict[str, Question]
    stub: str = ""

    @property
    def max_score(self) -> float:
        return round(sum(self.tasks.values()), 6)

    @property
    def is_exam(self) -> bool:
        """Whether nothing is handed in, and people mark its `questions` for every student."""
        return bool(self.questions) and not self.tasks


class Intake(Fact):
    """A download or a folder of submissions was read."""

    table = "intakes"

    assignment: str
    name: str
    source: str
    collected: datetime
    replaces: bool = False  # only the attempts in it are listed from now on


class NewAttempt(Fact):
    """An attempt exists. Its deliveries say what it holds."""

    table = "attempts"

    assignment: str
    attempt: str


class Delivery(Fact):
    """What one intake, or one upload to the server, said of an attempt."""

    table = "deliveries"

    assignment: str
    attempt: str
    intake: str | None  # None for an upload to the server
    content: str | None  # the hash of its files; None if they could not be read
    is_new: bool  # it was handed in anew, and not just downloaded once more
    details: Attempt


class Received(Fact):
    """An upload that the server has acknowledged."""

    table = "receipts"

    assignment: str
    attempt: str
    receipt: str
    student: str
    number: int  # among the student's uploads for the assignment, from 1
    time: datetime
    files: str  # the digest of the files that are graded
    upload: str  # the hash of the zip as it was sent

    @property
    def key(self) -> str:
        return self.attempt


DecisionKind = Literal["owner", "time", "reported time", "counts"]


class Decision(Fact):
    """A decision on an attempt's owner, its time, or that it counts. An empty one withdraws it.

    A "reported time" comes from a table. The other kinds are made by staff.
    """

    table = "decisions"

    assignment: str
    attempt: str
    files: str  # the digest of the files that a time applies to
    kind: DecisionKind
    students: list[str] | None = None  # an empty list says that it is nobody's
    submitted: datetime | None = None
    counts: bool = False


class StoredResult(Fact):
    """The outcome of grading an attempt's files with one release and one engine."""

    table = "results"

    assignment: str
    attempt: str
    files: str
    fingerprint: str
    engine: str
    confined: bool
    status: Status
    score: float | None
    max_score: float
    content: str  # the hash of the whole result


class KeptScore(Fact):
    """Scores from before a regrade, which count if they are higher. With no tasks, none do."""

    table = "kept_scores"

    assignment: str
    attempt: str
    tasks: dict[str, float]
    out_of: float


class Mark(Fact):
    """Points or a comment from a person. One with neither withdraws those before it."""

    table = "marks"

    assignment: str
    owner: str  # a student's id; or "~" and a sender's, while there is no roster
    part: str  # a question, a task, "adjustment" or "total"
    is_question: bool
    seen: str  # the fingerprint of the answer, or of the files, that the marker had
    out_of: float
    points: float | None = None
    comment: str = ""
    excused: bool = False
    criteria: list[int] = []  # the positions, in the question's rubric, of those that are met
    source: str = ""  # the sheet that it came from

    @property
    def shown(self) -> tuple[Points, str]:
        return EXCUSED if self.excused else self.points, self.comment

    @property
    def withdraws(self) -> bool:
        return self.points is None and not self.comment and not self.excused


class Extension(Fact):
    """A student's own deadline, given on a page. One with no date withdraws the last."""

    table = "extensions"

    assignment: str
    owner: str  # as for a mark
    until: datetime | None
    reopens: bool = False  # work up to then counts, even if they have seen hidden results
    reason: str = ""


class ImportedRow(Fact):
    """What a row of one copy of a sheet held when it was last imported."""

    table = "imported_rows"

    assignment: str
    source: str
    ref: str
    held: str  # a short digest of its cells


class IssuedSheet(Fact):
    """A mark sheet was written. As long as it is unchanged, it holds nothing to import."""

    table = "issued_sheets"

    assignment: str
    digest: str


class LmsFile(Fact):
    """An LMS's gradebook export, which is kept to be filled in."""

    table = "lms_files"

    assignment: str
    content: str
    lines: dict[int, str]  # by line: its student
    listings: dict[str, Listing]  # what this file and those before it say of each student's work


class Snapshot(msgspec.Struct):
    """A grade as it was exported."""

    files: str
    checks: str
    tasks: dict[str, float]
    by_hand: float
    penalty: float
    total: float | None
    unmarked: bool = False
    excused: bool = False
    engine: str = ""
    max_score: float = 0.0
    kept: float = 0.0  # the points that were added to keep an earlier score


class ExportedGrade(Fact):
    table = "exported_grades"

    assignment: str
    owner: str
    grade: Snapshot


class Publication(Fact):
    """Staff published an assignment's grades on the server, or withdrew them."""

    table = "publications"

    assignment: str
    published: bool


class Showing(Fact):
    """The server showed a student their hidden results for the first time."""

    table = "showings"

    assignment: str
    student: str
    time: datetime
    receipts: int  # how many they had by then


class Folder(Fact):
    """Where an assignment's files were written."""

    table = "folders"

    assignment: str
    path: str  # relative to the course, if it is inside
    course: str  # for a folder outside the course: where the course was at the time
