"""A student's pages for staff: their term, each grade and attempt, and changes to a grade."""

from urllib.parse import quote, urlencode

from fastapi import APIRouter, Response

from holdout.course.policy import read_moment
from holdout.errors import Unreadable
from holdout.gradebook import AssignmentRecords, Grade
from holdout.gradebook.edits import Edit, give_extension, give_mark, version
from holdout.gradebook.history import history
from holdout.gradebook.marking import answers_by_question
from holdout.gradebook.marks import ADJUSTMENT, TOTAL
from holdout.gradebook.student_term import student_term
from holdout.lms.records import Attempt
from holdout.lms.students import Student, letters_and_digits
from holdout.server.guards import NOT_FOUND, ShortForm, Staff, Visit
from holdout.server.intake import Refused
from holdout.server.listings import differences, listing
from holdout.server.pages import download, page, see
from holdout.server.staff.forms import number, records_of, refusing, text

router = APIRouter()


def grade_address(assignment: str, student: str) -> str:
    return f"/staff/{assignment}/students/{quote(student)}"


def attempt_address(assignment: str, key: str) -> str:
    return f"/staff/{assignment}/attempt?{urlencode({'key': key})}"


@router.get("/students")
def search(visit: Staff, q: str = "") -> Response:
    """Find students by any part of their name, or by any of their ids, or find a receipt."""
    course_state, wanted = visit.course_state, q.strip()
    if received := course_state.receipts.find(wanted):
        return see(attempt_address(received.assignment, received.key))
    words = [letters_and_digits(word) for word in wanted.split()]
    found = course_state.roster.find(wanted) or [
        student
        for student in _everyone(visit).values()
        if all(word in letters_and_digits(student.label) for word in words)
    ]
    if wanted and len(found) == 1:
        return see(f"/students/{quote(found[0].id)}")
    return page(visit, "students.html", wanted=wanted, found=found)


def _everyone(visit: Visit) -> dict[str, Student]:
    """With no roster, those who handed in stand for the students."""
    if roster := visit.course_state.roster:
        return roster.students
    with_work = visit.course_state.term.by_due_date()
    classes = (records.ownership() for records in with_work)
    return {key: student for each in classes for key, student in each.students.items()}


@router.get("/students/{student:path}")
def whole_term(student: str, visit: Staff) -> Response:
    if (found := _everyone(visit).get(student)) is None:
        raise Refused(404, NOT_FOUND)
    term = student_term(visit.course_state.term, student, set(visit.course_state.in_use()))
    return page(visit, "student_term.html", student=found, term=term)


@router.get("/staff/{assignment}/students/{student:path}")
def one_grade(assignment: str, student: str, visit: Staff) -> Response:
    records = records_of(visit, assignment)
    class_grades = records.grades(only=[student])
    if (grade := class_grades.grades.get(student)) is None:
        raise Refused(404, NOT_FOUND)
    parts, given = [*class_grades.limits, *grade.marks], records.extensions()
    return page(
        visit,
        "student_grade.html",
        name=assignment,
        grade=grade,
        class_grades=class_grades,
        versions={part: version(grade, part, class_grades) for part in parts},
        extension=next((given[owner] for owner in grade.owners if owner in given), None),
        handles=_handles(visit, assignment, grade),
        events=[event for event in history(records, student)[::-1] if event.students],
    )


def _handles(visit: Visit, assignment: str, grade: Grade) -> dict[str, str]:
    """Return, by question, where the student's answer is marked. A group's is listed only once."""
    class_grades = visit.course_state.class_grades(assignment)
    questions = visit.course_state.derived("answers", class_grades, answers_by_question)
    return {
        question: handle
        for question, answers in questions.items()
        for handle, listed in answers.grades.items()
        if listed.attempt and grade.attempt and listed.attempt.key == grade.attempt.key
    }


@router.post("/staff/{assignment}/marks/{student:path}")
def change_mark(assignment: str, student: str, visit: Staff, form: ShortForm) -> Response:
    """Override a task, adjust or set the total, or excuse the student. Or withdraw any of these."""
    records = records_of(visit, assignment)
    class_grades = records.grades(only=[student])
    part = text(form, "part")
    grade = class_grades.grades.get(student)
    if grade is None or part not in (*class_grades.release.tasks, ADJUSTMENT, TOTAL, *grade.marks):
        raise Refused(404, NOT_FOUND)
    edit = Edit(number(form, "points"), text(form, "comment"), excused="excused" in form)
    if "withdraw" in form:
        edit = Edit()
    elif edit == Edit():
        raise Refused(422, "Type the points, or a comment.")
    with refusing(), records.term.change(visit.label):
        give_mark(records, student, part, edit, text(form, f"version-{part}"))
    return _saved(visit, records, grade)


@router.post("/staff/{assignment}/extensions/{student:path}")
def extend(assignment: str, student: str, visit: Staff, form: ShortForm) -> Response:
    records = records_of(visit, assignment)
    if (grade := records.grades(only=[student]).grades.get(student)) is None:
        raise Refused(404, NOT_FOUND)
    try:
        until = None if "withdraw" in form else read_moment(text(form, "until"))
    except ValueError as error:
        raise Refused(422, f"For the new deadline, {error}.") from None
    with refusing(), records.term.change(visit.label):
        reason = text(form, "reason")
        give_extension(records, student, until, reopens="reopens" in form, reason=reason)
    return _saved(visit, records, grade)


def _saved(visit: Visit, records: AssignmentRecords, before: Grade) -> Response:
    student = before.student.id
    was, now = (
        grade.status if grade.total is None else f"{grade.total:g} ({grade.status})"
        for grade in (before, records.grades(only=[student]).grades[student])
    )
    visit.notify(
        f"Saved. The grade {f'is still {now}' if was == now else f'was {was}, and is now {now}'}."
    )
    return see(grade_address(records.id, student))


@router.get("/staff/{assignment}/attempt")
def one_attempt(assignment: str, visit: Staff, key: str = "", file: str = "") -> Response:
    records = records_of(visit, assignment)
    attempt, files, problem = _attempt(records, key), {}, ""
    try:
        files = records.files(attempt)
    except Unreadable as error:
        problem = str(error)
    team = records.ownership().teams.get(key, [])
    grade = records.grades(only=team[:1]).grades[team[0]] if team else None
    position = grade.attempts.index(attempt) if grade else 0
    earlier = grade.attempts[position - 1] if grade and position else None
    results = records.results([attempt])
    result = results.get(key)
    shown = file or (result and result.graded_file) or next(iter(files), "")
    return page(
        visit,
        "attempt.html",
        name=assignment,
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
        else differences(records.files(earlier), files),
    )


@router.get("/staff/{assignment}/file")
def one_file(assignment: str, visit: Staff, key: str = "", file: str = "") -> Response:
    records = records_of(visit, assignment)
    with refusing():
        files = records.files(_attempt(records, key))
    if file not in files:
        raise Refused(404, NOT_FOUND)
    return download(files[file], file.rpartition("/")[2])


def _attempt(records: AssignmentRecords, key: str) -> Attempt:
    if (attempt := records.ownership().attempts.listed.get(key)) is None:
        raise Refused(404, NOT_FOUND)
    return attempt
