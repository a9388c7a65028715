"""Errors of arithmetic: every wrong output is the same simple function of the right one."""

import math
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from holdout.grading.diagnosis.cases import CaseArrays, Finding, WrongCases, distinct

_SIMPLE = "You use simple returns, b / a - 1, where log returns, log(b / a), are expected."
_LOG = "You use log returns, log(b / a), where simple returns, b / a - 1, are expected."


class _Transform(NamedTuple):
    """A function that turns the right values into the wrong ones."""

    name: str
    function: Callable[..., Any]
    hint: str


# These may be named even if the right values are a few integers, on which most others look alike.
_PLAIN = [
    _Transform(
        "flipped sign", np.negative, "Your values have the right size and the opposite sign."
    ),
    _Transform("sign lost", np.abs, "Your values have the right size, but none is negative."),
    _Transform(
        "percent", lambda x: 100 * x, "Your values are 100 times too large: 5% is 0.05 here."
    ),
    _Transform("percent", lambda x: x / 100, "Your values are 100 times too small: 5% is 5 here."),
    _Transform(
        "the opposite",
        lambda x: 1 - x,
        "You give one minus the right value: the other tail of a probability, or the opposite of "
        "a condition.",
    ),
]
_FORMULAS = [
    _Transform("simple returns", np.expm1, _SIMPLE),
    _Transform("simple returns", lambda x: 100 * np.expm1(x / 100), _SIMPLE),
    _Transform("simple returns", lambda x: -np.expm1(-x), _SIMPLE),
    _Transform("log returns", np.log1p, _LOG),
    _Transform("log returns", lambda x: 100 * np.log1p(x / 100), _LOG),
    _Transform("logarithm missing", np.exp, "The right values are the logarithms of yours."),
    _Transform("left as a logarithm", np.log, "Your values are the logarithms of the right ones."),
    _Transform(
        "square root missing",
        np.square,
        "Your values are the squares of the right ones, as a variance is of a standard deviation.",
    ),
    _Transform(
        "square root too many",
        np.sqrt,
        "Your values are the square roots of the right ones, as a standard deviation is of a "
        "variance.",
    ),
    _Transform("upside down", np.reciprocal, "Your values are one over the right ones."),
    _Transform(
        "not accumulated",
        partial(np.diff, axis=0, prepend=0),
        "The right values are the running total of yours.",
    ),
    _Transform(
        "accumulated",
        partial(np.cumsum, axis=0),
        "Your values are the running total of the right ones.",
    ),
]
# These need three distinct values in the output: a formula that saturates also gives only 0 and 1.
_ROUNDINGS = [
    _Transform(
        "fraction dropped",
        np.trunc,
        "Your values have lost their fractions. An array of integers does that to all that is "
        "put in it, and so do `//` and `int`.",
    ),
    *(
        _Transform("rounded", partial(np.round, decimals=n), "Do not round: keep every digit.")
        for n in range(7)
    ),
]
_LOGARITHMS = {math.log(2): "ln 2", math.log(10): "ln 10"}
_POWERS = {
    1: "multiplied by {}",
    -1: "divided by {}",
    0.5: "multiplied by the square root of {}",
    -0.5: "divided by the square root of {}",
}


def _enough(wrong: WrongCases, fitted: int = 0) -> bool:
    """Say whether there are enough values to rule out a chance match with `fitted` free numbers."""
    return wrong.variety >= 2 + (fitted if wrong.all_integers else 0)


def function_of_the_answer(wrong: WrongCases) -> Finding | None:
    if not _enough(wrong):
        return None
    few = wrong.all_integers and wrong.variety < 4
    for transform in _PLAIN if few else _PLAIN + _FORMULAS + _ROUNDINGS:
        if all(pair.same(pair.got, transform.function(pair.expected)) for pair in wrong):
            enough = distinct(pair.got for pair in wrong) >= (3 if transform in _ROUNDINGS else 1)
            return Finding(transform.name, transform.hint) if enough else None
    return None


