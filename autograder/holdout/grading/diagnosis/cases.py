"""The evidence for a diagnosis: wrong outputs, each paired with the right one."""

import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
import pandas as pd

from holdout.checks.compare import Tolerance, agree
from holdout.checks.forms import conform

TABLES = (pd.Series, pd.DataFrame)
ARRAYS = (np.ndarray, pd.Index, *TABLES)


@dataclass(frozen=True)
class Finding:
    """What some outputs have in common. Only `detail` and `part` may quote anything from them."""

    name: str
    hint: str
    detail: str = ""
    part: str = ""  # the part of the output that it applies to, if not all
    clue: bool = False  # it says where to look, and not what is wrong
    partial: bool = False  # it accounts for only some of what is wrong
    see: str = ""  # a heading of the handout


class HasArguments(Protocol):
    """A call. Its arguments are slow to decode, and most rules never ask for them."""

    @property
    def arguments(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class OutputCase:
    """The output of one call, or one part of it."""

    got: Any
    expected: Any
    call: HasArguments
    tolerance: Tolerance

    @cached_property
    def right(self) -> bool:
        return agree(self.got, self.expected, self.tolerance)

    def of(self, got: Any, expected: Any) -> "OutputCase":
        """Return another pair of outputs of the same call."""
        got = conform(got, expected, ordered=self.tolerance.ordered)
        return OutputCase(got, expected, self.call, self.tolerance)

    def shared(self) -> "OutputCase":
        """Keep only the rows that both outputs have, with NaN wherever either has NaN."""
        got, expected = self.got, self.expected
        if type(got) is not type(expected):
            return self
        if isinstance(got, TABLES) and got.index.is_unique and expected.index.is_unique:
            labels = expected.index[expected.index.isin(got.index)]
            got, expected = got.loc[labels], expected.loc[labels]
        if isinstance(got, (np.ndarray, *TABLES)) and got.shape == expected.shape:
            blank = np.asarray(pd.isna(got)) | np.asarray(pd.isna(expected))
            if blank.any() and isinstance(got, TABLES):
                got, expected = got.mask(blank), expected.mask(blank)
            elif blank.any():
                got, expected = (np.where(blank, np.nan, output) for output in (got, expected))
        return self.of(got, expected)

    @cached_property
    def parts(self) -> dict[Any, "OutputCase"]:
        """The items or columns, if both outputs have the same ones."""
        got, expected = _parts(self.got), _parts(self.expected)
        if type(self.got) is not type(self.expected) or got.keys() != expected.keys():
            return {}
        return {key: self.of(got[key], expected[key]) for key in expected}

    @cached_property
    def cells(self) -> "CaseArrays | None":
        """Both outputs as arrays of numbers, or None if their parts are of different kinds."""
        got, expected = _array(self.got), _array(self.expected)
        if got is None or expected is None:
            return None
        numeric = got.dtype.kind in "biuf" and expected.dtype.kind in "biuf"
        if not numeric:  # text and dates get a number each, which serves to tell them apart
            both = np.concatenate([output.astype(object).ravel() for output in (got, expected)])
            if not all(map(pd.api.types.is_scalar, both)):
                return None
            codes = pd.factorize(both)[0]
            have, want = np.split(np.where(codes < 0, np.nan, codes), [got.size])
            got, expected = have.reshape(got.shape), want.reshape(expected.shape)
        return CaseArrays(got.astype(float), expected.astype(float), numeric, self)

    @cached_property
    def numbers(self) -> dict[str, float]:
        """The arguments that are single numbers."""
        return {
            name: float(value)
            for name, value in self.call.arguments.items()
            if isinstance(value, numbers.Real) and not isinstance(value, bool)
        }

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The numbers of rows and of columns of the arguments."""
        sizes = {}
        for name, value in self.call.arguments.items():
            if isinstance(value, (*ARRAYS, list)):
                sizes[f"the length of `{name}`"] = len(value)
            if getattr(value, "ndim", 0) == 2:
                sizes[f"the number of columns of `{name}`"] = value.shape[1]
        return sizes


@dataclass(frozen=True)
class CaseArrays:
    """The two outputs of a case, as arrays of floats."""

    got: np.ndarray
    expected: np.ndarray
    numeric: bool
    case: OutputCase

    @cached_property
    def wrong(self) -> np.ndarray:
        """Marks the cells that differ. The shapes must be the same."""
        return self.case.tolerance.mismatches(self.got, self.expected)

    @cached_property
    def wrong_rows(self) -> np.ndarray:
        return np.asarray(self.wrong.reshape(len(self.wrong), -1).any(axis=1))

    @cached_property
    def all_integers(self) -> bool:
        """Whether all values are integers, which often match by chance."""
        both = np.concatenate([self.got.ravel(), self.expected.ravel()])
        return bool(np.all((both == np.round(both)) | np.isnan(both)))

    @cached_property
    def labelled(self) -> bool:
        """Whether the rows can be matched by their labels."""
        tables = self.case.got, self.case.expected
        if not all(isinstance(table, TABLES) and table.index.is_unique for table in tables):
            return False
        return not all(table.index.equals(pd.RangeIndex(len(table))) for table in tables)

    def same(self, got: np.ndarray, expected: np.ndarray) -> bool:
        mismatches = self.case.tolerance.mismatches
        return got.shape == expected.shape and not mismatches(got, expected).any()


class WrongCases(list[CaseArrays]):
    """All the wrong outputs of a task. A rule names a cause only if it holds for each of them."""

    @cached_property
    def same_shape(self) -> bool:
        return all(pair.got.shape == pair.expected.shape for pair in self)

    @cached_property
    def numeric(self) -> bool:
        return all(pair.numeric for pair in self)

    @cached_property
    def all_integers(self) -> bool:
        return all(pair.all_integers for pair in self)

    @cached_property
    def variety(self) -> int:
        """The number of distinct right values."""
        return distinct(pair.expected for pair in self)

    @cached_property
    def gaps(self) -> np.ndarray:
        """By how much each wrong value is too high."""
        return np.concatenate([(pair.got - pair.expected)[pair.wrong] for pair in self])


def all_are(cases: list[OutputCase], *kinds: type) -> bool:
    return all(isinstance(case.got, kinds) and isinstance(case.expected, kinds) for case in cases)


def distinct(arrays: Iterable[np.ndarray]) -> int:
    """Count the distinct finite numbers. The more there are, the less likely a chance match is."""
    values = np.concatenate([np.ravel(array) for array in arrays])
    return len(np.unique(values[np.isfinite(values)]))


def _parts(value: Any) -> dict[Any, Any]:
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    named = isinstance(value, pd.Series) and value.index.inferred_type == "string"
    if isinstance(value, dict | pd.DataFrame) or named:
        return dict(value.items())
    return dict(enumerate(value.T)) if isinstance(value, np.ndarray) and value.ndim == 2 else {}


def _array(value: Any) -> np.ndarray | None:
    if isinstance(value, pd.Series) and value.dtype.kind in "biuf":
        return np.asarray(value)
    if isinstance(value, set):
        value = sorted(value, key=repr)
    if isinstance(value, list) and all(isinstance(item, tuple) for item in value):
        if len({len(item) for item in value}) > 1:
            return None
        value = pd.DataFrame(value)
    elif isinstance(value, list) and all(map(pd.api.types.is_scalar, value)):
        value = pd.Series(value)
    if isinstance(value, TABLES):
        value = value.infer_objects()
    elif not (isinstance(value, ARRAYS) or pd.api.types.is_scalar(value)):
        return None
    return np.atleast_1d(np.asarray(value))
