"""Errors in only some places of an output: the ends, missing values, ties or one case."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.descriptions import show
from holdout.errors import count
from holdout.grading.diagnosis.cases import TABLES, CaseArrays, Finding, WrongCases, distinct

_CHANCE = 1e-3  # a pattern is named only if random errors would show it less often than this
_RowProperty = tuple[str, str, str]  # the name of a cause, what holds in the rows, and advice
_TIE = "Check `<` against `<=`, and what the docstring says of ties."


def missing_values(wrong: WrongCases) -> Finding | None:
    if all(np.isnan(pair.got).all() for pair in wrong):
        return Finding(
            "nothing but NaN",
            "Every value is NaN. One NaN spreads through a numpy sum or mean, 0 / 0 gives NaN, and "
            "so does pandas where it lines up two objects whose labels differ.",
        )
    start, end = (
        _in_sequence(wrong) and all(_only_first(pair, way) for pair in wrong) for way in (1, -1)
    )
    rows = f"Here that is {count(wrong[0].wrong_rows.sum(), 'row')}."
    if all(np.isnan(pair.expected[pair.wrong]).all() for pair in wrong):
        if start and not end:
            hint = "Your first rows hold values, but should be NaN: there is too little data yet."
            return Finding("warm-up rows filled", f"{hint} The rest is right.", rows)
        where = "in the last rows, " if end and not start else ""
        hint = f"You give values {where}where NaN is expected. The rest is right."
        return Finding("missing values filled", hint)
    if start != end and all(np.isnan(pair.got[pair.wrong]).all() for pair in wrong):
        which, name = ("first", "warm-up rows missing") if start else ("last", "last rows missing")
        hint = f"Your {which} rows are NaN, where the docstring asks for values."
        return Finding(name, f"{hint} The rest is right.", rows)
    if all(not np.isfinite(pair.got[pair.wrong]).any() for pair in wrong):
        return Finding(
            "NaN or infinity",
            "Wherever you are wrong, you give NaN or infinity. Look for a division by zero, the "
            "logarithm or root of a number out of range, or a missing input, and see what the "
            "docstring asks for in that case.",
        )
    return None


def _in_sequence(wrong: WrongCases) -> bool:
    """Say whether "first" and "last" mean something: the rows are many, and are not names."""
    tables = [pair.case.expected for pair in wrong if isinstance(pair.case.expected, TABLES)]
    named = any(table.index.inferred_type == "string" for table in tables)
    return not named and max(len(pair.expected) for pair in wrong) >= 8


def _only_first(cells: CaseArrays, direction: int = 1) -> bool:
    """Say whether the wrong rows come before any right value."""
    order = slice(None, None, direction)
    rows = np.flatnonzero(cells.wrong_rows[order])
    right = (~cells.wrong & ~np.isnan(cells.expected))[order]
    right_rows = np.flatnonzero(right.reshape(len(right), -1).all(axis=1))
    return not len(right_rows) or rows[-1] < right_rows[0]


def ends_only(wrong: WrongCases) -> Finding | None:
    if not _in_sequence(wrong):
        return None
    lengths = np.array([len(pair.got) for pair in wrong])
    errors = np.array([pair.wrong_rows.sum() for pair in wrong])
    for direction, which in ((1, "first"), (-1, "last")):
        reach = np.array([np.flatnonzero(pair.wrong_rows[::direction])[-1] + 1 for pair in wrong])
        rest = [pair.expected[::direction][rows:] for pair, rows in zip(wrong, reach, strict=True)]
        if (reach > np.maximum(lengths / 2, 5)).any() or distinct(rest) < 2:
            continue
        if 3 * errors.sum() < reach.sum() or np.prod((reach / lengths) ** errors) > 10 * _CHANCE:
            continue
        if max(reach) == 1:
            hint = f"Only your {which} row is wrong. See what the docstring says of it."
            return Finding(f"{which} row", hint)
        how = "starts, or fills its first window" if direction == 1 else "meets the end of the data"
        return Finding(
            f"{which} rows",
            f"Only your {which} rows are wrong. Check how your method {how}.",
            f"Here they lie within {count(reach[0], 'row')} of that end.",
        )
    return None


def warm_up_length(wrong: WrongCases) -> Finding | None:
    """Find that the first value comes too early or too late, whatever the others are."""

    def warm_up(values: np.ndarray) -> int:
        return int(np.isnan(values).reshape(len(values), -1).any(axis=1).argmin())

    gaps = np.array([warm_up(pair.got) - warm_up(pair.expected) for pair in wrong])
    if len(gaps) < 2 or not _in_sequence(wrong) or not (np.all(gaps > 0) or np.all(gaps < 0)):
        return None
    word = "long" if gaps[0] > 0 else "short"
    return Finding(
        f"warm-up too {word}",
        f"The run of NaN at your start is too {word}. Check the length of each window, and each "
        "`shift`.",
        f"Here it is too {word} by {count(abs(gaps[0]), 'row')}.",
    )


def special_rows(wrong: WrongCases) -> Finding | None:
    """Find a property of the input's rows that every wrong row has, and few others."""
    # For each property that still fits: the chance that random errors would all fall in its rows.
    chances: dict[_RowProperty, float] = {}
    for number, cells in enumerate(wrong):
        chances = {
            words: chances.get(words, 1.0) * mark.mean() ** cells.wrong_rows.sum()
            for words, mark in _row_properties(cells)
            if (number == 0 or words in chances) and mark[cells.wrong_rows].all()
        }
        if not chances:
            return None
    for (name, where, advice), chance in chances.items():
        if chance < _CHANCE:
            hint = "You are wrong only in rows of one kind."
            return Finding(name, hint, f"In each of them {where}. {advice}")
    return None


