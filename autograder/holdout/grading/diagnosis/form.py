"""Errors of form: the kind of value returned, the names of its parts, and its index."""

from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.compare import agree
from holdout.checks.descriptions import describe, listed
from holdout.grading.diagnosis.cases import ARRAYS, TABLES, Finding, OutputCase, all_are, distinct

_CONTAINERS = (*ARRAYS, list, tuple, dict, set)


def nothing_returned(cases: list[OutputCase]) -> Finding | None:
    if all(case.got is None for case in cases):
        return Finding(
            "nothing returned",
            "You return None. Is a `return` missing on some path? `print`, `list.sort` and methods "
            "called with `inplace=True` also give None.",
        )
    return None


def argument_returned(cases: list[OutputCase]) -> Finding | None:
    for name in cases[0].call.arguments:
        if all(
            isinstance(given := case.call.arguments.get(name), ARRAYS)
            and type(given) is type(case.got)
            and agree(case.got, given, case.tolerance)
            for case in cases
        ):
            return Finding(
                "argument returned unchanged",
                f"You return `{name}` just as it came in. Most numpy and pandas methods give a "
                "new object: keep what they return.",
            )
    return None


def reshaped(cases: list[OutputCase]) -> Finding | None:
    cells = [case.cells for case in cases if case.cells]
    if len(cells) < len(cases):
        return None
    if all(
        pair.got.shape != pair.expected.shape
        and pair.same(np.atleast_1d(pair.got.squeeze()), pair.expected)
        for pair in cells
    ):
        return Finding(
            "extra dimension",
            "The values are right, but wrapped in one more axis, as a table of one column is.",
        )
    if all(
        pair.got.ndim == 2
        and not pair.same(pair.got, pair.expected)
        and pair.same(pair.got.T, pair.expected)
        for pair in cells
    ):
        return Finding("transposed", "The values are right, but rows and columns are swapped.")
    return None


def not_summarised(cases: list[OutputCase]) -> Finding | None:
    cells = [
        pair for case in cases if (pair := case.cells) and pair.numeric and pair.expected.size == 1
    ]
    if len(cells) < len(cases) or not all(isinstance(case.got, ARRAYS) for case in cases):
        return None
    for word, function in (("mean", np.nanmean), ("sum", np.nansum)):
        if distinct([pair.expected for pair in cells]) > 1 and all(
            pair.same(np.atleast_1d(function(pair.got)), pair.expected) for pair in cells
        ):
            hint = f"You return many values. The answer is one number: their {word}."
            return Finding(f"{word} not taken", hint)
    return None


def along_the_columns(cases: list[OutputCase]) -> Finding | None:
    if all_are(cases, pd.DataFrame) and all(
        len(case.got.columns) > len(case.expected.columns)
        and set(case.expected.index) <= set(case.got.columns) - set(case.expected.columns)
        for case in cases
    ):
        return Finding(
            "series lined up with the columns",
            "Row labels have turned up among your columns. `frame * series` lines the series up "
            "with the columns. For the rows, write `frame.mul(series, axis=0)`, and likewise "
            "`add`, `sub` and `div`.",
        )
    return None


def wrong_type(cases: list[OutputCase]) -> Finding | None:
    if any(_kind(case.got) is _kind(case.expected) for case in cases):
        return None
    got, expected = cases[0].got, cases[0].expected
    detail = f"You return {describe(got)}, where {describe(expected)} is expected."
    if all(_same_values(case) for case in cases):
        hint = "The values are right, but they come in the wrong kind of object."
        if isinstance(expected, TABLES) and not isinstance(got, TABLES):
            hint = (
                "The values are right, but they have lost their index. Put them in a "
                f"`pd.{type(expected).__name__}` with the index that the docstring names."
            )
        return Finding("wrong type", hint, detail)
    return Finding("wrong type", "The docstring asks for another kind of result.", detail)


def wrong_names(cases: list[OutputCase]) -> Finding | None:
    if not all_are(cases, dict, pd.DataFrame):
        return None
    if any(list(case.got) == list(case.expected) for case in cases):
        return None
    got, expected = list(cases[0].got), list(cases[0].expected)
    what = "keys" if isinstance(cases[0].got, dict) else "columns"
    if all(set(case.got) == set(case.expected) for case in cases):
        ordered = isinstance(cases[0].got, pd.DataFrame) and cases[0].tolerance.ordered
        hint = "The columns are not in the order that the docstring gives."
        return Finding("order of the columns", hint) if ordered else None
    if any(set(case.got) == set(case.expected) for case in cases):
        return None
    missing = [name for name in expected if name not in got]
    extra = [name for name in got if name not in expected]
    details = [f"Missing: {listed(missing)}." if missing else ""]
    details += [f"Not expected: {listed(extra)}." if extra else ""]
    return Finding(
        f"other {what}",
        f"The result must have just the {what} that the docstring names, spelled the same.",
        " ".join(filter(None, details)),
    )


def swapped_parts(cases: list[OutputCase]) -> Finding | None:
    keys = list(cases[0].parts)
    if not 2 <= len(keys) <= 8 or any(list(case.parts) != keys for case in cases):
        return None
    parts = [case.parts for case in cases]
    wrong = [key for key in keys if not all(by_key[key].right for by_key in parts)]
    if not 2 <= len(wrong) <= 3:
        return None
    for order in permutations(wrong):
        pairs = list(zip(wrong, order, strict=True))
        if all(
            by_key[a].of(by_key[b].got, by_key[a].expected).right
            for by_key in parts
            for a, b in pairs
        ):
            named = all(isinstance(key, str) for key in wrong)
            return Finding(
                "swapped parts",
                "The right values are there, but the parts have changed places.",
                f"Look at {listed(wrong)}." if named else "",
            )
    return None


def wrong_index(cases: list[OutputCase]) -> Finding | None:
    if not all_are(cases, *TABLES):
        return None
    if any(agree(case.got.index, case.expected.index, case.tolerance) for case in cases):
        return None
    if not all(_same_values(case) for case in cases):
        return None
    if all(case.got.index.equals(pd.RangeIndex(len(case.got))) for case in cases):
        return Finding(
            "index lost",
            "The values are right, but your rows are numbered 0, 1, 2 and so on. Give the result "
            "the index that the docstring names.",
        )
    return Finding("wrong index", "The values are right, but they sit on the wrong index.")


def number_of_parts(cases: list[OutputCase]) -> Finding | None:
    if all_are(cases, tuple) and all(len(case.got) != len(case.expected) for case in cases):
        return Finding(
            "number of parts",
            "The docstring asks for a tuple with another number of parts.",
            f"It has {len(cases[0].expected)}, and yours has {len(cases[0].got)}.",
        )
    return None


def _kind(value: Any) -> type | None:
    return next((kind for kind in _CONTAINERS if isinstance(value, kind)), None)


def _same_values(case: OutputCase) -> bool:
    cells = case.cells
    return bool(cells and distinct([cells.expected]) and cells.same(cells.got, cells.expected))


RULES = (
    nothing_returned,
    reshaped,
    not_summarised,
    along_the_columns,
    wrong_type,
    wrong_names,
    number_of_parts,
    wrong_index,
    swapped_parts,
    argument_returned,
)
