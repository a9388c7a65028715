"""Saying what differs between two outputs: type, shape, index, missing values, then values."""

import datetime
import numbers
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.calls import Wrong
from holdout.checks.forms import conform, count, describe, show

_CONTAINERS = (pd.DataFrame, pd.Series, pd.Index, np.ndarray, dict, set, list, tuple)


@dataclass(frozen=True)
class Tolerance:
    """Numbers agree if they differ by no more than `atol` plus `rtol` of the expected one.

    Without `atol`, it follows the size of the quantity: a hundredth of `rtol` times the largest
    expected value in the column, and at least 1e-12.
    """

    rtol: float = 1e-7
    atol: float | None = None
    ordered: bool = False

    def apart(self, got: np.ndarray, expected: np.ndarray) -> np.ndarray:
        """Mark the cells of two float arrays that disagree."""
        size = np.where(np.isfinite(expected), np.abs(expected), 0.0)
        atol = self.atol
        if atol is None:
            atol = 1e-12 + self.rtol / 100 * size.max(axis=0, initial=0.0)
        with np.errstate(invalid="ignore", over="ignore"):
            near = np.abs(got - expected) <= atol + self.rtol * size
        return ~(near | (got == expected) | (np.isnan(got) & np.isnan(expected)))


def compare(got: Any, expected: Any, tolerance: Tolerance | None) -> None:
    """Raise `Wrong` at the first difference. With no tolerance, look at the form alone."""
    _compare(
        conform(got, expected, ordered=bool(tolerance and tolerance.ordered)), expected, tolerance
    )


def agree(got: Any, expected: Any, tolerance: Tolerance | None) -> bool:
    try:
        compare(got, expected, tolerance)
    except Wrong:
        return False
    return True


def _compare(got: Any, expected: Any, tolerance: Tolerance | None) -> None:
    kind = next((kind for kind in _CONTAINERS if isinstance(expected, kind)), None)
    if isinstance(got, _CONTAINERS) if kind is None else not isinstance(got, kind):
        hint = " Is a return statement missing?" if got is None else ""
        raise Wrong(f"Type: expected {describe(expected)}, got {describe(got)}.{hint}")
    if kind in (pd.DataFrame, pd.Series):
        _compare_labelled(got, expected, tolerance)
    elif kind in (np.ndarray, pd.Index):
        _compare_arrays(np.asarray(got), np.asarray(expected), tolerance)
    elif kind is dict:
        _compare_members(got, expected, "Keys")
        _compare_parts(
            {f"Key {show(key)}": (got[key], expected[key]) for key in expected}, tolerance
        )
    elif kind in (list, tuple):
        if len(got) != len(expected):
            raise Wrong(f"Length: expected {count(len(expected), 'item')}, got {len(got):,}.")
        pairs = enumerate(zip(got, expected, strict=True))
        _compare_parts({f"Item {position}": pair for position, pair in pairs}, tolerance)
    elif tolerance is None:
        return
    elif kind is set:
        _compare_members(_in_order(got), _in_order(expected), "Members")
    elif got is None and expected is not None:
        raise Wrong(f"Expected {show(expected)}, got None. Is a return statement missing?")
    elif differing(_boxed(got), _boxed(expected), tolerance)[0]:
        raise Wrong("Expected {1}, got {0}.".format(*_show_apart(got, expected)))


def _in_order(members: set[Any]) -> dict[Any, None]:
    return dict.fromkeys(sorted(members, key=show))


def _boxed(scalar: Any) -> np.ndarray:
    return np.array([scalar], dtype=float if type(scalar) is float else object)


def _compare_parts(parts: dict[str, tuple[Any, Any]], tolerance: Tolerance | None) -> None:
    for name, (got, expected) in parts.items():
        if type(got) is type(expected) and type(got) in (int, float, str) and got == expected:
            continue
        try:
            _compare(got, expected, tolerance)
        except Wrong as difference:
            raise Wrong(f"{name}: {difference}") from None


def _compare_members(got: Collection[Any], expected: Collection[Any], what: str) -> None:
    missing = [item for item in expected if item not in got]
    extra = [item for item in got if item not in expected]
    problems = [
        f"{word} {', '.join(map(show, items[:5]))}{' and more' if len(items) > 5 else ''}"
        for word, items in (("missing", missing), ("not expected:", extra))
        if items
    ]
    if problems:
        raise Wrong(f"{what}: {'; '.join(problems)}.")


def _compare_arrays(got: np.ndarray, expected: np.ndarray, tolerance: Tolerance | None) -> None:
    if got.shape != expected.shape:
        raise Wrong(f"Shape: expected {expected.shape}, got {got.shape}.")
    if tolerance:
        _compare_cells(got, expected, tolerance, lambda *at: f"position {', '.join(map(str, at))}")


