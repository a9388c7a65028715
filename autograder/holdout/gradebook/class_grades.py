"""The one way from recorded facts, the release and the policy to grades."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from holdout.gradebook.choice import choose_attempt
from holdout.gradebook.grades import ClassGrades, Grade, State
from holdout.gradebook.lateness import Deadlines
from holdout.gradebook.marks import TOTAL
from holdout.gradebook.scoring import score

if TYPE_CHECKING:
    from holdout.gradebook.records import AssignmentRecords
    from holdout.gradebook.term import Term


def grades_by_due_date(
    term: "Term",
    assignments: "Iterable[AssignmentRecords]",
    only: Collection[str] | None = None,
    secret: Collection[str] = (),
) -> Iterator[ClassGrades]:
    """Yield each assignment's grades, of the class or of `only` some students.

    Slip days are spent in the order of due dates, so the assignments between count too. In the
    `secret` assignments, no score has a say in which attempt counts.
    """
    wanted, slip_days = {records.id: records for records in assignments}, _SlipDays()
    for records in term.schedule():
        if records.id in wanted:
            yield _class_grades(wanted.pop(records.id), slip_days, only, secret)
        elif wanted and records.policy.slip_days and records.has_work():
            _class_grades(records, slip_days, only, secret, only_late=True)


class _SlipDays:
    """What each student has spent, as the term's assignments are gone through."""

    def __init__(self) -> None:
        self.spent: Counter[str] = Counter()
        self.unsure: dict[str, str] = {}  # by student: an assignment that may yet spend some

    def spend(self, grade: Grade, assignment: str) -> None:
        student, deadline = grade.student.id, grade.deadline
        spent = grade.slip_days - grade.slip_days_left
        if spent and student in self.unsure and grade.given(TOTAL) is None:
            reason = f"Slip days depend on how late {self.unsure[student]} was. Settle that first."
            grade.hold(State.REVIEW, reason)
        if grade.lateness_is_open and deadline.matters and deadline.assignment.slip_days:
            self.unsure[student] = assignment
        self.spent[student] += spent


def _class_grades(
    records: "AssignmentRecords",
    slip_days: _SlipDays,
    only: Collection[str] | None,
    secret: Collection[str],
    *,
    only_late: bool = False,
) -> ClassGrades:
    """Compute each grade, and spend `slip_days`. To spend them, `only_late` students suffice."""
    release, ownership, policy = records.release(), records.ownership(), records.policy
    questions, deadlines = records.questions(release), Deadlines(records, ownership)
    possible = round(release.max_score + sum(question.points for question in questions.values()), 6)
    grades: dict[str, Grade] = {}
    for key in ownership.students if only is None else ownership.students.keys() & only:
        attempts, listing = ownership.handed_in.get(key, []), ownership.listings.get(key)
        granted = listing.extension(records.settings.due, policy) if listing else None
        deadline = deadlines.of(key, owners := ownership.owners(key), granted)
        if not only_late or any(map(deadline.may_be_missed_by, attempts)):
            grades[key] = Grade(
                ownership.students[key], deadline, possible, owners, attempts, listing
            )
    if only is None and not only_late:
        results, marks = records.results(None, release), records.marks()
    else:
        attempts = [attempt for grade in grades.values() for attempt in grade.attempts]
        members = {key for attempt in attempts for key in ownership.teams[attempt.key]}
        keys = {owner for key in members | grades.keys() for owner in ownership.owners(key)}
        results, marks = records.results(attempts, release), records.marks(keys)
    # An attempt or an extension with no owner may belong to any student who seems late.
    zero = policy.missing == "zero" and not (ownership.unplaced or deadlines.unclaimed)
    class_grades = ClassGrades(
        *(release, questions, possible, grades, ownership, results),
        kept=records.kept_scores(),
        showings=records.showings(),
        zero_as_of=records.collected() if zero else None,
        unclaimed=deadlines.unclaimed,
        errors=deadlines.errors,
    )
    for key, grade in grades.items():
        grade.slip_days = policy.slip_days - slip_days.spent[key]
        choose_attempt(grade, class_grades, by_score=records.id not in secret)
        score(grade, class_grades, marks)
        slip_days.spend(grade, records.id)
    return class_grades
