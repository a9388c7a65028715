"""The one reader of CSV and TSV files as people save them.

`read_sheet` gives the cells as text, with what is needed to write the file back as it came.
A `Sheet` then turns a column into numbers or times, or says which line stops it and why.
"""

from __future__ import annotations

import gzip
import logging
import math
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from holdout.errors import HoldoutError
from holdout.tabular import dates
from holdout.tabular.dates import Order, ParsedDate
from holdout.tabular.rows import LINE, has_content, heading_key, layout, plain_name, rows_of
from holdout.tabular.text import decode

if TYPE_CHECKING:  # pandas is slow to import, and many commands read no table
    import pandas as pd

__all__ = ["Sheet", "plain_name", "read_sheet"]

MAX_BYTES = 500_000_000
BLANKS = ("", "-", ".", "#n/a", "n/a", "na", "nan", "none", "null")

_NUMBER = {
    ".": r"[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?",
    ",": r"[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:[eE][+-]?\d+)?",
}
_ISO_TIME = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?"
_DAY_AND_CLOCK = r"\d+[/.-]\d+[/.-]\d+ (?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?"
_EPOCH_UNITS = {10: "s", 13: "ms", 16: "us", 19: "ns"}  # by the count of digits


@dataclass
class Sheet:
    """A table of text. `cells` has a column per position in `header`, and line numbers as index."""

    path: Path
    above: list[list[str]]  # the title rows
    header: list[str]
    cells: pd.DataFrame
    header_line: int = 1
    source: str = ""  # the whole file
    encoding: str = "utf-8"
    delimiter: str = ","

    def find(self, *names: str) -> int | None:
        """Return the position of the first of `names` that the header has, in any spelling."""
        headings = [heading_key(heading) for heading in self.header]
        for name in names:
            if headings.count(heading_key(name)) > 1:
                raise HoldoutError(f"{self.path} has two columns named '{name}'. Remove one.")
            if heading_key(name) in headings:
                return headings.index(heading_key(name))
        return None

    def position(self, *names: str) -> int:
        """Like `find`, but a missing column is an error."""
        if (found := self.find(*names)) is None:
            raise HoldoutError(
                f"{self.path} has no column '{names[0]}'. Its header reads: "
                f"{', '.join(self.header)[:200]}. Add the column, or rename the one that holds it."
            )
        return found

    def text(self, position: int) -> pd.Series:
        """Return a column without the spaces around its cells."""
        return self.cells[position].str.strip()

    def column(self, *names: str) -> dict[int, str]:
        """Return the text under the first of `names`, by line, or blanks if there is none."""
        if (position := self.find(*names)) is None:
            return dict.fromkeys(self.cells.index, "")
        return self.text(position).to_dict()

    def numbers(self, position: int) -> pd.Series:
        """Return a column as floats, NaN where blank, whichever its decimal mark."""
        cells = _bare_numbers(self.cells[position])
        filled = cells[~cells.str.lower().isin(BLANKS)]
        fits = {mark: filled.str.fullmatch(pattern) for mark, pattern in _NUMBER.items()}
        mark = max(fits, key=lambda mark: fits[mark].sum())
        self.require(position, fits[mark], "is not a number like the others. Correct it.")
        if fits["."].all() and fits[","].all():
            mark = self._decimal_mark(position, filled)
        digits = filled.str.replace("," if mark == "." else ".", "").str.replace(",", ".")
        values = digits.astype("float64")
        self.require(position, values.abs() < math.inf, "is too large. Correct it.")
        return values.reindex(cells.index)

    def times(self, position: int, *, keep_clock: bool = True) -> pd.Series:
        """Return a column as naive times, NaT where blank.

        Times that state their zone are given on the clock of the first of them. Without
        `keep_clock` the result is the day as written.
        """
        import pandas as pd

        cells = self.text(position)
        filled = cells[~cells.str.lower().isin(BLANKS)]
        fix = "Write the dates as 2024-01-31."
        if filled.str.fullmatch(_ISO_TIME).all():
            times = pd.to_datetime(filled, format="ISO8601", errors="coerce")
        elif filled.str.fullmatch(_DAY_AND_CLOCK).all():  # ticks: read each day only once
            days, clocks = (filled.str.replace(cut, "", regex=True) for cut in (" .*", ".* "))
            found = self._dates(position, days.drop_duplicates(), None, fix)
            iso = {days[line]: f"{written.day:%Y-%m-%d} " for line, written in found.items()}
            times = pd.to_datetime(days.map(iso) + clocks, format="ISO8601", errors="coerce")
        elif filled.str.fullmatch(r"1\d{9}(?:\d{3}){0,3}").all():
            unit = _EPOCH_UNITS[len(filled.iloc[0])]
            self.require(position, filled.str.len() == len(filled.iloc[0]), "is in another unit.")
            times = pd.to_datetime(filled.astype("int64"), unit=unit, errors="coerce")
        else:
            found = self._dates(position, filled, None, fix)
            times = self._on_one_clock(position, found, keep_clock)
        self.require(position, times.notna(), "is not a date. Write it as 2024-01-31.")
        return (times if keep_clock else times.dt.normalize()).reindex(cells.index)

    def moments(
        self, position: int, clock: ZoneInfo, order: Order | None, time_of_day: time | None = None
    ) -> dict[int, datetime]:
        """Return a column's dates and times, by line. One that names no zone is given none.

        A date alone is refused, unless there is a `time_of_day` to give it.
        """
        cells = self.text(position)
        filled = cells[~cells.str.lower().isin(BLANKS)]
        fix = (
            "Set `date_order: month-first` (or `day-first`) under `policy` in grading.yml, or "
            "write it as 2026-03-04T09:30, which spreadsheets leave alone."
        )
        moments = {}
        for line, written in self._dates(position, filled, order, fix).items():
            if written.nanoseconds is None or filled[line].isdigit():
                if time_of_day is None:
                    complaint = "is not a date with a time of day. Write it as 2026-03-04T09:30."
                    raise self.error(line, position, complaint)
                moments[line] = datetime.combine(written.day, time_of_day)
                continue
            try:
                moments[line] = written.moment(clock)
            except ValueError as error:
                fix = "Set `zone` in grading.yml, or write the offset, as -05:00."
                raise self.error(line, position, f"{error}. {fix}") from None
        return moments

    def require(self, position: int, holds: pd.Series, complaint: str) -> None:
        """Stop at the first line where `holds` is false, and quote its cell."""
        if not holds.all():
            raise self.error(holds.idxmin(), position, complaint)

    def error(self, line: int, position: int, complaint: str) -> HoldoutError:
        return HoldoutError(
            f"{self.path}, line {line}, column '{self.header[position].strip()}': "
            f"{self.cells.at[line, position][:80]!r} {complaint}"
        )

    def as_written(self, line: int) -> tuple[int, list[str]]:
        """Return where a row starts in `source`, and its cells there, quotation marks and all."""
        at = start = self._line_starts[line - 1]
        written = []
        for cell in self.header if line == self.header_line else self._rows[line]:
            end = at
            while self.source.startswith(" ", end):
                end += 1
            end += len(cell) + (cell.count('"') + 2 if self.source.startswith('"', end) else 0)
            written.append(self.source[at:end])
            if not self.source.startswith(self.delimiter, end):
                break  # a short row
            at = end + 1
        return start, written

    @cached_property
    def _line_starts(self) -> list[int]:
        return [line.start() for line in LINE.finditer(self.source)]

    @cached_property
    def _rows(self) -> dict[int, list[str]]:
        return dict(zip(self.cells.index, self.cells.to_numpy().tolist(), strict=True))

    def _decimal_mark(self, position: int, filled: pd.Series) -> str:
        """Decide whether 1,234 or 1.234 is a fraction, from the numbers in the other columns."""
        unmarked = ~filled.str.contains("[.,]")
        if unmarked.all():
            return "."
        others = _bare_numbers(self.cells.head(1000).stack())
        point, comma = (others.str.fullmatch(_NUMBER[mark]) for mark in ".,")
        if (point & ~comma).any() != (comma & ~point).any():
            return "." if (point & ~comma).any() else ","
        if self.delimiter == ";" or filled.str.contains(",").any():
            self.require(
                position,
                unmarked,
                "is ambiguous: its mark may set off decimals or thousands. Save the numbers "
                "with no thousands separator, and with more or fewer than three decimals.",
            )
        return "."

    def _dates(
        self, position: int, cells: pd.Series, order: Order | None, fix: str
    ) -> dict[int, ParsedDate]:
        """Read the dates in the one order, day first or month first, that fits them all.

        If both do, `order` decides. Without it, they are refused with `fix`.
        """
        readings: list[dict[str, ParsedDate]] = []
        misfits = []
        firsts = cells.drop_duplicates().to_dict()
        for candidate in sorted(dates.ORDERS, key=lambda candidate: candidate != order):
            reading = {}
            for line, cell in firsts.items():
                if not (written := dates.read(cell, candidate, series=True)):
                    misfits.append(line)
                    break
                reading[cell] = written
            else:
                readings.append(reading)
        if not readings:
            raise self.error(max(misfits), position, "is not a date. Write it as 2024-01-31.")
        for line, cell in firsts.items():
            if not order and readings[0][cell] != readings[-1][cell]:
                doubt = "no date in the column shows whether the day or the month comes first"
                raise self.error(line, position, f"is ambiguous: {doubt}. {fix}")
        return {line: readings[0][cell] for line, cell in cells.to_dict().items()}

    def _on_one_clock(self, position: int, found: dict[int, ParsedDate], keep: bool) -> pd.Series:
        """Return the times in the zone of the first that states one, or else only their days."""
        import pandas as pd

        days = pd.to_datetime(pd.Series({line: written.day for line, written in found.items()}))
        if not keep:
            return days
        zones = {written.zone: (line, written) for line, written in found.items() if written.zone}
        offsets = {zone: written.offset or timedelta() for zone, (_, written) in zones.items()}
        for line, written in zones.values():
            if written.offset is None and len(zones) > 1:
                raise self.error(line, position, "names one of several zones. Write it as -05:00.")
        first = next(iter(offsets.values()), timedelta())
        shifts = {
            zone: int((first - east).total_seconds()) * 10**9 for zone, east in offsets.items()
        }
        since = [(date.nanoseconds or 0) + shifts.get(date.zone, 0) for date in found.values()]
        return days + pd.to_timedelta(since, unit="ns")


