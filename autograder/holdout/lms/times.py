"""A table of when work was handed in, from an LMS's report or typed by a person."""

from datetime import datetime, time
from pathlib import Path

from msgspec.structs import replace

from holdout.course.policy import Policy
from holdout.errors import HoldoutError
from holdout.lms.gradebook import matching_titles
from holdout.lms.records import Listing
from holdout.lms.roster import read_people, students_in
from holdout.lms.students import Roster, Student, name_key
from holdout.lms.vendors import vendor_of_table
from holdout.tabular.sheet import Sheet

HEADINGS = (
    *("submitted", "Submitted at", "Submitted Date", "Date submitted", "Submission Time"),
    *("Last modified (submission)", "Zuletzt geändert (Abgabe)", "submission_timestamp", "time"),
)


def read_times(
    path: Path, titles: list[str], roster: Roster, policy: Policy
) -> tuple[dict[str, datetime], dict[str, Listing], list[str]]:
    """Return each student's latest time, what else their rows say, and what to note."""
    sheet = read_people(path, *HEADINGS)
    position = sheet.position(*HEADINGS, *(f"{title} - Submission Time" for title in titles))
    _keep_assignment(sheet, titles)
    moments = sheet.moments(position, policy.clock, policy.date_order)
    listed, said = students_in(sheet), _listings(sheet, titles, policy)
    latest, listings, unknown = {}, {}, []
    notes = [] if moments else [f"{path} gives no time for anyone."]
    for line in sorted(moments, key=lambda line: policy.local(moments[line])):
        if line in listed and (key := _student(listed[line], roster)):
            latest[key] = moments[line]
            row = said.get(line) or Listing(handed_in=True)
            # This table does not decide where feedback goes, and its time is stored on the attempt.
            row = replace(row, student=key, system="", participant="", submitted=None)
            listings[f"times {key}"] = row
        else:
            unknown.append(line)
    if unknown:
        rows = "1 row fits" if len(unknown) == 1 else f"{len(unknown)} rows fit"
        lines = ", ".join(map(str, sorted(unknown)[:10]))
        notes.append(f"{path}: {rows} no one student, and went unused (line {lines}).")
    return latest, listings, notes


def _listings(sheet: Sheet, titles: list[str], policy: Policy) -> dict[int, Listing]:
    if said := vendor_of_table(sheet).listings(sheet, sheet.find(*titles) or 0, policy):
        return said  # a gradebook, given for its times
    if (position := sheet.find("Due date")) is None:
        return {}
    deadlines = sheet.moments(position, policy.clock, policy.date_order, time_of_day=time(23, 59))
    return {line: Listing(handed_in=True, due=due) for line, due in deadlines.items()}


def _keep_assignment(sheet: Sheet, titles: list[str]) -> None:
    assignments = sheet.column("Assignment Name", "Assignment")
    if not any(assignments.values()):
        return
    if not (lines := matching_titles(assignments, titles)):
        raise HoldoutError(
            f"{sheet.path} has no row for the assignment '{titles[0]}'. It has: "
            f"{', '.join(sorted(set(assignments.values())))[:200]}. If one is it, keep "
            "its rows and remove the column that names it."
        )
    sheet.cells = sheet.cells.loc[lines]


def _student(row: Student, roster: Roster) -> str | None:
    """Some reports head an LMS's own id "Student ID", so an id may be of any kind."""
    matches = {match.id: match for value in row.ids.values() for match in roster.find(value)}
    keys = list(matches)
    if len(keys) > 1:
        keys = [key for key in keys if name_key(matches[key].name) == name_key(row.name)]
    return keys[0] if len(keys) == 1 else None
