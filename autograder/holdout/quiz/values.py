"""Values on paper: how they are written, and which are small and simple enough to work by hand."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

_LARGEST = 10_000
_MOST_DECIMALS = 4
_MOST_DIGITS = 3
_LARGEST_DENOMINATOR = 12
_LONGEST_TEXT = 24
_MOST_CELLS = 2000  # the most that are read, since a short reply can encode a huge empty table
EMPTY = "[]"


def _first_cells(value: Any) -> list[Any]:
    """Return the numbers and other single values, without their labels."""
    return list(islice(_cells(value), _MOST_CELLS))


def written_cells(value: Any) -> list[str]:
    """Return what a marker compares. Values with the same cells count as the same answer."""
    return [_cell(cell) for cell in _first_cells(value)]


def is_simple(number: float) -> bool:
    """Say whether it is a short decimal, such as 0.125 or 250, or a fraction such as 7/3."""
    return abs(number) <= _LARGEST and (_is_short(number) or _fraction(number) is not None)


def is_small(value: Any, most_cells: int) -> bool:
    found = _first_cells(value)
    is_simple_and_few = len(found) <= most_cells and all(map(_is_simple_cell, found))
    return is_simple_and_few and len(inline(value)) <= _LONGEST_TEXT * most_cells


def show(value: Any) -> str:
    """Return a value as a paper prints it, on several lines if it is a table."""
    if isinstance(value, pd.Series) and any(value.index.names):
        return show(value.to_frame("value"))
    if isinstance(value, pd.DataFrame):
        labels = value.index.to_frame().itertuples(index=False)
        rows = [[*label, *row[1:]] for label, row in zip(labels, value.itertuples(), strict=True)]
        names = [f"({name})" if name else "" for name in value.index.names]
        return _table([[*names, *value.columns], *rows])
    if _has_labels(value):
        return _table([["index", *value.index], ["value", *value]])
    if isinstance(value, tuple) and any(isinstance(x, pd.Series | pd.DataFrame) for x in value):
        return "\nand\n".join(map(show, value))
    return inline(value)


def kind(value: Any) -> str:
    """Return the name of a value's type, if the output of `show` does not make it plain."""
    if isinstance(value, np.ndarray | pd.Series):
        name = "array" if isinstance(value, np.ndarray) else "Series"
        return name + {"f": " of floats", "i": " of integers"}.get(value.dtype.kind, "")
    return type(value).__name__ if isinstance(value, pd.DataFrame | pd.Index) else ""


def inline(value: Any) -> str:
    """Return a value on one line."""
    if isinstance(value, pd.DataFrame | dict) or _has_labels(value):
        pairs = (f"{inline(key)}: {inline(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return _cell(value[()])
    if pd.api.types.is_list_like(value):
        items = ", ".join(map(inline, value))
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    return repr(str(value)) if isinstance(value, str) else _cell(value)


def _cells(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=_cell)]
    elif isinstance(value, pd.DataFrame):
        value = value.sort_index(axis=1, key=lambda names: names.map(_cell)).to_numpy(object)
    if not pd.api.types.is_list_like(value):
        yield value[()] if isinstance(value, np.ndarray) else value
    elif not len(value):
        yield EMPTY
    else:
        for item in value:
            yield from _cells(item)


def _has_labels(value: Any) -> bool:
    return isinstance(value, pd.Series) and not value.index.equals(pd.RangeIndex(len(value)))


def _table(rows: list[list[Any]]) -> str:
    texts = [list(map(_cell, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in texts)


def _cell(cell: Any) -> str:
    if isinstance(cell, float | np.floating):
        if math.isnan(cell := float(cell)):
            return "NaN"
        if abs(cell) <= _LARGEST and not _is_short(cell) and (fraction := _fraction(cell)):
            return str(fraction)
        return f"{round(cell, 10) + 0:.6g}"
    if isinstance(cell, pd.Timestamp | np.datetime64):
        return str(pd.Timestamp(cell)).removesuffix(" 00:00:00")
    if isinstance(cell, int) and cell.bit_length() > 64:  # `str` refuses very long integers
        return "a huge number"
    return str(cell)


def _is_simple_cell(cell: Any) -> bool:
    if isinstance(cell, int | np.integer):
        return is_simple(int(cell))
    if isinstance(cell, float | np.floating):
        return math.isnan(cell) or is_simple(float(cell))
    return not isinstance(cell, complex) and len(_cell(cell)) <= _LONGEST_TEXT


def _is_short(number: Any) -> bool:
    scaled = abs(number) * 10**_MOST_DECIMALS
    digits = str(round(scaled)).rstrip("0")
    return abs(scaled - round(scaled)) < 1e-6 and len(digits) <= _MOST_DIGITS


def _fraction(number: Any) -> Fraction | None:
    near = Fraction(float(number)).limit_denominator(_LARGEST_DENOMINATOR)
    return near if abs(near - number) < 1e-10 and abs(near.numerator) < 100 else None
