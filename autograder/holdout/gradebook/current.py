"""A cache of each class's grades. Only those that a new fact affects are computed again."""

import copy
import threading
from dataclasses import replace
from datetime import datetime

import msgspec

from holdout.gradebook import facts
from holdout.gradebook.grades import ClassGrades
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term

# A fact of one of these kinds concerns one student, or one group.
PERSONAL = (facts.Mark, facts.Extension, facts.Received, facts.Showing, facts.StoredResult)
# These change no grade, or are only ever recorded together with an `Intake` or a `Received`.
NEUTRAL = (
    *(facts.NewAttempt, facts.Delivery, facts.ImportedRow, facts.ExportedGrade),
    *(facts.Publication, facts.Folder, facts.PolicyInForce),
)


class _Kept(msgspec.Struct, frozen=True):
    basis: object  # if this changes, every grade is computed again
    counts: dict[type[facts.Fact], int]  # of the personal facts that the grades take in
    collected: datetime | None
    class_grades: ClassGrades


class CurrentGrades:
    """The cache, for a long-running process. Any thread may use it, but not within a change."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self._kept: dict[str, _Kept] = {}
        self._lock = threading.Lock()

    def of(self, assignment: str) -> ClassGrades:
        """Return what `AssignmentRecords.grades` would. Callers must not change it."""
        with self._lock:
            records, database = self.term.records(assignment), self.term.database
            others = [
                kind for kind in facts.Fact.__subclasses__() if kind not in PERSONAL + NEUTRAL
            ]
            basis = (records.release().fingerprint, self.term.settings, database.version(*others))
            counts: dict[type[facts.Fact], int] = {kind: database.count(kind) for kind in PERSONAL}
            collected, kept = records.collected(), self._kept.get(assignment)
            if kept and kept.basis == basis:
                class_grades = self._updated(records, kept)
            else:
                class_grades = records.grades()
            self._kept[assignment] = _Kept(basis, counts, collected, class_grades)
            return class_grades

    def _updated(self, records: AssignmentRecords, kept: _Kept) -> ClassGrades:
        old, concerned = kept.class_grades, self._concerned(records, kept)
        if concerned is None:
            return records.grades()
        # Missing work becomes a zero as time passes.
        time_matters = records.policy.missing == "zero" and records.collected() != kept.collected
        students = {
            key
            for key, grade in old.grades.items()
            if not concerned.isdisjoint([key, *grade.team]) or (time_matters and not grade.attempt)
        }
        if not students:
            return old
        new, results = records.grades(only=students), copy.copy(old.results)
        results.stored = old.results.stored | new.results.stored
        return replace(new, grades=old.grades | new.grades, results=results)

    def _concerned(self, records: AssignmentRecords, kept: _Kept) -> set[str] | None:
        """Return the students and owners that new facts concern, or None if that is not known."""
        # Through slip days, a student's other assignments bear on this one.
        relevant = set(self.term.settings.assignments) if records.policy.slip_days else {records.id}
        concerned: set[str] = set()
        attempts: set[tuple[str, str]] = set()
        for kind in PERSONAL:
            for fact in self.term.database.after(kind, kept.counts[kind]):
                match fact:
                    case facts.Mark() | facts.Extension() if fact.assignment in relevant:
                        concerned.add(fact.owner)
                    case facts.Showing() if fact.assignment in relevant:
                        concerned.add(fact.student)
                    case facts.Received() | facts.StoredResult() if fact.assignment in relevant:
                        attempts.add((fact.assignment, fact.attempt))
        teams = {name: self.term.records(name).ownership().teams for name in dict(attempts)}
        for assignment, attempt in attempts:
            if attempt not in teams[assignment]:
                return None
            concerned.update(teams[assignment][attempt])
        return concerned
