"""A gradebook file as its LMS wrote it, and the same file with one column filled in."""

from collections.abc import Mapping

import msgspec

from holdout.lms.vendors import VENDORS

EXCUSED = "EX"


class RawRow(msgspec.Struct):
    """A row as it stands in the file, quotation marks and all."""

    start: int
    end: int
    cells: list[str]


class Filled(msgspec.Struct, frozen=True):
    content: bytes
    count: int
    notes: list[str]


class Gradebook(msgspec.Struct):
    system: str
    suffix: str
    text: str
    encoding: str
    delimiter: str
    newline: str
    header: RawRow
    rows: dict[int, RawRow]  # by line
    column: int
    heading: str
    title: str  # the assignment's name in the heading
    out_of: float | None
    essential: list[int]  # the columns that an upload cannot do without
    decimal_comma: bool
    locked: list[int] = []  # the lines whose grade the LMS will not change

    def fill(self, grades: Mapping[int, float | str], possible: float, *, whole: bool) -> Filled:
        """Write `grades`, by line, into the column, on its own scale.

        If `whole`, every other byte stays. If not, only the ids and the rows with a grade do, so
        that an old export cannot undo what has been entered in the LMS since.
        """
        scale = self.out_of / possible if self.out_of and possible else 1.0
        notes = []
        if self.out_of is None:
            notes.append(
                f"The gradebook does not say what '{self.heading}' is out of. The grades are "
                f"out of {possible:g}: see that the LMS has the same."
            )
        elif abs(scale - 1) > 1e-9:
            notes.append(
                f"'{self.heading}' is out of {self.out_of:g} and the assignment is out of "
                f"{possible:g}, so each grade was scaled."
            )
        vendor, filled = VENDORS[self.system], {}
        for line, grade in sorted(grades.items()):
            cells = list(self.rows[line].cells)
            cells += [""] * (len(self.header.cells) - len(cells))
            was = cells[self.column].strip('" ').upper()
            if was and was == vendor.excused and grade != EXCUSED:
                notes.append(f"Line {line} is excused in the gradebook, and was left so.")
            elif grade == EXCUSED and not vendor.excused:
                notes.append(f"Line {line} is excused, which this file cannot say. Set it by hand.")
            else:
                if not isinstance(grade, str) and self.out_of and grade > possible + 1e-9:
                    notes.append(f"Line {line} is above the maximum, which an LMS may refuse.")
                if line in self.locked:
                    notes.append(f"Line {line} is locked in {vendor.name}, which will skip it.")
                shown = vendor.excused if grade == EXCUSED else grade
                cells[self.column] = self._cell(shown, scale, cells[self.column])
                filled[line] = cells
        text = self._spliced(filled) if whole else self._cut_down(filled)
        return Filled(text.encode(self.encoding), len(filled), notes)

    def _cell(self, grade: float | str, scale: float, old: str) -> str:
        text = grade if isinstance(grade, str) else f"{grade * scale + 1e-9:.2f}"
        if self.decimal_comma:
            text = text.replace(".", ",")
        return f'"{text}"' if old.startswith('"') or self.delimiter in text else text

    def _spliced(self, filled: dict[int, list[str]]) -> str:
        parts, done = [], 0
        for line, cells in filled.items():
            parts += [self.text[done : self.rows[line].start], self.delimiter.join(cells)]
            done = self.rows[line].end
        return "".join(parts) + self.text[done:]

    def _cut_down(self, filled: dict[int, list[str]]) -> str:
        kept = sorted({*self.essential, self.column})
        rows = (self.header.cells, *filled.values())
        mark = "\ufeff" if self.text.startswith("\ufeff") else ""
        return mark + "".join(
            self.delimiter.join(cells[column] for column in kept) + self.newline for cells in rows
        )
