"""Writing tables for a spreadsheet, and telling which rows a person has changed in them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from holdout.files import digest
from holdout.tabular.sheet import Sheet

LONGEST_CELL = 30_000  # Excel cuts a cell at 32,767 characters


def as_text(cell: str) -> str:
    """Keep a spreadsheet from reading someone's text as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return CSV in which no text is a formula. A byte order mark tells Excel it is UTF-8."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(_cell, row) for row in (header, *rows))
    return "\ufeff" + text.getvalue()


def column(sheet: Sheet, *names: str) -> dict[int, str]:
    """Return a column by line, as it was before `to_csv`, or blanks if there is none."""
    cells = {line: cell.replace("\r\n", "\n") for line, cell in sheet.column(*names).items()}
    return {line: cell[1:] if as_text(cell[1:]) == cell else cell for line, cell in cells.items()}


@lru_cache(maxsize=20_000, typed=True)  # most rows of a sheet hold the same few marks
def stamp(*cells: object) -> str:
    """Return a short digest of some cells, which a trip through a spreadsheet does not change."""
    texts = (" ".join(_cell(cell).split()) for cell in cells)
    return digest(*(re.sub(r"^0+(?=\d)", "", text) for text in texts))[:8]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 6) + 0:.12g}"
    text = "" if value is None else str(value)[:LONGEST_CELL].replace("\0", "")
    return as_text(text) if isinstance(value, str) else text
