"""Importing mark sheets, by a three-way merge: each row as issued, as it is, and as stored.

A row is taken only if a person changed it, and nobody has changed the stored mark meanwhile. If
both have changed, that is a conflict, and nothing is taken until a person chooses.

Each imported row is remembered with its file. So the same file, imported again, is compared with
what it held last time: it undoes no later correction, and a mark that is changed back is seen.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from holdout.errors import HoldoutError, count, suggestion
from holdout.gradebook.facts import ImportedRow, Mark
from holdout.gradebook.grades import Grade
from holdout.gradebook.marks import ADJUSTMENT, TOTAL, FoundMark
from holdout.gradebook.marksheet import (
    BLANK,
    EXCUSED,
    WITHDRAW,
    MarkRow,
    Points,
    owners_of,
    read_rows,
    shown,
)
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.sheets import stamp
from holdout.lms.students import Roster
from holdout.tabular.sheet import plain_name

Prefer = Literal["sheet", "stored"] | None
MOST_NAMED = 20


class Conflicts(HoldoutError):
    """A sheet and the gradebook disagree, and each may be the newer."""

    def __init__(self, conflicts: list[str]) -> None:
        self.conflicts = conflicts
        listed = "".join(f"\n  {line}" for line in shortened(conflicts))
        super().__init__(
            f"Nothing was taken, because of {count(len(conflicts), 'conflict')}:{listed}"
        )


def _stamps(marks: list[Mark]) -> set[str]:
    """Return the stamp of each row that a sheet could have shown for these marks."""
    return {stamp(*shown(FoundMark(mark, stale))) for mark in marks for stale in ("", "stale")}


def shortened(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_NAMED
    return [*lines[:MOST_NAMED], f"... and {more} more."] if more > 0 else lines


@dataclass
class SheetChanges:
    """What one sheet changed."""

    path: Path
    taken: Counter[str] = field(default_factory=Counter)  # new, changed and withdrawn
    replaced: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # rows that are older than the stored mark

    def report(self) -> list[str]:
        tally = ", ".join(f"{number} {kind}" for kind, number in self.taken.items())
        taken = f"{count(self.taken.total(), 'mark')} ({tally})" if tally else "no marks"
        return [f"Took {taken} from {self.path}.", *shortened(self.replaced), *shortened(self.left)]


@dataclass(frozen=True)
class _MergeRow:
    """A row of a sheet, and the mark that it refers to."""

    row: MarkRow
    grade: Grade
    part: str
    seen: str
    out_of: float
    comment: str
    ref: str  # what it is remembered under

    @property
    def held(self) -> str:
        return stamp(self.row.points, self.comment)

    @property
    def label(self) -> str:
        return f"{self.grade.student.id}, {self.part}"


def import_marks(
    records: AssignmentRecords,
    sheets: Mapping[str, Path],
    prefer: Prefer = None,
    in_folder: Path | None = None,
) -> list[SheetChanges]:
    """Take every sheet or, after an error or a conflict, none.

    Each key of `sheets` is the name by which that copy is known from one import to the next.
    The sheet `in_folder` comes first. It was not asked for, so it may be another assignment's.
    """
    if in_folder:
        sheets = {records.name_of(in_folder): in_folder, **sheets}
    exam = records.release() if records.settings.is_exam else None
    rows = {
        source: read_rows(path, records.id, may_be_anothers=path == in_folder, exam=exam)
        for source, path in sheets.items()
    }
    if not any(rows.values()):
        return [SheetChanges(path) for path in sheets.values()]
    with records.term.change():
        merge = _Merge(records, prefer)
        done = [merge.take(source, sheets[source], rows[source]) for source in sheets]
        if merge.conflicts:
            raise Conflicts(merge.conflicts)
    return done


class _Merge:
    def __init__(self, records: AssignmentRecords, prefer: Prefer) -> None:
        self.records, self.prefer = records, prefer
        self.class_grades, self.marks = records.grades(), records.marks()
        grades = self.class_grades.grades.values()
        self.roster = Roster(grade.student for grade in grades)
        self.by_owner = {owner: grade for grade in grades for owner in grade.owners}
        self.questions = {name for release in records.releases() for name in release.questions}
        self.conflicts: list[str] = []
        self.last_held: dict[tuple[str, str], str] = {}  # by source and ref
        self.ever_held: dict[str, set[str]] = defaultdict(set)  # by ref
        for row in records.select(ImportedRow):
            self._remember(row)

    def take(self, source: str, path: Path, rows: list[MarkRow]) -> SheetChanges:
        done, entries = SheetChanges(path), self._entries(rows)
        same_copy = self._is_same_copy(source, entries)
        marks: list[Mark] = []
        imported: list[ImportedRow] = []
        for entry in entries:
            outcome = self._outcome(entry, source, same_copy=same_copy)
            found = self._stored(entry)
            if outcome == "conflict" and self.prefer:
                outcome = "take" if self.prefer == "sheet" else "old"
            if outcome == "conflict":
                self.conflicts.append(self._conflict(entry, found))
                continue
            if outcome == "take":
                marks += self._give(entry, found, source, done)
            elif outcome == "old":
                done.left.append(f"{entry.label}: {_why_left(found)}")
            last = self.last_held.get((source, entry.ref))
            if entry.held != last and (last or outcome == "take" or self._is_typed(entry)):
                imported.append(ImportedRow(self.records.id, source, entry.ref, entry.held))
                self._remember(imported[-1])
        self.records.database.add(marks)
        self.records.database.add(imported)
        return done

    def _outcome(
        self, entry: _MergeRow, source: str, *, same_copy: bool
    ) -> Literal["same", "take", "old", "conflict"]:
        row, issued, found = entry.row, entry.row.issued, self._stored(entry)
        stored = stamp(*shown(found))
        if entry.held == stored or (row.points == WITHDRAW and found is None):
            return "same"
        history = self.marks.history(self._owners(entry), entry.part)
        known = _stamps(history)
        last = self.last_held.get((source, entry.ref))
        if last is None and issued is None:  # a hand-added row always applies
            if entry.held == BLANK:
                return "same"
            cut = row.may_be_cut and found and entry.comment and _is_start(entry.comment, found)
            return "conflict" if cut or entry.held in known else "take"
        # There is no conflict if this work was never marked, or not since the row was issued.
        since = history[issued.version if issued else 0 :]
        for_this_work = found and not found.stale and found.mark.seen == entry.seen
        free = not for_this_work and not any(mark.withdraws for mark in since)
        if last is None and issued:
            if issued.version > len(history) or issued.held not in (BLANK, *known):
                # It was issued with marks that we lack: by a TA's own gradebook, or by ours after
                # the backup that was restored.
                reminder = row.points is None and found and entry.held == issued.held
                if (reminder or entry.held == BLANK) and not for_this_work:
                    return "same"
                return "take" if free and not any(m.withdraws for m in history) else "conflict"
            if entry.held == issued.held:
                return "old" if for_this_work or entry.held != BLANK else "same"
            if entry.held in self.ever_held[entry.ref]:
                return "old"  # it was imported before, under another name
        if entry.held == last:
            return "old"
        if issued and entry.held == issued.held and not same_copy:
            return "conflict"
        if self._withdraws(entry) and entry.seen != self._current_work(entry):
            return "conflict"  # that would withdraw the marks of work that this row never showed
        base = last or (issued.held if issued else BLANK)
        if found and not issued:  # their own row may now be for work that has changed
            stored = stamp(*shown(FoundMark(found.mark)))
        return "take" if stored == base or (free and last is None) else "conflict"

    def _is_same_copy(self, source: str, entries: list[_MergeRow]) -> bool:
        """Tell a copy that was edited from a colleague's, saved under the same name.

        Rows that are back as issued were changed back if other edits are still there, or if
        there is one such row and nothing else is new.
        """
        changed = 0
        for entry in entries:
            last = self.last_held.get((source, entry.ref))
            if last == entry.held and self._is_typed(entry):
                return True
            changed += entry.held != last if last else self._is_typed(entry)
        return changed == 1

    def _entries(self, rows: list[MarkRow]) -> list[_MergeRow]:
        entries: dict[tuple[str, str, str], _MergeRow] = {}
        for row in rows:
            if (entry := self._entry(row)) is None:
                continue
            key = (entry.grade.student.id, entry.part, entry.seen)
            first = entries.setdefault(key, entry)
            if not self._is_typed(first):
                entries[key] = entry
            elif self._is_typed(entry) and first.held != entry.held:
                raise HoldoutError(
                    f"{row.where} and {first.row.where} differ on one mark. Keep one."
                )
        return list(entries.values())

    def _entry(self, row: MarkRow) -> _MergeRow | None:
        issued, class_grades = row.issued, self.class_grades
        blank = row.points is None and not row.comment
        try:
            grade = self._grade(row)
            part = self._part(row, grade)
        except HoldoutError:
            if blank or (issued and self._is_recorded(row)):
                return None  # such as the row of a student who has since left
            raise
        seen = issued.seen if issued else grade.seen(part, class_grades.questions)
        out_of = class_grades.limits.get(part, 0.0)
        if issued and issued.out_of is not None:
            out_of = issued.out_of
        comment = row.comment
        if comment is None:  # a sheet that has no comments leaves ours alone
            owners = owners_of(grade, part, class_grades)
            comment = shown(self.marks.find(owners, part, seen, out_of))[1]
        ref = issued.ref if issued else stamp(grade.student.id, part)
        return _MergeRow(row, grade, part, seen, out_of, comment, ref)

    def _grade(self, row: MarkRow) -> Grade:
        """A sheet from before there was a roster names senders, and its `ref` shows which."""
        sender = self.by_owner.get(f"~{row.student}")
        questions = self.class_grades.questions
        if sender and row.issued and row.issued.seen == sender.seen(row.part, questions):
            return sender
        if sender and not self.roster.find(row.student):
            return sender
        student = self.roster.one(row.student, row.where, own_id_first=True)
        return self.class_grades.grades[student.id]

    def _part(self, row: MarkRow, grade: Grade) -> str:
        limits = self.class_grades.limits
        if row.part in limits or row.issued:
            return row.part
        names = [*limits, *grade.marks] if row.points in (WITHDRAW, None) else limits
        if part := {plain_name(name): name for name in names}.get(plain_name(row.part)):
            return part
        hint = suggestion(row.part, list(limits))
        raise HoldoutError(f"{row.where}: this assignment has no part '{row.part}'. {hint}")

    def _is_recorded(self, row: MarkRow) -> bool:
        marks = self.records.select(Mark, part=row.part)
        return stamp(row.points, row.comment or "") in _stamps(marks)

    def _give(
        self, entry: _MergeRow, found: FoundMark | None, source: str, done: SheetChanges
    ) -> list[Mark]:
        row, grade = entry.row, entry.grade
        _require_in_range(entry)
        withdraws = self._withdraws(entry)
        # The one row of a group corrects the group's mark, whichever member it is filed under.
        inherited = found and found.mark.owner not in grade.owners and (row.issued or withdraws)
        owners = [found.mark.owner] if found and inherited else grade.owners
        if withdraws:
            owners = [owner for owner in owners if any(self.marks.active([owner], entry.part))]
        marks = [
            Mark(
                *(self.records.id, owner, entry.part, entry.part in self.questions),
                *(entry.seen, entry.out_of),
                points=row.points if isinstance(row.points, float) else None,
                comment="" if withdraws else entry.comment,
                excused=row.points == EXCUSED,
                source=source,
            )
            for owner in (owners if withdraws else owners[:1])
        ]
        for mark in marks:
            self.marks.add(mark)
        if found and (withdraws or not found.stale):
            before, after = shown(FoundMark(found.mark)), shown(FoundMark(marks[0]))
            done.taken["withdrawn" if withdraws else "changed"] += 1
            done.replaced.append(
                f"{entry.label}: was {describe(*before)}, is now {describe(*after)}."
            )
        elif marks:
            done.taken["new"] += 1
        return marks

    def _conflict(self, entry: _MergeRow, found: FoundMark | None) -> str:
        _require_in_range(entry)
        history = self.marks.history(self._owners(entry), entry.part)
        mark = found.mark if found else history[-1] if history else None
        stored = describe(*shown(FoundMark(found.mark) if found else None))
        if found and found.stale:
            stored += ", for other work or another maximum"
        if mark:
            when = self.records.policy.local(mark.recorded)
            by = f"{mark.author}, {when:%Y-%m-%d %H:%M}" if mark.author else mark.source
            stored += f" ({by})"
        typed = describe(entry.row.points, entry.comment)
        return f"{entry.row.where}: {entry.label} is {typed} here, and {stored} as stored."

    def _stored(self, entry: _MergeRow) -> FoundMark | None:
        if entry.part in self.class_grades.limits or entry.part in self.questions:
            return self.marks.find(self._owners(entry), entry.part, entry.seen, entry.out_of)
        mark = next(self.marks.active(entry.grade.owners, entry.part), None)
        as_issued = mark and mark.seen == entry.seen and mark.out_of == entry.out_of
        return FoundMark(mark, "" if as_issued else "gone") if mark else None

    def _owners(self, entry: _MergeRow) -> list[str]:
        return owners_of(entry.grade, entry.part, self.class_grades)

    def _current_work(self, entry: _MergeRow) -> str:
        return entry.grade.seen(entry.part, self.class_grades.release.questions)

    def _remember(self, row: ImportedRow) -> None:
        self.last_held[row.source, row.ref] = row.held
        self.ever_held[row.ref].add(row.held)

    @staticmethod
    def _withdraws(entry: _MergeRow) -> bool:
        return entry.row.points == WITHDRAW or entry.held == BLANK

    @staticmethod
    def _is_typed(entry: _MergeRow) -> bool:
        return entry.held != (entry.row.issued.held if entry.row.issued else BLANK)


def _why_left(found: FoundMark | None) -> str:
    if found and found.stale:
        return f"this row is older than a change. {found.stale} Mark it again in marks.csv."
    return f"stays {describe(*shown(found))}, which is newer than this row."


def _is_start(comment: str, found: FoundMark) -> bool:
    return comment != found.mark.comment and found.mark.comment.startswith(comment)


def _require_in_range(entry: _MergeRow) -> None:
    points, where = entry.row.points, entry.row.where
    if points == EXCUSED and entry.part != TOTAL:
        raise HoldoutError(f"{where}: only the part '{TOTAL}' can be excused.")
    lowest = -entry.out_of if entry.part == ADJUSTMENT else 0
    if isinstance(points, float) and not lowest <= points <= entry.out_of + 1e-9:
        raise HoldoutError(
            f"{where}: {entry.part} takes {lowest:g} to {entry.out_of:g} points, not "
            f"{points:g}. For a bonus or a deduction, add a row for '{ADJUSTMENT}'."
        )


def describe(points: Points, comment: str) -> str:
    said = f"{points:g}" if isinstance(points, float) else points or "no points"
    if not comment:
        return "empty" if points is None else said
    return f'{said} "{comment[:60]}..."' if comment[60:] else f'{said} "{comment}"'
