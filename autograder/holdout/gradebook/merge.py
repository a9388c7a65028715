"""Importing mark sheets, by a three-way merge: each row as issued, as it is, and as stored.

A row is taken only if a person changed it, and nobody has changed the stored mark meanwhile. If
both have changed, that is a conflict, and nothing is taken until a person chooses.

Each imported row is remembered with its file. So the same file, imported again, is compared with
what it held last time: it undoes no later correction, and a mark that is changed back is seen.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec

from holdout.errors import HoldoutError, count
from holdout.gradebook.facts import EXCUSED, WITHDRAW, ImportedRow, Mark
from holdout.gradebook.marks import ADJUSTMENT, TOTAL, FoundMark, describe, range_problem, shown
from holdout.gradebook.marksheet import BLANK, MarkRow, read_rows
from holdout.gradebook.matching import MatchedRow, Matcher, stamps_of
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.sheets import stamp

Prefer = Literal["sheet", "stored"] | None
MOST_NAMED = 20


class Conflicts(HoldoutError):
    """A sheet and the gradebook disagree, and each may be the newer."""

    def __init__(self, conflicts: list[str]) -> None:
        listed = "".join(f"\n  {line}" for line in shortened(conflicts))
        super().__init__(
            f"Nothing was taken, because of {count(len(conflicts), 'conflict')}:{listed}"
        )


def shortened(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_NAMED
    return [*lines[:MOST_NAMED], f"... and {more} more."] if more > 0 else lines


class SheetChanges(msgspec.Struct):
    """What one sheet changed."""

    path: Path
    taken: Counter[str] = msgspec.field(default_factory=Counter)  # new, changed and withdrawn
    replaced: list[str] = []
    left: list[str] = []  # rows that are older than the stored mark

    def report(self) -> list[str]:
        tally = ", ".join(f"{number} {kind}" for kind, number in self.taken.items())
        taken = f"{count(self.taken.total(), 'mark')} ({tally})" if tally else "no marks"
        return [f"Took {taken} from {self.path}.", *shortened(self.replaced), *shortened(self.left)]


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
        self.records, self.prefer, self.matcher = records, prefer, Matcher(records)
        self.marks = self.matcher.marks
        self.conflicts: list[str] = []
        self.last_held: dict[tuple[str, str], str] = {}  # by source and ref
        self.ever_held: dict[str, set[str]] = defaultdict(set)  # by ref
        for row in records.select(ImportedRow):
            self._remember(row)

    def take(self, source: str, path: Path, rows: list[MarkRow]) -> SheetChanges:
        done, entries = SheetChanges(path), self.matcher.match(rows)
        same_copy = self._is_same_copy(source, entries)
        marks: list[Mark] = []
        imported: list[ImportedRow] = []
        for entry in entries:
            found, last = self.matcher.stored(entry), self.last_held.get((source, entry.ref))
            outcome = self._outcome(entry, found, last, same_copy=same_copy)
            if outcome == "conflict" and self.prefer:
                outcome = "take" if self.prefer == "sheet" else "old"
            if outcome == "conflict":
                self.conflicts.append(self._conflict(entry, found))
                continue
            if outcome == "take":
                marks += self._give(entry, found, source, done)
            elif outcome == "old":
                done.left.append(f"{entry.label}: {_why_left(found)}")
            if entry.held != last and (last or outcome == "take" or entry.is_typed):
                imported.append(ImportedRow(self.records.id, source, entry.ref, entry.held))
                self._remember(imported[-1])
        self.records.database.add(marks)
        self.records.database.add(imported)
        return done

    def _outcome(
        self, entry: MatchedRow, found: FoundMark | None, last: str | None, *, same_copy: bool
    ) -> Literal["same", "take", "old", "conflict"]:
        """`last` is what this row of this copy held when it was last imported."""
        row, issued, stored = entry.row, entry.row.issued, stamp(*shown(found))
        if entry.held == stored or (row.points == WITHDRAW and found is None):
            return "same"
        history = self.marks.history(entry.owners, entry.part)
        known = stamps_of(history)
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
        questions = self.matcher.class_grades.release.questions
        if entry.withdraws and entry.seen != entry.grade.seen(entry.part, questions):
            return "conflict"  # that would withdraw the marks of work that this row never showed
        base = last or row.held_at_first
        if found and not issued:  # their own row may now be for work that has changed
            stored = stamp(*found.mark.shown)
        return "take" if stored == base or (free and last is None) else "conflict"

    def _is_same_copy(self, source: str, entries: list[MatchedRow]) -> bool:
        """Tell a copy that was edited from a colleague's, saved under the same name.

        Rows that are back as issued were changed back if other edits are still there, or if
        there is one such row and nothing else is new.
        """
        changed = 0
        for entry in entries:
            last = self.last_held.get((source, entry.ref))
            if last == entry.held and entry.is_typed:
                return True
            changed += entry.held != last if last else entry.is_typed
        return changed == 1

    def _give(
        self, entry: MatchedRow, found: FoundMark | None, source: str, done: SheetChanges
    ) -> list[Mark]:
        row, grade, withdraws = entry.row, entry.grade, entry.withdraws
        _require_in_range(entry)
        # The one row of a group corrects the group's mark, whichever member it is filed under.
        inherited = found and found.mark.owner not in grade.owners and (row.issued or withdraws)
        owners = [found.mark.owner] if found and inherited else grade.owners
        if withdraws:
            owners = [owner for owner in owners if any(self.marks.active([owner], entry.part))]
        marks = [
            Mark(
                *(self.records.id, owner, entry.part, entry.part in self.matcher.questions),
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
            before, after = describe(*found.mark.shown), describe(*marks[0].shown)
            done.taken["withdrawn" if withdraws else "changed"] += 1
            done.replaced.append(f"{entry.label}: was {before}, is now {after}.")
        elif marks:
            done.taken["new"] += 1
        return marks

    def _conflict(self, entry: MatchedRow, found: FoundMark | None) -> str:
        _require_in_range(entry)
        history = self.marks.history(entry.owners, entry.part)
        mark = found.mark if found else history[-1] if history else None
        stored = describe(*found.mark.shown) if found else "empty"
        if found and found.stale:
            stored += ", for other work or another maximum"
        if mark:
            when = self.records.policy.local(mark.recorded)
            by = f"{mark.author}, {when:%Y-%m-%d %H:%M}" if mark.author else mark.source
            stored += f" ({by})"
        typed = describe(entry.row.points, entry.comment)
        return f"{entry.row.where}: {entry.label} is {typed} here, and {stored} as stored."

    def _remember(self, row: ImportedRow) -> None:
        self.last_held[row.source, row.ref] = row.held
        self.ever_held[row.ref].add(row.held)


def _why_left(found: FoundMark | None) -> str:
    if found and found.stale:
        return f"this row is older than a change. {found.stale} Mark it again in marks.csv."
    return f"stays {describe(*shown(found))}, which is newer than this row."


def _is_start(comment: str, found: FoundMark) -> bool:
    return comment != found.mark.comment and found.mark.comment.startswith(comment)


def _require_in_range(entry: MatchedRow) -> None:
    points, where = entry.row.points, entry.row.where
    if points == EXCUSED and entry.part != TOTAL:
        raise HoldoutError(f"{where}: only the part '{TOTAL}' can be excused.")
    if problem := range_problem(entry.part, points, entry.out_of):
        advice = f"For a bonus or a deduction, add a row for '{ADJUSTMENT}'."
        raise HoldoutError(f"{where}: {problem} {advice}")