def _factor(cells: CaseArrays) -> float:
    """Return the number that turns all of the right values into the wrong ones, or else 0."""
    largest = np.where(np.isfinite(cells.expected), np.abs(cells.expected), 0).argmax()
    factor = float(cells.got.flat[largest] / cells.expected.flat[largest])
    fits = 1e-30 < abs(factor) < 1e30 and cells.same(cells.got / factor, cells.expected)
    return factor if fits else 0


def scaled(wrong: WrongCases) -> Finding | None:
    """Find that the values are the right ones times a factor."""
    factors = list(takewhile(bool, map(_factor, wrong)))
    if len(factors) < len(wrong) or not _enough(wrong, fitted=1):
        return None
    if found := _divisor(wrong, factors) or _factor_from_arguments(wrong, factors):
        return found
    if all(pair.same(pair.got / factors[0], pair.expected) for pair in wrong):
        for factor, name in _LOGARITHMS.items():
            if any(math.isclose(factors[0], factor**power, rel_tol=1e-6) for power in (1, -1)):
                hint = f"You are off by a factor of {name}. Check the base of each logarithm."
                return Finding("base of the logarithm", hint)
        return Finding(
            "constant factor",
            "Your values are the right ones times a constant.",
            f"They are {_factor_name(factors[0])} times the right ones.",
        )
    if max(distinct([pair.expected[pair.expected != 0]]) for pair in wrong) < 3:
        return None
    for total, function in (("add up to 1", np.nansum), ("have a mean of 1", np.nanmean)):
        if all(np.isclose(function(pair.expected), 1) for pair in wrong):
            hint = f"Your values are in the right proportions, but they should {total}."
            return Finding("not normalised", hint)
    return Finding(
        "wrong scale",
        "Your values are in the right proportions, but their scale is wrong. Check the number "
        "that you multiply or divide all of them by.",
        f"Here they are {_factor_name(factors[0])} times the right ones.",
    )


def _divisor(wrong: WrongCases, factors: list[float]) -> Finding | None:
    def fits(cells: CaseArrays, factor: float, power: float) -> bool:
        counts = [*cells.case.sizes.values(), *cells.case.numbers.values()]
        near = [n + step for n in counts if n % 1 == 0 for step in (-1, 0, 1) if n + step > 1]
        ratios = [(n / (n - 1)) ** power for n in near]
        return not cells.all_integers and any(
            abs(factor - ratio) < 1e-4 * abs(ratio - 1) for ratio in ratios
        )

    if min(abs(factor - 1) for factor in factors) > 0.2:  # a half or a third has other causes
        return None
    for power in (0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2):
        if all(fits(pair, factor, power) for pair, factor in zip(wrong, factors, strict=True)):
            return Finding(
                "n against n - 1",
                "You are off by a factor that comes from using n where n - 1 is expected, or the "
                "reverse. Check each count and divisor. By default numpy's `std` and `var` divide "
                "by n, and pandas' by n - 1; `ddof` sets it.",
            )
    return None


def _quantities(cells: CaseArrays) -> dict[str, float]:
    return {f"`{name}`": value for name, value in cells.case.numbers.items()} | cells.case.sizes


def _factor_from_arguments(wrong: WrongCases, factors: list[float]) -> Finding | None:
    quantities = [_quantities(cells) for cells in wrong]
    for name in quantities[0]:
        values = np.array([known.get(name, np.nan) for known in quantities], float)
        # A small number that never varies may equal the factor by chance.
        if distinct([values]) < 2 and values[0] in (-1, 0.5, 2, 4):
            continue
        for power, words in _POWERS.items():
            if np.allclose(values**power, factors, rtol=1e-6, atol=0):
                hint = f"Your values are the right ones {words.format(name)}."
                return Finding("factor too many or too few", hint)
    return None


def _factor_name(factor: float) -> str:
    """Write 15.8745 as √252, and 0.01 as 1/100."""
    for size, prefix in ((abs(factor), ""), (1 / abs(factor), "1/")):
        for power, root in ((1, ""), (2, "√")):
            whole = round(size**power)
            if 1 < whole <= 10_000 and math.isclose(size**power, whole, rel_tol=1e-6):
                return f"{'-' if factor < 0 else ''}{prefix}{root}{whole}"
    return f"{factor:.6g}"


