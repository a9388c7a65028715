"""Recording an LMS's tables: the gradebook that is to be filled in, and times of handing in."""

from datetime import datetime
from pathlib import Path

import msgspec

from holdout.errors import HoldoutError
from holdout.gradebook.attempts import in_order, in_order_of_arrival
from holdout.gradebook.facts import Decision, LmsFile
from holdout.gradebook.records import AssignmentRecords
from holdout.lms.gradebook import read_gradebook
from holdout.lms.owners import is_anonymous
from holdout.lms.records import Listing
from holdout.lms.times import read_times


def take_gradebook(records: AssignmentRecords, path: Path, heading: str | None) -> None:
    """Enrol an export's students, and keep it as the file to fill."""
    term, last = records.term, records.lms_file()
    last_used = last[0].heading if last else ""
    export = read_gradebook(path, _titles(records), records.policy, heading, last_used)
    earlier = (term.records(name).lms_file() for name in term.settings.assignments)
    try:
        export.check_course(term.roster(), [found[0] for found in earlier if found])
    except HoldoutError as error:
        raise HoldoutError(f"{error} For a new class, run `holdout term new NAME`.") from None
    placed = {f"{path}, line {line}": student for line, student in export.students.items()}
    enrolled = zip(export.students, term.enrol(placed), strict=True)
    content = records.database.put_content(msgspec.msgpack.encode(export.gradebook))
    _record(records, content, *export.placed({line: student.id for line, student in enrolled}))


def require_senders(records: AssignmentRecords, path: Path) -> None:
    """With no roster to compare it with, a gradebook must list someone who handed in work."""
    ownership, stored = records.ownership(), records.lms_file()
    if stored is None or ownership.handed_in or ownership.perhaps:
        return
    attempts = [work.attempt for work in ownership.unplaced]
    senders = {a.sender for a in attempts if a.system == stored[0].system and not is_anonymous(a)}
    if len(senders) > 1:
        raise HoldoutError(
            f"{path} seems to be another course's: it has none of the {len(senders)} who handed "
            f"in. If it does belong here, first add its students with `holdout roster {path}`."
        )


def take_listed_times(records: AssignmentRecords) -> None:
    """Use the gradebook's times, but replace none: a newer file may describe newer work."""
    rows = records.ownership().listings.items()
    _time(records, {key: row.submitted for key, row in rows if row.submitted}, again=False)


def take_times(records: AssignmentRecords, path: Path) -> list[str]:
    """Time each student's latest attempt from a table of ids and times. Return what to note."""
    roster, last = records.ownership().roster, records.last(LmsFile)
    latest, listings, notes = read_times(path, _titles(records), roster, records.policy)
    if last:  # the gradebook to fill stays as it is
        _record(records, last.content, last.lines, listings)
    elif listings:
        _record(records, records.database.put_content(b""), {}, listings)
    _time(records, latest, again=True)
    return notes


def _time(records: AssignmentRecords, moments: dict[str, datetime], *, again: bool) -> None:
    decisions = []
    for student, attempts in records.ownership().handed_in.items():
        last, moment = in_order_of_arrival(attempts)[-1], moments.get(student)
        latest = in_order(attempts, records.policy)[-1] is last
        if not moment or (last.submitted and (last.by_hand or (latest and not again))):
            continue
        # An old table, given with a newer download, must not backdate a resubmission.
        if all(attempt.submitted != moment for attempt in attempts):
            about = (records.id, last.key, last.files)
            decisions.append(Decision(*about, "reported time", submitted=moment))
    records.database.add(decisions)


def _record(
    records: AssignmentRecords, content: str, lines: dict[int, str], listings: dict[str, Listing]
) -> None:
    """Add `listings` to the earlier ones, since a table may be of one section."""
    last, listings = records.last(LmsFile), records.listings() | listings
    if not last or (last.content, last.lines, last.listings) != (content, lines, listings):
        records.database.add([LmsFile(records.id, content, lines, listings)])


def _titles(records: AssignmentRecords) -> list[str]:
    last = records.lms_file()
    return [records.id, records.release().title, *([last[0].title] if last else [])]
