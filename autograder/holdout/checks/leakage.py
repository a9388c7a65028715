"""Checks for two kinds of leakage: look-ahead, and training labels that overlap the test period."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.calls import Call, Draw, Observation, Wrong, require, require_arguments
from holdout.checks.compare import Tolerance, agree, differing
from holdout.checks.descriptions import show
from holdout.checks.forms import conform
from holdout.errors import count


class LooksAhead(Wrong):
    """An output changed when later data changed."""


class Leak(Wrong):
    """A training row's label overlaps a test row's."""


@dataclass(frozen=True)
class Lookahead:
    """Changes the data after a cut, and checks that the output up to the cut stays the same.

    Time is the index (its first level) of the first of `data`, or the position in an array.
    """

    data: tuple[str, ...]
    horizon: int | str
    known: Callable[[Any, Any], Any] | None
    tolerance: Tolerance

    def variants(self, arguments: dict[str, Any], output: Any, draw: Draw) -> Iterator[Call]:
        """Yield four more calls: for each of two cuts, with high and with low later data."""
        require_arguments(self.data, arguments)
        times = pd.unique(_times(arguments[self.data[0]]))
        horizon = arguments[self.horizon] if isinstance(self.horizon, str) else self.horizon
        first = max(len(times) // 2, horizon)
        cuts = np.arange(first, max(first + 1, len(times) - 2 - max(len(times) // 10, -horizon)))
        # Look-ahead is easiest to detect just before a row at which the output changes.
        turning = cuts[np.isin(times[cuts - horizon + 1], _turning_times(output))]
        for cut in draw.rng.choice(turning if len(turning) > 1 else cuts, 2):
            for high in (True, False):
                changed = {
                    name: _other_future(arguments[name], times[cut], cut, high, draw.rng)
                    for name in self.data
                }
                yield Call((), arguments | changed).knowing(
                    cut_row=int(cut), still_row=int(cut - horizon)
                )

    def examine(self, observations: Sequence[Observation]) -> None:
        original, *variants = observations
        if all(observation.identical for observation in observations):
            return
        times = pd.Index(pd.unique(_times(getattr(original.given, self.data[0]))))
        before = conform(original.got, original.expected)
        for variant in variants:
            cut, fixed = variant.truth["cut_row"], variant.truth["still_row"]
            after = conform(variant.got, variant.expected)
            part = self.known or _up_to
            was, now = part(before, times[fixed]), part(after, times[fixed])
            if agree(now, was, self.tolerance):
                continue
            change = f"We changed {' and '.join(self.data)} after {show(times[cut])}"
            moved = None if self.known else _first_moved(now, was, self.tolerance)
            if moved is None or moved not in times:
                raise LooksAhead(
                    f"Look-ahead: {change}, and the output up to {show(times[fixed])} moved."
                )
            ahead = cut + 1 - times.get_loc(moved)
            reach = f"at least {count(ahead, 'row')} ahead" if ahead > 0 else "at its own row"
            allowed = f", where {cut - fixed} are allowed" if cut > fixed else ""
            raise LooksAhead(
                f"Look-ahead: {change}, and the output for {show(moved)} moved. "
                f"Your code looks {reach}{allowed}."
            )


def _times(data: Any) -> Any:
    labelled = isinstance(data, pd.Series | pd.DataFrame)
    return data.index.get_level_values(0) if labelled else np.arange(len(data))


def _turning_times(output: Any) -> Any:
    if not isinstance(output, pd.Series | pd.DataFrame | np.ndarray) or len(output) < 2:
        return []
    rows = np.asarray(output).reshape(len(output), -1)
    return _times(output)[1:][differing(rows[1:], rows[:-1], Tolerance()).any(axis=1)]


def _other_future(data: Any, time: Any, cut: int, high: bool, rng: np.random.Generator) -> Any:
    """Replace the numbers after the cut with whole rows from the data's top or bottom fifth.

    Rows that are copied from the data are always valid. For example, a high price stays above its
    low.
    """
    labelled = isinstance(data, pd.Series | pd.DataFrame)
    future = np.flatnonzero(_times(data) > (time if labelled else cut))
    table = pd.DataFrame(data).copy()
    columns = [n for n, dtype in enumerate(table.dtypes) if dtype.kind in "biuf"]
    ranked = table.iloc[:, columns[0]].reset_index(drop=True).dropna().sort_values(ascending=high)
    donors = rng.choice(ranked.index[-max(1, len(ranked) // 5) :], len(future))
    for column in columns:
        table.iloc[future, column] = table.iloc[donors, column].to_numpy()
    if isinstance(data, pd.Series):
        return table.iloc[:, 0].rename(data.name)
    return table if labelled else table.to_numpy().reshape(np.shape(data))


def _up_to(output: Any, time: Any) -> Any:
    if isinstance(output, tuple):
        return tuple(_up_to(part, time) for part in output)
    if isinstance(output, dict):
        return {key: _up_to(part, time) for key, part in output.items()}
    return (
        np.asarray(output)[: time + 1]
        if not hasattr(output, "loc")
        else output[_times(output) <= time]
    )


def _first_moved(now: Any, was: Any, tolerance: Tolerance) -> Any:
    if not hasattr(was, "shape") or getattr(now, "shape", None) != was.shape:
        return None
    moved = differing(np.asarray(now), np.asarray(was), tolerance).reshape(len(was), -1).any(axis=1)
    return _times(was)[moved.argmax()] if moved.any() else None


def require_no_overlap(splits: Iterable[tuple[Any, Any]], starts: Any, ends: Any) -> None:
    """Fail if a training row's span overlaps a test row's in any split. Both ends are included."""
    starts, ends = np.asarray(starts), np.asarray(ends)
    splits = list(splits)
    exist = (np.isin(rows, range(len(starts))).all() for split in splits for rows in split)
    require(all(exist), f"Some rows of a split are not among 0 to {len(starts) - 1}.")
    for number, split in enumerate(splits):
        train, test = (np.asarray(rows, dtype=int) for rows in split)
        meets = (starts[train, None] <= ends[test]) & (ends[train, None] >= starts[test])
        if meets.any():
            row, column = np.argwhere(meets)[0]
            trained, tested = train[row], test[column]
            leaking = count(meets.any(axis=1).sum(), "training row")
            raise Leak(
                f"Leak: in split {number}, the labels of {leaking} "
                f"overlap the test period. First, row {trained} spans {show(starts[trained])} to "
                f"{show(ends[trained])}, and test row {tested} spans {show(starts[tested])} to "
                f"{show(ends[tested])}."
            )
