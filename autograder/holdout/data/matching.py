"""Checking a table against the manifest: its columns, its order, and the slices it covers."""

import hashlib

import numpy as np
import pandas as pd

from holdout.data.columns import OTHERS, in_time_order
from holdout.data.frozen import take
from holdout.data.manifest import Dataset, Fingerprint, Slice
from holdout.errors import HoldoutError
from holdout.files import digest

# A table with this share of a slice's rows counts as the same data from another vendor.
ENOUGH = 0.9

_DTYPES = {
    "date": "datetime64[us]",
    "time": "datetime64[us]",
    "number": "float64",
    "positive": "float64",
    "integer": "int64",
}


def conform(table: pd.DataFrame, dataset: Dataset, label: str) -> pd.DataFrame:
    """Return `table` with the data set's columns, types and order of rows."""
    kinds = {
        name: kind
        for name, kind in dataset.columns.items()
        if name != OTHERS and (name in table or name not in dataset.optional)
    }
    if OTHERS in dataset.columns:
        kinds |= dict.fromkeys(sorted(set(table) - set(kinds)), dataset.columns[OTHERS])
    table = table[list(kinds)]
    if table.isna().any(axis=None):
        raise HoldoutError(f"{label} has gaps in the column '{table.isna().any().idxmax()}'.")
    table = table.astype({name: _DTYPES.get(kinds[name], "str") for name in kinds})
    if not dataset.key:
        return in_time_order(table, dataset.time) if dataset.time else table
    table = table.drop_duplicates()
    if (repeats := table.duplicated(dataset.key)).any():
        key = ", ".join(table.loc[repeats, dataset.key].astype("str").iloc[0])
        raise HoldoutError(f"{label} has two different rows for {key}. Remove the wrong one.")
    return table.sort_values(dataset.key, ignore_index=True)


def fingerprint(table: pd.DataFrame, *, scale_free: bool = False) -> Fingerprint:
    """Summarise a table so that rounding noise passes and one wrong value does not.

    Dates and text are hashed. Numbers are put on a logarithmic scale and added with fixed random
    signs, so a value that is off by a share d moves each sum by about d, while noise of size e
    in n values moves it by only e√n. With `scale_free`, a column's unit does not count.
    """
    numbers = table.select_dtypes("number")
    labels = [
        "\n".join(column.tolist())
        if pd.api.types.is_string_dtype(column)
        else column.to_numpy("datetime64[us]").astype("<i8").tobytes()
        for name, column in table.items()
        if name not in numbers
    ]
    values = numbers.to_numpy("float64")
    values = (np.log(values / values.mean(axis=0)) if scale_free else np.arcsinh(values)).ravel()
    coins = np.frombuffer(hashlib.shake_128(b"holdout").digest(values.size), dtype=np.uint8)
    sums = [round(float(np.where(coins >> bit & 1, values, -values).sum()), 9) for bit in range(3)]
    return Fingerprint(rows=len(table), labels=digest(*table, *labels)[:16], sums=sums)


def shortfall(table: pd.DataFrame, dataset: Dataset, wanted: Slice) -> str | None:
    """Say why `table` cannot stand in for a slice: it lacks columns, dates or rows."""
    if missing := [name for name in wanted.columns or () if name not in table]:
        return f"it lacks {', '.join(missing)}"
    part = take(table, dataset.time, wanted.cut())
    if wanted.start and wanted.end:
        first, last = span(table, dataset.time)
        if first > wanted.start.isoformat() or last < wanted.end.isoformat():
            return f"it runs from {first} to {last}, and {wanted.start} to {wanted.end} is needed"
    if len(part) < ENOUGH * wanted.fingerprint.rows:
        return _row_counts(len(part), wanted)
    return None


def difference(table: pd.DataFrame, dataset: Dataset, wanted: Slice) -> str | None:
    """Say how `table` differs from a slice, or return None if it covers it."""
    if lacking := shortfall(table, dataset, wanted):
        return lacking
    found = fingerprint(take(table, dataset.time, wanted.cut()), scale_free=wanted.scale_free)
    if found.rows != wanted.fingerprint.rows:
        return _row_counts(found.rows, wanted)
    if found.labels != wanted.fingerprint.labels:
        return "its dates, names or columns differ"
    if not np.allclose(found.sums, wanted.fingerprint.sums, rtol=0, atol=wanted.tolerance):
        return "its values differ"
    return None


def span(table: pd.DataFrame, time: str | None) -> tuple[str, str]:
    """Return the first and last day, or two empty strings for a table without dates."""
    if time is None:
        return "", ""
    return table[time].min().date().isoformat(), table[time].max().date().isoformat()


def _row_counts(rows: int, wanted: Slice) -> str:
    return f"it has {rows:,} of these rows, not {wanted.fingerprint.rows:,}"
