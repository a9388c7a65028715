"""What the server may show a student, so that nobody learns hidden results and then hands in."""

from datetime import datetime

from holdout.gradebook.choice import is_barred
from holdout.gradebook.facts import Received, Showing
from holdout.gradebook.grades import OwnGrade
from holdout.gradebook.lateness import Deadlines, Lateness
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term
from holdout.grading.result import Result


def shows_grades(records: AssignmentRecords) -> bool:
    return records.term.settings.hidden_results != "hidden" and records.is_published()


class Disclosure:
    """What one student may see of one assignment at one moment."""

    def __init__(self, records: AssignmentRecords, student: str, now: datetime) -> None:
        self.records, self.student, self.now = records, student, now
        self._mode, self._deadlines = records.term.settings.hidden_results, Deadlines(records)
        self.deadline = deadline = self._deadlines.of(student, [student])
        self.is_reopened = deadline.is_reopened_at(now)
        # How late work is at best: that is, if the student has every slip day left.
        self.lateness = Lateness.of(deadline.days_late(now), deadline, records.policy.slip_days)

    @property
    def shows_grade(self) -> bool:
        return shows_grades(self.records) and not self.is_reopened

    @property
    def allows_hidden(self) -> bool:
        """Whether they may see their score, and the verdicts on hidden inputs."""
        if self._mode == "visible" or self.shows_grade:
            return True
        if self._mode != "after_due_date" or self.is_reopened or not self.deadline.matters:
            return False
        # If late work has a cut-off, wait for it. An extension with no owner may be this student's.
        late = self.lateness
        is_over = late.days > 0 if late.rule.max_days is None else not late.accepted
        return is_over and not self._deadlines.unclaimed

    def shows_unasked(self, late: Lateness) -> bool:
        """Say whether hidden results are allowed, and cost nothing if work now would be so `late`.

        If seeing them could bar an attempt, the student must ask for them.
        """
        return self.allows_hidden and (
            self._mode == "visible"
            or self.records.settings.is_exam
            or not late.accepted
            or bool(self.records.showing(self.student))
        )

    def show_hidden(self, *results: Result) -> bool:
        """Say whether they may be sent these results whole. If so, record that they are."""
        if (allowed := self.allows_hidden) and any(result.score is not None for result in results):
            self._record_showing()
        return allowed

    def _record_showing(self) -> None:
        records, student = self.records, self.student
        if self._mode == "visible" or records.showing(student):
            return
        with records.database.transaction():
            if not records.showing(student):  # another request may have been first
                last = records.last(Received, student=student)
                receipts = last.number if last else 0
                records.database.add(
                    [Showing(records.id, student, self.now, receipts, author=student)]
                )

    def bars(self, received: Received) -> bool:
        """Say whether an upload came after hidden results were shown, and is not allowed."""
        if (showing := self.records.showing(self.student)) is None:
            return False
        known = self.records.ownership().attempts
        return is_barred(known.listed[received.key], known, showing, self.deadline)

    @property
    def when_scores_show(self) -> str:
        if self._mode == "hidden":
            return "Scores are not shown here: your instructor will give you your grade."
        if self.is_reopened:
            return "This is reopened for you. Scores and hidden checks show again when that ends."
        if self._mode == "after_published" or not self.deadline.matters:
            return "Scores and hidden checks show once your instructor publishes the grades."
        if self.deadline.rule.max_days is None:
            return "Scores and hidden checks show after your deadline."
        return "Scores and hidden checks show once late work can no longer count."


def term_as_shown(
    term: Term, student: str, assignments: set[str], now: datetime
) -> dict[str, OwnGrade]:
    """Return a student's term with slip days and lateness that give no hidden result away.

    Which attempt is the best, and so spends slip days, depends on hidden checks. Until those show,
    the latest is taken instead. It spends the most, so the student is never promised too many.
    """
    by_score = (
        Disclosure(records, student, now)
        for records in term.schedule()
        if (records.settings.attempt or records.policy.attempt) == "best"
    )
    secret = {each.records.id for each in by_score if not each.shows_unasked(each.lateness)}
    return term.of_student(student, assignments, secret)
