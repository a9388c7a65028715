"""Adding up a grade: the result of the attempt that counts, the marks, and any late penalty."""

from collections.abc import Mapping

from holdout.gradebook.grades import STEPS, ClassGrades, Grade, State
from holdout.gradebook.marks import ADJUSTMENT, TOTAL, FoundMark, Marks
from holdout.grading.result import Result, Status
from holdout.lms.records import Attempt


def score(grade: Grade, facts: ClassGrades, marks: Marks) -> None:
    """Fill in the total. The grade stays final only if every fact that it rests on is current."""
    _find_marks(grade, facts, marks)
    _add_up(grade, facts)
    _apply_total_override(grade)
    _require_current_results(grade, facts)


def _find_marks(grade: Grade, facts: ClassGrades, marks: Marks) -> None:
    members = facts.ownership.teams[grade.attempt.key] if grade.attempt else []
    grade.shared = len(members) > 1
    others = (owner for key in members if grade.shared for owner in facts.ownership.owners(key))
    grade.team = list(dict.fromkeys([*grade.owners, *others]))
    parts = marks.parts(grade.team)
    for part, out_of in facts.limits.items():
        if part in parts:
            owners = grade.team if part in facts.questions else grade.owners
            if found := marks.find(owners, part, grade.seen(part, facts.questions), out_of):
                grade.marks[part] = found
    # A mark for a question that no longer counts is not needed. A task may only have been renamed.
    for part in sorted(parts - facts.limits.keys()):
        mark = next(marks.active(grade.owners, part), None)
        if mark and not mark.is_question:
            gone = f"{part} has a mark by hand, and the release has no such task."
            grade.marks[part] = FoundMark(mark, gone)


def _with_overrides(grade: Grade, scores: Mapping[str, float], facts: ClassGrades) -> float:
    given = {task: grade.given(task) for task in grade.marks if task in facts.release.tasks}
    by_hand = {task: points for task, points in given.items() if points is not None}
    return sum({**scores, **by_hand}.values())


def _add_up(grade: Grade, facts: ClassGrades) -> None:
    if facts.release.is_exam:
        # A student with no mark has no total, under any policy: their paper may only be mislaid.
        if _add_up_marks(grade, facts) and len(grade.unmarked) < len(facts.questions):
            grade.total = grade.written
        return
    if grade.attempt is None:
        now, deadline = facts.zero_as_of, grade.deadline
        if now and not grade.holds and (deadline.due is None or deadline.days_late(now)):
            grade.total = 0.0
        else:
            grade.hold(State.MISSING, "Nothing was handed in.", STEPS[State.MISSING])
    elif grade.attempt in grade.refused:
        grade.total = 0.0
    elif grade.result and grade.result.status is Status.GRADED:
        _add_up_work(grade, grade.attempt, grade.result, facts)
    if grade.automatic is None and grade.total is not None:
        _require_fresh_marks(grade, [ADJUSTMENT])


def _add_up_work(grade: Grade, attempt: Attempt, result: Result, facts: ClassGrades) -> None:
    now = _with_overrides(grade, {task.name: task.score for task in result.tasks}, facts)
    if kept := facts.kept_scores(attempt):
        before = min(_with_overrides(grade, kept, facts), facts.release.max_score)
        grade.kept = round(max(before - now, 0), 6)
    grade.automatic = now + grade.kept
    if _add_up_marks(grade, facts) and grade.lateness:
        earned = grade.automatic + grade.written
        grade.penalty = grade.lateness.penalty(earned, grade.possible)
        grade.total = earned - grade.penalty


def _add_up_marks(grade: Grade, facts: ClassGrades) -> bool:
    """Add up the marks of the questions. Return whether they can go into a total."""
    grade.written = sum(grade.given(question) or 0 for question in facts.questions)
    if unmarked := [question for question in facts.questions if grade.given(question) is None]:
        grade.unmarked = unmarked
        grade.hold(State.UNMARKED, f"Not yet marked: {', '.join(unmarked)}.", STEPS[State.UNMARKED])
    _require_fresh_marks(grade, [part for part in grade.marks if part != TOTAL])
    # Points that were given out of another maximum cannot be added to anything.
    marks = {part: found.mark for part, found in grade.marks.items() if part in facts.limits}
    return all((mark.points or 0) <= facts.limits[part] + 1e-9 for part, mark in marks.items())


def _require_fresh_marks(grade: Grade, parts: list[str]) -> None:
    for part in parts:
        if part in grade.marks and (stale := grade.marks[part].stale):
            grade.hold(State.REVIEW, stale, "In marks.csv, mark it again or type withdraw.")


def _apply_total_override(grade: Grade) -> None:
    if grade.total is not None:
        # The small offset rounds an exact half up, even if its float is slightly below the half.
        grade.total = round(max(grade.total + (grade.given(ADJUSTMENT) or 0), 0) + 1e-9, 2)
    found = grade.marks.get(TOTAL)
    if found is None or (found.mark.points is None and not found.mark.excused):
        return
    grade.state = State.EXCUSED if found.mark.excused else State.FINAL
    grade.holds, grade.unmarked, grade.doubtful, grade.lateness_is_open = [], [], [], False
    fits = (found.mark.points or 0) <= grade.possible + 1e-9
    grade.total = found.mark.points if fits else None
    _require_fresh_marks(grade, [TOTAL])


def _require_current_results(grade: Grade, facts: ClassGrades) -> None:
    waiting = [attempt for attempt in grade.attempts if not facts.results.is_current(attempt.key)]
    if waiting and grade.state is not State.EXCUSED:
        attempt = grade.attempt if grade.attempt in waiting else waiting[-1]
        why = grade.which(attempt) + facts.results.why_not_current(attempt.key)
        grade.state, grade.is_waiting = State.HELD, True
        grade.holds.insert(0, (why, f"Run `holdout grade {facts.assignment}`."))
