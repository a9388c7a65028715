"""The report that one student reads."""

from collections.abc import Mapping

from markupsafe import Markup
from msgspec.structs import replace

from holdout.gradebook import ClassGrades, Grade, State
from holdout.gradebook.explain import CAVEATS, SHARED_CAVEAT, explain, explain_shared
from holdout.grading.result import Result, Status
from holdout.grading.wording import concept_answers
from holdout.report.pages import Renderer, standalone

FILE = "report.html"


def render(
    result: Result,
    *,
    extra: Markup | None = None,
    scored: bool = True,
    headline: bool = True,
    overrides: Mapping[str, float] | None = None,
    renderer: Renderer = standalone,
) -> str:
    """`extra` is HTML to put under the score or, without the `headline`, in its place.

    A report that is not `scored` shows no points. `overrides` are points that staff gave to tasks.
    """
    overrides = overrides or {}
    failed = [task for task in result.tasks if task.failures]
    to_fix = [it for it in failed if not it.untouched and overrides.get(it.name) != it.points]
    return renderer(
        "student.html",
        result=result,
        extra=extra,
        headline=headline,
        scored=scored and result.status is Status.GRADED,
        overrides=overrides,
        passing=len(result.tasks) - len(failed),
        to_fix=sorted(to_fix, key=lambda task: task.fix_first),
        untouched=[task for task in failed if task.untouched and task.name not in overrides],
        quizzes=[task for task in result.tasks if concept_answers(task) and task not in to_fix],
    )


def student_page(grade: Grade, class_grades: ClassGrades, renderer: Renderer = standalone) -> str:
    """Return the report on the attempt that counts, headed by how its total comes about."""
    if grade.result is None:
        raise ValueError(f"{grade.student.id} has no result to report on")
    lines, result = explain(grade, class_grades), replace(grade.result, student=grade.student.label)
    if len(lines) <= 1 and grade.total == result.score and grade.state is not State.EXCUSED:
        return render(result, renderer=renderer)
    extra = standalone("grade.html", grade=grade, lines=lines, caveat=CAVEATS[grade.state])
    return render(
        result, extra=Markup(extra), headline=False, overrides=grade.overrides, renderer=renderer
    )


def group_page(grade: Grade, class_grades: ClassGrades) -> str:
    """Return the report on a group's attempt, with nothing that is one member's alone."""
    if grade.result is None or not grade.shared:
        return ""
    extra = standalone(
        "grade.html",
        grade={"total": None, "settled": True},
        lines=explain_shared(grade, class_grades),
        caveat=SHARED_CAVEAT,
    )
    return render(replace(grade.result, student="Your group"), extra=Markup(extra), headline=False)
