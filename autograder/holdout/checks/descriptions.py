"""Putting values, and places inside an output, into words for the student."""

import datetime
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from holdout.errors import count, first_few

Parts = Sequence[str | Sequence[str]]
"""Names for each level of an output: one word for all its items ("fold"), or one for each."""


def part_name(parts: Parts, key: Any, otherwise: str = "item") -> str:
    """Name one item of the outermost level: "fold 0", "training rows" or "item 1"."""
    level = parts[0] if parts else otherwise
    if isinstance(level, str):
        return f"{level} {show(key)}"
    return level[key] if key in range(len(level)) else f"{otherwise} {show(key)}"


def cell_name(parts: Parts, cell: tuple[int, ...]) -> str:
    """Name one cell of an array, with a level of `parts` for each axis."""
    axes = ["position"] if len(cell) == 1 else ["row", "column", *["position"] * len(cell)]
    return ", ".join(part_name(parts[axis:], at, axes[axis]) for axis, at in enumerate(cell))


def describe(value: Any) -> str:
    """Name a value's type and size, as in "a Series of 250 rows"."""
    if isinstance(value, pd.DataFrame):
        return f"a DataFrame of {count(len(value), 'row')} and {count(value.shape[1], 'column')}"
    if isinstance(value, pd.Series):
        return f"a Series of {count(len(value), 'row')}"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, pd.Index):
        return f"an Index of {count(len(value), 'label')}"
    if isinstance(value, list | tuple | set | dict):
        return f"a {type(value).__name__} of {count(len(value), 'item')}"
    if value is None:
        return "None"
    return f"a single value ({show(value)})"


def show(value: Any, digits: int = 6) -> str:
    """Write one value briefly."""
    if isinstance(value, np.datetime64):
        value = pd.Timestamp(value)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float | np.floating):
        return "NaN" if np.isnan(value) else f"{value:.{digits}g}"
    if isinstance(value, tuple):
        text = "(" + ", ".join(show(part, digits) for part in value[:8]) + ")"
    elif isinstance(value, int) and value.bit_length() > 200:
        text = "a huge integer"
    else:
        text = repr(str(value)) if isinstance(value, str) else str(value)
    return text if len(text) <= 80 else text[:77] + "..."


def summarise(argument: Any) -> str:
    """Write an argument in full if it is short enough to work through by hand."""
    if isinstance(argument, np.ndarray | pd.Series | list) and 0 < len(argument) <= 12:
        items = list(argument)
        if all(pd.api.types.is_scalar(item) or isinstance(item, tuple) for item in items):
            text = f"[{', '.join(map(show, items))}]"
            return f"Series({text})" if isinstance(argument, pd.Series) else text
    if isinstance(argument, (list, dict, set, np.ndarray, pd.Series, pd.DataFrame, pd.Index)):
        return f"<{describe(argument)}>"
    return f"<{type(argument).__name__}>" if callable(argument) else show(argument)


def listed(items: Sequence[Any], most: int = 5) -> str:
    return first_few(items, most, show)
