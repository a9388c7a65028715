"""Deciding whose an attempt is, when it came, and whether it counts."""

from urllib.parse import quote

from fastapi import APIRouter, Response

from holdout.gradebook import AssignmentRecords, State, review
from holdout.gradebook.facts import DecisionKind
from holdout.server.guards import ShortForm, found
from holdout.server.staff.exporting import propose
from holdout.server.staff.forms import text
from holdout.server.staff.view import StaffView

router = APIRouter(prefix="/staff/{assignment}/review")
KINDS: dict[str, DecisionKind] = {"owner": "owner", "time": "time", "counts": "counts"}
MOST_SHOWN = 50


@router.get("")
def to_decide(view: StaffView) -> Response:
    class_grades, ownership = view.class_grades(), view.records.ownership()
    problems, known = review.to_review(class_grades), ownership.attempts
    grades = class_grades.grades.values()
    return view.page(
        "review.html",
        problems=problems,
        known=known,
        teams=ownership.teams,
        grades=class_grades.grades,
        unplaced={each.attempt.key: each for each in class_grades.unplaced},
        others=[
            grade
            for grade in grades
            if grade.state is State.REVIEW
            and not any(attempt.key in problems for attempt in grade.attempts)
        ],
        decided=[key for key, each in known.listed.items() if each.by_hand and key not in problems],
        most=MOST_SHOWN,
    )


@router.post("")
def decide(view: StaffView, form: ShortForm) -> Response:
    attempt = found(view.records.attempts().get(text(form, "key")))
    kind = found(KINDS.get(text(form, "kind")))
    value, student = text(form, "value"), text(form, "student")
    with view.change():
        review.decide(view.records, attempt, kind, value)
    view.visit.notify("The decision is saved." if value else "The decision is withdrawn.")
    return view.see(f"/students/{quote(student)}" if student else "/review")


@router.post("/names")
def accept_names(view: StaffView, form: ShortForm) -> Response:
    def accept(records: AssignmentRecords) -> list[str]:
        return [f"Accepted by name: {review.accept_names(records)}."]

    return propose(view, "Accept the names", accept, then="/review")
