"""The pages of a term: the class report, the marker's page, similarity, and a student's grade."""

from collections.abc import Mapping
from itertools import groupby

from markupsafe import Markup
from msgspec.structs import replace

from holdout.gradebook import ClassGrades, Grade, State
from holdout.gradebook.changes import Change
from holdout.gradebook.explain import CAVEATS, SHARED_CAVEAT, explain, explain_shared
from holdout.gradebook.marking import to_mark
from holdout.gradebook.summary import summarise
from holdout.report.pages import Renderer, standalone, templates
from holdout.report.student import render


def class_report(
    class_grades: ClassGrades,
    changes: list[Change] | None = None,
    links: Mapping[str, str] | None = None,
    renderer: Renderer = standalone,
) -> str:
    """`links` gives, by student, the address of their own page."""
    grades = class_grades.grades
    by_state = {
        state: [grade for grade in grades.values() if grade.state is state] for state in State
    }
    expected = [] if class_grades.release.is_exam else grades.values()
    return renderer(
        "class.html",
        class_grades=class_grades,
        summary=summarise({key: grade.result for key, grade in grades.items() if grade.result}),
        looks=by_state[State.HELD] + by_state[State.REVIEW],
        missing=[
            grade for grade in expected if not grade.attempt and grade.state is not State.EXCUSED
        ],
        zeros=[
            grade
            for grade in grades.values()
            if grade.automatic == 0 or grade.attempt in grade.refused
        ],
        unmarked=sum(bool(grade.unmarked) for grade in grades.values()),
        late=sum(bool(grade.lateness and grade.lateness.days) for grade in grades.values()),
        changes=changes or [],
        links=links or {},
    )


def marking_page(class_grades: ClassGrades) -> str:
    questions = groupby(to_mark(class_grades), key=lambda entry: entry[0])
    answers = {question: [grade for _, grade in entries] for question, entries in questions}
    return templates.get_template("marking.html").render(class_grades=class_grades, answers=answers)


def student_page(grade: Grade, class_grades: ClassGrades, renderer: Renderer = standalone) -> str:
    """Return the report on the attempt that counts, headed by how its total comes about."""
    if grade.result is None:
        raise ValueError(f"{grade.student.id} has no result to report on")
    lines, result = explain(grade, class_grades), replace(grade.result, student=grade.student.label)
    if len(lines) <= 1 and grade.total == result.score and grade.state is not State.EXCUSED:
        return render(result, renderer=renderer)
    page = templates.get_template("grade.html")
    extra = page.render(grade=grade, lines=lines, caveat=CAVEATS[grade.state])
    return render(
        result, extra=Markup(extra), headline=False, overrides=grade.overrides, renderer=renderer
    )


def group_page(grade: Grade, class_grades: ClassGrades) -> str:
    """Return the report on a group's attempt, with nothing that is one member's alone."""
    if grade.result is None or not grade.shared:
        return ""
    extra = templates.get_template("grade.html").render(
        grade={"total": None, "settled": True},
        lines=explain_shared(grade, class_grades),
        caveat=SHARED_CAVEAT,
    )
    return render(replace(grade.result, student="Your group"), extra=Markup(extra), headline=False)
