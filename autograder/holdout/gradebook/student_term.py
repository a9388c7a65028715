"""One student's term, worked out without the rest of the class."""

from collections.abc import Collection

import msgspec

from holdout.gradebook.class_grades import grades_by_due_date
from holdout.gradebook.grades import ClassGrades, Grade
from holdout.gradebook.term import Term


class OwnGrade(msgspec.Struct, frozen=True):
    grade: Grade
    class_grades: ClassGrades  # with this student alone


def student_term(
    term: Term, student: str, assignments: set[str], secret: Collection[str] = ()
) -> dict[str, OwnGrade]:
    """Return a student's grade for each of `assignments`, the soonest due first."""
    wanted = (records for records in term.schedule() if records.id in assignments)
    return {
        own.assignment: OwnGrade(own.grades[student], own)
        for own in grades_by_due_date(term, wanted, [student], secret)
        if student in own.grades
    }
