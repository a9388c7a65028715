"""Where a term and each assignment stand, and the reports on them."""

import heapq
from collections import Counter
from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from holdout.gradebook import ClassGrades, State
from holdout.gradebook.changes import changes
from holdout.gradebook.history import history
from holdout.gradebook.review import to_review
from holdout.gradebook.tables import term_table
from holdout.gradebook.totals import term_grades
from holdout.report import instructor
from holdout.report.similarity import similarity_of, similarity_page
from holdout.server.guards import ShortForm, Staff, Visit
from holdout.server.pages import download, page, refreshing, renderer, see
from holdout.server.staff.forms import refusing
from holdout.server.staff.view import StaffView

router = APIRouter()
MOST_ROWS = 20
MOST_EVENTS = 300
STUDENTS_ON_A_PAGE = 200
PATIENCE_SECONDS = 0.3


@router.get("/staff")
def dashboard(visit: Staff) -> Response:
    course_state, queue = visit.course_state, visit.dispatcher.queue
    running, waiting, in_use = queue.running(), queue.waiting(), course_state.in_use()
    response = page(
        visit,
        "staff.html",
        assignments=[records for records in course_state.term.schedule() if records.id in in_use],
        running=running,
        waiting=waiting,
        queued=Counter(received.assignment for received in running + waiting),
        tally=course_state.receipts.tally(),
        students=len(list(course_state.roster)),
        most=MOST_ROWS,
    )
    return refreshing(response, 5) if running or waiting else response


def _all_grades(visit: Visit) -> list[ClassGrades]:
    course_state = visit.course_state
    return [course_state.class_grades(records.id) for records in course_state.term.by_due_date()]


@router.get("/gradebook")
def gradebook(visit: Staff, start: int = 0) -> Response:
    with refusing():
        possible, students = term_grades(_all_grades(visit), visit.course_state.settings)
    values = {"start": max(start, 0), "most": STUDENTS_ON_A_PAGE}
    return page(visit, "gradebook.html", possible=possible, students=students, **values)


@router.get("/staff/term.csv")
def gradebook_file(visit: Staff) -> Response:
    visit.dispatcher.catch_up(note_time=True)
    with refusing():
        table, _ = term_table(_all_grades(visit), visit.course_state.settings)
    return download(table.encode(), "term.csv")


@router.get("/staff/{assignment}")
def assignment_state(view: StaffView) -> Response:
    class_grades, ownership = view.class_grades(), view.records.ownership()
    grades = class_grades.grades.values()
    attempts = ownership.attempts.listed.values()
    return view.page(
        "manage.html",
        class_grades=class_grades,
        statuses=Counter(grade.status for grade in grades),
        questions=view.questions(),
        to_decide=len(to_review(class_grades)) or sum(g.state is State.REVIEW for g in grades),
        held=sum(
            result.status == "held" and class_grades.results.is_current(key)
            for key, result in class_grades.results.stored.items()
        ),
        attempts=heapq.nlargest(MOST_ROWS, attempts, key=lambda attempt: attempt.arrived),
        total=len(attempts),
        teams=ownership.teams,
    )


@router.post("/staff/{assignment}/retry")
def retry(visit: Staff, form: ShortForm) -> Response:
    visit.dispatcher.retry_held()
    return see("/staff")


@router.get("/staff/{assignment}/class")
def class_report(view: StaffView) -> Response:
    class_grades = view.class_grades()
    links = {student: f"students/{student}" for student in class_grades.grades}
    framed = renderer(view.visit, name=view.name, tab="class")
    return HTMLResponse(
        instructor.class_report(class_grades, changes(view.records, class_grades), links, framed)
    )


@router.get("/staff/{assignment}/similarity")
def similarity(view: StaffView) -> Response:
    class_grades = view.class_grades()
    compared: list[object] = [class_grades.release.fingerprint, class_grades.unplaced]
    compared += [
        (grade.student.label, grade.attempt.files, bool(grade.result))
        for grade in class_grades.grades.values()
        if grade.attempt
    ]
    make = partial(similarity_of, view.records, class_grades)
    if pairs := view.visit.site.similarity.get(view.name, compared, make, PATIENCE_SECONDS):
        framed = renderer(view.visit, name=view.name, tab="similarity")
        return HTMLResponse(similarity_page(class_grades.title, pairs, framed))
    return refreshing(view.page("comparing.html"), 2)


@router.get("/staff/{assignment}/history")
def past_events(view: StaffView) -> Response:
    events = history(view.records, latest=MOST_EVENTS)
    return view.page("history.html", events=events[::-1], most=MOST_EVENTS)