def read_sheet(path: Path, expect: Iterable[str] = ()) -> Sheet:
    """Read a CSV, TSV or .xlsx file. `expect` names headings that mark the header row."""
    text, encoding, doubt, guessed = decode(_content(path))
    if doubt:
        raise HoldoutError(f"{path} cannot be read, since {doubt}. Save it as CSV UTF-8.")
    if shown := ", ".join(repr(cell[:40]) for cell in list(dict.fromkeys(guessed))[:5]):
        logging.getLogger(__name__).warning(
            f"{path} does not say how its letters are encoded. If these are wrong, save it as "
            f"CSV UTF-8 and give it again: {shown}."
        )
    delimiter, titles = layout(text, expect)
    rows = rows_of(path, text, delimiter)
    if not (top := dict(islice(rows, titles + 1))):
        raise HoldoutError(f"{path} is empty. It needs a header row, and rows below it.")
    line, header = top.popitem()
    # Files that are joined end to end repeat their header.
    cells = _cells(path, (row for row in rows if row[1] != header), len(header))
    return Sheet(path, list(top.values()), header, cells, line, text, encoding, delimiter)


def _content(path: Path) -> bytes:
    """Return a table's bytes. A workbook is first converted to CSV."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise HoldoutError(f"{path} cannot be read: {reason}.") from None
    if len(content) > MAX_BYTES:
        raise HoldoutError(f"{path} holds over {MAX_BYTES // 10**6} MB of text. Split it.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise HoldoutError(f"{path} is an old or locked workbook. Save it as .xlsx or CSV UTF-8.")
    if content.startswith(b"PK\x03\x04"):
        from holdout.tabular.workbooks import as_csv

        return as_csv(path, content)
    return content


def _cells(path: Path, rows: Iterator[tuple[int, list[str]]], width: int) -> pd.DataFrame:
    """Build the frame in blocks, since lists of strings use ten times as much memory."""
    import pandas as pd

    blocks = []
    while block := dict(islice(rows, 20_000)):
        for line, row in block.items():
            if len(row) != width:
                if has_content(row[width:]):
                    raise HoldoutError(
                        f"{path}, line {line}: {len(row)} cells under a header of {width}. "
                        "Put quotation marks around a cell that holds the delimiter."
                    )
                block[line] = (row + [""] * width)[:width]
        blocks.append(pd.DataFrame(list(block.values()), index=list(block), dtype="str"))
    return pd.concat(blocks) if blocks else pd.DataFrame(columns=range(width), dtype="str")


def _bare_numbers(cells: pd.Series) -> pd.Series:
    """Drop currency signs and grouping spaces, and spell each kind of minus as a hyphen."""
    cells = cells.str.strip()
    if not cells.str.contains(r"[^\d.,-]").any():
        return cells
    cells = cells.str.replace("[$€£¥]", "", regex=True).str.strip().str.replace("−", "-")
    cells = cells.str.replace("[ \xa0\u202f\u2009'’](\\d{3})", r"\1", regex=True)
    return cells.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
