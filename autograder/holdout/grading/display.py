"""Showing a failed call in full: the expected and actual outputs side by side, and the input."""

import itertools
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.compare import Difference, Tolerance, agree, show_distinctly
from holdout.checks.descriptions import cell_name, describe, part_name, show

FULL_ROWS = 30  # of an input
_FULL_CELLS = 120
_COMPARED_ROWS = 16  # a longer output is shown around its first difference
_SEARCHED_CELLS = 20_000  # a larger output takes too long to go through
_NEARBY_ROWS = 4
_WIDTH = 76
_ABSENT = "-"


def side_by_side(difference: Difference, tolerance: Tolerance, arguments: dict[str, Any]) -> str:
    """Return a table of the part that differs, unless it would add nothing to the message."""
    got, expected, parts = difference.got, difference.expected, difference.parts
    both_indexes = isinstance(got, pd.Index) and isinstance(expected, pd.Index)
    same_type = both_indexes or type(got) is type(expected)
    if not same_type or getattr(expected, "size", 0) > _SEARCHED_CELLS:
        return ""
    if isinstance(expected, pd.DataFrame):
        shared = [name for name in expected if name in got]
        if not shared or not (got.columns.is_unique and expected.columns.is_unique):
            return ""
        wrong = (name for name in shared if not agree(got[name], expected[name], tolerance))
        column = next(wrong, shared[0])
        table = _labelled(got[column], expected[column], tolerance, arguments)
        return f"Column {show(column)}:\n{table}"
    if isinstance(expected, pd.Series):
        return _labelled(got, expected, tolerance, arguments)
    if isinstance(expected, dict):
        keys = list(expected | got)
        pairs = [(got.get(key, ...), expected.get(key, ...)) for key in keys]
        return _compared("key", lambda row: show(keys[row]), pairs, tolerance, {})
    if not isinstance(expected, np.ndarray | pd.Index | list | tuple):
        return ""
    if isinstance(expected, np.ndarray) and expected.ndim == 2 and got.shape == expected.shape:
        places = list(np.ndindex(expected.shape))
        pairs = list(zip(got.flat, expected.flat, strict=True))
        return _compared("", lambda row: cell_name(parts, places[row]), pairs, tolerance, {})
    flat = all(np.isscalar(item) for values in (got, expected) for item in values)
    has_axes = np.ndim(expected[:0]) > 1 or np.ndim(got[:0]) > 1
    if has_axes or (len(got) != len(expected) and not flat):
        return "\n".join([_assigned("expected", expected, ":"), _assigned("got     ", got, ":")])
    beside = {
        name: value
        for name, value in arguments.items()
        if isinstance(value, np.ndarray) and value.shape == (len(expected),) == (len(got),)
    }
    pairs = list(itertools.zip_longest(got, expected, fillvalue=...))
    heading = "" if parts else "position"
    return _compared(
        heading, lambda row: part_name(parts, row, "").strip(), pairs, tolerance, beside
    )


def _labelled(
    got: pd.Series, expected: pd.Series, tolerance: Tolerance, arguments: dict[str, Any]
) -> str:
    """Tabulate two series by label or, if their labels do not line up, by position."""
    labels, beside = expected.index, {}
    if got.index.equals(labels):
        pairs = list(zip(got, expected, strict=True))
        beside = {
            name: value.reindex(labels).to_numpy()
            for name, value in arguments.items()
            if isinstance(value, pd.Series)
            and value.index.is_unique
            and labels.isin(value.index).all()
        }
    elif got.index.isin(labels).any() and len(got) != len(expected):
        have, want = got.to_dict(), expected.to_dict()
        labels = labels.union(got.index).unique()
        pairs = [(have.get(label, ...), want.get(label, ...)) for label in labels]
    else:
        rows = range(min(max(len(got), len(expected)), _NEARBY_ROWS + 1))
        table = [[str(row), *_row(expected, row), *_row(got, row)] for row in rows]
        return _table([["position", "expected label", "value", "your label", "value"], *table])
    return _compared("row", lambda row: show(labels[row]), pairs, tolerance, beside)


def _row(series: pd.Series, row: int) -> list[str]:
    return [show(series.index[row]), show(series.iloc[row])] if row < len(series) else [_ABSENT] * 2


