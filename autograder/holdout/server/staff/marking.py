"""The marking screen: one question at a time, one answer at a time."""

from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import APIRouter, Response

from holdout.gradebook import Grade
from holdout.gradebook.edits import Edit, give_mark, version
from holdout.gradebook.marking import Answers
from holdout.server.guards import Refused, ShortForm, Visit, found
from holdout.server.pages import download, see
from holdout.server.staff.forms import number, text
from holdout.server.staff.view import StaffView

router = APIRouter(prefix="/staff/{assignment}/marking")
NAMES_COOKIE = "holdout-names"
COMMENT_KEYS = "qwertyui"
MOST_COMMENTS = 40
NOTHING_CHOSEN = "Tick a criterion, or type the points. For no points, press 0."


@router.get("")
def progress(view: StaffView) -> Response:
    return view.page("questions.html", questions=view.questions())


@router.post("/names")
def show_names(view: StaffView, form: ShortForm) -> Response:
    answers = _answers(view, text(form, "question"))
    handle = text(form, "handle")
    _grade(answers, handle)
    response = see(f"{_address(view, answers)}/{handle}")
    shown = "shown" if form.get("show") == "yes" else "hidden"
    response.set_cookie(NAMES_COOKIE, shown, secure=view.visit.secure, httponly=True)
    return response


@router.get("/{question}")
def all_answers(question: str, view: StaffView) -> Response:
    answers = _answers(view, question)
    return view.page("answers.html", answers=answers, names=_shows_names(view.visit))


@router.get("/{question}/next")
def next_unmarked(question: str, view: StaffView, after: str = "") -> Response:
    return _go_on(view, _answers(view, question), after)


@router.get("/{question}/{handle}")
def one_answer(question: str, handle: str, view: StaffView, after: str = "") -> Response:
    answers = _answers(view, question)
    class_grades, grade = view.class_grades(), _grade(answers, handle)
    claims, claim = view.visit.site.claims, (view.name, question, handle)
    claims.take_first(view.visit.label, [claim])
    handles, comments = list(answers.grades), answers.comments(MOST_COMMENTS)
    position, keyed = handles.index(handle), answers.comments(len(COMMENT_KEYS))
    given, rubric = grade.marks.get(question), class_grades.questions[question]
    mark = given.mark if given and not given.stale else None
    ticked = [at for at in mark.criteria if at < len(rubric.criteria)] if mark else []
    by_criteria = round(sum(rubric.criteria[at].points for at in ticked), 6) if ticked else None
    return view.page(
        "answer_to_mark.html",
        here=_address(view, answers),
        questions=view.questions(),
        answers=answers,
        handle=handle,
        position=position + 1,
        previous=after if after in answers.grades else handles[position - 1],
        following=handles[(position + 1) % len(handles)],
        grade=grade,
        found=given,
        ticked=ticked,
        typed=mark.points if mark and mark.points != by_criteria else None,
        rubric=rubric,
        prompt=view.course_state.prompt(view.name, question),
        version=version(grade, question, class_grades),
        history=view.records.marks(grade.team).history(grade.team, question)[::-1],
        keyed=dict(zip(COMMENT_KEYS, keyed, strict=False)),
        more_comments=[comment for comment in comments if comment not in keyed],
        holder=claims.holder(claim),
        names=_shows_names(view.visit),
    )


@router.post("/{question}/{handle}")
def save(question: str, handle: str, view: StaffView, form: ShortForm) -> Response:
    answers = _answers(view, question)
    student = _grade(answers, handle).student.id
    criteria = [int(at) for at in map(str, form.getlist("criteria")) if at.isdecimal()]
    edit = Edit(number(form, "points"), text(form, "comment"), criteria)
    if withdraws := "withdraw" in form:
        edit = Edit()
    elif edit.points is None and not criteria:
        raise Refused(422, NOTHING_CHOSEN)
    with view.change():
        give_mark(view.records, student, question, edit, text(form, "version"))
    if withdraws:
        view.visit.notify("The mark is withdrawn.")
        return see(f"{_address(view, answers)}/{handle}")
    answers = _answers(view, question)
    if grade := view.class_grades().grades.get(student):
        view.visit.notify(f"Saved: {grade.given(question) or 0:g} for the last answer.")
    return _go_on(view, answers, handle)


@router.get("/{question}/{handle}/files/{position}")
def other_file(question: str, handle: str, position: int, view: StaffView) -> Response:
    """Give a file that holds more of an answer, by an address that does not name its student."""
    grade = _grade(_answers(view, question), handle)
    names = dict(enumerate(grade.result.written_files if grade.result else []))
    name = found(names.get(position))
    content = view.records.files(found(grade.attempt))[name]
    anonymous = f"file-{position + 1}{PurePosixPath(name).suffix}"
    return download(content, name if _shows_names(view.visit) else anonymous)


def _go_on(view: StaffView, answers: Answers, after: str) -> Response:
    """Send the marker to the next unmarked answer that nobody else has open."""
    unmarked = answers.unmarked_after(after)
    wanted = ((view.name, answers.question, handle) for handle in unmarked)
    if claim := view.visit.site.claims.take_first(view.visit.label, wanted):
        last = f"?after={after}" if after in answers.grades else ""
        return see(f"{_address(view, answers)}/{claim[2]}{last}")
    done = "is marked, or open on another marker's screen" if unmarked else "is marked"
    view.visit.notify(f"Every answer to {answers.question} {done}.")
    return view.see("/marking")


def _answers(view: StaffView, question: str) -> Answers:
    found(not view.records.settings.is_exam)
    return found(view.questions().get(question))


def _grade(answers: Answers, handle: str) -> Grade:
    problem = "That answer is no longer one to mark. Its work may be being graded."
    return found(answers.grades.get(handle), problem)


def _address(view: StaffView, answers: Answers) -> str:
    return f"/staff/{view.name}/marking/{quote(answers.question)}"


def _shows_names(visit: Visit) -> bool:
    return visit.request.cookies.get(NAMES_COOKIE) == "shown"
