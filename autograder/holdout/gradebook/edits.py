"""One mark at a time, as a page gives it. `merge.py` does that for sheets."""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from holdout.errors import HoldoutError
from holdout.gradebook.facts import Mark
from holdout.gradebook.grades import ClassGrades, Grade
from holdout.gradebook.marks import TOTAL, FoundMark, describe, range_problem
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.sheets import stamp


class Outdated(HoldoutError):
    """The mark or the work has changed since the marker's page was loaded."""


class Edit(msgspec.Struct, frozen=True):
    """A marker's entry for one part of a grade. An empty one withdraws the mark."""

    points: float | None = None  # if None, those of the criteria that are met
    comment: str = ""
    criteria: Collection[int] = ()
    excused: bool = False


def version(grade: Grade, part: str, class_grades: ClassGrades) -> str:
    """Return a text that changes with the work, the maximum or the mark that a page shows."""
    found, work = grade.marks.get(part), grade.seen(part, class_grades.questions)
    given = found.mark.recorded.isoformat() if found else ""
    return stamp(work, class_grades.limits.get(part, 0.0), given)


def give_mark(records: AssignmentRecords, student: str, part: str, edit: Edit, seen: str) -> None:
    """Record a mark, unless its `version` is no longer the one that was `seen`.

    Only this student's grade is worked out. To send the same mark twice does no harm.
    """
    with records.term.change():
        class_grades = records.grades(only=[student])
        grade = class_grades.grades[student]
        found, mark = grade.marks.get(part), _mark(grade, part, edit, class_grades)
        if _is_unchanged(mark, found):
            return
        if seen != version(grade, part, class_grades):
            if found is None or found.stale or found.mark.seen != mark.seen:
                raise Outdated("This was not saved: the work or its mark has changed meanwhile.")
            given = f"{found.mark.author} has meanwhile given {describe(*found.mark.shown)}"
            raise Outdated(f"This was not saved: {given}.")
        owners = [mark.owner]
        if mark.withdraws:
            marks = records.marks(everyone := class_grades.owners_of(grade, part))
            owners = [owner for owner in everyone if any(marks.active([owner], part))]
        records.database.add(replace(mark, owner=owner) for owner in owners)


def _mark(grade: Grade, part: str, edit: Edit, class_grades: ClassGrades) -> Mark:
    question, found = class_grades.questions.get(part), grade.marks.get(part)
    criteria, points = sorted(set(edit.criteria)), edit.points
    rubric = dict(enumerate(question.criteria if question else []))
    if not rubric.keys() >= set(criteria):
        raise Outdated("This was not saved: the rubric has changed meanwhile.")
    if points is None and criteria:
        points = round(sum(rubric[position].points for position in criteria), 6)
    most = class_grades.limits.get(part, 0.0)
    if problem := range_problem(part, points, most):
        raise HoldoutError(problem)
    if edit.excused and part != TOTAL:
        raise HoldoutError("Only a whole assignment can be excused.")
    # A group's mark is corrected where it is filed, so that it changes for every member.
    owner = found.mark.owner if found and found.mark.owner not in grade.owners else grade.owners[0]
    return Mark(
        *(class_grades.assignment, owner, part, question is not None),
        *(grade.seen(part, class_grades.questions), most),
        points=None if edit.excused else points,
        comment=edit.comment,
        excused=edit.excused,
        criteria=criteria,
    )


def _is_unchanged(mark: Mark, found: FoundMark | None) -> bool:
    if found is None:
        return mark.withdraws
    return not found.stale and (mark.shown, mark.criteria) == (
        found.mark.shown,
        found.mark.criteria,
    )
