"""Tiny inputs for each task: the stub's worked examples, changed so that the answer is new.

A change may break what a task assumes of its input. So an input is kept only if it is ordered as
the example is, and the model answer and the second solution both return, and agree.
"""

import copy
import doctest
import inspect
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.codec import NotPlainData, encode
from holdout.quiz import values
from holdout.quiz.excerpts import Excerpt, excerpts
from holdout.quiz.running import Caller, Input
from holdout.submission.choose import Submission

MOST_INPUT_CELLS = 20
MOST_OUTPUT_CELLS = 8
_GUESSES = {"0", "1", "-1", "True", "False", "None", "NaN", values.EMPTY}
_INPUTS_PER_TASK = 12
_TRIES_PER_TASK = 60


@dataclass(frozen=True)
class SolvedInput:
    """An input of a task, with the model answer's output for it."""

    given: Input
    right: list[str]  # the written cells of the right output


@dataclass(frozen=True)
class Topic:
    """The material for the questions on one task."""

    specification: str  # the stub's docstring, without its examples
    example: SolvedInput
    cases: list[SolvedInput]  # new inputs that can be worked by hand. Many tasks have none.


def topics(
    stub: str, tasks: list[str], solutions: list[str], caller: Caller, seed: str
) -> dict[str, Topic]:
    """Return a topic for each task that has a worked example on plain data."""
    names: dict[str, Any] = {}
    exec(compile(stub, "stub", "exec"), names)  # the course's own code
    right = [excerpts(Submission.of("solution.py", source), tasks) for source in solutions]
    found = {}
    for task in tasks:
        answers = [solution[task] for solution in right if task in solution]
        given = _worked_example(task, names)
        if not (answers and given and (returned := caller.call(answers[0], given))):
            continue
        example = SolvedInput(given, returned.cells)
        cases = _new_cases(example, answers, caller, Random(f"{seed} {task}"))
        prose = (inspect.getdoc(names[task]) or "").partition(">>>")[0]
        found[task] = Topic(" ".join(prose.split()), example, cases)
    return found


def is_worth_asking(output: Any, given: Input) -> bool:
    """Say whether an output is quick to write, and hard to guess."""
    if not values.is_small(output, MOST_OUTPUT_CELLS):
        return False
    cells = values.written_cells(output)
    if len(cells) <= 2:
        return not _GUESSES.issuperset(cells)
    return len(set(cells)) > 1 and cells not in map(values.written_cells, given.arguments.values())


class _Called(Exception):
    """Stops a worked example when it calls the task, and carries the arguments."""


def _worked_example(task: str, stub: dict[str, Any]) -> Input | None:
    def note_call(*args: Any, **kwargs: Any) -> None:
        bound = inspect.signature(stub[task]).bind(*args, **kwargs)
        raise _Called(Input(dict(bound.arguments), len(args)))

    names = stub | {task: note_call}
    try:
        for example in doctest.DocTestParser().get_examples(stub[task].__doc__ or ""):
            exec(example.source, names)
    except _Called as called:
        (given,) = called.args
        with suppress(NotPlainData):
            encode(given.arguments)
            return given
    except Exception:  # for example, it calls another task, which is still a stub
        return None
    return None


def _new_cases(
    example: SolvedInput, answers: list[Excerpt], caller: Caller, rng: Random
) -> list[SolvedInput]:
    cases: list[SolvedInput] = []
    tried, relations = {encode(example.given.arguments)}, _relations(example.given)
    for _ in range(_TRIES_PER_TASK):
        given = _varied(example.given, rng)
        if (content := encode(given.arguments)) in tried:
            continue
        tried.add(content)
        if not values.is_small(given.arguments, MOST_INPUT_CELLS):
            continue
        if not relations <= _relations(given):
            continue
        model = caller.call(answers[0], given)
        if not (model and is_worth_asking(model.output, given)):
            continue
        right = model.cells
        others = (caller.call(answer, given) for answer in answers[1:])
        if right != example.right and all(other and other.cells == right for other in others):
            cases.append(SolvedInput(given, right))
        if len(cases) == _INPUTS_PER_TASK:
            break
    return cases


