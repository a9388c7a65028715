"""Importing one command's inputs (work, an LMS's tables and sheets) in one transaction."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from holdout.errors import HoldoutError, count
from holdout.gradebook import changes, review
from holdout.gradebook.class_grades import extensions_of
from holdout.gradebook.database import FILE
from holdout.gradebook.facts import Mark
from holdout.gradebook.folder import MARKS, REVIEW, ResultsFolder
from holdout.gradebook.grades import in_order, in_order_of_arrival
from holdout.gradebook.merge import Prefer, import_marks, shortened
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term
from holdout.lms.download import Download
from holdout.lms.gradebook import read_gradebook
from holdout.lms.roster import read_roster
from holdout.lms.students import Roster, Student
from holdout.lms.times import read_times
from holdout.lms.vendors import VENDORS


@dataclass(frozen=True)
class Inputs:
    work: Download | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    times: Path | None = None
    sheets: dict[str, Path] = field(default_factory=dict)  # by the name that each is known by
    prefer: Prefer = None  # which side wins a conflict
    accept_names: bool = False
    keep_higher: bool | None = None

    @property
    def has_tables(self) -> bool:
        return bool(self.roster or self.gradebook or self.times)


def take_in(folder: ResultsFolder, inputs: Inputs, author: str = "") -> list[str]:
    """Record `inputs`, and what was typed into the folder's sheets. Say what was taken."""
    records, term = folder.records, folder.records.term
    with term.change(author):
        enrolled = {student.id for student in term.roster()}
        # Sheets refer to the work and ids that they were written for, so they are read first.
        had_work = records.has_work()
        notes = _take_sheets(folder, inputs) if had_work else []
        if inputs.roster:
            term.enrol(read_roster(inputs.roster))
        if inputs.gradebook:
            _take_gradebook(records, inputs.gradebook, inputs.column)
        if records.settings.is_exam and not term.roster():
            raise HoldoutError(f"{records.id} needs a class to mark. Run `holdout roster FILE`.")
        if inputs.work:
            _take_work(records, inputs.work, folder.path)
        if inputs.gradebook:
            if not enrolled:
                _require_senders(records, inputs.gradebook)
            _take_listed_times(records)
        if inputs.accept_names:
            notes.append(f"Accepted by name: {review.accept_names(records)}.")
        if inputs.times:
            notes += take_times(records, inputs.times)
        if not had_work:
            notes += _take_sheets(folder, inputs)
        if inputs.keep_higher is not None:
            notes.append(_keep_higher(records, keep=inputs.keep_higher))
        added = [student for student in term.roster() if student.id not in enrolled]
        if added:
            notes.append(describe_added(added))
        if errors := extensions_of(records, records.ownership().joined).errors:
            raise HoldoutError("\n".join(errors))
    return notes


def describe_added(students: list[Student]) -> str:
    names = ", ".join(shortened([student.label for student in students]))
    return f"Added {count(len(students), 'student')} to the roster: {names.rstrip('.')}."


def _take_sheets(folder: ResultsFolder, inputs: Inputs) -> list[str]:
    records, unread, notes = folder.records, folder.unread_sheets(), []
    if REVIEW in unread:
        notes += review.import_decisions(records, folder.path / REVIEW, inputs.prefer)
    in_folder = folder.path / MARKS if MARKS in unread else None
    for imported in import_marks(records, inputs.sheets, inputs.prefer, in_folder):
        if imported.taken or imported.left or imported.path in inputs.sheets.values():
            notes += imported.report()
    return notes


def _take_work(records: AssignmentRecords, work: Download, out: Path) -> None:
    term = records.term
    uploads = work.lms_uploads(term.roster())
    # Trial grading of a plain folder lists what the folder now holds, and nothing older.
    replaces = uploads is None and term.standalone and not term.roster()
    uploads = work.plain_uploads if uploads is None else uploads
    records.collect(uploads, records.name_of(work.path), replaces=replaces)
    if not term.standalone and (out / FILE).exists():
        with Term.open_standalone(out, term.course, records.id) as early:
            given = early.database.select(Mark, assignment=records.id)
        marked = {mark.owner for mark in records.select(Mark)}
        records.record_marks(mark for mark in given if mark.owner not in marked)


def _take_gradebook(records: AssignmentRecords, path: Path, heading: str | None) -> None:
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
    lines, listings = export.placed({line: student.id for line, student in enrolled})
    records.record_lms_file(export.gradebook, lines, listings)


def _require_senders(records: AssignmentRecords, path: Path) -> None:
    """With no roster to compare it with, a gradebook must list someone who handed in work."""
    joined, stored = records.ownership().joined, records.lms_file()
    if stored is None or joined.attempts or any(unplaced.perhaps for unplaced in joined.unplaced):
        return
    system = stored[0].system
    attempts = [work.attempt for work in joined.unplaced if work.attempt.system == system]
    senders = {attempt.sender for attempt in attempts if not VENDORS[system].is_anonymous(attempt)}
    if len(senders) > 1:
        raise HoldoutError(
            f"{path} seems to be another course's: it has none of the {len(senders)} who handed "
            f"in. If it does belong here, first add its students with `holdout roster {path}`."
        )


def _take_listed_times(records: AssignmentRecords) -> None:
    """Use the gradebook's times, but replace none: a newer file may describe newer work."""
    listings = records.ownership().joined.listings.items()
    _time(records, {key: row.submitted for key, row in listings if row.submitted}, again=False)


def take_times(records: AssignmentRecords, path: Path) -> list[str]:
    """Time each student's latest attempt from a table of ids and times. Return what to note."""
    roster = Roster(records.ownership().joined.students.values())
    latest, listings, notes = read_times(path, _titles(records), roster, records.policy)
    records.record_listings(listings)
    _time(records, latest, again=True)
    return notes


def _time(records: AssignmentRecords, moments: dict[str, datetime], *, again: bool) -> None:
    with records.term.change():
        for student, attempts in records.ownership().joined.attempts.items():
            *earlier, last = in_order_of_arrival(attempts)
            moment = moments.get(student)
            latest = in_order(attempts, records.policy)[-1] is last
            if not moment or (last.submitted and (last.by_hand or (latest and not again))):
                continue
            # An old table, given with a newer download, must not backdate a resubmission.
            if all(attempt.submitted != moment for attempt in (*earlier, last)):
                records.decide(last, "reported time", submitted=moment)


def _keep_higher(records: AssignmentRecords, *, keep: bool) -> str:
    if not keep:
        return f"Earlier scores that no longer count: {changes.stop_keeping_higher(records)}."
    return f"Earlier scores that are higher, and are kept: {changes.keep_higher(records)}."


def _titles(records: AssignmentRecords) -> list[str]:
    last = records.lms_file()
    return [records.id, records.release().title, *([last[0].title] if last else [])]
