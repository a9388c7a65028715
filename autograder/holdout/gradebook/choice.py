"""Which of a student's attempts counts, how late it is, and whether a person must decide that."""

from holdout.gradebook.attempts import Attempts, in_order
from holdout.gradebook.facts import Showing
from holdout.gradebook.grades import STEPS, ClassGrades, Grade, State
from holdout.gradebook.lateness import Deadline, Lateness
from holdout.gradebook.results import Results
from holdout.lms.owners import doubts
from holdout.lms.records import Attempt

BARRED = "It came after they had seen hidden results."
ALLOW = "To let it count, type yes under `counts` in review.csv."


def choose_attempt(grade: Grade, facts: ClassGrades, *, by_score: bool = True) -> None:
    """Unless `by_score`, the last attempt is chosen in place of the best."""
    grade.attempts = in_order(grade.attempts, grade.deadline.policy)
    if grade.attempts:
        _choose(grade, facts, by_score)
    _hold_if_in_doubt(grade, facts)


def _lateness(grade: Grade, attempt: Attempt) -> Lateness | None:
    if attempt.submitted:
        return grade.lateness_at(attempt.submitted)
    if attempt.late is False or not grade.deadline.matters:
        return Lateness(grade.deadline.rule)
    return None


def is_barred(attempt: Attempt, known: Attempts, showing: Showing, deadline: Deadline) -> bool:
    """Say whether an attempt came after its student saw hidden results, and is not allowed."""
    came = attempt.submitted or known.arrivals[attempt.key].recorded
    if attempt.key in known.allowed or deadline.is_reopened_at(came):
        return False
    if attempt.key in known.numbers:  # the order of receipts is surer than the server's clock
        return known.numbers[attempt.key] > showing.receipts
    return deadline.policy.local(came) > showing.time


def _choose(grade: Grade, facts: ClassGrades, by_score: bool) -> None:
    results, counts = facts.results, grade.deadline.counts
    late = {attempt.key: _lateness(grade, attempt) for attempt in grade.attempts}
    grade.refused = [a for a in grade.attempts if (found := late[a.key]) and not found.accepted]
    in_time = [attempt for attempt in grade.attempts if attempt not in grade.refused]
    if showing := facts.showings.get(grade.student.id):
        known = facts.ownership.attempts
        grade.barred = [a for a in in_time if is_barred(a, known, showing, grade.deadline)]
    running = [attempt for attempt in in_time if attempt not in grade.barred]

    def worth(attempt: Attempt) -> tuple[float, int]:
        score, lateness = results.score(attempt.key), late[attempt.key]
        if score is None or lateness is None:
            return -1, 0
        score = max(score, sum(facts.kept_scores(attempt).values()))
        net = score - lateness.penalty(score, grade.possible)
        return round(net, 6), -lateness.slip_days

    if not running:
        grade.attempt = (in_time or grade.attempts)[-1]
    elif counts == "best" and by_score:
        grade.attempt = max(reversed(running), key=worth)
    else:
        grade.attempt = running[0 if counts == "first" else -1]
    grade.result, grade.lateness = results.get(grade.attempt.key), late[grade.attempt.key]
    if grade.attempt in grade.barred:
        grade.hold(State.REVIEW, BARRED, ALLOW)

    # Under "best", an attempt with no score or time may be the best, unless one has full marks.
    deciding = [grade.attempt] if running else []
    if counts == "best" and worth(grade.attempt) < (facts.release.max_score, 0):
        deciding = running
    for attempt in deciding:
        _check(grade, attempt, results, timed=bool(late[attempt.key]))
    if len(deciding) > 1 and any(results.score(attempt.key) is None for attempt in deciding):
        grade.lateness_is_open |= any(map(grade.deadline.may_be_missed_by, deciding))
    if counts != "best" and (twin := _simultaneous(grade.attempt, running)):
        grade.hold(
            State.REVIEW,
            f"Both {twin.sender} and {grade.attempt.sender} are this student's, and nothing shows "
            "which came later.",
            "In review.csv, give their times or ignore one.",
        )
        grade.doubtful += [twin, grade.attempt]
        grade.lateness_is_open = True


def _simultaneous(chosen: Attempt, running: list[Attempt]) -> Attempt | None:
    """Return another attempt, with other files, that came in the same intake with no time."""
    for other in running:
        together = other.arrived == chosen.arrived and other.files != chosen.files
        if together and not (other.submitted and chosen.submitted):
            return other
    return None


def _check(grade: Grade, attempt: Attempt, results: Results, *, timed: bool) -> None:
    which, unscored = grade.which(attempt), results.score(attempt.key) is None
    if unscored and results.is_current(attempt.key) and (result := results.get(attempt.key)):
        state = State(result.status.value)
        grade.hold(state, f"{which}{result.reason}", STEPS[state])
    if not timed:
        grade.doubtful.append(attempt)
        grade.lateness_is_open = True
        said = "It is marked late, but the" if attempt.late else "The"
        grade.hold(
            State.REVIEW,
            f"{which}{said} download gives no time.",
            "Give --times FILE, or the time in review.csv.",
        )


def _hold_if_in_doubt(grade: Grade, facts: ClassGrades) -> None:
    student, lateness = grade.student.id, grade.lateness
    for attempt in facts.ownership.perhaps.get(student, ()):
        grade.hold(State.REVIEW, f"'{attempt.sender}' may be theirs.", "See review.csv.")
    late = bool(lateness and lateness.days)
    if facts.unclaimed and (grade.refused or late):
        grade.hold(
            State.REVIEW,
            f"It is late, and may be that of {facts.unclaimed[0]}, who has an extension. "
            "Correct that id, or give a roster that has it.",
        )
    costly, policy = late and grade.deadline.matters, grade.deadline.policy
    for doubt in doubts(grade.listing, grade.attempts, grade.attempt, late=costly, policy=policy):
        grade.hold(State.REVIEW, doubt.reason, doubt.step)
        if doubt.attempt:
            grade.doubtful.append(doubt.attempt)
