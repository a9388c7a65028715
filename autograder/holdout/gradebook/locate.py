"""Which store a command means: the course's term, or a standalone one in a folder of results."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from holdout.course import Course
from holdout.errors import HoldoutError
from holdout.gradebook.attempts import Attempts
from holdout.gradebook.database import FILE
from holdout.gradebook.folder import last_folder
from holdout.gradebook.ownership import ownership_of
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term
from holdout.lms.download import Download
from holdout.lms.students import Roster

NEVER = datetime.min.replace(tzinfo=UTC)


def term_for_work(
    course: Course | None, assignment: str, work: Download, out: Path, *, has_tables: bool
) -> Term:
    """Open the course's term, unless `work` is a plain folder of people who are not in it."""
    if course is None or assignment not in course.settings.assignments:
        return Term.open_standalone(out, None, assignment)
    in_term = has_tables or work.is_from_lms()
    if not in_term and (roster := roster_of(course)):
        attempts = Attempts({upload.attempt.key: upload.attempt for upload in work.plain_uploads})
        in_term = bool(ownership_of(attempts, roster, assignment, {}).handed_in)
    return Term.open(course) if in_term else Term.open_standalone(out, course, assignment)


def roster_of(course: Course) -> Roster:
    if not (course.term_folder / FILE).exists():
        return Roster()
    with Term.open(course) as term:
        return term.roster()


@contextmanager
def graded(course: Course | None, assignment: str, out: Path | None) -> Iterator[AssignmentRecords]:
    """Give the records that last wrote to `out`, or else the term's."""
    with ExitStack() as stack:
        found: list[AssignmentRecords] = []
        if out and (out / FILE).exists():
            term = stack.enter_context(Term.open_standalone(out, course, assignment))
            found += filter(AssignmentRecords.has_work, [term.records(assignment)])
        if course and (not found or assignment in course.settings.assignments):
            records = stack.enter_context(Term.open(course)).records(assignment)
            if (records.has_work() or records.settings.is_exam) and (
                not found or last_folder(records) == Path(out or "").resolve()
            ):
                found.append(records)
        if not found:
            where = f"in {out}" if out else "this term"
            raise HoldoutError(
                f"No work has been graded for {assignment} {where}. Run `holdout grade "
                f"{assignment} PATH --out DIR`, or name its folder with --out."
            )
        yield max(found, key=lambda records: records.collected() or NEVER)
