"""Typing the marks of an exam or a talk, which has no submissions, for many students at once."""

from fastapi import APIRouter, Response

from holdout.errors import HoldoutError
from holdout.gradebook import AssignmentRecords
from holdout.gradebook.edits import Edit, give_mark, version
from holdout.server.guards import ShortForm, found
from holdout.server.staff.exporting import propose
from holdout.server.staff.forms import number, text
from holdout.server.staff.view import StaffView

router = APIRouter(prefix="/staff/{assignment}/exam")
STUDENTS_ON_A_PAGE = 50


@router.get("/{part}/{start}")
def marks_table(part: str, start: int, view: StaffView) -> Response:
    found(view.records.settings.is_exam and part in view.records.questions())
    class_grades = view.class_grades()
    grades = list(class_grades.grades.values())
    rows = [
        (grade, version(grade, part, class_grades))
        for grade in grades[start : start + STUDENTS_ON_A_PAGE]
    ]
    pages = {at: grades[at].student.id for at in range(0, len(grades), STUDENTS_ON_A_PAGE)}
    return view.page(
        "exam.html", class_grades=class_grades, part=part, start=start, rows=rows, pages=pages
    )


@router.post("/{part}/{start}")
def save(part: str, start: int, view: StaffView, form: ShortForm) -> Response:
    """Only the cells that were changed are taken, so two people can share a page."""
    found(view.records.settings.is_exam and part in view.records.questions())
    grades = view.class_grades().grades
    edits = {}
    for student, grade in grades.items():
        if text(form, f"points-{student}") != text(form, f"was-{student}"):
            points, given = number(form, f"points-{student}"), grade.marks.get(part)
            edit = Edit(points, given.mark.comment if given else "")
            edits[student] = edit, text(form, f"version-{student}")

    def give(records: AssignmentRecords) -> list[str]:
        for student, (edit, seen) in edits.items():
            try:
                give_mark(records, student, part, edit, seen)
            except HoldoutError as error:
                raise HoldoutError(f"{grades[student].student.label}: {error}") from None
        return [f"Marks for {part}: {len(edits)}."]

    return propose(view, "Save the marks", give, then=f"/exam/{part}/{start}")
