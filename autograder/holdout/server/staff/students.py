"""A student's pages for staff: their term, each grade and attempt, and changes to a grade."""

from urllib.parse import quote, urlencode

from fastapi import APIRouter, Response

from holdout.course.policy import read_moment
from holdout.errors import Unreadable
from holdout.gradebook import Grade
from holdout.gradebook.edits import Edit, give_mark, version
from holdout.gradebook.extensions import give_extension
from holdout.gradebook.history import history
from holdout.gradebook.marks import ADJUSTMENT, TOTAL
from holdout.lms.students import Student, letters_and_digits
from holdout.server.guards import Refused, ShortForm, Staff, Visit, found
from holdout.server.listings import differences, listing
from holdout.server.pages import download, page, see
from holdout.server.staff.forms import number, refusing, text
from holdout.server.staff.view import StaffView

router = APIRouter()


def attempt_address(assignment: str, key: str) -> str:
    return f"/staff/{assignment}/attempt?{urlencode({'key': key})}"


@router.get("/students")
def search(visit: Staff, q: str = "") -> Response:
    """Find students by any part of their name, or by any of their ids, or find a receipt."""
    course_state, wanted = visit.course_state, q.strip()
    if received := course_state.receipts.find(wanted):
        return see(attempt_address(received.assignment, received.key))
    words = [letters_and_digits(word) for word in wanted.split()]
    matches = course_state.roster.find(wanted) or [
        student
        for student in _everyone(visit).values()
        if all(word in letters_and_digits(student.label) for word in words)
    ]
    if wanted and len(matches) == 1:
        return see(f"/students/{quote(matches[0].id)}")
    return page(visit, "students.html", wanted=wanted, found=matches)


def _everyone(visit: Visit) -> dict[str, Student]:
    """With no roster, those who handed in stand for the students."""
    if roster := visit.course_state.roster:
        return roster.students
    with_work = visit.course_state.term.by_due_date()
    classes = (records.ownership() for records in with_work)
    return {key: student for each in classes for key, student in each.students.items()}


@router.get("/students/{student:path}")
def whole_term(student: str, visit: Staff) -> Response:
    person = found(_everyone(visit).get(student))
    term = visit.course_state.term.of_student(student, set(visit.course_state.in_use()))
    return page(visit, "student_term.html", student=person, term=term)


@router.get("/staff/{assignment}/students/{student:path}")
def one_grade(student: str, view: StaffView) -> Response:
    class_grades = view.records.grades(only=[student])
    grade = found(class_grades.grades.get(student))
    parts, given = [*class_grades.limits, *grade.marks], view.records.extensions()
    return view.page(
        "student_grade.html",
        grade=grade,
        class_grades=class_grades,
        versions={part: version(grade, part, class_grades) for part in parts},
        extension=next((given[owner] for owner in grade.owners if owner in given), None),
        handles=_handles(view, grade),
        events=[event for event in history(view.records, student)[::-1] if event.students],
    )


def _handles(view: StaffView, grade: Grade) -> dict[str, str]:
    """Return, by question, where the student's answer is marked. A group's is listed only once."""
    return {
        question: handle
        for question, answers in view.questions().items()
        for handle, listed in answers.grades.items()
        if listed.attempt and grade.attempt and listed.attempt.key == grade.attempt.key
    }


@router.post("/staff/{assignment}/marks/{student:path}")
def change_mark(student: str, view: StaffView, form: ShortForm) -> Response:
    """Override a task, adjust or set the total, or excuse the student. Or withdraw any of these."""
    class_grades = view.records.grades(only=[student])
    grade, part = found(class_grades.grades.get(student)), text(form, "part")
    found(part in (*class_grades.release.tasks, ADJUSTMENT, TOTAL, *grade.marks))
    edit = Edit(number(form, "points"), text(form, "comment"), excused="excused" in form)
    if "withdraw" in form:
        edit = Edit()
    elif edit == Edit():
        raise Refused(422, "Type the points, or a comment.")
    with view.change():
        give_mark(view.records, student, part, edit, text(form, f"version-{part}"))
    return _saved(view, grade)


@router.post("/staff/{assignment}/extensions/{student:path}")
def extend(student: str, view: StaffView, form: ShortForm) -> Response:
    grade = found(view.records.grades(only=[student]).grades.get(student))
    try:
        until = None if "withdraw" in form else read_moment(text(form, "until"))
    except ValueError as error:
        raise Refused(422, f"For the new deadline, {error}.") from None
    with view.change():
        reason = text(form, "reason")
        give_extension(view.records, student, until, reopens="reopens" in form, reason=reason)
    return _saved(view, grade)


def _saved(view: StaffView, before: Grade) -> Response:
    student = before.student.id
    was, now = (
        grade.status if grade.total is None else f"{grade.total:g} ({grade.status})"
        for grade in (before, view.records.grades(only=[student]).grades[student])
    )
    view.visit.notify(
        f"Saved. The grade {f'is still {now}' if was == now else f'was {was}, and is now {now}'}."
    )
    return view.see(f"/students/{quote(student)}")


@router.get("/staff/{assignment}/attempt")
def one_attempt(view: StaffView, key: str = "", file: str = "") -> Response:
    attempt, files, problem = found(view.records.attempts().get(key)), {}, ""
    try:
        files = view.records.files(attempt)
    except Unreadable as error:
        problem = str(error)
    team = view.records.ownership().teams.get(key, [])
    grade = view.records.grades(only=team[:1]).grades[team[0]] if team else None
    position = grade.attempts.index(attempt) if grade else 0
    earlier = grade.attempts[position - 1] if grade and position else None
    results = view.records.results([attempt])
    result = results.get(key)
    shown = file or (result and result.graded_file) or next(iter(files), "")
    return view.page(
        "attempt.html",
        attempt=attempt,
        grade=grade,
        number=position + 1,
        result=result if results.is_current(key) else None,
        problem=problem,
        files=files,
        shown=shown,
        listing=listing(shown, files[shown]) if shown in files else None,
        changes=None
        if earlier is None or earlier.unreadable or problem
        else differences(view.records.files(earlier), files),
    )


@router.get("/staff/{assignment}/file")
def one_file(view: StaffView, key: str = "", file: str = "") -> Response:
    with refusing():
        files = view.records.files(found(view.records.attempts().get(key)))
    return download(found(files.get(file)), file.rpartition("/")[2])
