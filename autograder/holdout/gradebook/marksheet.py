"""The sheet on which people mark: writing it, and reading the rows of any copy of it.

Each row's `ref` records whose row it was, which answer it showed, what it was out of, and what
mark it held. `merge.py` uses that to tell a new mark from an old one.
"""

import math
import re
from dataclasses import replace
from pathlib import Path

import msgspec

from holdout.errors import HoldoutError
from holdout.gradebook.facts import EXCUSED, WITHDRAW, Points, StoredRelease
from holdout.gradebook.grades import ClassGrades, Grade
from holdout.gradebook.marking import to_mark
from holdout.gradebook.marks import TOTAL, Marks, shown
from holdout.gradebook.sheets import column, stamp, to_csv
from holdout.tabular.sheet import Sheet, read_sheet

HEADER = ("student", "name", "part", "points", "out_of", "comment", "answer", "note", "ref")
BLANK = stamp(None, "")
_STUDENT = ("student", "id", "student id", "username", "login", "email")  # headings
_COMMENT = ("comment", "comments")
_WORDS = {"ex": EXCUSED, EXCUSED: EXCUSED, WITHDRAW: WITHDRAW}
# Sheets of format 1 have no part for the version and the maximum.
_REF = re.compile(
    r"(?P<assignment>\w+)-(?P<whose>\w{8})-(?P<seen>\w{10})"
    r"(?:-v(?P<version>\d+)of(?P<out_of>\d+(?:\.\d+)?))?-(?P<held>[0-9a-f]{8})"
)


class IssuedRow(msgspec.Struct, frozen=True):
    """What a row's `ref` says of it as it was written."""

    ref: str
    seen: str
    held: str  # a short digest of its points and comment
    version: int  # how many marks the part had had
    out_of: float | None


class MarkRow(msgspec.Struct):
    where: str
    student: str
    part: str
    points: Points
    comment: str | None  # None if the sheet has no such column
    issued: IssuedRow | None  # None for a row that a person has added
    may_be_cut: bool = False  # nothing shows that its last cell is whole

    @property
    def held_at_first(self) -> str:
        return self.issued.held if self.issued else BLANK


def mark_sheet(class_grades: ClassGrades, marks: Marks) -> str:
    rows = [_row(class_grades, marks, grade, question) for question, grade in to_mark(class_grades)]
    for grade in class_grades.grades.values():
        parts = [part for part in grade.marks if part not in class_grades.questions]
        if TOTAL not in parts and grade.total is None and not class_grades.release.is_exam:
            parts.append(TOTAL)
        rows += [_row(class_grades, marks, grade, part) for part in parts]
    return to_csv(HEADER, rows)


def _row(class_grades: ClassGrades, marks: Marks, grade: Grade, part: str) -> list[object]:
    found, student = grade.marks.get(part), grade.student
    (points, comment), note, answer = shown(found), "", ""
    if part in class_grades.questions and grade.result:
        answer = grade.result.written.get(part, "")
        note = "" if answer.strip() else "No answer was found."
    elif part == TOTAL:
        note = " ".join(grade.problems)
    if found and part not in class_grades.limits:
        was = "" if found.mark.points is None else f" It was given {found.mark.points:g}."
        note = f"GONE from the release.{was} Add a row for its new name, and type withdraw here."
    elif found and found.stale:
        note = f"CHANGED. {found.stale} Mark it again."
    out_of = class_grades.limits.get(part, 0.0)
    version = len(marks.history(class_grades.owners_of(grade, part), part))
    ref = (
        f"{class_grades.assignment}-{stamp(student.id, part)}"
        f"-{grade.seen(part, class_grades.questions)}-v{version}of{out_of:.12g}"
        f"-{stamp(points, comment)}"
    )
    return [student.id, student.name, part, points, out_of, comment, answer, note, ref]


