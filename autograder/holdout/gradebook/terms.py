"""Starting a new term. Each of a course's terms has a folder of its own."""

import re

from holdout.course import Course
from holdout.course.layout import TERMS
from holdout.errors import HoldoutError
from holdout.files import write_atomically
from holdout.gradebook.database import only_server
from holdout.gradebook.facts import PolicyInForce
from holdout.gradebook.folder import ResultsFolder, last_folder
from holdout.gradebook.intake import GivenFiles, take_sheets
from holdout.gradebook.term import Term, as_recorded


def start_term(course: Course, name: str) -> list[str]:
    """End the current term, and make an empty one the current one. Return what to note."""
    if not re.fullmatch(r"[^\W_][\w-]{0,59}", name):
        raise HoldoutError(
            f"'{name}' cannot name a term. Use letters, digits and -, as 2027-spring."
        )
    if name.casefold() in map(str.casefold, course.terms()):
        raise HoldoutError(f"There is already a term '{name}'. See `holdout term list`.")
    running = "Stop the server before you start a new term."
    with Term.open(course) as term, only_server(course.state, running), term.database.lock:
        with term.change():
            notes = _end(term, course.term)
        (course.state / "terms" / name).mkdir(parents=True, exist_ok=True)
        write_atomically(course.state / TERMS, "\n".join([*course.terms(), name]) + "\n")
    Course(course.root).seed()
    return notes


def _end(term: Term, name: str) -> list[str]:
    """Import the term's edited sheets, and record the policy that the ended term keeps."""
    notes = []
    for records in term.by_due_date():
        notes += take_sheets(ResultsFolder(records, last_folder(records)), GivenFiles())
        records.release()  # an ended term looks for no newer one
    # The dates in grading.yml may be the new term's already.
    if (used := term.database.last(PolicyInForce)) is None:
        term.record_policy()
    elif used.settings != as_recorded(term.settings) and term.by_due_date():
        notes.append(
            f"'{name}' keeps the policy of its last export. Your later edits of grading.yml hold "
            "for the new term alone."
        )
    return notes
