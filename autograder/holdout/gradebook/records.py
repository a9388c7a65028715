"""One assignment's facts, and what they now say. The other modules reach them through this one."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from holdout import __version__
from holdout.answer_key.key import AnswerKey
from holdout.errors import HoldoutError, Unreadable
from holdout.gradebook import releases
from holdout.gradebook.attempts import SERVER, attempts_from
from holdout.gradebook.class_grades import grades_by_due_date
from holdout.gradebook.database import F
from holdout.gradebook.facts import (
    Decision,
    Delivery,
    Enrolment,
    Extension,
    Intake,
    KeptScore,
    LmsFile,
    Mark,
    Publication,
    Question,
    Received,
    Showing,
    StoredRelease,
    StoredResult,
)
from holdout.gradebook.grades import ClassGrades
from holdout.gradebook.marks import Marks
from holdout.gradebook.ownership import Ownership, ownership_of
from holdout.gradebook.receipts import Receipts
from holdout.gradebook.results import Gradable, Results, stored_result
from holdout.grading.result import Result
from holdout.lms.filling import Gradebook
from holdout.lms.records import Attempt, Listing
from holdout.submission.archive import storable

if TYPE_CHECKING:
    from holdout.gradebook.term import Term

# Up to this many rows, separate queries are faster than one for the whole class.
FEW = 50


class AssignmentRecords:
    """One assignment's records. It caches results, so make a new one per command or request."""

    def __init__(self, term: "Term", assignment: str) -> None:
        self.term, self.id, self.database = term, assignment, term.database
        self.policy, self.settings = term.settings.policy, term.settings.assignments[assignment]
        self._results: dict[str, Result] = {}

    def select(self, kind: type[F], /, **equal: object) -> list[F]:
        return self.database.select(kind, assignment=self.id, **equal)

    def last(self, kind: type[F], /, **equal: object) -> F | None:
        return self.database.last(kind, assignment=self.id, **equal)

    def grades(self, only: Collection[str] | None = None) -> ClassGrades:
        """Work out the grades of the class, or of `only` the students with these ids."""
        return next(grades_by_due_date(self.term, [self], only))

    # Releases

    def release(self) -> StoredRelease:
        """Return the current release. Before the first, return one that has only the tasks."""
        if self.settings.is_exam:  # an exam is never released: grading.yml defines it
            parts = {name: Question(points) for name, points in self.settings.points.items()}
            return StoredRelease(self.id, "", self.settings.title or self.id, {}, parts)
        recorded = self.last(StoredRelease)
        course = None if self.term.ended else self.term.course
        if course and (key := releases.newer_key(course.assignment(self.id), recorded)):
            return self.record_release(key)
        return recorded or StoredRelease(self.id, "", self.id, dict(self.settings.tasks), {})

    def releases(self) -> list[StoredRelease]:
        if self.settings.is_exam:
            return [self.release()]
        return self.select(StoredRelease)

    def record_release(self, key: AnswerKey) -> StoredRelease:
        recorded = self.last(StoredRelease)
        if recorded and recorded.fingerprint == key.fingerprint:
            return recorded
        release = releases.release_of(key, self.term.course)
        self.database.add([release])
        return release

    def adopt(self, key: AnswerKey, name: str) -> None:
        """Prepare to grade with `key`. If the course has no release, record the key as one."""
        course, current = self.term.course, self.release()
        if not (course and releases.is_released(course.assignment(self.id))):
            self.record_release(key)
        elif key.fingerprint != current.fingerprint:
            raise HoldoutError(
                f"{name} is not the course's current release of {self.id}, so its results would "
                f"not count. Run `holdout grade {self.id}`, which uses that one."
            )

    def questions(self, release: StoredRelease | None = None) -> dict[str, Question]:
        """Return the written questions that count."""
        counted = self.policy.written if self.settings.written is None else self.settings.written
        return (release or self.release()).questions if counted or self.settings.is_exam else {}

    # Attempts

    def has_work(self) -> bool:
        """Say whether anything has been handed in or, for an exam, marked."""
        kind = Mark if self.settings.is_exam else Delivery
        return self.last(kind) is not None

    def collected(self) -> datetime | None:
        """Return the time up to which all the work that was handed in is known to be here."""
        intake = self.last(Intake)
        served = self.database.query("SELECT until FROM served WHERE assignment = ?", self.id)
        times = [datetime.fromisoformat(until) for (until,) in served]
        return max([*times, intake.collected] if intake else times, default=None)

    def attempts(self) -> dict[str, Attempt]:
        return self.ownership().attempts.listed

    def ownership(self) -> Ownership:
        """Near a deadline uploads come all the time, so they are added to what is known."""
        database, roster = self.database, self.term.roster
        version = database.version(Intake, Decision, Enrolment, LmsFile)
        receipts = database.count(Received)
        old_version, old_receipts, known = self.term.ownerships.get(self.id, (None, 0, None))
        if known is None or version != old_version:
            known = None
        elif uploads := [
            (self.select(Delivery, attempt=received.key)[0], received)
            for received in database.after(Received, old_receipts)
            if received.assignment == self.id and received.key not in known.attempts.deliveries
        ]:
            known = known.with_uploads(uploads, roster())
        if known is None:
            deliveries, intakes = self.select(Delivery), self.select(Intake)
            attempts = attempts_from(
                deliveries, intakes, self.select(Received), self.select(Decision)
            )
            known = ownership_of(attempts, roster(), self.id, self.listings())
        self.term.ownerships[self.id] = version, receipts, known
        return known

    def files(self, attempt: Attempt) -> dict[str, bytes]:
        """Return an attempt's files by name, or raise `Unreadable`."""
        if attempt.unreadable:
            raise Unreadable(attempt.unreadable)
        if attempt.system == SERVER and (
            sent := self.database.last(Received, receipt=attempt.stamp)
        ):
            return Receipts(self.database).files(sent)
        return msgspec.msgpack.decode(self.database.content(attempt.files), type=dict[str, bytes])

    # Results

    def record_result(self, attempt: Gradable, result: Result) -> None:
        """Keep a result beside any others of the attempt. It replaces none of them."""
        with self.database.transaction(durable=False):
            self.database.add([stored_result(self.database, self.id, attempt, result)])

    def results(
        self, attempts: Collection[Gradable] | None = None, release: StoredRelease | None = None
    ) -> Results:
        """Return the results of these attempts, or of all."""
        if attempts is None:
            attempts = self.attempts().values()
        if len(attempts) > FEW:
            stored = self.select(StoredResult)
        else:
            keys = (attempt.key for attempt in attempts)
            stored = [result for key in keys for result in self.select(StoredResult, attempt=key)]
        engine = None if self.term.ended else __version__
        return Results(attempts, stored, release or self.release(), engine, self.read_result)

    def read_result(self, content: str) -> Result:
        if content not in self._results:
            stored = self.database.content(content)
            self._results[content] = msgspec.msgpack.decode(stored, type=Result)
        return self._results[content]

    def kept_scores(self) -> dict[str, KeptScore]:
        latest = {kept.attempt: kept for kept in self.select(KeptScore)}
        return {key: kept for key, kept in latest.items() if kept.tasks}

    # Marks

    def marks(self, owners: Collection[str] | None = None) -> Marks:
        """Return the marks of at least these owners, or of all."""
        if owners is None or len(owners) > FEW:
            return Marks(self.select(Mark))
        return Marks(mark for owner in owners for mark in self.select(Mark, owner=owner))

    def extensions(self) -> dict[str, Extension]:
        """Return, by owner, the extensions that were given on a page and still stand."""
        latest = {fact.owner: fact for fact in self.select(Extension)}
        return {owner: fact for owner, fact in latest.items() if fact.until}

    # The LMS's gradebook

    def listings(self) -> dict[str, Listing]:
        """Return what all of the LMS's tables have said of each student's work."""
        last = self.last(LmsFile)
        return last.listings if last else {}

    def lms_file(self) -> tuple[Gradebook, dict[int, str]] | None:
        """Return the latest gradebook from the LMS, and the student on each of its lines."""
        if (last := self.last(LmsFile)) is None or not last.lines:
            return None
        content = self.database.content(last.content)
        return msgspec.msgpack.decode(content, type=Gradebook), last.lines

    # What students are shown on the server

    def is_published(self) -> bool:
        last = self.last(Publication)
        return bool(last and last.published)

    def set_published(self, published: bool) -> None:
        with self.term.change():
            if published != self.is_published():
                self.database.add([Publication(self.id, published)])
            self.term.record_policy()

    def showing(self, student: str) -> Showing | None:
        """Return when a student first saw hidden results, if that bars their later attempts."""
        if self.term.settings.hidden_results == "visible":
            return None
        return self.last(Showing, student=student)

    def showings(self) -> dict[str, Showing]:
        if self.term.settings.hidden_results == "visible":
            return {}
        return {showing.student: showing for showing in self.select(Showing)}

    def name_of(self, path: Path) -> str:
        """Return a file's name as it is recorded: relative to the course, if it is inside."""
        path, course = path.resolve(), self.term.course
        root = course.root.resolve() if course else self.database.path.parent.resolve()
        return storable((path.relative_to(root) if path.is_relative_to(root) else path).as_posix())
