"""Reading typed columns from a person's file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import pandas as pd

from holdout.errors import HoldoutError, first_few
from holdout.tabular.sheet import Sheet, plain_name, read_sheet

ColumnType = Literal["date", "time", "month", "text", "symbol", "number", "positive", "integer"]
OTHERS = "*"  # stands for every column that is not named; their headings become upper case
TIME_HEADINGS = ("time", "datetime", "timestamp", "date")

_TIMES = ("date", "time", "month")
_NUMERIC = ("number", "positive", "integer")


def read_columns(
    path: Path,
    kinds: Mapping[str, ColumnType],
    aliases: Mapping[str, Sequence[str]] | None = None,
) -> tuple[pd.DataFrame, str]:
    """Return the columns in `kinds`, and a note of any rows with no number, which are left out.

    Some sources give each holiday such a row.
    """
    first = next((name for name, kind in kinds.items() if kind in _TIMES), None)
    spellings = {
        name: [name, *(aliases or {}).get(name, ()), *(TIME_HEADINGS if name == first else ())]
        for name, kind in kinds.items()
        if name != OTHERS
    }
    sheet = _open(path, [spelling for headings in spellings.values() for spelling in headings])
    positions = {name: sheet.position(*headings) for name, headings in spellings.items()}
    if OTHERS in kinds:
        others = [name for at, name in enumerate(sheet.header) if at not in positions.values()]
        positions |= {name.strip().upper(): sheet.position(name) for name in others if name.strip()}
    kind_of = {name: kinds.get(name) or kinds[OTHERS] for name in positions}
    numeric = [name for name in positions if kind_of[name] in _NUMERIC]
    numbers = pd.DataFrame({name: sheet.numbers(positions[name]) for name in numeric})
    blank = []
    if numeric:
        numbers = numbers.dropna(how="all")
        blank = sheet.cells.index.difference(numbers.index).tolist()
        sheet.cells = sheet.cells.loc[numbers.index]
    if sheet.cells.empty:
        raise HoldoutError(f"{path} has no rows of data below its header.")
    table = {}
    for name, at in positions.items():
        column = numbers[name] if name in numeric else _not_numeric(sheet, at, kind_of[name])
        sheet.require(at, column.notna(), "is blank. Fill it in, or remove the row.")
        if kind_of[name] == "positive":
            sheet.require(at, column > 0, "must be above zero. Correct it, or remove the row.")
        if kind_of[name] == "integer":
            sheet.require(at, (column % 1 == 0) & (column.abs() < 2**53), "must be a whole number.")
            column = column.astype("int64")
        table[name] = column
    return pd.DataFrame(table).reset_index(drop=True), _left_out(blank)


def _left_out(lines: list[int]) -> str:
    if len(lines) <= 1:
        return f"line {lines[0]} has no number, and is left out" if lines else ""
    return f"lines {first_few(lines, 5)} have no number, and are left out"


def in_time_order(table: pd.DataFrame, time: str) -> pd.DataFrame:
    """Sort by time. Rows of one time keep their order, reversed if the file ran newest first."""
    if table[time].is_monotonic_decreasing and not table[time].is_monotonic_increasing:
        table = table[::-1]
    return table.sort_values(time, kind="stable", ignore_index=True)


def _not_numeric(sheet: Sheet, at: int, kind: ColumnType) -> pd.Series:
    if kind not in _TIMES:
        text = sheet.text(at).replace("", None)
        return text.str.upper() if kind == "symbol" else text
    day = sheet.find("date")
    if kind == "time" and day not in (None, at) and sheet.text(at).str.match(r"\d\d?:").all():
        sheet.cells[at] = sheet.cells[day] + " " + sheet.cells[at]
    times = sheet.times(at, keep_clock=kind == "time")
    return times.dt.strftime("%Y-%m") if kind == "month" else times


def _one_header(sheet: Sheet, expect: list[str]) -> Sheet:
    """Flatten the header that pandas writes for two levels of columns.

    It has a row for each level, then one with only the index's name. The level that tells the
    columns apart is kept.
    """
    rows = [*sheet.above, sheet.header, *sheet.cells.head(2).to_numpy().tolist()]
    for at, row in enumerate(rows[2:], start=2):
        if plain_name(row[0]) in expect and len(row) > 1 and not any(row[1:]):
            levels = [level for level in rows[at - 2 : at] if len(level) == len(row)]
            if len(levels) == 2:
                sheet.header = [row[0], *max(levels, key=lambda level: len(set(level[1:])))[1:]]
                sheet.cells = sheet.cells.iloc[max(0, at - len(sheet.above)) :]
    return sheet


def _open(path: Path, expect: list[str]) -> Sheet:
    if path.suffix.lower() != ".parquet":
        return _one_header(read_sheet(path, expect), expect)
    try:
        table = pd.read_parquet(path)
    except ImportError:
        raise HoldoutError(f"{path} needs pyarrow. Run `pip install pyarrow`.") from None
    except (OSError, ValueError) as error:
        raise HoldoutError(f"{path} cannot be read: {error}") from None
    table = table.reset_index(drop=table.index.names == [None])
    # Converted to text, a Parquet file goes through the same checks. No float loses precision.
    cells = pd.DataFrame(
        {at: column.astype("str").fillna("") for at, (_, column) in enumerate(table.items())}
    )
    cells.index += 1
    return Sheet(path, [], list(map(str, table)), cells)
