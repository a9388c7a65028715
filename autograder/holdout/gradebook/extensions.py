"""Giving extensions. They go into the gradebook, which git never sees."""

from datetime import datetime, timedelta

from holdout.course import Course
from holdout.course.documents import editing
from holdout.course.layout import SETTINGS
from holdout.errors import HoldoutError
from holdout.gradebook.facts import Extension
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term
from holdout.lms.students import Student


def give_extension(
    records: AssignmentRecords, student: str, until: datetime | None, *, reopens: bool, reason: str
) -> None:
    """Give a student a deadline of their own or, with no date, withdraw it."""
    owners = records.ownership().owners(student)
    due, local = records.settings.due, records.policy.local
    if until is None:
        given = records.extensions()
        records.database.add(Extension(records.id, key, None) for key in owners if key in given)
        return
    if due is None and not reopens:
        raise HoldoutError("This assignment has no due date, so there is nothing to extend.")
    if due and local(until) < local(due):
        raise HoldoutError(f"That is before the class's deadline, {local(due):%Y-%m-%d %H:%M}.")
    records.database.add([Extension(records.id, owners[0], local(until), reopens, reason)])


def find_student(records: AssignmentRecords, name: str, where: str) -> Student:
    if not (roster := records.ownership().roster):
        raise HoldoutError(f"{where}: there is no class yet. Run `holdout roster FILE` first.")
    return roster.one(name, where, own_id_first=True)


def new_deadline(records: AssignmentRecords, extension: datetime | timedelta) -> datetime:
    """A length is counted from the class's due date, as that now is."""
    if isinstance(extension, datetime):
        return records.policy.local(extension)
    if records.settings.due is None:
        raise HoldoutError(f"{records.id} has no `due` date in {SETTINGS}, so none to extend.")
    return records.policy.local(records.settings.due) + extension


def move_from_policy(course: Course) -> int:
    """Record the extensions of grading.yml, take them out of that file, and return how many."""
    entries = course.settings.assignments
    names = [name for name in entries if "extensions" in entries[name].model_fields_set]
    if not names:
        return 0
    with Term.open(course) as term, term.change():
        try:
            for name in names:
                _record(term.records(name))
        except HoldoutError as error:
            raise HoldoutError(
                f"Extensions are private, so they must move from {SETTINGS} to the gradebook, and "
                f"one cannot. {error}\nDelete any that you no longer need, and run this again."
            ) from None
    with editing(course.root / SETTINGS) as settings:
        for name in names:
            del settings["assignments"][name]["extensions"]
    return sum(len(entries[name].extensions) for name in names)


def _record(records: AssignmentRecords) -> None:
    where, given = f"{SETTINGS}, assignments.{records.id}.extensions", records.extensions()
    for name, extension in records.settings.extensions.items():
        student = find_student(records, name, where).id
        if given.keys().isdisjoint(records.ownership().owners(student)):  # else that one counts
            until = new_deadline(records, extension)
            try:
                give_extension(records, student, until, reopens=False, reason=f"From {SETTINGS}")
            except HoldoutError as error:
                raise HoldoutError(f"{where}, {name}: {error}") from None
