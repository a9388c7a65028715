"""A grade as the student reads it: every point added or taken, and why."""

import msgspec

from holdout.course.policy import in_words
from holdout.errors import count
from holdout.gradebook.grades import ClassGrades, Grade, State
from holdout.gradebook.marks import ADJUSTMENT, TOTAL

CAVEATS = {
    State.FINAL: "",
    State.EXCUSED: "You are excused from this assignment.",
    State.UNMARKED: "This total leaves out the written answers that have not been marked yet.",
    State.REVIEW: "This grade is not final: your instructor has something to look at first.",
    State.HELD: "This grade is waiting for the grader, through no fault of yours.",
    State.MISSING: "We have no submission from you. If you handed one in, tell your instructor.",
}
SHARED_CAVEAT = "Lateness and adjustments are each member's own, and are not shown here."


class GradeLine(msgspec.Struct, frozen=True):
    label: str
    points: float | None = None
    out_of: float | None = None
    note: str = ""


def explain(grade: Grade, class_grades: ClassGrades) -> list[GradeLine]:
    """Return lines whose points add up to the total, unless a person has set that."""
    lines = [*_work(grade, class_grades), *_timing(grade)]
    if found := grade.marks.get(ADJUSTMENT):
        lines.append(GradeLine("Adjustment", found.mark.points, note=found.mark.comment))
    if found := grade.marks.get(TOTAL):
        label = "Comment" if found.mark.points is None else "Total set by your instructor"
        lines.append(GradeLine(label, note=found.mark.comment))
    return lines


def explain_shared(grade: Grade, class_grades: ClassGrades) -> list[GradeLine]:
    """Return the lines that are the same for every member of a group."""
    if grade.result is None or grade.automatic is None:
        return []
    automatic = GradeLine("Automatic checks", grade.result.score, grade.result.max_score)
    return [automatic, *_written(grade, class_grades)]


def _work(grade: Grade, class_grades: ClassGrades) -> list[GradeLine]:
    if class_grades.release.is_exam:
        return _written(grade, class_grades)
    if grade.attempt is None:
        return [GradeLine("Nothing was handed in", 0.0 if grade.total is not None else None)]
    if grade.result is None or grade.automatic is None:
        return []
    lines = [GradeLine("Automatic checks", grade.result.score, grade.result.max_score)]
    for task in grade.result.tasks:
        if found := grade.marks.get(task.name):
            points, comment = found.mark.points, found.mark.comment
            if points is None:
                lines.append(GradeLine(f"Comment on {task.name}", note=comment))
            else:
                label = f"{task.name}: changed by hand from {task.score:g} to {points:g}"
                lines.append(GradeLine(label, points - task.score, note=comment))
    if grade.kept:
        note = "It was graded again, and you keep the higher score."
        lines.append(GradeLine("Earlier score kept", grade.kept, note=note))
    return lines + _written(grade, class_grades)


def _written(grade: Grade, class_grades: ClassGrades) -> list[GradeLine]:
    lines = []
    for question, rubric in class_grades.questions.items():
        found = grade.marks.get(question)
        notes = [found.mark.comment if found else ""]
        if question in grade.unmarked:
            notes.append("Not marked yet.")
        elif found and found.stale:
            notes.append("This mark was for an earlier answer or maximum.")
        note = " ".join(filter(None, notes))
        label = question if class_grades.release.is_exam else f"Written: {question}"
        lines.append(GradeLine(label, grade.given(question), rubric.points, note))
    return lines


def _timing(grade: Grade) -> list[GradeLine]:
    if grade.attempt is None:
        return []
    lines, deadline, lateness = [], grade.deadline, grade.lateness
    if len(grade.attempts) > 1 and grade.attempt not in grade.refused:
        label = f"Attempt {grade.attempts.index(grade.attempt) + 1} of {len(grade.attempts)}"
        notes = [f"The {deadline.counts} attempt counts."]
        if grade.refused:
            notes.append(f"{count(len(grade.refused), 'attempt')} came too late.")
        if grade.barred:
            barred = count(len(grade.barred), "attempt")
            notes.append(f"{barred} came after you had seen hidden results, and did not count.")
        lines.append(GradeLine(label, note=" ".join(notes)))
    if deadline.due is None:
        return lines
    facts = [
        f"Due {in_words(deadline.due)}{', with your extension' if deadline.extension else ''}."
    ]
    if deadline.policy.grace_minutes:
        facts.append(f"There is a grace of {count(deadline.policy.grace_minutes, 'minute')}.")
    if grade.attempt.submitted:
        facts.append(f"Handed in {in_words(deadline.policy.local(grade.attempt.submitted))}.")
    if lateness is None:
        return [*lines, GradeLine("Lateness is not settled yet", note=" ".join(facts))]
    if not lateness.days:
        on_time = GradeLine("On time", note=" ".join(facts))
        return [*lines, on_time] if grade.attempt.submitted else lines
    rule = lateness.rule
    if not lateness.accepted:
        limit = f"over {count(rule.max_days, 'day')} late" if rule.max_days else "late"
        facts.append(f"Work that is {limit}, after any slip days, earns nothing.")
        return [*lines, GradeLine(f"{count(lateness.days, 'day')} late", 0.0, note=" ".join(facts))]
    if lateness.slip_days:
        used = count(lateness.slip_days, "slip day")
        facts.append(f"You used {used}, and have {grade.slip_days_left} left.")
    if lateness.charged and rule.percent_per_day:
        base = "the points you earned" if rule.of == "earned" else f"{grade.possible:g} points"
        facts.append(f"{count(lateness.charged, 'day')} at {rule.percent_per_day:g}% of {base}.")
    label = f"{count(lateness.days, 'day')} late"
    return [*lines, GradeLine(label, 0.0 - grade.penalty, note=" ".join(facts))]