def _row_properties(cells: CaseArrays) -> Iterator[tuple[_RowProperty, np.ndarray]]:
    columns = dict(_aligned_columns(cells))
    see = "See what the docstring says of that case."
    for name, column in columns.items():
        yield ("missing inputs", f"{name} is missing", see), np.isnan(column)
        yield ("zeros", f"{name} is 0", see), column == 0
        for other, number in cells.case.numbers.items():
            yield ("ties", f"{name} equals `{other}`", _TIE), column == number
    for (name, column), (other, second) in combinations(list(columns.items())[:8], 2):
        yield ("ties", f"{name} equals {other}", _TIE), column == second
    for name, column in columns.items():
        unchanged = np.diff(column, prepend=np.nan) == 0
        yield ("ties", f"{name} is the same as in the row before", see), unchanged
        repeated = pd.Index(column).duplicated(keep=False)
        yield ("ties", f"the value of {name} occurs more than once", see), repeated
        yield ("negative inputs", f"{name} is negative", "Check the signs there."), column < 0


def _aligned_columns(cells: CaseArrays) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the columns of numbers among the arguments that have a row for each of the output's."""
    expected = cells.case.expected
    for name, value in cells.case.call.arguments.items():
        if isinstance(value, TABLES) and isinstance(expected, TABLES):
            if not value.index.is_unique:
                continue
            if not value.index.equals(expected.index):
                if not expected.index.isin(value.index).all():
                    continue
                value = value.loc[expected.index]
        columns: dict[str, Any] = {f"`{name}`": value}
        if isinstance(value, pd.DataFrame):
            columns = {f"`{name}[{key!r}]`": column for key, column in value.items()}
        for label, column in columns.items():
            fits = (
                isinstance(column, np.ndarray | pd.Series) and column.shape == cells.got.shape[:1]
            )
            if fits and column.dtype.kind in "biuf":
                yield label, np.asarray(column, float)


def one_case(wrong: WrongCases) -> Finding | None:
    """Find that one of the right answers, such as 0, is never given."""
    missed = np.unique(np.concatenate([pair.expected[pair.wrong] for pair in wrong]))
    right = [pair.expected[~pair.wrong] for pair in wrong]
    if len(missed) != 1 or sum(pair.wrong.sum() for pair in wrong) < 3 or not distinct(right):
        return None
    if any((values == missed[0]).any() for values in right):
        return None
    given = np.unique(np.concatenate([pair.got[pair.wrong] for pair in wrong]))
    instead = f", and you give {show(given[0])}" if len(given) == 1 else ""
    return Finding(
        "one case left out",
        "There is one value that you never give where it is expected, and the rest is right. "
        "Find the case in the docstring that leads to it.",
        f"That value is {show(missed[0])}{instead}." if wrong[0].numeric else "",
    )


def steps_of_one(wrong: WrongCases) -> Finding | None:
    """Find counts or positions that are sometimes one too high, or sometimes one too low."""
    if not (wrong.numeric and wrong.all_integers):
        return None
    gaps = wrong.gaps
    if distinct([pair.expected[pair.wrong] for pair in wrong]) < 4 or set(gaps) not in ({1}, {-1}):
        return None
    return Finding(
        "off by one at times",
        f"Where you are wrong, you are too {'high' if gaps[0] > 0 else 'low'} by exactly 1. Check "
        "`<` against `<=`, the way that you round, and whether an end is included.",
    )


def constant(wrong: WrongCases) -> Finding | None:
    values = np.concatenate([pair.got.ravel() for pair in wrong])
    if len(values) < 4 or wrong.variety < 2 or len(np.unique(values)) > 1:
        return None
    return Finding(
        "always the same value",
        "Every value of yours is the same. Look for a result that is computed and never stored, "
        "a condition that never holds, or a `return` inside a loop.",
    )


def few_wrong(wrong: WrongCases) -> Finding | None:
    """Give a clue if at most a tenth of the values are wrong."""
    cells = sum(pair.wrong.size for pair in wrong)
    if distinct([pair.expected[~pair.wrong] for pair in wrong]) < 2:
        return None
    if sum(pair.wrong.sum() for pair in wrong) > cells / 10:
        return None
    return Finding(
        "few values wrong",
        "Nine in ten of your values, or more, are right. Work the first wrong one by hand, and "
        "look there for a tie, a boundary or a special case.",
        clue=True,
    )


RULES = (missing_values, constant, special_rows, ends_only, one_case, steps_of_one, few_wrong)
