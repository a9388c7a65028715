"""A student's pages."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from msgspec.structs import replace
from starlette.datastructures import UploadFile

from holdout.answer_key.lock import ReleaseLock
from holdout.bundle_layout import HANDOUT, SERVER
from holdout.errors import HoldoutError
from holdout.gradebook import State
from holdout.gradebook.before_upload import before_upload
from holdout.gradebook.disclosure import term_as_shown
from holdout.gradebook.explain import CAVEATS, explain
from holdout.gradebook.grades import OwnGrade
from holdout.gradebook.totals import term_grades
from holdout.report.student import render, student_page
from holdout.server import receipts
from holdout.server.answers import rendered
from holdout.server.course_state import CourseState
from holdout.server.guards import DOWNLOADS, Refused, SignedIn, UploadForm, Visit, found
from holdout.server.intake import receive
from holdout.server.pages import download, html, page, refreshing, renderer, see
from holdout.server.staff.students import attempt_address
from holdout.student.sending import MAX_UPLOAD_MB, TOO_LARGE

router = APIRouter()


@dataclass(frozen=True)
class Row:
    """An assignment on the home page."""

    name: str
    own: OwnGrade
    is_past: bool  # its deadline has gone by
    accepts: bool  # work that is handed in now would not be too late
    is_published: bool
    graded: OwnGrade | None  # as it really is, if its total is shown

    @property
    def group(self) -> str:
        grade = self.own.grade
        if grade.state is State.EXCUSED or self.is_published:
            return "Earlier"
        if self.is_past:
            return "Earlier" if grade.counted else "Overdue"
        return "Due next"


@router.get("/")
def home(visit: SignedIn) -> Response:
    if visit.is_staff:
        return see("/staff")
    course_state, term = visit.course_state, _own_term(visit)
    rows = sorted(_rows(visit, term), key=_by_own_deadline)
    settled = [row.graded.class_grades for row in rows if row.graded and row.graded.grade.settled]
    percent = None
    with suppress(HoldoutError):  # a mistake in the weights, which staff see on their gradebook
        _, students = term_grades(settled, course_state.settings)
        percent = students[0].so_far if students else None
    values = {"percent": percent, "settled": len(settled), "slip_days": _spare(visit, term)}
    return page(visit, "home.html", rows=rows, **values)


def _rows(visit: Visit, term: dict[str, OwnGrade]) -> Iterator[Row]:
    disclosures = {name: visit.disclosure(name) for name in term}
    published = {name for name, disclosure in disclosures.items() if disclosure.shows_grade}
    graded = visit.course_state.term.of_student(visit.student.id, published)
    for name, disclosure in disclosures.items():
        late = term[name].grade.lateness_at(disclosure.now)
        shown = graded.get(name) if disclosure.shows_unasked(late) else None
        if shown and shown.grade.result:
            disclosure.show_hidden(shown.grade.result)
        yield Row(name, term[name], bool(late.days), late.accepted, name in published, shown)


def _by_own_deadline(row: Row) -> float:
    due = row.own.grade.deadline.due
    return due.timestamp() if due else float("inf")


def _own_term(visit: Visit) -> dict[str, OwnGrade]:
    course_state = visit.course_state
    known = set(course_state.known_to_students())
    return term_as_shown(course_state.term, visit.student.id, known, course_state.now())


def _spare(visit: Visit, term: dict[str, OwnGrade]) -> int:
    """Return the slip days that no assignment uses."""
    allowance = visit.course_state.settings.policy.slip_days
    return min((own.grade.slip_days_left for own in term.values()), default=allowance)


@router.get("/assignments/{assignment}")
def overview(assignment: str, visit: SignedIn) -> Response:
    if visit.is_staff:
        return see(f"/staff/{visit.open_assignment(assignment)}")
    course_state, disclosure = (
        visit.course_state,
        visit.disclosure(visit.open_assignment(assignment)),
    )
    records, student, now = disclosure.records, disclosure.student, disclosure.now
    term, attempts = _own_term(visit), course_state.receipts.of_student(student, assignment)
    own, spare = term[assignment], _spare(visit, term)
    late, stored = own.grade.lateness_at(now), own.class_grades.results
    current = {sent.key: stored.get(sent.key) for sent in attempts if stored.is_current(sent.key)}
    results = {key: result for key, result in current.items() if result}
    hidden_too = disclosure.shows_unasked(late) and disclosure.show_hidden(*results.values())
    counted = own.grade.counted
    if counted and own.grade.deadline.counts == "best":  # which that is depends on hidden checks
        counted = records.grades(only=[student]).grades[student].counted if hidden_too else None
    return page(
        visit,
        "assignment.html",
        name=assignment,
        own=own,
        late=late,
        disclosure=disclosure,
        hidden_too=hidden_too,
        outlook=before_upload(own, now, spare_slip_days=spare, when=course_state.when),
        slip_days=spare,
        left=course_state.receipts.attempts_left(records, student, now),
        attempts=[(sent, receipts.timing(disclosure, sent, own)) for sent in attempts[::-1]],
        counted=counted.key if counted else None,
        results={
            key: receipts.feedback(result, hidden_too=hidden_too) for key, result in results.items()
        },
        is_barred=bool(records.showing(student)) and not disclosure.is_reopened,
        most=MAX_UPLOAD_MB,
        handout=_handout(course_state, assignment),
    )


def _handout(course_state: CourseState, assignment: str) -> Markup:
    """Return the handout as it was released, without the title that the page already has."""

    def read() -> Markup:
        with zipfile.ZipFile(path) as bundle:
            if f"{assignment}/{HANDOUT}" not in bundle.namelist():  # it was released by 0.2
                return rendered(bundle.read(f"{assignment}/README.md").decode())
            whole = bundle.read(f"{assignment}/{HANDOUT}").decode()
        body = whole[whole.index("<main>") + len("<main>") : whole.rindex("</main>")]
        # A link to a file beside the handout has no scheme, and does not begin with # or /.
        body = re.sub(r'<a href="(?![#/]|\w+:)', f'<a href="/assignments/{assignment}/files/', body)
        return Markup(re.sub(r'(?s)\A\s*<p class="soft">.*?</p>|<h1.*?</h1>', "", body))

    path = ReleaseLock(course_state.course.assignment(assignment)).bundle
    if not path.exists():
        return Markup()
    return course_state.term.cached(("handout", assignment), path.stat().st_mtime_ns, read)


@router.post("/assignments/{assignment}")
def upload(assignment: str, visit: SignedIn, form: UploadForm) -> Response:
    visit.open_assignment(assignment)
    chosen = [
        part for part in form.getlist("files") if isinstance(part, UploadFile) and part.filename
    ]
    parts = {str(part.filename): part.file.read() for part in chosen}
    if not parts:
        raise Refused(422, "No file was chosen.")
    if len(parts) < len(chosen):
        raise Refused(422, "Two of the files have the same name. Choose one of them.")
    received, new = receive(visit, assignment, parts)
    return see(f"/attempts/{received.receipt}{'' if new else '?again=1'}")


@router.get("/assignments/{assignment}/bundle.zip")
def bundle(assignment: str, visit: SignedIn) -> Response:
    """The released bundle, with this server's address in it for `holdout submit`."""
    content = io.BytesIO(_bundle(visit, assignment).read_bytes())
    with zipfile.ZipFile(content, "a") as archive:
        archive.writestr(SERVER, f"{visit.url}\n")
    return download(content.getvalue(), f"{assignment}.zip")


