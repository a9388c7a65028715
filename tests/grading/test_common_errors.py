from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from holdout.checks.compare import Tolerance
from holdout.grading.diagnosis.cases import OutputCase
from holdout.grading.diagnosis.exceptions import explain_exception
from holdout.grading.diagnosis.outputs import explain_outputs

RNG = np.random.default_rng(0)
INPUTS = [
    pd.Series(100 + RNG.integers(-3, 4, rows).cumsum(), pd.bdate_range("2024-01-01", periods=rows))
    for rows in (30, 41, 52)
]


def case(got, expected, **arguments):
    call = SimpleNamespace(arguments=arguments)
    return OutputCase(None, None, call, Tolerance()).of(got, expected)


def diagnosed(draft, reference, parts=()):
    return explain_outputs([case(draft(x), reference(x), x=x) for x in INPUTS], parts)


def mean(x):
    return x.rolling(4).mean()


def returns(x):
    return np.log(x).diff()


def rises(x):
    return (x.diff() > 0).astype(int)


def runs(x):
    return np.r_[0:5, 12 : len(x)]


CAUSES = [
    ("nothing returned", lambda x: None, mean),
    ("argument returned unchanged", lambda x: x, mean),
    ("wrong type", lambda x: mean(x).to_numpy(), mean),
    ("extra dimension", lambda x: mean(x).to_frame(), mean),
    ("index lost", lambda x: mean(x).reset_index(drop=True), mean),
    ("transposed", lambda x: np.array([x, 2 * x]), lambda x: np.array([x, 2 * x]).T),
    ("mean not taken", lambda x: x, lambda x: x.mean()),
    ("other keys", lambda x: {"Low": x.min()}, lambda x: {"low": x.min()}),
    ("swapped parts", lambda x: (x.max(), x.min()), lambda x: (x.min(), x.max())),
    ("series lined up with the columns", lambda x: x.to_frame() * x, lambda x: x.to_frame()),
    ("one row late", lambda x: mean(x).shift(), mean),
    ("one row early", lambda x: mean(x).shift(-1), mean),
    ("rows early", lambda x: x.rolling(7, center=True).mean(), lambda x: x.rolling(7).mean()),
    ("one row too few at the end", lambda x: mean(x)[:-1], mean),
    ("one row too many at the start", lambda x: np.r_[0, np.diff(x)], np.diff),
    ("missing rows dropped", lambda x: mean(x).dropna(), mean),
    ("missing rows kept", mean, lambda x: mean(x).dropna()),
    ("boundary off by one", lambda x: np.r_[0:6, 11 : len(x)], runs),
    ("too few rows", lambda x: mean(x)[x % 3 > 0], mean),
    ("empty result", lambda x: runs(x)[:0], runs),
    ("reversed", lambda x: mean(x)[::-1], mean),
    ("left sorted", np.sort, np.array),
    ("unsorted", np.array, np.sort),
    ("warm-up rows filled", lambda x: mean(x).fillna(0), mean),
    ("warm-up rows missing", mean, lambda x: mean(x).fillna(0)),
    ("warm-up too short", lambda x: x.rolling(3).mean(), mean),
    ("first rows", lambda x: mean(x).fillna(1), lambda x: mean(x).fillna(0)),
    ("flipped sign", lambda x: -returns(x), returns),
    ("percent", lambda x: 100 * returns(x), returns),
    ("simple returns", lambda x: x.pct_change(), returns),
    ("log returns", returns, lambda x: x.pct_change()),
    ("n against n - 1", lambda x: x.std(ddof=0), lambda x: x.std()),
    ("square root missing", lambda x: x.var(), lambda x: x.std()),
    ("factor too many or too few", lambda x: x.sum(), lambda x: x.mean()),
    ("base of the logarithm", np.log, np.log2),
    ("constant factor", lambda x: x.std() * 252**0.5, lambda x: x.std()),
    ("not normalised", lambda x: x**2, lambda x: x**2 / (x**2).sum()),
    ("off by one", lambda x: x.argmax() + 1, lambda x: x.argmax()),
    ("constant offset", lambda x: x.kurt(), lambda x: x.kurt() + 3),
    ("rounded", lambda x: returns(x).round(3), returns),
    ("limit missing", returns, lambda x: returns(x).clip(upper=0.015)),
    ("ties", lambda x: (x.diff() >= 0).astype(int), rises),
    ("the opposite", lambda x: 1 - rises(x), rises),
]


