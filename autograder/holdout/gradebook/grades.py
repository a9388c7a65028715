"""What a grade holds. `class_grades.py` works one out, with `choice.py` and `scoring.py`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property

import msgspec

from holdout.gradebook.facts import KeptScore, Question, Showing, StoredRelease
from holdout.gradebook.lateness import Deadline, Lateness
from holdout.gradebook.marks import ADJUSTMENT, TOTAL, FoundMark, fingerprint
from holdout.gradebook.ownership import Ownership
from holdout.gradebook.results import Results
from holdout.grading.result import Result, Status
from holdout.lms.records import FOLDER, Attempt, Listing, Unplaced
from holdout.lms.students import Student


class State(StrEnum):
    FINAL = "final"
    EXCUSED = "excused"
    UNMARKED = "unmarked"  # the total leaves out written answers that nobody has marked
    REVIEW = "review"  # a person must decide something
    HELD = "held"  # the grader is at fault, or has not run on the current release
    MISSING = "missing"


STEPS = {
    State.UNMARKED: "Type the points into marks.csv.",
    State.REVIEW: "Get a file that can be graded, or set their total in marks.csv.",
    State.HELD: "Fix the cause, and run `holdout grade` again.",
    State.MISSING: "Grade their work when it comes, or set their total in marks.csv.",
}


class Grade(msgspec.Struct):
    student: Student
    deadline: Deadline
    possible: float
    owners: list[str]  # the keys that the student's marks may be under; new ones go to the first
    attempts: list[Attempt] = []  # the oldest first
    listing: Listing | None = None  # what the LMS's gradebook says
    attempt: Attempt | None = None  # the one that counts
    team: list[str] = []  # `owners`, and those of the rest of its group
    shared: bool = False  # whether that attempt is a group's
    result: Result | None = None
    lateness: Lateness | None = None  # None if it cannot be told
    lateness_is_open: bool = False  # it may yet turn out otherwise
    slip_days: int = 0  # those that the assignments due earlier have left for this one
    state: State = State.FINAL
    holds: list[tuple[str, str]] = []  # why it is not final, and the step that would settle that
    is_waiting: bool = False  # it is held only until an attempt has been graded
    doubtful: list[Attempt] = []  # those that need a decision
    refused: list[Attempt] = []  # those too late to count
    barred: list[Attempt] = []  # those made after seeing hidden results
    marks: dict[str, FoundMark] = {}  # by part
    unmarked: list[str] = []
    automatic: float | None = None
    kept: float = 0.0  # the part of `automatic` that keeps a score from before a regrade
    written: float = 0.0
    penalty: float = 0.0
    total: float | None = None

    @property
    def settled(self) -> bool:
        return self.state in (State.FINAL, State.EXCUSED)

    @property
    def reasons(self) -> list[str]:
        return [reason for reason, _ in self.holds]

    @property
    def problems(self) -> list[str]:
        """The reasons, each with its step, for those who work with commands and sheets."""
        return [f"{reason} {step}".strip() for reason, step in self.holds]

    @property
    def slip_days_left(self) -> int:
        if self.lateness and self.lateness.accepted and self.state is not State.EXCUSED:
            return self.slip_days - self.lateness.slip_days
        return self.slip_days

    @property
    def counted(self) -> Attempt | None:
        """The attempt that counts. Unlike `attempt`, it is never one that is too late or barred."""
        return None if self.attempt in (*self.refused, *self.barred) else self.attempt

    @property
    def overrides(self) -> dict[str, float]:
        """The points that staff gave to tasks, in place of the checks' own."""
        tasks = self.result.tasks if self.result else []
        given = {task.name: self.given(task.name) for task in tasks}
        return {task: points for task, points in given.items() if points is not None}

    @property
    def status(self) -> str:
        """The state as a page shows it."""
        return "waiting" if self.is_waiting else self.state.value

    @property
    def can_be_marked(self) -> bool:
        """Whether there are written answers to mark. A regrade that is due does not delay that."""
        if self.result is None or self.state is State.EXCUSED or self.attempt in self.refused:
            return False
        waits = self.result.status is Status.HELD and bool(self.result.written)
        return self.automatic is not None or waits

    @property
    def has_newer_files(self) -> bool:
        """Whether the policy prefers an entry of a plain folder to a later one of the same name."""
        counted, last = self.attempt, self.attempts[-1] if self.attempts else None
        if counted is None or last is None or last is counted or last in self.refused:
            return False
        return counted.system == last.system == FOLDER and counted.sender == last.sender

    def lateness_at(self, moment: datetime) -> Lateness:
        """Return how late an attempt at `moment` is, with the slip days that it would use."""
        return Lateness.of(self.deadline.days_late(moment), self.deadline, self.slip_days)

    def which(self, attempt: Attempt) -> str:
        """Return what starts a sentence on an attempt that may not be the one that counts."""
        return "" if attempt is self.attempt else f"Attempt {self.attempts.index(attempt) + 1}: "

    def seen(self, part: str, questions: Mapping[str, Question]) -> str:
        """Return the fingerprint of what `part` is marked on: an answer, or all the files."""
        if part in questions:
            return fingerprint(self.result.written.get(part, "") if self.result else "")
        return fingerprint(self.attempt.files if self.attempt else "")

    def given(self, part: str) -> float | None:
        return self.marks[part].mark.points if part in self.marks else None

    def hold(self, state: State, reason: str, step: str = "") -> None:
        """Keep the grade from being final. Any other state takes precedence over UNMARKED."""
        self.holds.append((reason, step))
        if self.state in (State.FINAL, State.UNMARKED):
            self.state = state


@dataclass(frozen=True)
class ClassGrades:
    """One assignment's grades, and the facts that they share."""

    release: StoredRelease
    questions: dict[str, Question]  # those that count
    possible: float
    grades: dict[str, Grade]  # by student
    ownership: Ownership
    results: Results
    kept: Mapping[str, KeptScore]  # by attempt
    showings: Mapping[str, Showing]  # by student
    zero_as_of: datetime | None  # work that is missing, and would be late by now, earns zero
    unclaimed: list[str]  # ids that have an extension, and fit no one student
    errors: list[str]  # mistakes in the policy, for staff to correct

    @property
    def assignment(self) -> str:
        return self.release.assignment

    @property
    def title(self) -> str:
        return self.release.title

    @property
    def unplaced(self) -> list[Unplaced]:
        return self.ownership.unplaced

    @cached_property
    def limits(self) -> dict[str, float]:
        """The most points of each part that can be marked."""
        written = {name: question.points for name, question in self.questions.items()}
        return self.release.tasks | written | dict.fromkeys((ADJUSTMENT, TOTAL), self.possible)

    def owners_of(self, grade: Grade, part: str) -> list[str]:
        """A group shares the marks of its written answers, and no others."""
        return grade.team if part in self.release.questions else grade.owners

    def kept_scores(self, attempt: Attempt) -> dict[str, float]:
        """Return an attempt's scores from before a regrade, as shares of today's points."""
        kept = self.kept.get(attempt.key)
        if kept is None or not kept.out_of:
            return {}
        scale = self.release.max_score / kept.out_of
        return {task: score * scale for task, score in kept.tasks.items()}


class OwnGrade(msgspec.Struct, frozen=True):
    grade: Grade
    class_grades: ClassGrades  # with this student alone
