"""What a change would do to a class's grades, before anyone agrees to it."""

from collections.abc import Callable

import msgspec

from holdout.gradebook.grades import Grade
from holdout.gradebook.records import AssignmentRecords
from holdout.lms.students import Student


class Effect(msgspec.Struct, frozen=True):
    student: Student
    before: tuple[float | None, str]  # the total and the status
    after: tuple[float | None, str]


class Preview(msgspec.Struct, frozen=True):
    effects: list[Effect]
    notes: list[str]


def preview(records: AssignmentRecords, change: Callable[[], list[str]]) -> Preview:
    """Try `change`, which returns its notes, and record nothing of it."""
    with records.database.trial():
        before = {key: _outcome(grade) for key, grade in records.grades().grades.items()}
        notes = change()
        effects = [
            Effect(grade.student, before.get(key, (None, "not listed")), _outcome(grade))
            for key, grade in records.grades().grades.items()
            if before.get(key) != _outcome(grade)
        ]
    return Preview(effects, notes)


def _outcome(grade: Grade) -> tuple[float | None, str]:
    return grade.total, grade.status
