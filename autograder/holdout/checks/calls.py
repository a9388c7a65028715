"""The parts of a check: the calls to make, their inputs, and their outputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

Given = SimpleNamespace
"""A call's arguments by name, defaults included, with all that `Call.knowing` added."""


class Wrong(Exception):
    """An output fails a check. The message is for the student, on public inputs only."""

    def __init__(self, message: str, at: Observation | None = None) -> None:
        super().__init__(message)
        self.at = at  # the call that failed, if there is exactly one


class Unanswered(Wrong):
    """A concept question was left blank."""


def require(condition: object, message: str) -> None:
    """Fail the check with `message` unless `condition` holds."""
    if not condition:
        raise Wrong(message)


def require_arguments(names: Iterable[str], arguments: dict[str, Any]) -> None:
    """Refuse a check that names an argument which the task lacks."""
    for name in names:
        if name not in arguments:
            raise TypeError(f"The task has no argument '{name}'. It has: {', '.join(arguments)}.")


@dataclass(frozen=True)
class Call:
    """The arguments of one call of a task."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    truth: dict[str, Any] = field(default_factory=dict)
    withheld: bool = False  # the reference's output is not recorded

    def knowing(self, **truth: Any) -> Call:
        """Attach facts that the check may read and the student's function never receives."""
        return replace(self, truth=self.truth | truth)


def call(*args: Any, **kwargs: Any) -> Call:
    """Return the arguments of one call, written as the task's caller would write them."""
    return Call(args, kwargs)


@dataclass
class Draw:
    """What a generator of inputs can use: random numbers, the reference, and data."""

    rng: np.random.Generator
    index: int  # 0, 1, 2 ... among the draws of one check
    reference: Any  # solution.py, for inputs that are an earlier task's output
    hidden: Any  # hidden.py, for generators whose code would reveal an answer
    data: Callable[[str], pd.DataFrame]  # a data set or slice of real data, by name
    # Runs a slow step that needs no seed, and keeps its result.
    once: Callable[[Callable[[Draw], Any]], Any]
    file: Callable[[str], Path]  # a file of the author's own, in the assignment's public folder

    def integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, both included."""
        return int(self.rng.integers(low, high + 1))

    def number(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def each(self, options: Sequence[T]) -> T:
        """Return the options in turn, so that enough draws cover all of them."""
        return options[self.index % len(options)]


Inputs = Call | Callable[[Draw], Call | Iterable[Call]]


class Observation(Protocol):
    """One call, with the student's output and the reference's."""

    @property
    def is_reference(self) -> bool:
        """Whether the output to judge is the reference's own, as when a key is recorded."""

    @property
    def given(self) -> Given: ...

    @property
    def truth(self) -> dict[str, Any]:
        """The part of `given` that is not passed to the function. It is quick to decode."""

    @property
    def got(self) -> Any: ...

    @property
    def expected(self) -> Any: ...

    @property
    def identical(self) -> bool:
        """Whether the two outputs are the same byte for byte, so that no test is needed."""

    @property
    def changed(self) -> list[str]:
        """The arguments that the call changed in place."""
