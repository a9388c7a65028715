"""Finding what differs between two outputs: type, shape, index, missing values, then values."""

import datetime
import numbers
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.calls import Wrong
from holdout.checks.descriptions import Parts, cell_name, describe, listed, part_name, show
from holdout.checks.forms import conform
from holdout.errors import count

_CONTAINERS = (pd.DataFrame, pd.Series, pd.Index, np.ndarray, dict, set, list, tuple)


@dataclass(frozen=True)
class Tolerance:
    """Numbers agree if they differ by no more than `atol` plus `rtol` of the expected one.

    If `atol` is not given, it depends on the size of the values. It is a hundredth of `rtol` times
    the largest expected value in the column, and at least 1e-12.
    """

    rtol: float = 1e-7
    atol: float | None = None
    ordered: bool = False

    def mismatches(self, got: np.ndarray, expected: np.ndarray) -> np.ndarray:
        """Mark the cells of two float arrays that disagree."""
        size = np.where(np.isfinite(expected), np.abs(expected), 0.0)
        atol = self.atol
        if atol is None:
            atol = 1e-12 + self.rtol / 100 * size.max(axis=0, initial=0.0)
        with np.errstate(invalid="ignore", over="ignore"):
            near = np.abs(got - expected) <= atol + self.rtol * size
        return ~(near | (got == expected) | (np.isnan(got) & np.isnan(expected)))


class Difference(Wrong):
    """The first part in which two outputs differ. `path` names the part, outermost level first."""

    def __init__(self, problem: str, got: Any, expected: Any, parts: Parts) -> None:
        super().__init__(problem)
        self.problem, self.got, self.expected, self.parts = problem, got, expected, parts
        self.path: list[str] = []
        self.preface = ""

    def __str__(self) -> str:
        text = ": ".join(filter(None, [", ".join(self.path), self.problem]))
        return f"{self.preface}\n{text[:1].upper()}{text[1:]}".lstrip()


def compare(got: Any, expected: Any, tolerance: Tolerance | None, parts: Parts = ()) -> None:
    """Raise the first `Difference`. With no tolerance, compare only types, shapes and labels."""
    ordered = bool(tolerance and tolerance.ordered)
    _compare(conform(got, expected, ordered=ordered), expected, tolerance, parts)


def first_difference(
    got: Any, expected: Any, tolerance: Tolerance | None, parts: Parts = ()
) -> Difference | None:
    try:
        compare(got, expected, tolerance, parts)
    except Difference as difference:
        return difference
    return None


def agree(got: Any, expected: Any, tolerance: Tolerance | None) -> bool:
    return first_difference(got, expected, tolerance) is None


def _compare(got: Any, expected: Any, tolerance: Tolerance | None, parts: Parts) -> None:
    try:
        _compare_outermost(got, expected, tolerance, parts)
    except Wrong as wrong:
        raise Difference(str(wrong), got, expected, parts) from None
    if isinstance(expected, dict | list | tuple):
        _compare_parts(got, expected, tolerance, parts)


def _compare_outermost(got: Any, expected: Any, tolerance: Tolerance | None, parts: Parts) -> None:
    kind = next((kind for kind in _CONTAINERS if isinstance(expected, kind)), None)
    if isinstance(got, _CONTAINERS) if kind is None else not isinstance(got, kind):
        raise Wrong(f"expected {describe(expected)}, got {describe(got)}.")
    if kind in (pd.DataFrame, pd.Series):
        _compare_labelled(got, expected, tolerance)
    elif kind in (np.ndarray, pd.Index):
        _compare_arrays(np.asarray(got), np.asarray(expected), tolerance, parts)
    elif kind is dict:
        _compare_members(got, expected, "keys")
    elif kind in (list, tuple):
        if len(got) != len(expected):
            raise Wrong(f"expected {count(len(expected), 'item')}, got {len(got):,}.")
    elif tolerance is None:
        return
    elif kind is set:
        _compare_members(_in_order(got), _in_order(expected), "members")
    elif (got is None and expected is not None) or differing(
        _boxed(got), _boxed(expected), tolerance
    )[0]:
        raise Wrong("expected {1}, got {0}.".format(*show_distinctly(got, expected)))


def _in_order(members: set[Any]) -> dict[Any, None]:
    return dict.fromkeys(sorted(members, key=show))


def _boxed(scalar: Any) -> np.ndarray:
    return np.array([scalar], dtype=float if type(scalar) is float else object)


def _compare_parts(got: Any, expected: Any, tolerance: Tolerance | None, parts: Parts) -> None:
    keyed = isinstance(expected, dict)
    for key in expected if keyed else range(len(expected)):
        have, want = got[key], expected[key]
        if type(have) is type(want) and type(have) in (int, float, str) and have == want:
            continue
        try:
            _compare(have, want, tolerance, parts[1:])
        except Difference as difference:
            if not isinstance(difference.expected, _CONTAINERS):  # show it in its container
                difference.got, difference.expected, difference.parts = got, expected, parts
            difference.path.insert(0, part_name(parts, key, "key" if keyed else "item"))
            raise


