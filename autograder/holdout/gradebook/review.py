"""review.csv, in which staff set an attempt's owner or time, or let it count."""

import re
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from holdout.course.policy import read_moment
from holdout.errors import HoldoutError, count
from holdout.files import digest
from holdout.gradebook.choice import ALLOW, BARRED
from holdout.gradebook.facts import Decision, DecisionKind, ImportedRow
from holdout.gradebook.grades import ClassGrades, State
from holdout.gradebook.merge import Conflicts, Prefer
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.sheets import column, stamp, to_csv
from holdout.lms.owners import learns_ids
from holdout.lms.records import Attempt
from holdout.lms.students import Roster
from holdout.tabular.sheet import read_sheet

HEADER = ("submission", "name", "problem", "student", "submitted", "counts", "ref")
COLUMNS: dict[str, DecisionKind] = {"student": "owner", "submitted": "time", "counts": "counts"}
EMPTY = to_csv(HEADER, []).encode()
IGNORE, YES = "ignore", "yes"
NEWER_FILES = "By the policy this counts, and not its newer files."


def to_review(class_grades: ClassGrades, *, for_sheet: bool = False) -> dict[str, str]:
    """Return, by key, each attempt that needs a decision, and why."""
    problems = {}
    for unplaced in class_grades.unplaced:
        perhaps = " or ".join(student.label for student in unplaced.perhaps)
        hint = f" Perhaps {perhaps}." if perhaps else ""
        problems[unplaced.attempt.key] = unplaced.reason + hint
    for grade in class_grades.grades.values():
        undecided = grade.state is State.REVIEW and len(grade.attempts) > 1
        if grade.attempt and grade.has_newer_files:
            step = " To drop it, type ignore." if for_sheet else ""
            problems[grade.attempt.key] = NEWER_FILES + step
        for attempt in grade.attempts if undecided else (*grade.doubtful, *grade.barred):
            which = f"Attempt {grade.attempts.index(attempt) + 1} of {grade.student.id}."
            if attempt in grade.barred:
                said = [BARRED, ALLOW] if for_sheet else [BARRED]
            else:
                said = grade.problems if for_sheet else grade.reasons
            problems[attempt.key] = " ".join([which, *said])
    return problems


def review_sheet(records: AssignmentRecords, class_grades: ClassGrades) -> str:
    """List the attempts that need a decision, then those that have had one, so it can be undone."""
    problems, known = to_review(class_grades, for_sheet=True), records.ownership().attempts
    decided = sorted(key for key, attempt in known.listed.items() if attempt.by_hand)
    rows = []
    for key in dict.fromkeys([*problems, *decided]):
        attempt = known.listed[key]
        cells = _cells(attempt, counts=key in known.allowed)
        ref = "-".join([_name(records, attempt), *map(stamp, cells.values())])
        rows.append([key, attempt.name, problems.get(key, ""), *cells.values(), ref])
    return to_csv(HEADER, rows)


def _cells(attempt: Attempt, *, counts: bool) -> dict[str, str]:
    return {
        "student": _students_cell(attempt.students),
        "submitted": _time_cell(attempt.submitted),
        "counts": YES if counts else "",
    }


def _students_cell(students: list[str] | None) -> str:
    return "" if students is None else " ".join(students) or IGNORE


def _time_cell(moment: datetime | None) -> str:
    return moment.isoformat(timespec="minutes") if moment else ""