def _relations(given: Input) -> set[tuple[str, str, str]]:
    """Return the relations between columns of numbers, such as that no start is after its end."""
    columns: dict[str, np.ndarray] = {}
    for name, value in given.arguments.items():
        for part, column in value.items() if isinstance(value, pd.DataFrame) else [("", value)]:
            if _is_array(column) and column.ndim == 1 and np.asarray(column).dtype.kind in "iuf":
                columns[f"{name} {part}"] = np.asarray(column)
    found = set()
    for (first, low), (second, high) in permutations(columns.items(), 2):
        if len(low) == len(high) and (low <= high).all():
            found.add((first, "is at most", second))
        if low.dtype.kind == high.dtype.kind == "i" and set(low).isdisjoint(high):
            found.add((first, "shares no value with", second))
    return found


def _varied(given: Input, rng: Random) -> Input:
    arguments = copy.deepcopy(given.arguments)
    lengths = {name: len(value) for name, value in arguments.items() if _is_array(value)}
    if (longest := max(lengths.values(), default=0)) > 4 and rng.random() < 0.5:
        kept = rng.randint(max(4, longest - 3), longest - 1)
        arguments |= {name: arguments[name][:kept] for name in lengths if lengths[name] == longest}
    for name in rng.choices(list(arguments), k=rng.randint(1, 4)) if arguments else ():
        arguments[name] = _varied_value(arguments[name], rng)
    return Input(arguments, given.positional)


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray | pd.Series | pd.DataFrame)


def _varied_value(value: Any, rng: Random) -> Any:
    if isinstance(value, bool):
        return value
    if isinstance(value, int):
        return max(min(value, 1), value + rng.choice([-1, 1])) if value < 10 else 2 * value
    if isinstance(value, float):
        if 0 < value < 1:
            shares = [share for share in (value / 2, 2 * value, 1 - value) if share < 1]
            return round(rng.choice(shares if value > 0.1 else shares[:2]), 10)
        return 2 * value
    if isinstance(value, pd.DataFrame) and not _is_symmetric(value):
        name = rng.choice(list(value.columns))
        value[name] = _varied_value(value[name], rng)
    elif isinstance(value, pd.Series) and isinstance(value.dtype, np.dtype):
        return pd.Series(_varied_value(value.to_numpy(), rng), value.index, name=value.name)
    elif isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "biuf":
        return _varied_numbers(value, rng)
    elif isinstance(value, np.ndarray) and value.ndim == 2 and not _is_symmetric(value):
        return value[rng.sample(range(len(value)), len(value))]
    return value


def _is_symmetric(table: Any) -> bool:
    return np.array_equal(table, table.T)


def _varied_numbers(numbers: np.ndarray, rng: Random) -> np.ndarray:
    """Change a number or swap two. Keep the range, any rising order, and a total of 1."""
    places = np.flatnonzero(np.isfinite(numbers)).tolist()
    if len(places) < 2:
        return numbers
    varied, known = numbers.copy(), numbers[places]
    first, second = rng.sample(places, 2)
    if numbers.dtype.kind == "b" or np.isclose(known.sum(), 1) or rng.random() < 0.3:
        varied[[first, second]] = numbers[[second, first]]
    elif np.array_equal(known, known.round()) and len(set(known)) > 2:
        moved = numbers[first] + rng.choice([-2, -1, 1, 2])
        varied[first] = np.clip(moved, known.min(), known.max())
    else:
        varied[first] = numbers[second]
    for rises in (np.less, np.less_equal):
        if rises(known[:-1], known[1:]).all():
            return varied if rises(varied[places][:-1], varied[places][1:]).all() else numbers
    return varied