@router.get("/assignments/{assignment}/files/{name:path}")
def bundled_file(assignment: str, name: str, visit: SignedIn) -> Response:
    """Give one of the bundle's files, which the handout links to."""
    with zipfile.ZipFile(_bundle(visit, assignment)) as archive:
        found(f"{assignment}/{name}" in archive.namelist())
        return download(archive.read(f"{assignment}/{name}"), name.rpartition("/")[2])


def _bundle(visit: Visit, assignment: str) -> Path:
    visit.open_assignment(assignment)
    visit.limit(DOWNLOADS)
    return ReleaseLock(visit.course_state.course.assignment(assignment)).bundle


@router.get("/assignments/{assignment}/grade")
def own_grade(assignment: str, visit: SignedIn) -> Response:
    course_state, student = visit.course_state, visit.student
    if assignment not in course_state.known_to_students():
        visit.open_assignment(assignment)
    disclosure = visit.disclosure(assignment)
    found(disclosure.shows_grade, "The grades have not been published.")
    class_grades = disclosure.records.grades(only=[student.id])
    grade = class_grades.grades[student.id]
    if grade.result is None:
        said = {"lines": explain(grade, class_grades), "caveat": CAVEATS[grade.state]}
        return page(visit, "grade_alone.html", grade=grade, class_grades=class_grades, **said)
    disclosure.show_hidden(grade.result)
    return HTMLResponse(student_page(grade, class_grades, renderer(visit)))


@router.get("/attempts/{receipt}")
def attempt(receipt: str, visit: SignedIn) -> Response:
    course_state, received = visit.course_state, visit.upload(receipt)
    if visit.is_staff:
        return see(attempt_address(received.assignment, received.key))
    disclosure, result = (
        visit.disclosure(received.assignment),
        course_state.current_result(received),
    )
    questions = disclosure.records.questions()
    blank = [name for name in questions if name not in result.written] if result else []
    new = "again" not in visit.request.query_params
    details = receipts.receipt(visit, received, new=new)
    card = Markup(html(visit, "receipt.html", receipt=details, blank=blank))
    if result is None:
        progress = receipts.progress(visit.dispatcher.queue, received)
        waiting = page(visit, "waiting.html", received=received, card=card, progress=progress)
        return refreshing(waiting, 2)
    hidden_too = disclosure.show_hidden(result)
    result = replace(receipts.shown(result, hidden_too=hidden_too), student=visit.label)
    return HTMLResponse(render(result, extra=card, scored=hidden_too, renderer=renderer(visit)))


@router.get("/attempts/{receipt}/files.zip")
def sent_files(receipt: str, visit: SignedIn) -> Response:
    received = visit.upload(receipt)
    visit.limit(DOWNLOADS)
    name = f"{received.assignment}-{received.receipt}.zip"
    return download(visit.course_state.receipts.upload(received), name)


@router.get("/too-large")
def too_large() -> Response:
    """A proxy can show this page for an upload that it has refused."""
    raise Refused(413, TOO_LARGE)