def import_decisions(records: AssignmentRecords, path: Path, prefer: Prefer = None) -> list[str]:
    """Take the cells that a person has changed, by the three-way merge of `merge.py`."""
    sheet = read_sheet(path, HEADER)
    sheet.position("ref")
    typed = {name: column(sheet, name) for name in COLUMNS}
    policy, source = records.policy, records.name_of(path)
    times = sheet.moments(sheet.position("submitted"), policy.clock, policy.date_order)
    with records.term.change():
        known, roster = records.ownership().attempts, records.term.roster()
        attempts = {_name(records, attempt): attempt for attempt in known.listed.values()}
        last = {row.ref: row.held for row in records.select(ImportedRow, source=source)}
        ever = {(decision.attempt, decision.kind) for decision in records.select(Decision)}
        decisions, conflicts, imported = [], [], []
        for line, ref in column(sheet, "ref").items():
            name, *stamps = ref.lower().split("-")
            where = f"{path}, line {line}"
            # A sheet of format 1 has no `counts`.
            for heading, issued in zip(COLUMNS, [*stamps, *[stamp("")] * 3], strict=False):
                text, kind = typed[heading][line], COLUMNS[heading]
                if (attempt := attempts.get(name)) is None:
                    if stamp(text) != issued:
                        raise HoldoutError(f"{where}: its ref is no submission's. Remove the row.")
                    continue
                stored = _cells(attempt, counts=attempt.key in known.allowed)[heading]
                cell = f"{ref.lower()}-{heading}"
                # It was issued with a decision that we lack, as after a backup is restored.
                lost = bool(text) and not stored and (attempt.key, kind) not in ever
                if stamp(text) == issued and cell not in last and not lost:
                    continue
                decision = Decision(records.id, attempt.key, attempt.files, kind)
                text = _read_cell(decision, text, times.get(line), roster, where)
                base = last.get(cell, issued)
                if stamp(text) != base:
                    imported.append(ImportedRow(records.id, source, cell, stamp(text)))
                if text == stored or (stamp(text) == base and not lost):
                    continue
                if stamp(stored) == base or lost or prefer == "sheet":
                    decisions.append(decision)
                elif prefer is None:
                    conflicts.append(
                        f"{where}: `{heading}` is {text or 'empty'} here, and "
                        f"{stored or 'empty'} as stored."
                    )
        if conflicts:
            raise Conflicts(conflicts)
        _record(records, decisions)
        records.database.add(imported)
    return [f"Took {count(len(decisions), 'decision')} from {path}."] if decisions else []


def _read_cell(
    decision: Decision, text: str, time: datetime | None, roster: Roster, where: str
) -> str:
    """Fill in `decision` from a cell, and return the cell as we would write it."""
    if decision.kind == "time":
        decision.submitted = time
        return _time_cell(time)
    if decision.kind == "counts":
        if text.casefold() not in (YES, "y", "no", "n", ""):
            raise HoldoutError(f"{where}: `counts` takes yes, or nothing. It has {text!r}.")
        decision.counts = text.casefold().startswith("y")
        return YES if decision.counts else ""
    ids = re.findall(r"[^\s,;]+", text)
    if [word.casefold() for word in ids] == [IGNORE]:
        decision.students = []
    else:
        if roster:
            ids = [roster.one(word, where, own_id_first=True).id for word in ids]
        decision.students = list(dict.fromkeys(ids)) or None
    return _students_cell(decision.students)


def decide(records: AssignmentRecords, attempt: Attempt, kind: DecisionKind, text: str) -> None:
    """Record one decision, typed as in the sheet. An empty text withdraws the last."""
    try:
        time = read_moment(text) if kind == "time" and text else None
    except ValueError as error:
        raise HoldoutError(f"For the time, {error}.") from None
    with records.term.change():
        decision = Decision(records.id, attempt.key, attempt.files, kind)
        _read_cell(decision, text, time, records.term.roster(), "Whose it is")
        _record(records, [decision])


def accept_names(records: AssignmentRecords) -> int:
    """Give each attempt whose name is exactly one student's to that student. Return how many."""
    with records.term.change():
        named: dict[str, list[Attempt]] = defaultdict(list)
        for work in records.ownership().unplaced:
            if work.by_name:
                named[work.perhaps[0].id].append(work.attempt)
        decisions = [
            Decision(records.id, attempt.key, attempt.files, "owner", [student])
            for student, attempts in named.items()
            # Two senders of one name are two people, and one of them is not on the roster.
            if len({attempt.sender for attempt in attempts}) == 1
            for attempt in attempts
        ]
        _record(records, decisions)
    return len(decisions)


def _record(records: AssignmentRecords, decisions: list[Decision]) -> None:
    """Where an LMS's exports lack its ids, the owner that staff choose keeps the id for good."""
    attempts = records.attempts()
    learned: dict[tuple[str, str], str] = {}
    for decision in decisions:
        if decision.kind == "owner" and learns_ids(attempt := attempts[decision.attempt]):
            students = decision.students or []
            learned |= dict.fromkeys(
                attempt.ids[0].items(), students[0] if len(students) == 1 else ""
            )
    records.database.add(decisions)
    if learned:
        records.term.link(learned)


def _name(records: AssignmentRecords, attempt: Attempt) -> str:
    return f"r{digest(records.id, attempt.key)[:12]}"
