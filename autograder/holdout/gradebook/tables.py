"""Grades as tables for a spreadsheet: one assignment's totals, its changes, and the whole term."""

from collections.abc import Iterable

from holdout.course.settings import Settings
from holdout.gradebook.changes import Change
from holdout.gradebook.grades import ClassGrades, Grade, State
from holdout.gradebook.marks import ADJUSTMENT
from holdout.gradebook.sheets import to_csv
from holdout.gradebook.totals import term_grades


def totals_table(class_grades: ClassGrades) -> str:
    header = (
        *("student", "name", "status", "total", "out_of", "automatic", "written", "late_penalty"),
        *("adjustment", "days_late", "slip_days", "submitted", "attempts", "note"),
    )
    grades = class_grades.grades.values()
    return to_csv(header, (_totals_row(grade, class_grades) for grade in grades))


def _totals_row(grade: Grade, class_grades: ClassGrades) -> list[object]:
    late, scored = grade.lateness, grade.automatic is not None
    submitted = grade.attempt and grade.attempt.submitted
    missing = grade.attempt is None and not class_grades.release.is_exam
    notes = grade.problems or (["Nothing was handed in."] if missing else [])
    if grade.barred and grade.attempt not in grade.barred:
        notes = [*notes, f"Made after seeing hidden results, and not counted: {len(grade.barred)}."]
    return [
        *(grade.student.id, grade.student.name, grade.state, grade.total, grade.possible),
        *((grade.automatic, grade.written, grade.penalty) if scored else (None,) * 3),
        grade.given(ADJUSTMENT),
        *((late.days, late.slip_days if late.accepted else 0) if late else (None,) * 2),
        submitted and grade.deadline.policy.local(submitted).isoformat(timespec="seconds"),
        len(grade.attempts),
        " ".join(notes),
    ]


def changes_table(changes: list[Change]) -> str:
    rows = (
        (row.student.id, row.student.name, row.before, row.after, row.gain, "; ".join(row.reasons))
        for row in changes
    )
    return to_csv(("student", "name", "before", "after", "change", "why"), rows)


def term_table(all_grades: Iterable[ClassGrades], settings: Settings) -> tuple[str, int]:
    """Return the term's gradebook, and how many students' percentages are still open."""
    possible, students = term_grades(all_grades, settings)
    summary = ("percent", "so_far", "dropped", "slip_days_left", "open")
    header = ("student", "name", *possible, *summary)
    rows = [
        (
            *(row.student.id, row.student.name),
            *(e.state if e.state is State.EXCUSED else e.total for e in row.entries.values()),
            *(row.percent, row.so_far, " ".join(row.dropped), row.slip_days_left),
            "; ".join(f"{entry.assignment}: {entry.state}" for entry in row.open),
        )
        for row in students
    ]
    return to_csv(header, rows), sum(bool(row.open) for row in students)
