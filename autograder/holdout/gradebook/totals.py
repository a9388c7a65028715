"""The whole term in one table: weights, dropped grades, and what is still open."""

from collections.abc import Iterable

import msgspec

from holdout.course.layout import SETTINGS
from holdout.course.settings import Settings
from holdout.errors import HoldoutError
from holdout.gradebook.grades import ClassGrades, State
from holdout.lms.students import Student


class TermEntry(msgspec.Struct, frozen=True, eq=False):
    assignment: str
    state: State
    total: float | None
    share: float  # of the possible points; what is not known counts as none
    weight: float
    droppable: bool
    is_waiting: bool = False  # for an attempt to be graded

    @property
    def status(self) -> str:
        return "waiting" if self.is_waiting else self.state.value


class TermGrade(msgspec.Struct):
    student: Student
    entries: dict[str, TermEntry] = {}
    slip_days_left: int = 0
    dropped: list[str] = []
    so_far: float | None = None  # in percent, with nothing for what is open

    @property
    def open(self) -> list[TermEntry]:
        settled = (State.FINAL, State.EXCUSED)
        return [e for e in self.entries.values() if e.state not in settled and e.weight]

    @property
    def percent(self) -> float | None:
        return None if self.open else self.so_far


def term_grades(
    all_grades: Iterable[ClassGrades], settings: Settings
) -> tuple[dict[str, float], list[TermGrade]]:
    """Return the possible points of each assignment, and each student's term."""
    possible: dict[str, float] = {}
    blanks: dict[str, TermEntry] = {}
    students: dict[str, TermGrade] = {}
    for class_grades in all_grades:
        name, rules = class_grades.assignment, settings.assignments[class_grades.assignment]
        possible[name] = class_grades.possible
        weight = class_grades.possible if rules.weight is None else rules.weight
        blanks[name] = TermEntry(name, State.MISSING, None, 0, weight, rules.droppable)
        for key, grade in class_grades.grades.items():
            student = students.setdefault(key, TermGrade(grade.student))
            share = (grade.total or 0) / class_grades.possible if class_grades.possible else 0
            entry = TermEntry(
                name, grade.state, grade.total, share, weight, rules.droppable, grade.is_waiting
            )
            student.entries[name], student.slip_days_left = entry, grade.slip_days_left
    weights = {name: settings.assignments[name].weight for name in possible}
    if any(weights.values()) and (bare := [name for name in weights if weights[name] is None]):
        raise HoldoutError(
            f"In {SETTINGS}, some assignments have a `weight` and these do not: {', '.join(bare)}. "
            "Give one to each, or to none."
        )
    for student in students.values():
        student.entries = blanks | student.entries
        counted = [e for e in student.entries.values() if e.weight and e.state != State.EXCUSED]
        if counted:
            kept = best_kept(counted, settings.policy.drop_lowest)
            student.dropped = [entry.assignment for entry in counted if entry not in kept]
            student.so_far = round(100 * _mean(kept) + 1e-9, 2)
    return possible, list(students.values())


def best_kept(entries: list[TermEntry], drop: int) -> list[TermEntry]:
    """Drop the grades whose loss helps most. With unequal weights they need not be the lowest.

    Against a mean m, a grade adds weight × (share − m). Dropping those that add least raises the
    mean, and repeating that soon reaches the highest (Dinkelbach's method for a ratio).
    """
    droppable = [entry for entry in entries if entry.droppable]
    drop = min(drop, len(droppable), len(entries) - 1)
    kept, mean = entries, -1.0
    while drop:
        against = max(mean, 0)
        worst = sorted(droppable, key=lambda entry: entry.weight * (entry.share - against))[:drop]
        rest = [entry for entry in entries if entry not in worst]
        if _mean(rest) <= mean:
            break
        kept, mean = rest, _mean(rest)
    return kept


def _mean(entries: list[TermEntry]) -> float:
    return sum(e.weight * e.share for e in entries) / sum(e.weight for e in entries)