def _compare_labelled(got: Any, expected: Any, tolerance: Tolerance | None) -> None:
    if got.ndim == 2 and not got.columns.equals(expected.columns):
        if got.shape != expected.shape[::-1] or got.shape == expected.shape:
            _compare_members(list(got.columns), list(expected.columns), "Columns")
        if got.shape[1] == expected.shape[1]:
            raise Wrong(f"Columns: expected the order {', '.join(map(show, expected.columns))}.")
    if got.shape != expected.shape:
        raise Wrong(f"Shape: expected {_extent(expected)}, got {_extent(got)}.")
    _compare_index(got.index, expected.index)
    if not tolerance or _plainly_agree(got, expected, tolerance):
        return

    def place(row: int, column: int | None = None) -> str:
        where = f"row {show(expected.index[row])}"
        return where if column is None else f"{where}, column {show(expected.columns[column])}"

    _compare_cells(_cells(got), _cells(expected), tolerance, place)


def _plainly_agree(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Pass a table of mixed or odd types by whole columns. Cell by cell is 100 times slower."""
    if got.ndim == 2:
        mixed = got.iloc[:0].to_numpy().dtype.kind not in "biuf"
        pairs = zip(got.items(), expected.items(), strict=True)
        return mixed and all(_columns_agree(a, b, tolerance) for (_, a), (_, b) in pairs)
    return got.dtype.kind not in "biuf" and _columns_agree(got, expected, tolerance)


def _columns_agree(got: pd.Series, expected: pd.Series, tolerance: Tolerance) -> bool:
    have, want = got.to_numpy(), expected.to_numpy()
    if have.dtype.kind in "biuf" and want.dtype.kind in "biuf":
        return not differing(have, want, tolerance).any()
    if have.dtype.kind == want.dtype.kind and have.dtype.kind in "Mm":
        return np.array_equal(have, want, equal_nan=True)
    return got.dtype != object and got.array.equals(expected.array)


def _cells(table: pd.DataFrame | pd.Series) -> np.ndarray:
    cells = table.to_numpy()
    return table.astype(object).to_numpy() if cells.dtype.kind in "Mm" else cells


def _extent(table: pd.DataFrame | pd.Series) -> str:
    ends = f" ({show(table.index[0])} to {show(table.index[-1])})" if len(table) else ""
    return describe(table) + ends


def _compare_index(got: pd.Index, expected: pd.Index) -> None:
    if got.equals(expected):
        return
    apart = differing(got.to_numpy(dtype=object), expected.to_numpy(dtype=object), Tolerance())
    if apart.any():
        row = int(apart.argmax())
        have, want = _show_apart(got[row], expected[row])
        raise Wrong(f"Index: at position {row} expected the label {want}, got {have}.")


def _compare_cells(
    got: np.ndarray, expected: np.ndarray, tolerance: Tolerance, place: Callable[..., str]
) -> None:
    apart = differing(got, expected, tolerance)
    if not apart.any():
        return
    gaps = pd.isna(got) != pd.isna(expected)
    cell = tuple(map(int, np.argwhere(gaps if gaps.any() else apart)[0]))
    have, want = _show_apart(got[cell], expected[cell])
    first = f"First at {place(*cell)}: expected {want}, got {have}."
    if gaps.any():
        totals = f"expected {pd.isna(expected).sum():,}, got {pd.isna(got).sum():,}"
        raise Wrong(f"Missing values: {totals}. {first}")
    raise Wrong(f"Values: {apart.sum():,} of {apart.size:,} differ. {first}")


def differing(got: np.ndarray, expected: np.ndarray, tolerance: Tolerance) -> np.ndarray:
    """Mark the cells in which two arrays of one shape disagree."""
    if got.dtype.kind in "biu" and expected.dtype.kind in "biu":
        return got != expected
    if got.dtype.kind in "biuf" and expected.dtype.kind in "biuf":
        return tolerance.apart(got.astype(float), expected.astype(float))
    have, want = _as_numbers(got), _as_numbers(expected)
    apart = tolerance.apart(have, want)
    for cell in map(tuple, np.argwhere(np.isnan(have) & np.isnan(want))):
        apart[cell] = not _equal(got[cell], expected[cell])
    return apart


def _as_numbers(cells: np.ndarray) -> np.ndarray:
    """Return the cells as floats, with NaN for each that is not a number."""

    def as_number(cell: Any) -> float:
        if isinstance(cell, complex | np.complexfloating) and cell.imag == 0:
            cell = cell.real
        if not isinstance(cell, numbers.Real | np.bool_) or isinstance(cell, np.timedelta64):
            return np.nan
        return np.nan if isinstance(cell, int) and cell.bit_length() > 1000 else float(cell)

    return np.array([as_number(cell) for cell in cells.flat]).reshape(cells.shape)


def _equal(got: Any, expected: Any) -> bool:
    if isinstance(expected, _CONTAINERS):
        return agree(got, expected, Tolerance())
    if isinstance(got, _CONTAINERS) or not pd.api.types.is_scalar(got):
        return False
    if pd.isna(got) or pd.isna(expected):
        return pd.isna(got) and pd.isna(expected)
    if isinstance(got, datetime.date | np.datetime64):
        return isinstance(expected, datetime.date | np.datetime64) and (
            pd.Timestamp(got) == pd.Timestamp(expected)
        )
    return bool(got == expected)


def _show_apart(got: Any, expected: Any) -> tuple[str, str]:
    """Write two values with enough digits, or their types, to tell them apart."""
    for digits in (6, 10, 17):
        have, want = show(got, digits), show(expected, digits)
        if have != want:
            return have, want
    return f"{have} ({type(got).__name__})", f"{want} ({type(expected).__name__})"
