"""Errors of rows: too many, too few, in another order, or moved up or down."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from holdout.checks.descriptions import listed
from holdout.errors import count
from holdout.grading.diagnosis.cases import CaseArrays, Finding, WrongCases, distinct

_ENDS = {(True, False): "the start", (False, True): "the end", (True, True): "both ends"}


def empty(wrong: WrongCases) -> Finding | None:
    if all(not len(pair.got) and len(pair.expected) for pair in wrong):
        return Finding(
            "empty result",
            "Your result has no rows. Look for a condition that never holds, a loop that never "
            "runs, a slice `[:-n]` with n = 0, or a `dropna` that meets a column of NaN.",
        )
    return None


def reordered(wrong: WrongCases) -> Finding | None:
    if not wrong.same_shape:
        return None
    if wrong.variety > 1 and all(pair.same(pair.got[::-1], pair.expected) for pair in wrong):
        return Finding("reversed", "The values are right, but in reverse order.")
    if max(distinct([pair.expected]) for pair in wrong) < 4 and not all(map(_relabelled, wrong)):
        return None
    if not all(
        pair.same(np.sort(pair.got, axis=0), np.sort(pair.expected, axis=0)) for pair in wrong
    ):
        return None
    if wrong.numeric and all(pair.same(np.sort(pair.expected, axis=0), pair.got) for pair in wrong):
        hint = "The values are right, but you leave them sorted. Put each back in its own place."
        return Finding("left sorted", hint)
    if wrong.numeric and all(pair.same(np.sort(pair.got, axis=0), pair.expected) for pair in wrong):
        return Finding("unsorted", "The values are right, but they are not in rising order.")
    return Finding("wrong order", "The right values are all there, but in another order.")


def _relabelled(cells: CaseArrays) -> bool:
    """Say whether each label has its right value, in whatever place."""
    got, expected = cells.case.got, cells.case.expected
    if not cells.labelled or set(got.index) != set(expected.index):
        return False
    return cells.same(cells.got[got.index.get_indexer(expected.index)], cells.expected)


def shifted(wrong: WrongCases) -> Finding | None:
    if not wrong.same_shape or all(len(pair.got) <= 5 for pair in wrong):
        return None
    for sign, word in ((1, "late"), (-1, "early")):
        if _moved_by(wrong, [1] * len(wrong), sign):
            return Finding(
                f"one row {word}",
                f"Your values are right, but each is one row {word}. Check each `shift`, and "
                "whether a window includes its own row.",
            )
        for name in wrong[0].case.numbers:
            for less, rows in ((0, f"`{name}`"), (1, f"`{name}` - 1")):
                if _moved_by(
                    wrong, [pair.case.numbers.get(name, 0) - less for pair in wrong], sign
                ):
                    hint = f"Your values are right, but each is {rows} rows {word}."
                    return Finding(f"rows {word}", hint)
        lags = [sign * _lag(pair.got, pair.expected) for pair in wrong]
        if _moved_by(wrong, lags, sign):
            hint = f"Your values are right, but each is some rows {word}. Is a window centred?"
            return Finding(f"rows {word}", hint, f"Here it is {lags[0]}.")
    return None


def _moved_by(wrong: WrongCases, lags: Sequence[float], sign: int) -> bool:
    """Say whether each output is late by its lag, or early if `sign` is -1."""
    if any(lag < 1 or lag % 1 for lag in lags):
        return False
    middles = []
    for pair, rows in zip(wrong, map(int, lags), strict=True):
        late, early = (pair.got, pair.expected)[::sign]
        if not pair.same(late[rows:], early[:-rows]):
            return False
        if len(pair.got) > 5:
            middles.append(pair.expected[rows:-rows])
    return distinct(middles) > 1


def _lag(late: np.ndarray, early: np.ndarray) -> int:
    """Count the rows by which one warm-up of NaN is longer than the other."""
    return int(np.isnan(late).argmin() - np.isnan(early).argmin()) if late.ndim == 1 else 0


def other_rows(wrong: WrongCases) -> Finding | None:
    """Find that the labels differ in the same way each time, whatever the values are."""
    if not all(pair.labelled for pair in wrong):
        return None
    indexes = [(pair.case.got.index, pair.case.expected.index) for pair in wrong]
    if not all(got.isin(expected).any() for got, expected in indexes):
        return None
    extra = _ends([~got.isin(expected) for got, expected in indexes])
    lost = _ends([~expected.isin(got) for got, expected in indexes])
    faults = [f"too {word} at {ends}" for word, ends in (("many", extra), ("few", lost)) if ends]
    if not faults:
        return None
    return Finding(
        "other rows",
        f"Your rows are {' and '.join(faults)}. Check which rows the docstring keeps, and which "
        "label it gives to each value.",
    )


def _surplus(cells: CaseArrays) -> tuple[bool, np.ndarray] | None:
    """Say if `got` is the longer, and mark the longer one's rows that the shorter lacks.

    Return None unless the rows that both have are the same.
    """
    more = len(cells.got) > len(cells.expected)
    order = 1 if more else -1
    long, short = (cells.got, cells.expected)[::order]
    if len(long) == len(short) or (len(short) and long.shape[1:] != short.shape[1:]):
        return None
    if cells.labelled:
        labels, fewer = (cells.case.got.index, cells.case.expected.index)[::order]
        shared = labels.isin(fewer)
        return (more, ~shared) if cells.same(long[shared], short) else None
    surplus, spare = np.ones(len(long), bool), len(long) - len(short)
    for start in dict.fromkeys([0, spare, 1, spare // 2]):
        if not len(short) or cells.same(long[start : start + len(short)], short):
            surplus[start : start + len(short)] = False
            return more, surplus
    remaining = iter(enumerate(long.round(9).tolist()))
    for row in short.round(9).tolist():
        if (at := next((at for at, other in remaining if other == row), None)) is None:
            return None
        surplus[at] = False
    return (more, surplus) if distinct([short]) > min(2, len(short) - 1) else None


def rows_added_or_lost(wrong: WrongCases) -> Finding | None:
    found = [surplus for cells in wrong if (surplus := _surplus(cells))]
    if len(found) < len(wrong) or len({more for more, _ in found}) > 1:
        return None
    if all(surplus.all() for _, surplus in found):  # no row is shared, so none is known to be right
        return None
    more, marks = found[0][0], [surplus for _, surplus in found]
    odd = [
        (pair.got if more else pair.expected)[mark] for pair, mark in zip(wrong, marks, strict=True)
    ]
    detail = f"Here you have {count(marks[0].sum(), 'row')} too {'many' if more else 'few'}."
    if all(np.isnan(rows).reshape(len(rows), -1).any(axis=1).all() for rows in odd):
        if more:
            hint = "You keep rows with missing values that should be left out. The rest is right."
            return Finding("missing rows kept", hint, detail)
        hint = "You drop rows that should stay, as NaN. The rest is right."
        return Finding("missing rows dropped", hint, detail)
    if positions := all(map(_is_positions, wrong)):
        values = odd[0].astype(int).tolist()
        detail = f"Here you {'should not have' if more else 'lack'} {listed(values)}."
        if more and all(pair.same(pd.unique(pair.got), pair.expected) for pair in wrong):
            return Finding("repeats", "The values are right, but some occur more than once.")
    if ends := _ends(marks):
        what = "one row" if all(mark.sum() == 1 for mark in marks) else "rows"
        return Finding(
            f"{what} too {'many' if more else 'few'} at {ends}",
            f"You {'add' if more else 'leave out'} {what} at {ends}, and the rest is right. "
            "Check what the docstring says of the first and the last rows.",
            detail,
        )
    if positions and all(map(_at_boundaries, wrong)):
        return Finding(
            "boundary off by one",
            f"You {'keep' if more else 'drop'} rows right at the edge of a run of rows. Check "
            "`<` against `<=`, and remember that a slice leaves out its end.",
            detail,
        )
    if more:
        hint = "All the right rows are there, but so are others. A rule that leaves rows out is "
        return Finding("too many rows", f"{hint}missing, or too weak.", detail)
    hint = "Each of your rows is right, but some are absent. A rule that leaves rows out is "
    return Finding("too few rows", f"{hint}too strict.", detail)


def _ends(marks: list[np.ndarray]) -> str:
    """Name the ends at which the marked rows lie, if none lies between unmarked ones."""
    kept = [np.flatnonzero(~mark) for mark in marks if not mark.all()]
    if any(rows[-1] - rows[0] >= len(rows) for rows in kept):
        return ""
    sides = {(bool(mark[0]), bool(mark[-1])) for mark in marks if not mark.all()}
    return _ENDS.get(sides.pop(), "") if len(sides) == 1 else ""


def _is_positions(cells: CaseArrays) -> bool:
    """Say whether the right output is a list of rising integers, as row positions are."""
    plain = cells.numeric and cells.all_integers and cells.expected.ndim == 1
    return plain and not cells.labelled and bool(np.all(np.diff(cells.expected) > 0))


def _at_boundaries(cells: CaseArrays) -> bool:
    shared, odd = np.intersect1d(cells.got, cells.expected), np.setxor1d(cells.got, cells.expected)
    return bool(np.all(np.isin(odd - 1, shared) ^ np.isin(odd + 1, shared)))


def length_off_by_one(wrong: WrongCases) -> Finding | None:
    gaps = {len(pair.got) - len(pair.expected) for pair in wrong}
    if len(wrong) < 2 or gaps not in ({1}, {-1}):
        return None
    return Finding(
        "length off by one",
        f"Your result is always one row too {'long' if gaps == {1} else 'short'}. Check where each "
        "range or slice starts and stops.",
    )


RULES = (empty, rows_added_or_lost, shifted, reordered)
