"""The staff's pages on a whole class: the class report, and the written answers to mark."""

from collections.abc import Mapping
from itertools import groupby

from holdout.gradebook import ClassGrades, State
from holdout.gradebook.changes import Change
from holdout.gradebook.marking import to_mark
from holdout.gradebook.summary import summarise
from holdout.report.pages import Renderer, standalone


def class_report(
    class_grades: ClassGrades,
    changes: list[Change] | None = None,
    links: Mapping[str, str] | None = None,
    renderer: Renderer = standalone,
) -> str:
    """`links` gives, by student, the address of their own page."""
    grades = class_grades.grades
    expected = [] if class_grades.release.is_exam else grades.values()
    return renderer(
        "class.html",
        class_grades=class_grades,
        summary=summarise({key: grade.result for key, grade in grades.items() if grade.result}),
        looks=[
            it
            for state in (State.HELD, State.REVIEW)
            for it in grades.values()
            if it.state is state
        ],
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
    return standalone("marking.html", class_grades=class_grades, answers=answers)
