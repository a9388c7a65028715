"""Receiving an upload. It is refused with a reason, or saved to disk before the receipt is sent."""

import io
import threading
import zipfile

from holdout.errors import Unreadable, count
from holdout.files import digest
from holdout.gradebook.attempts import packed, uploaded_files
from holdout.gradebook.facts import Received
from holdout.gradebook.receipts import daily_limit
from holdout.server.course_state import CourseState, log
from holdout.server.guards import Refused, Visit
from holdout.submission.files import Files
from holdout.submission.screening import screen

# A small zip may unpack to 100 MB, so only a few are opened at once.
_unpacking = threading.Semaphore(4)


def receive(visit: Visit, assignment: str, parts: dict[str, bytes]) -> tuple[Received, bool]:
    """Keep an upload, and have it graded. Return its record, and whether that is new.

    The files of the student's latest attempt make no new one, so it is always safe to send again.
    The time is that of the last byte, so that an upload cannot be held open past a deadline.
    """
    course_state, student, content = visit.course_state, visit.student.id, _as_one_zip(parts)
    records, receipts = course_state.records(assignment), course_state.receipts
    with _unpacking:
        try:
            files = uploaded_files(content)
            _screen(course_state, assignment, student, files)
        except Unreadable as problem:
            raise Refused(422, f"{problem} No attempt was used.") from None
        same_files = digest(packed(files))
        with records.database.transaction():
            for latest in receipts.of_student(student, assignment)[-1:]:
                # A receipt from the future was given by a wrong clock, and must not be repeated.
                if latest.files == same_files and latest.time <= course_state.now():
                    return latest, False
            if not receipts.attempts_left(records, student, visit.arrived):
                raise Refused(
                    429,
                    f"You have used today's {count(daily_limit(records), 'attempt')}. "
                    f"There are more at midnight, {records.policy.clock} time.",
                )
            received = receipts.add(assignment, student, visit.arrived, files, content)
    log.info("Received %s: %s from %r", received.receipt, assignment, student)
    visit.dispatcher.wake()
    return received, True


def _as_one_zip(parts: dict[str, bytes]) -> bytes:
    if len(parts) == 1 and (name := next(iter(parts))).lower().endswith(".zip"):
        return parts[name]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, body in parts.items():
            archive.writestr(name, body)
    return content.getvalue()


def _screen(course_state: CourseState, assignment: str, student: str, files: Files) -> None:
    def latest_files() -> Files:
        earlier = course_state.receipts.of_student(student, assignment)
        return course_state.receipts.files(earlier[-1]) if earlier else {}

    keys = course_state.keys.copy()
    others = [key for name, key in keys.items() if course_state.is_open(name)]
    screen(files, keys[assignment], others, latest_files)
