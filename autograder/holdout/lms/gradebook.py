"""The gradebook that an LMS exports: its students, the column to fill, and what it says."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from holdout.course.policy import Policy
from holdout.errors import HoldoutError, NeedsOption
from holdout.lms.filling import Gradebook, RawRow
from holdout.lms.records import Listing
from holdout.lms.roster import names_in, read_people, students_in
from holdout.lms.students import Roster, Student, letters_and_digits
from holdout.lms.vendor import Column, Vendor
from holdout.lms.vendors import VENDORS, vendor_of_table
from holdout.tabular.sheet import Sheet


class Export(msgspec.Struct, frozen=True):
    """The contents of a gradebook that an LMS exported."""

    path: Path
    gradebook: Gradebook
    students: dict[int, Student]  # by line
    listings: dict[int, Listing]  # by line
    column_named: bool  # whether the user named the column

    def check_course(self, roster: Roster, earlier: Iterable[Gradebook]) -> None:
        """Refuse a gradebook whose course is not that of `roster` and the `earlier` files."""
        system = self.gradebook.system
        ours = {column for file in earlier if file.system == system for column in _ids(file)}
        theirs = _ids(self.gradebook)
        if {column.id for column in ours} & {column.id for column in theirs}:
            return  # even if it is of a section that we have not seen
        known = sum(bool(roster.matches(student)) for student in self.students.values())
        if 2 * known < min(len(self.students), sum(1 for _ in roster)):
            raise HoldoutError(
                f"{self.path} seems to be another course's: the roster has {known} of its "
                f"{len(self.students)} students. If they do belong here, first add them with "
                f"`holdout roster {self.path}`."
            )
        twice = {column.title for column in ours} & {column.title for column in theirs}
        if twice and not self.column_named:
            raise NeedsOption(
                f"{self.path} seems to be another course's: its '{min(twice)}' is not the one in "
                "this term's earlier gradebooks. If it does belong here, name its column.",
                f"Give --column '{self.gradebook.heading}'.",
            )

    def placed(self, ids: Mapping[int, str]) -> tuple[dict[int, str], dict[str, Listing]]:
        """Return each line's student, and the listings to store, given the roster's id by line."""
        lines, listings = {}, {}
        for line, row in self.listings.items():
            student = ids.get(line, "")
            if student or not self.students:  # in anonymous marking, participants stand in
                lines[line] = student or row.participant
            listings[row.participant or f"{row.system} {student}"] = replace(row, student=student)
        return lines, listings


def read_gradebook(
    path: Path, titles: list[str], policy: Policy, column: str | None = None, last_used: str = ""
) -> Export:
    """Read an export, and find `column` in it, or the `last_used`, or one named like `titles`."""
    sheet = read_people(path)
    if not (vendor := vendor_of_table(sheet)).export:
        known = "".join(f"\n  {lms.name}: {lms.export}" for lms in VENDORS.values() if lms.export)
        raise HoldoutError(
            f"{path} is not a gradebook that Holdout knows. Its header reads: "
            f"{', '.join(sheet.header)[:200]}. If it is a list of students, give it to `holdout "
            f"roster`. If not, export one of these, in English:{known}"
        )
    chosen = column or (last_used if last_used in map(str.strip, sheet.header) else None)
    position, title = _column(sheet, vendor, titles, chosen)
    decimals = r"\d[\d.\s]*,\d\d?" if vendor.groups_thousands else r"\d+,\d+"
    decimal_comma = bool(sheet.cells.head(50).stack().str.fullmatch(decimals).any())
    newline = re.search(r"\r\n|\n|\r", sheet.source)
    gradebook = Gradebook(
        system=vendor.id,
        suffix=suffix if (suffix := path.suffix.lower()) in (".xls", ".tsv", ".txt") else ".csv",
        text=sheet.source,
        encoding=sheet.encoding,
        delimiter=sheet.delimiter,
        newline=newline[0] if newline else "\n",
        header=_row(sheet, sheet.header_line),
        rows={line: _row(sheet, line) for line in sheet.cells.index},
        column=position,
        heading=sheet.header[position].strip(),
        title=title,
        out_of=_out_of(sheet, vendor, position, decimal_comma),
        essential=[at for at in vendor.essential(sheet) if at is not None],
        decimal_comma=decimal_comma,
        locked=vendor.locked(sheet),
    )
    students = students_in(sheet)
    listings = {
        line: row
        for line, row in _listings(sheet, vendor, position, policy).items()
        if line in students or row.participant
    }
    if not listings:
        raise HoldoutError(f"{path} lists nobody. Export it again, with no filter on.")
    return Export(path, gradebook, students, listings, bool(column))


def matching_titles(candidates: Mapping[int, str], titles: list[str]) -> list[int]:
    """Return the candidates that equal one of `titles`, apart from a prefix such as 'HW 3:'.

    Containing a title is not enough: 'Backtest quiz' is not the backtest.
    """
    wanted = set(map(letters_and_digits, titles)) - {""}
    exact = [at for at, title in candidates.items() if letters_and_digits(title) in wanted]
    unlabelled = {
        at: re.sub(r"(?i)^(?:a|assignment|homework|hw|lab|problem set|ps|week)?\W*\d+", "", title)
        for at, title in candidates.items()
    }
    return exact or [at for at, title in unlabelled.items() if letters_and_digits(title) in wanted]


def _columns(vendor: Vendor, header: list[str]) -> dict[int, Column]:
    found = (vendor.column(heading.strip(), header) for heading in header)
    return {position: column for position, column in enumerate(found) if column}


def _ids(gradebook: Gradebook) -> set[Column]:
    header = [cell.strip(' "') for cell in gradebook.header.cells]
    return {column for column in _columns(VENDORS[gradebook.system], header).values() if column.id}


def _column(sheet: Sheet, vendor: Vendor, titles: list[str], chosen: str | None) -> tuple[int, str]:
    columns = {at: column.title for at, column in _columns(vendor, sheet.header).items()}
    if list(columns.values()) == [""]:  # the file is for one assignment
        return columns.popitem()
    if chosen:
        wanted = letters_and_digits(chosen)
        whole = [at for at in columns if letters_and_digits(sheet.header[at]) == wanted]
        found_at = whole or matching_titles(columns, [chosen])
    else:
        found_at = matching_titles(columns, titles)
    if len(found_at) == 1:
        return found_at[0], columns[found_at[0]]
    choices = "".join(f"\n  {sheet.header[position]}" for position in found_at or columns)
    problem = (
        f"{sheet.path} has {'several columns' if found_at else 'no column'} for "
        f"'{chosen or titles[0]}'. Create the assignment in the LMS and export again"
    )
    if choices:
        raise NeedsOption(f"{problem}, or name its column:{choices}", "Give it with --column.")
    raise HoldoutError(f"{problem}.")


def _listings(sheet: Sheet, vendor: Vendor, position: int, policy: Policy) -> dict[int, Listing]:
    said, names = vendor.listings(sheet, position, policy), names_in(sheet)
    return {
        line: replace(
            said.get(line) or Listing(),
            system=vendor.id,
            name=names[line],
            grade="" if re.fullmatch(r"[-0.,]*", cell) else cell[:40],
            excused=bool(cell) and cell.upper() == vendor.excused,
        )
        for line, cell in sheet.text(position).items()
    }


def _out_of(sheet: Sheet, vendor: Vendor, position: int, decimal_comma: bool) -> float | None:
    if not (text := next(filter(None, vendor.out_of(sheet, position)), "")):
        return None
    plain = "".join(text.split())
    if vendor.groups_thousands:
        plain = re.sub(r"\.(?=\d{3}\b)" if decimal_comma else r",(?=\d{3}\b)", "", plain)
    if not re.fullmatch(r"\d+(?:[.,]\d+)?", plain):
        raise HoldoutError(
            f"{sheet.path}: '{sheet.header[position]}' is out of {text!r}, which is not a number "
            "of points. Set the assignment to be graded in points, and export it again."
        )
    return float(plain.replace(",", "."))


def _row(sheet: Sheet, line: int) -> RawRow:
    start, cells = sheet.as_written(line)
    return RawRow(start, start + len(sheet.delimiter.join(cells)), cells)
