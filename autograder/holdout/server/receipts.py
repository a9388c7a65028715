"""What a student is told of a submission, in the browser and in the terminal alike."""

from holdout.errors import count
from holdout.gradebook import AssignmentRecords
from holdout.gradebook.facts import Received
from holdout.gradebook.lateness import Deadline
from holdout.gradebook.student_term import OwnGrade, student_term
from holdout.grading.result import Result, Status
from holdout.grading.results_file import public_side
from holdout.lms.roster import Student
from holdout.server.course_state import CourseState
from holdout.server.queue import GradingQueue
from holdout.student.sending import Feedback, Receipt


def receipt(
    course_state: CourseState, received: Received, student: Student, *, new: bool = True
) -> Receipt:
    earlier = course_state.receipts.of_student(received.student, received.assignment)
    own = None
    if course_state.deadline(received.assignment, student).days_late(
        received.time
    ):  # slip days matter
        own = student_term(course_state.term, student.id, {received.assignment}).get(
            received.assignment
        )
    return Receipt(
        id=received.receipt,
        student=student.label,
        assignment=received.assignment,
        number=received.number,
        received=course_state.when(received.time, seconds=True),
        timing=timing(course_state.records(received.assignment), received, own),
        attempts_left=course_state.attempts_left(received.assignment, earlier, course_state.now()),
        new=new,
    )


def timing(records: AssignmentRecords, received: Received, own: OwnGrade | None) -> str:
    """Say how late an upload is. With no `own` grade, it is known to be on time."""
    if records.is_barred(received):
        return "sent after you saw hidden results: it counts only if staff allow it"
    if records.settings.due is None:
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
    if any(other.receipt == received.receipt for other in queue.running()):
        return "It is being graded."
    waiting = [other.receipt for other in queue.waiting()]
    ahead = waiting.index(received.receipt) if received.receipt in waiting else len(waiting)
    return f"It is waiting, behind {count(ahead, 'other')}." if ahead else "It is next in line."


def when_scores_show(course_state: CourseState, deadline: Deadline) -> str:
    mode = course_state.settings.hidden_results
    if mode == "hidden":
        return "Scores are not shown here: your instructor will give you your grade."
    if deadline.is_reopened_at(course_state.now()):
        return "This is reopened for you. Scores and hidden checks show again when that ends."
    if mode == "after_published" or not deadline.matters:
        return "Scores and hidden checks show once your instructor publishes the grades."
    if deadline.rule.max_days is None:
        return "Scores and hidden checks show after your deadline."
    return "Scores and hidden checks show once late work can no longer count."