def _compared(
    heading: str,
    label_of: Callable[[int], str],
    pairs: list[tuple[Any, Any]],
    tolerance: Tolerance,
    beside: dict[str, np.ndarray],
) -> str:
    """Tabulate (got, expected) pairs, and mark the wrong ones. `...` stands for an absent value.

    `beside` holds the inputs that have a value for each pair.
    """

    def wrong(row: int) -> bool:
        got, expected = pairs[row]
        if type(got) is type(expected) and pd.api.types.is_number(got) and got == expected:
            return False
        return got is ... or expected is ... or not agree(got, expected, tolerance)

    rows = range(len(pairs))
    if len(pairs) > _COMPARED_ROWS:
        first = next(filter(wrong, rows), 0)
        rows = rows[max(first - _NEARBY_ROWS, 0) : first + _NEARBY_ROWS + 1]
    # A short input needs no column here, since it is shown whole below the table.
    beside = dict(list(beside.items())[: 2 if len(pairs) > FULL_ROWS else 0])
    table = [[heading, *beside, "expected", "got", ""]]
    for row in rows:
        have, want = (_ABSENT if value is ... else _cell(value) for value in pairs[row])
        mark = "<" if wrong(row) else ""
        if mark and have == want:
            have, want = show_distinctly(*pairs[row])
        given = [show(column[row]) for column in beside.values()]
        table.append([label_of(row), *given, want, have, mark])
    if rows.start:
        table.insert(1, ["..."])
    return _table([*table, ["..."]] if rows.stop < len(pairs) else table)


def _cell(value: Any) -> str:
    return show(value) if pd.api.types.is_scalar(value) else _shortened(_literal(value), 30)


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def _table(rows: list[list[str]]) -> str:
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(len(rows[0]))]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
    return "\n".join(f"  {line}".rstrip() for line in lines)


def call_in_full(task: str, arguments: dict[str, Any]) -> str:
    """Write a call with each argument whole, or its start if it is too long to read."""
    if not arguments:
        return ""
    lines = [_assigned(name, value, " =") for name, value in arguments.items()]
    return "\n".join([f"The input: {task}({', '.join(arguments)})", *lines])


def _assigned(name: str, value: Any, sign: str) -> str:
    """Write `name = value`, with a table as rows below its name."""
    start = f"  {name}{sign} "
    numbered = isinstance(value, pd.Series) and value.index.equals(pd.RangeIndex(len(value)))
    if isinstance(value, pd.DataFrame | pd.Series) and not numbered and len(value):
        frame = pd.DataFrame(value)
        whole = len(frame) <= FULL_ROWS and frame.size <= _FULL_CELLS
        part = frame.iloc[: FULL_ROWS if whole else 3, : 12 if whole else 5]
        rows = [list(map(show, row)) for row in part.itertuples(name=None)]
        heading = [["", *map(str, part.columns)]] if value.ndim == 2 else []
        table = textwrap.indent(_table(heading + rows), "    ")
        ending = "" if part.shape == frame.shape else ", which begins"
        return f"{start}{describe(value)}{ending}:\n{table}"
    text = _literal(value)
    if "..." in text and hasattr(value, "__len__") and not isinstance(value, str):
        text = f"{describe(value)}: {text}"
    return textwrap.fill(
        _shortened(text, 900), _WIDTH, initial_indent=start, subsequent_indent=" " * 6
    )


def _literal(value: Any, rows: int = FULL_ROWS) -> str:
    """Write a value as it would be typed, or its first few items."""
    if isinstance(value, pd.DataFrame):
        return f"<{describe(value)}>"
    if isinstance(value, dict):
        items = [f"{show(key)}: {_literal(item, rows)}" for key, item in list(value.items())[:rows]]
        return "{" + ", ".join([*items, "..."] if len(value) > rows else items) + "}"
    if isinstance(value, np.ndarray | pd.Series | pd.Index | list | tuple | set):
        whole = len(value) <= rows and getattr(value, "size", 0) <= _FULL_CELLS
        most = rows if whole else 5 if pd.api.types.is_scalar(next(iter(value))) else 2
        items = [_literal(item, rows if whole else 5) for item in itertools.islice(value, most)]
        text = ", ".join(items if len(items) == len(value) else [*items, "..."])
        if isinstance(value, pd.Series):
            return f"Series([{text}])"
        return f"({text})" if isinstance(value, tuple) else f"[{text}]"
    if hasattr(value, "get_params"):
        return " ".join(repr(value).split())
    if callable(value) or isinstance(value, np.random.Generator):
        return f"<{getattr(value, '__name__', type(value).__name__)}>"
    return show(value)