@pytest.mark.parametrize(
    ("cause", "draft", "reference"), CAUSES, ids=[cause[0] for cause in CAUSES]
)
def test_a_common_error_is_named(cause, draft, reference):
    found = diagnosed(draft, reference)
    assert (found.name, found.clue) == (cause, False)


@pytest.mark.parametrize("reference", [mean, returns, rises, np.std, np.argmax])
def test_no_cause_is_claimed_for_values_that_are_wrong_at_random(reference):
    rng = np.random.default_rng(1)

    def draft(x):
        return reference(x * 0 + 100 + rng.integers(-3, 4, len(x)).cumsum())

    for _ in range(20):
        found = diagnosed(draft, reference)
        assert found is None or found.clue, found


def test_a_cause_must_hold_on_every_input():
    found = diagnosed(lambda x: returns(x) * 100 if len(x) < 50 else returns(x) ** 3, returns)
    assert found is None or found.clue


def test_a_half_is_not_blamed_on_n_minus_1_because_some_argument_is_2():
    cases = [case(x.std() / 2, x.std(), lags=2) for x in INPUTS]
    assert explain_outputs(cases).name == "constant factor"


def test_the_part_that_a_cause_applies_to_is_named():
    found = diagnosed(
        lambda x: (x.mean(), x.var()), lambda x: (x.mean(), x.std()), [("centre", "spread")]
    )
    assert (found.name, found.part) == ("square root missing", "spread")


def test_two_errors_at_once_are_both_named():
    hint = diagnosed(lambda x: x.pct_change().dropna(), returns).hint
    assert "too few at the start" in hint
    assert "simple returns" in hint


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x[0]", "label against position"),
        ("x[np.array([0, 1])]", "label against position"),
        ("frame[0, 1]", "label against position"),
        ("frame['Close']", "no such column"),
        ("frame[x.index[0]]", "date not found"),
        ("x.fillna(method='ffill')", "removed from the library"),
        ("x.replace(0, method='ffill')", "removed from the library"),
        ("x.to_numpy().mean(weights=x)", "unknown keyword"),
        ("0.5 ^ 2", "^ for a power"),
        ("x.to_numpy(float) ^ 2", "^ for a power"),
        ("frame.append(frame)", "removed from the library"),
        ("frame.applymap(abs)", "removed from the library"),
        ("x.resample('M').last()", "removed from the library"),
        ("np.NaN", "removed from the library"),
        ("np.float(1)", "removed from the library"),
        ("x.values[0] = 1", "read-only array"),
        ("y = x.copy(); y.iloc[0] = 0.5", "value of another type"),
        ("x.diff().astype(int)", "NaN as an integer"),
        ("x > 0 and x < 1", "many values in one condition"),
        ("x / 2 > 0 & x / 2", "& or | on numbers"),
        ("float(x)", "many values where one is needed"),
        ("array[len(array) / 2]", "position is not an integer"),
        ("array[len(array)]", "position past the end"),
        ("array.rolling(2)", "array used as a series"),
        ("[1, 2] / 2", "list used as an array"),
        ("array[:0].max()", "no values"),
        ("np.diff(array) / array", "lengths differ"),
        ("x == x[1:]", "indexes differ"),
        ("x.mean + 1", "call without brackets"),
        ("x.shape()", "value used as a function"),
        ("[].append(1)[0]", "None used as a value"),
        ("x.index[0] + 1", "date mixed with a number"),
        ("stats.norm", "import missing"),
        ("raise ValueError('my own words')", None),
    ],
)
def test_what_the_installed_libraries_raise_is_explained(code, cause):
    arguments = {"x": INPUTS[0], "frame": INPUTS[0].to_frame("close"), "array": np.arange(4.0)}
    with pytest.raises(Exception) as raised:
        exec(code, {"np": np, "pd": pd, **arguments})
    found = explain_exception(raised.exconly(), arguments)
    assert (found and found.name) == cause
