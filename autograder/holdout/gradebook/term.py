"""A term: its roster, its policy, and each assignment's records."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from holdout.course import Course
from holdout.course.privacy import make_private_folder
from holdout.course.settings import AssignmentSettings, Settings
from holdout.errors import HoldoutError, suggestion
from holdout.gradebook.class_grades import grades_by_due_date
from holdout.gradebook.database import FILE, Database
from holdout.gradebook.facts import Enrolment, PolicyInForce
from holdout.gradebook.grades import ClassGrades, OwnGrade
from holdout.gradebook.migration import upgrade
from holdout.gradebook.ownership import Ownership
from holdout.gradebook.records import AssignmentRecords
from holdout.lms.students import Roster, Student

T = TypeVar("T")


class Term:
    """An open term. Close it after use, or use it in a `with` statement."""

    def __init__(self, database: Database, settings: Settings, course: Course | None) -> None:
        self.database, self.settings = database, settings
        self.course = course  # a TA may have only an autograder zip
        self.standalone = course is None or database.path.parent != course.term_folder
        self.ended = bool(course and not self.standalone and course.term != course.terms()[-1])
        self._cache: dict[object, tuple[object, Any]] = {}
        # By assignment: the version of its facts, the count of receipts, and what they then said.
        self.ownerships: dict[str, tuple[object, int, Ownership]] = {}

    @classmethod
    def open(cls, course: Course) -> "Term":
        """Open the course's term. One that has ended keeps the policy that it last used."""
        settings = course.settings
        course.open_state()
        upgrade(course.term_folder, course)
        term = cls(Database(course.term_folder / FILE), settings, course)
        if term.ended and (policy := term.database.last(PolicyInForce)):
            term.settings = Settings.model_validate(policy.settings)
        return term

    @classmethod
    def open_standalone(cls, out: Path, course: Course | None, assignment: str) -> "Term":
        """Open grading that is kept in its own folder of results, and is no part of a term."""
        if course and assignment not in course.settings.assignments:
            course = None
        make_private_folder(out)
        upgrade(out, course)
        database = Database(out / FILE)
        if course:
            return cls(database, course.settings, course)
        # With no course there is no policy. The tasks are those of whichever release is recorded.
        bare = AssignmentSettings.model_construct(tasks={})
        return cls(database, Settings.model_construct(assignments={assignment: bare}), None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def change(self, author: str = "") -> AbstractContextManager[None]:
        """Record all that is done inside or, after an error, none of it."""
        return self.database.change(author)

    def cached(self, name: object, version: object, make: Callable[[], T]) -> T:
        """Return `make()`, computed once for each `version`. Callers must not change the value."""
        found = self._cache.get(name)
        if found is None or found[0] != version:
            found = self._cache[name] = version, make()
        return found[1]

    def roster(self) -> Roster:
        def read() -> Roster:
            latest = {fact.student: fact.details for fact in self.database.select(Enrolment)}
            return Roster(latest[key] for key in sorted(latest))

        return self.cached("roster", self.database.version(Enrolment), read)

    def enrol(
        self, students: Mapping[str, Student], *, rename: bool = False, drop_others: bool = False
    ) -> list[Student]:
        """Add to the roster, and return each student as it now has them.

        Each key of `students` says where that student was read, for the sake of errors.
        """
        with self.change():
            roster = Roster(self._students().values())
            added = [roster.add(new, where, rename=rename) for where, new in students.items()]
            if drop_others:
                for key in roster.students.keys() - {student.id for student in added}:
                    roster.students[key].enrolled = False
            self._record_students(roster.students)
        return added

    def link(self, owners: Mapping[tuple[str, str], str]) -> None:
        """Give each id, which is a kind and a value, to its owner here and to nobody else."""
        with self.change():
            students = self._students()
            for student in students.values():
                student.ids = dict(pair for pair in student.ids.items() if pair not in owners)
            for (kind, value), owner in owners.items():
                if owner in students:
                    students[owner].ids[kind] = value
            self._record_students(students)

    def record_policy(self) -> None:
        """Note the policy that grades now follow, for the history and for after the term."""
        settings, last = as_recorded(self.settings), self.database.last(PolicyInForce)
        if self.course and (last is None or last.settings != settings):
            self.database.add([PolicyInForce(settings)])

    def records(self, assignment: str) -> AssignmentRecords:
        known = list(self.settings.assignments)
        if assignment not in known:
            hint = suggestion(assignment, known)
            raise HoldoutError(f"There is no assignment '{assignment}'. {hint}")
        return AssignmentRecords(self, assignment)

    def by_due_date(self) -> list[AssignmentRecords]:
        """Return the assignments that have any work, in the order that they spend slip days."""
        return [records for records in self.schedule() if records.has_work()]

    def schedule(self) -> list[AssignmentRecords]:
        """Return every assignment, the soonest due first."""

        def due(records: AssignmentRecords) -> float:
            moment = records.settings.due
            return records.policy.local(moment).timestamp() if moment else float("inf")

        return sorted(map(self.records, self.settings.assignments), key=due)

    def all_grades(self) -> Iterator[ClassGrades]:
        return grades_by_due_date(self, self.by_due_date())

    def of_student(
        self, student: str, assignments: set[str], secret: Collection[str] = ()
    ) -> dict[str, OwnGrade]:
        """Return one student's grade for each of `assignments`, the soonest due first."""
        wanted = (records for records in self.schedule() if records.id in assignments)
        return {
            own.assignment: OwnGrade(own.grades[student], own)
            for own in grades_by_due_date(self, wanted, [student], secret)
            if student in own.grades
        }

    def _students(self) -> dict[str, Student]:
        """Return a copy of each student, which may be changed."""
        return {
            key: replace(student, ids=dict(student.ids), groups=dict(student.groups))
            for key, student in self.roster().students.items()
        }

    def _record_students(self, students: Mapping[str, Student]) -> None:
        known = self.roster().students
        changed = [student for key, student in students.items() if student != known.get(key)]
        self.database.add(Enrolment(student.id, student) for student in changed)


def as_recorded(value: object) -> Any:
    """Return settings as plain data, from which `Settings` reads the same again."""
    if isinstance(value, Settings):
        return as_recorded(value.model_dump(exclude_unset=True, by_alias=True, warnings=False))
    if isinstance(value, dict):
        return {key: as_recorded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_recorded, value))
    if isinstance(value, datetime):
        return value.isoformat(sep=" ")
    if isinstance(value, timedelta):
        hours = value / timedelta(hours=1)
        return f"{hours:.12g} hours" if hours % 24 and hours < 1000 else f"{hours / 24:.12g} days"
    return value
