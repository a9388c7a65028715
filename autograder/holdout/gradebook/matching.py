"""Which student, part and version of the work each row of a mark sheet is about."""

from dataclasses import dataclass
from functools import cached_property

from holdout.errors import HoldoutError, suggestion
from holdout.gradebook.facts import WITHDRAW, Mark
from holdout.gradebook.grades import Grade
from holdout.gradebook.marks import FoundMark, shown
from holdout.gradebook.marksheet import BLANK, MarkRow
from holdout.gradebook.records import AssignmentRecords
from holdout.gradebook.sheets import stamp
from holdout.tabular.sheet import plain_name


@dataclass(frozen=True)
class MatchedRow:
    """A row of a sheet, and the mark that it refers to."""

    row: MarkRow
    grade: Grade
    part: str
    owners: list[str]
    seen: str
    out_of: float
    comment: str
    ref: str  # what it is remembered under

    @cached_property
    def held(self) -> str:
        return stamp(self.row.points, self.comment)

    @property
    def is_typed(self) -> bool:
        return self.held != self.row.held_at_first

    @property
    def withdraws(self) -> bool:
        return self.row.points == WITHDRAW or self.held == BLANK

    @property
    def label(self) -> str:
        return f"{self.grade.student.id}, {self.part}"


class Matcher:
    def __init__(self, records: AssignmentRecords) -> None:
        self.records, self.class_grades, self.marks = records, records.grades(), records.marks()
        self.questions = {name for release in records.releases() for name in release.questions}
        grades = self.class_grades.grades.values()
        self._by_owner = {owner: grade for grade in grades for owner in grade.owners}

    def match(self, rows: list[MarkRow]) -> list[MatchedRow]:
        """Return one row for each mark. Of several, that is the one that a person typed into."""
        matched: dict[tuple[str, str, str], MatchedRow] = {}
        for entry in filter(None, map(self._matched, rows)):
            key = (entry.grade.student.id, entry.part, entry.seen)
            first = matched.setdefault(key, entry)
            if not first.is_typed:
                matched[key] = entry
            elif entry.is_typed and first.held != entry.held:
                both = f"{entry.row.where} and {first.row.where}"
                raise HoldoutError(f"{both} differ on one mark. Keep one.")
        return list(matched.values())

    def stored(self, entry: MatchedRow) -> FoundMark | None:
        if entry.part in self.class_grades.limits or entry.part in self.questions:
            return self.marks.find(entry.owners, entry.part, entry.seen, entry.out_of)
        mark = next(self.marks.active(entry.grade.owners, entry.part), None)
        as_issued = mark and mark.seen == entry.seen and mark.out_of == entry.out_of
        return FoundMark(mark, "" if as_issued else "gone") if mark else None

    def _matched(self, row: MarkRow) -> MatchedRow | None:
        issued, class_grades = row.issued, self.class_grades
        try:
            grade = self._grade(row)
            part = self._part(row, grade)
        except HoldoutError:
            if (row.points is None and not row.comment) or (issued and self._is_recorded(row)):
                return None  # such as the row of a student who has since left
            raise
        seen = issued.seen if issued else grade.seen(part, class_grades.questions)
        out_of = class_grades.limits.get(part, 0.0)
        if issued and issued.out_of is not None:
            out_of = issued.out_of
        owners, comment = class_grades.owners_of(grade, part), row.comment
        if comment is None:  # a sheet that has no comments leaves ours alone
            comment = shown(self.marks.find(owners, part, seen, out_of))[1]
        ref = issued.ref if issued else stamp(grade.student.id, part)
        return MatchedRow(row, grade, part, owners, seen, out_of, comment, ref)

    def _grade(self, row: MarkRow) -> Grade:
        """A sheet from before there was a roster names senders, and its `ref` shows which."""
        sender, roster = self._by_owner.get(f"~{row.student}"), self.class_grades.ownership.roster
        questions = self.class_grades.questions
        if sender and row.issued and row.issued.seen == sender.seen(row.part, questions):
            return sender
        if sender and not roster.find(row.student):
            return sender
        return self.class_grades.grades[roster.one(row.student, row.where, own_id_first=True).id]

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
        return stamp(row.points, row.comment or "") in stamps_of(marks)


def stamps_of(marks: list[Mark]) -> set[str]:
    """Return the stamp of each row that a sheet could have shown for these marks, stale or not."""
    return {stamp(*cells) for mark in marks for cells in (mark.shown, (None, mark.comment))}
