"""What a student is told of a submission, in the browser and in the terminal alike."""

from holdout.errors import count
from holdout.gradebook.disclosure import Disclosure, term_as_shown
from holdout.gradebook.facts import Received
from holdout.gradebook.grades import OwnGrade
from holdout.grading.result import Result, Status
from holdout.grading.results_file import public_side
from holdout.server.guards import Visit
from holdout.server.queue import GradingQueue
from holdout.student.sending import Feedback, Receipt


def receipt(visit: Visit, received: Received, *, new: bool) -> Receipt:
    course_state, student, name = visit.course_state, received.student, received.assignment
    disclosure, own = visit.disclosure(name), None
    records, now = disclosure.records, disclosure.now
    if disclosure.deadline.days_late(received.time):  # only then do slip days matter
        own = term_as_shown(course_state.term, student, {name}, now).get(name)
    return Receipt(
        id=received.receipt,
        student=visit.label,
        assignment=name,
        number=received.number,
        received=course_state.when(received.time, seconds=True),
        timing=timing(disclosure, received, own),
        attempts_left=course_state.receipts.attempts_left(records, student, now),
        new=new,
    )


def timing(disclosure: Disclosure, received: Received, own: OwnGrade | None) -> str:
    """Say how late an upload is. With no `own` grade, it is known to be on time."""
    if disclosure.bars(received):
        return "sent after you saw hidden results: it counts only if staff allow it"
    if disclosure.deadline.due is None:
        return ""
    if own is None or not (late := own.grade.lateness_at(received.time)).days:
        return "on time"
    return f"{count(late.days, 'day')} late{'' if late.accepted else ', too late to count'}"


def shown(result: Result, *, hidden_too: bool) -> Result:
    """Return as much of a result as the student may see."""
    return result if hidden_too else public_side(result)


def feedback(result: Result, *, hidden_too: bool) -> Feedback:
    if result.status is not Status.GRADED:
        return Feedback(done=True, note=f"There is no score, and this is no zero. {result.reason}")
    tasks = shown(result, hidden_too=hidden_too).tasks
    return Feedback(True, tasks=tasks, score=result.score if hidden_too else None)


def progress(queue: GradingQueue, received: Received) -> str:
    """Say where a submission that has no result yet stands."""
    if received.receipt in [other.receipt for other in queue.running()]:
        return "It is being graded."
    waiting = [other.receipt for other in queue.waiting()]
    ahead = waiting.index(received.receipt) if received.receipt in waiting else len(waiting)
    return f"It is waiting, behind {count(ahead, 'other')}." if ahead else "It is next in line."