def _compare_members(got: Collection[Any], expected: Collection[Any], what: str) -> None:
    missing = [item for item in expected if item not in got]
    extra = [item for item in got if item not in expected]
    problems = [
        f"{word} {what}: {listed(items)}"
        for word, items in (("missing", missing), ("unexpected", extra))
        if items
    ]
    if problems:
        raise Wrong(f"{'; '.join(problems)}.")


def _compare_arrays(
    got: np.ndarray, expected: np.ndarray, tolerance: Tolerance | None, parts: Parts
) -> None:
    if got.shape != expected.shape:
        if got.ndim == expected.ndim == 1:
            raise Wrong(f"expected {count(len(expected), 'value')}, got {len(got):,}.")
        raise Wrong(f"expected the shape {expected.shape}, got {got.shape}.")
    if tolerance:
        _compare_cells(got, expected, tolerance, lambda *at: cell_name(parts, at))


def _compare_labelled(got: Any, expected: Any, tolerance: Tolerance | None) -> None:
    if got.ndim == 2 and not got.columns.equals(expected.columns):
        if got.shape != expected.shape[::-1] or got.shape == expected.shape:
            _compare_members(list(got.columns), list(expected.columns), "columns")
        if got.shape[1] == expected.shape[1]:
            raise Wrong(
                f"expected the columns in the order {', '.join(map(show, expected.columns))}."
            )
    if got.shape != expected.shape:
        raise Wrong(f"expected {_extent(expected)}, got {_extent(got)}.")
    _compare_index(got.index, expected.index)
    if not tolerance or _agree_by_column(got, expected, tolerance):
        return

    def place(row: int, column: int | None = None) -> str:
        where = f"row {show(expected.index[row])}"
        return where if column is None else f"{where}, column {show(expected.columns[column])}"

    _compare_cells(_cells(got), _cells(expected), tolerance, place)


def _agree_by_column(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Compare a non-numeric table by whole columns. Cell by cell is 100 times slower."""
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
    mismatches = differing(got.to_numpy(dtype=object), expected.to_numpy(dtype=object), Tolerance())
    if mismatches.any():
        row = int(mismatches.argmax())
        have, want = show_distinctly(got[row], expected[row])
        raise Wrong(f"the index differs. At position {row}: expected the label {want}, got {have}.")


def _compare_cells(
    got: np.ndarray, expected: np.ndarray, tolerance: Tolerance, place: Callable[..., str]
) -> None:
    mismatches = differing(got, expected, tolerance)
    if not mismatches.any():
        return
    gaps = pd.isna(got) != pd.isna(expected)
    cell = tuple(map(int, np.argwhere(gaps if gaps.any() else mismatches)[0]))
    have, want = show_distinctly(got[cell], expected[cell])
    first = f"First at {place(*cell)}: expected {want}, got {have}."
    if gaps.any():
        totals = count(pd.isna(expected).sum(), "missing value")
        raise Wrong(f"expected {totals}, got {pd.isna(got).sum():,}. {first}")
    raise Wrong(f"wrong in {mismatches.sum():,} of {count(mismatches.size, 'value')}. {first}")


def differing(got: np.ndarray, expected: np.ndarray, tolerance: Tolerance) -> np.ndarray:
    """Mark the cells in which two arrays of one shape disagree."""
    if got.dtype.kind in "biu" and expected.dtype.kind in "biu":
        return got != expected
    if got.dtype.kind in "biuf" and expected.dtype.kind in "biuf":
        return tolerance.mismatches(got.astype(float), expected.astype(float))
    have, want = _as_numbers(got), _as_numbers(expected)
    mismatches = tolerance.mismatches(have, want)
    for cell in map(tuple, np.argwhere(np.isnan(have) & np.isnan(want))):
        mismatches[cell] = not _equal(got[cell], expected[cell])
    return mismatches


def _as_numbers(cells: np.ndarray) -> np.ndarray:
    """Return the cells as floats, with NaN for each that is not a number."""

    def as_number(cell: Any) -> float:
        if isinstance(cell, float):
            return cell
        if isinstance(cell, int):
            return np.nan if cell.bit_length() > 1000 else float(cell)
        if isinstance(cell, complex | np.complexfloating) and cell.imag == 0:
            cell = cell.real
        if not isinstance(cell, numbers.Real | np.bool_) or isinstance(cell, np.timedelta64):
            return np.nan
        return float(cell)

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


def show_distinctly(got: Any, expected: Any) -> tuple[str, str]:
    """Write two values with enough digits, or their types, to tell them apart."""
    for digits in (6, 10, 17):
        have, want = show(got, digits), show(expected, digits)
        if have != want:
            return have, want
    return f"{have} ({type(got).__name__})", f"{want} ({type(expected).__name__})"