def read_rows(
    path: Path, assignment: str, *, may_be_anothers: bool = False, exam: StoredRelease | None = None
) -> list[MarkRow]:
    """Return the rows of a mark sheet, or of a person's own table of marks.

    With `may_be_anothers`, an unedited sheet of another assignment gives no rows and no error.
    """
    sheet = read_sheet(path, HEADER)
    sheet.position(*_STUDENT)
    if exam and sheet.find("part", "question") is None:
        return _exam_rows(sheet, exam)
    sheet.position("part", "question")
    unterminated = _require_whole(sheet)
    students, parts = column(sheet, *_STUDENT), column(sheet, "part", "question")
    points = _points(sheet, sheet.position("points", "mark", "score"))
    comments, refs, maxima = _comments(sheet), column(sheet, "ref"), column(sheet, "out_of")
    rows, written_for = [], set()
    for line, student in students.items():
        where, issued = f"{path}, line {line}", None
        if ref := refs[line].lower():
            if (found := _REF.fullmatch(ref)) is None:
                raise HoldoutError(
                    f"{where}: its ref is not whole. If the file was cut off, get it again. In a "
                    "row of your own, leave the ref empty."
                )
            written_for.add(found["assignment"])
            if found["whose"] == stamp(student, parts[line]):  # else it is a copy of another's row
                out_of = _number(found["out_of"] or maxima[line])
                version = int(found["version"] or 0)
                issued = IssuedRow(ref, found["seen"], found["held"], version, out_of)
        rows.append(MarkRow(where, student, parts[line], points[line], comments.get(line), issued))
    if others := written_for - {assignment}:
        if may_be_anothers and all(stamp(r.points, r.comment) == r.held_at_first for r in rows):
            return []
        raise HoldoutError(
            f"{path} holds marks for {min(others)}, not {assignment}. Give each assignment its own "
            "sheet and its own folder of results."
        )
    if rows and unterminated and not rows[-1].issued:
        rows[-1].may_be_cut = True
    return rows


def _exam_rows(sheet: Sheet, exam: StoredRelease) -> list[MarkRow]:
    """Read a table with a row for each student, and a column for each of some parts."""
    parts = list(exam.questions)
    if len(parts) == 1:
        headings = ("points", parts[0], "score", exam.assignment, exam.title, TOTAL)
        positions = {parts[0]: sheet.position(*headings)}
    else:
        sheet.position(*parts)
        positions = {part: found for part in parts if (found := sheet.find(part)) is not None}
    points = {part: _points(sheet, position) for part, position in positions.items()}
    comments, rows = _comments(sheet), []
    for line, student in column(sheet, *_STUDENT).items():
        given = {part: cells[line] for part, cells in points.items() if cells[line] is not None}
        comment = comments.get(line)
        for part, value in ({TOTAL: EXCUSED} if EXCUSED in given.values() else given).items():
            rows.append(MarkRow(f"{sheet.path}, line {line}", student, part, value, comment, None))
            comment = None  # it is shown once, beside the first part
    return rows


def _comments(sheet: Sheet) -> dict[int, str]:
    return {} if sheet.find(*_COMMENT) is None else column(sheet, *_COMMENT)


def _points(sheet: Sheet, position: int) -> dict[int, Points]:
    words = sheet.text(position).str.casefold().map(_WORDS).dropna()
    numbers = replace(sheet, cells=sheet.cells.drop(words.index)).numbers(position).to_dict()
    points = {line: None if math.isnan(value) else value for line, value in numbers.items()}
    return points | words.to_dict()


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", text) else None


def _require_whole(sheet: Sheet) -> bool:
    """Refuse one of our sheets that stops in mid-row. Return whether a line break is missing."""
    if sheet.source.endswith(("\n", "\r")) or sheet.cells.empty:
        return False
    position, line = sheet.find("ref"), sheet.cells.index[-1]
    if position is not None and len(sheet.as_written(line)[1]) <= position:
        raise HoldoutError(
            f"{sheet.path}, line {line}: the file stops in the middle of this row, so it may have "
            "been cut off. Get it again or, if the row is whole, end it with a line break."
        )
    return True