def offset(wrong: WrongCases) -> Finding | None:
    """Find that the values are the right ones plus a constant."""
    gaps = []
    for cells in wrong:
        finite = (gap := cells.got - cells.expected)[np.isfinite(gap)]
        if not finite.size or not cells.same(cells.got - finite[0], cells.expected):
            return None
        gaps.append(float(finite[0]))
    if not _enough(wrong):
        return None
    side = "high" if gaps[0] > 0 else "low"
    if np.allclose(gaps, np.sign(gaps[0]), rtol=1e-7):
        advice = "Check whether a count starts at 0 or at 1, and whether an end is included."
        if not wrong.all_integers:
            advice = "Look for a + 1 or a - 1, such as that between a ratio and a return."
        return Finding("off by one", f"Every value is too {side} by exactly 1. {advice}")
    quantities = [_quantities(cells) for cells in wrong]
    for name in quantities[0] if distinct([np.array(gaps).round(9)]) > 1 else ():
        if np.allclose(
            [known.get(name, np.nan) for known in quantities], np.sign(gaps[0]) * np.array(gaps)
        ):
            return Finding("term too many or too few", f"Every value is too {side} by {name}.")
    constant = np.allclose(gaps, gaps[0], rtol=1e-7, atol=0) and _enough(wrong, fitted=1)
    if constant or max(distinct([pair.expected]) for pair in wrong) > 3:
        return Finding(
            "constant offset",
            "All the values of a result are off by the same amount. A term is missing, or is "
            "there once too often.",
            f"Here they are too {side} by {abs(gaps[0]):.6g}.",
        )
    return None


def uncapped(wrong: WrongCases) -> Finding | None:
    """Find that a floor or a cap is missing, or is applied where it should not be."""

    def capped(cells: CaseArrays, values: np.ndarray, within: np.ndarray) -> bool:
        return cells.same(values.clip(np.nanmin(within), np.nanmax(within)), within)

    if max(distinct([pair.expected[~pair.wrong]]) for pair in wrong) < 3:
        return None
    if distinct([pair.got[pair.wrong] for pair in wrong]) > 2 and all(
        capped(pair, pair.got, pair.expected) for pair in wrong
    ):
        hint = "Your values go beyond a floor or a cap at which they should stop."
        return Finding("limit missing", f"{hint} The rest are right.")
    if distinct([pair.expected[pair.wrong] for pair in wrong]) > 2 and all(
        capped(pair, pair.expected, pair.got) for pair in wrong
    ):
        hint = "Your values stop at a floor or a cap where they should go on."
        return Finding("limit too tight", f"{hint} The rest are right.")
    return None


def nearly_right(wrong: WrongCases) -> Finding | None:
    """Give a clue if the values are within a few percent of the right ones."""
    if any(pair.all_integers for pair in wrong) or not _enough(wrong):
        return None
    gaps = [
        np.nanmax(np.abs(pair.got - pair.expected)) / np.nanmax(np.abs(pair.expected))
        for pair in wrong
    ]
    if np.median(gaps) < 0.05 and all(pair.same(pair.got * 0, pair.expected * 0) for pair in wrong):
        return Finding(
            "close",
            "Your values are close, so the method is probably right and a detail is not. Check "
            "n against n - 1, log against simple returns, the ends of windows, and rounded "
            "constants.",
            clue=True,
        )
    return None


def one_sided(wrong: WrongCases) -> Finding | None:
    """Give a clue if the wrong values are all too high, or all too low."""
    gaps = wrong.gaps
    if len(gaps) >= 4 and (np.all(gaps > 0) or np.all(gaps < 0)):
        side = "high" if gaps[0] > 0 else "low"
        return Finding(f"too {side}", f"Each of your wrong values is too {side}.", clue=True)
    return None


RULES = (function_of_the_answer, scaled, offset, uncapped)
CLUES = (nearly_right, one_sided)
