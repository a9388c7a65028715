"""The course as the server sees it: its settings, its releases, and what is open.

It follows `grading.yml`, the roster and the releases as they change, with no restart.
"""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from holdout.answer_key.autograder_zip import read_key
from holdout.answer_key.key import AnswerKey
from holdout.answer_key.lock import ReleaseLock
from holdout.course import Course
from holdout.course.handout import prompts
from holdout.course.layout import SETTINGS
from holdout.course.settings import Settings
from holdout.errors import HoldoutError
from holdout.gradebook import AssignmentRecords, ClassGrades, Term
from holdout.gradebook.current import CurrentGrades
from holdout.gradebook.disclosure import shows_grades
from holdout.gradebook.facts import Received
from holdout.gradebook.lateness import Deadlines
from holdout.gradebook.marking import Answers, answers_by_question
from holdout.gradebook.receipts import Receipts
from holdout.grading.result import Result
from holdout.lms.roster import Roster
from holdout.server.access import Access

log = logging.getLogger("holdout")
Stamp = tuple[int, int, int] | None
UNTIL_CORRECTED = "Until then, late work is in review, and no deadline brings out hidden results."


class CourseState:
    def __init__(self, course: Course) -> None:
        self._stamp = _stamp(course.root / SETTINGS)
        self.course, self.term = course, Term.open(course)
        self.receipts, self.access = Receipts(self.term.database), Access(self.term.database)
        self.keys: dict[str, AnswerKey] = {}  # of each assignment's latest release
        self.problems: dict[str, str] = {}  # for staff, by what they concern
        self._key_stamps: dict[str, Stamp] = {}
        self._grades = CurrentGrades(self.term)
        self._looked_at: set[str] = set()
        self._answers: dict[str, tuple[ClassGrades, dict[str, Answers]]] = {}

    def close(self) -> None:
        self.term.close()

    @staticmethod
    def now() -> datetime:
        return datetime.now(UTC)

    @property
    def settings(self) -> Settings:
        return self.term.settings

    @property
    def roster(self) -> Roster:
        return self.term.roster()

    def refresh(self) -> None:
        """Read what has changed on disk. If a file has a mistake, keep its last good version."""
        if (stamp := _stamp(self.course.root / SETTINGS)) != self._stamp:
            self._stamp, course = stamp, Course(self.course.root)
            try:
                self.term.settings = course.settings
                self.term.course = self.course = course
                self.problems.pop(SETTINGS, None)
            except (HoldoutError, OSError) as error:
                self.report(SETTINGS, f"The last good {SETTINGS} is still in force. {error}")
        for assignment in self.course.assignments():
            name, archive = assignment.id, ReleaseLock(assignment).autograder
            if (stamp := _stamp(archive)) and stamp != self._key_stamps.get(name):
                self._key_stamps[name] = stamp
                try:
                    self.keys[name] = read_key(archive)
                    self.problems.pop(name, None)
                except (HoldoutError, OSError) as error:
                    self.report(name, f"{error} Run `holdout release {name}` again.")
            if name in self.keys and (errors := Deadlines(self.records(name)).errors):
                self.report(f"{name} extensions", f"{' '.join(errors)} {UNTIL_CORRECTED}")
            else:
                self.problems.pop(f"{name} extensions", None)

    def report(self, subject: str, problem: str) -> None:
        if self.problems.get(subject) != problem:
            log.error(problem)
        self.problems[subject] = problem

    def released(self) -> list[str]:
        return [name for name in self.settings.assignments if name in self.keys]

    def nearest(self) -> str | None:
        """Return the open assignment that is due nearest to now, or else the last released."""

        def distance(name: str) -> tuple[bool, timedelta]:
            due = self.settings.assignments[name].due
            gap = abs(self.settings.policy.local(due) - self.now()) if due else timedelta.max
            return not self.is_open(name), gap

        return min(reversed(self.released()), key=distance, default=None)

    def is_in_use(self, assignment: str) -> bool:
        """Say whether staff have anything to see. Exams and work from an LMS need no release."""
        if (settings := self.settings.assignments.get(assignment)) is None:
            return False
        return settings.is_exam or assignment in self.keys or self.records(assignment).has_work()

    def in_use(self) -> list[str]:
        return list(filter(self.is_in_use, self.settings.assignments))

    def known_to_students(self) -> list[str]:
        """Return the open assignments, and the exams whose grades are published."""
        return [
            name
            for name, settings in self.settings.assignments.items()
            if (self.shows_grades(name) if settings.is_exam else self.is_open(name))
        ]

    def is_open(self, assignment: str) -> bool:
        """Say whether students may know of an assignment."""
        if assignment not in self.released():
            return False
        release = self.settings.assignments[assignment].release
        return release is None or self.settings.policy.local(release) <= self.now()

    def records(self, assignment: str) -> AssignmentRecords:
        return self.term.records(assignment)

    def shows_grades(self, assignment: str) -> bool:
        return shows_grades(self.records(assignment))

    def current_result(self, received: Received) -> Result | None:
        """Return an upload's result, unless it waits to be graded or to be graded again."""
        results = self.records(received.assignment).results([received])
        return results.get(received.key) if results.is_current(received.key) else None

    def class_grades(self, assignment: str) -> ClassGrades:
        self._looked_at.add(assignment)
        return self._grades.of(assignment)

    def work_ahead(self) -> None:
        """Bring the grades that staff look at up to date, so that no page has to wait for that."""
        for assignment in self._looked_at | {self.nearest()}:
            if assignment and self.is_in_use(assignment):
                self.class_grades(assignment)

    def answers(self, assignment: str) -> dict[str, Answers]:
        """Return the written answers by question, sorted once for as long as the grades stand."""
        class_grades, kept = self.class_grades(assignment), self._answers.get(assignment)
        if kept is None or kept[0] is not class_grades:
            kept = self._answers[assignment] = class_grades, answers_by_question(class_grades)
        return kept[1]

    def prompt(self, assignment: str, question: str) -> str:
        """Return a question as it was released or, failing that, as the handout now has it."""
        key, path = self.keys.get(assignment), self.course.assignment(assignment).handout
        if key and question in key.prompts:
            return key.prompts[question]
        return prompts(path.read_text(encoding="utf-8")).get(question, "") if path.exists() else ""

    def when(self, moment: datetime, *, seconds: bool = False) -> str:
        local = self.settings.policy.local(moment)
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M{':%S' if seconds else ''} %Z}"


def _stamp(path: Path) -> Stamp:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size
