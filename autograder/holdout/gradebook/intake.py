"""Importing one command's inputs (work, an LMS's tables and sheets) in one transaction."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from holdout.errors import HoldoutError, Unreadable, count
from holdout.files import digest
from holdout.gradebook import changes, lms_tables, review
from holdout.gradebook.attempts import Attempts, attempt_key, packed
from holdout.gradebook.database import FILE
from holdout.gradebook.facts import Delivery, Intake, Mark, NewAttempt
from holdout.gradebook.folder import MARKS, REVIEW, ResultsFolder
from holdout.gradebook.lateness import Deadlines
from holdout.gradebook.merge import Prefer, import_marks, shortened
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.term import Term
from holdout.lms.download import Download
from holdout.lms.records import FOLDER, Attempt, Upload
from holdout.lms.roster import read_roster
from holdout.lms.students import Student
from holdout.submission.archive import storable


@dataclass(frozen=True)
class GivenFiles:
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


def take_in(folder: ResultsFolder, inputs: GivenFiles, author: str = "") -> list[str]:
    """Record `inputs`, and what was typed into the folder's sheets. Say what was taken."""
    records, term = folder.records, folder.records.term
    with term.change(author):
        enrolled = {student.id for student in term.roster()}
        # Sheets refer to the work and ids that they were written for, so they are read first.
        had_work = records.has_work()
        notes = take_sheets(folder, inputs) if had_work else []
        if inputs.roster:
            term.enrol(read_roster(inputs.roster))
        if inputs.gradebook:
            lms_tables.take_gradebook(records, inputs.gradebook, inputs.column)
        if records.settings.is_exam and not term.roster():
            raise HoldoutError(f"{records.id} needs a class to mark. Run `holdout roster FILE`.")
        if inputs.work:
            _take_work(records, inputs.work, folder.path)
        if inputs.gradebook:
            if not enrolled:
                lms_tables.require_senders(records, inputs.gradebook)
            lms_tables.take_listed_times(records)
        if inputs.accept_names:
            notes.append(f"Accepted by name: {review.accept_names(records)}.")
        if inputs.times:
            notes += lms_tables.take_times(records, inputs.times)
        if not had_work:
            notes += take_sheets(folder, inputs)
        if inputs.keep_higher is not None:
            notes.append(_keep_higher(records, keep=inputs.keep_higher))
        added = [student for student in term.roster() if student.id not in enrolled]
        if added:
            notes.append(describe_added(added))
        if errors := Deadlines(records, records.ownership()).errors:
            raise HoldoutError("\n".join(errors))
    return notes


def describe_added(students: list[Student]) -> str:
    names = ", ".join(shortened([student.label for student in students]))
    return f"Added {count(len(students), 'student')} to the roster: {names.rstrip('.')}."


def take_sheets(folder: ResultsFolder, inputs: GivenFiles) -> list[str]:
    """Import the sheets of `inputs`, and those in the folder that have been edited."""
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
    collect(records, uploads, records.name_of(work.path), replaces=replaces)
    if not term.standalone and (out / FILE).exists():
        with Term.open_standalone(out, term.course, records.id) as early:
            given = early.database.select(Mark, assignment=records.id)
        marked = {mark.owner for mark in records.select(Mark)}
        records.database.add(mark for mark in given if mark.owner not in marked)


def collect(
    records: AssignmentRecords,
    uploads: list[Upload],
    source: str,
    *,
    replaces: bool = False,
    now: datetime | None = None,
) -> list[Attempt]:
    """Keep each upload's files, and return the attempts. One seen before is not added again."""
    attempts = [_keep_files(records, upload) for upload in uploads]
    intake = Intake(records.id, secrets.token_hex(8), source, now or datetime.now(UTC), replaces)
    with records.term.change():
        known, deliveries = records.ownership().attempts, []
        sources = {earlier.name: earlier.source for earlier in records.select(Intake)}
        latest = {  # by entry of a plain folder: its latest attempt, and where that came from
            attempt.sender: (key, sources.get(known.arrivals[key].intake or ""))
            for key, attempt in sorted(known.listed.items(), key=lambda item: item[1].arrived)
            if attempt.system == FOLDER
        }
        for attempt in attempts:
            attempt.key = _key(attempt, known)
            earlier = known.deliveries.get(attempt.key)
            if earlier is None or earlier.details.files != attempt.files or replaces:
                is_new = True
            elif attempt.system == FOLDER:
                # Grading the class's folder again must not undo a file that has since come by
                # email. But within one folder, a student may have gone back to earlier files.
                key, came_from = latest.get(attempt.sender, (None, source))
                is_new = key != attempt.key and came_from == source
            else:
                is_new = not attempt.stamp  # then only its place in the latest download dates it
            if is_new or (earlier and earlier.details != attempt):
                about = (records.id, attempt.key, intake.name, attempt.files or None)
                deliveries.append(Delivery(*about, is_new, attempt))
        keys = dict.fromkeys(delivery.attempt for delivery in deliveries)
        new = [NewAttempt(records.id, key) for key in keys if key not in known.deliveries]
        records.database.add([intake, *new, *deliveries])
    return attempts


def _keep_files(records: AssignmentRecords, upload: Upload) -> Attempt:
    try:
        files = packed(upload.read())
    except Unreadable as error:
        return replace(upload.attempt, unreadable=storable(str(error)))
    return replace(upload.attempt, files=records.database.put_content(files))


def _key(attempt: Attempt, known: Attempts) -> str:
    """A plain folder's entry is keyed by its name. Changed files make a new attempt."""
    named = known.deliveries.get(attempt.key)
    if attempt.key and (named is None or named.details.files == attempt.files):
        return attempt.key
    stamp = attempt.stamp or attempt.files
    mark = digest(attempt.system, attempt.sender, "" if attempt.stamp else attempt.name, stamp)
    return attempt_key(attempt.sender, mark[:10])


def _keep_higher(records: AssignmentRecords, *, keep: bool) -> str:
    if not keep:
        return f"Earlier scores that no longer count: {changes.stop_keeping_higher(records)}."
    return f"Earlier scores that are higher, and are kept: {changes.keep_higher(records)}."
