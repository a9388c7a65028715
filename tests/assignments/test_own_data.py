"""The code under a handout's "On your own data" runs on the files or tables that it describes."""

import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from holdout.course.handout import section

ASSIGNMENTS = Path(__file__).parents[2] / "assignments"
READ_FILES = [
    "ranking",
    "conformal",
    "double_ml",
    "allocation",
    "labeling",
    "backtest",
    "capstone",
    "research_process",
    "backtest_audit",
    "project",
]

# These start from tables in memory. Each has what should be true once its code has run.
# Only `y` has a signal.
OUTCOMES = {
    "event_labels": "set(labels) == {-1, 1} and (spans['end'] > spans['start']).all()",
    "bars": "len(events) > 0 and joined['close'].iloc[1:].notna().all()",
    "fracdiff": "later.notna().all() and out_of_range < 0.5",
    "purged_cv": "scores.mean() > 0.65",
    "sample_weights": "forest.score(X[~train], y[~train]) > 0.65",
    "rolls": "np.allclose(dollar, close / close.iloc[0])",
    "ensembles": "scores.mean() > 0.65 and 0.1 < share_of_clean_bags < 0.2",
    "feature_importance": "summary.index[0] == 'signal'",
    "tuning": "honest_score > np.log(0.5)",
    "cpcv": "sharpes.shape == (5,) and np.isfinite(sharpes).all()",
}


def section_and_code(name):
    text = section((ASSIGNMENTS / name / "README.md").read_text("utf-8"), "On your own data")
    (code,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    return text, code


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A folder of synthetic tables."""
    folder, rng = tmp_path_factory.mktemp("own"), np.random.default_rng(0)
    days = pd.bdate_range("2015-01-01", "2020-12-31", name="date")
    walks = 100 * np.exp(rng.normal(0, 0.01, (len(days), 5)).cumsum(axis=0))
    funds = pd.DataFrame(walks, days, ["market", "A", "B", "C", "D"])
    funds.to_csv(folder / "funds.csv")
    funds["A"].rename("close").to_csv(folder / "prices.csv")
    rows = pd.MultiIndex.from_product(
        [days.strftime("%Y-%m").unique()[:24], list("ABCDEFGH")], names=["month", "ticker"]
    )
    columns = ["momentum", "size", "ret_next"]
    pd.DataFrame(rng.normal(size=(len(rows), 3)), rows, columns).to_csv(folder / "panel.csv")
    return folder


@pytest.mark.parametrize("name", READ_FILES)
def test_the_code_runs_and_prints_a_result(name, files, solution, monkeypatch, capsys):
    text, code = section_and_code(name)
    monkeypatch.chdir(files)
    monkeypatch.setitem(sys.modules, name, solution(name))
    exec("".join(re.findall(r"`(from \w+ import .*)`", text)) + "\n" + code, {})
    printed = capsys.readouterr().out
    assert re.search(r"\d", printed)
    assert "nan" not in printed.lower()


@pytest.fixture
def tables():
    rng, days = np.random.default_rng(0), pd.bdate_range("2020-01-01", periods=600)
    close = pd.Series(100 * np.exp(rng.normal(0, 0.01, 600).cumsum()), days)
    features = pd.DataFrame(rng.normal(size=(590, 2)), days[:590], ["signal", "noise"])
    times = pd.date_range("2024-01-02 09:30", periods=600, freq="s")
    trades = pd.DataFrame({"time": times, "price": close.to_numpy(), "size": 500})
    near = pd.DataFrame({"contract": "near", "expiry": days[300], "settle": close.iloc[:301]})
    far = pd.DataFrame({"contract": "far", "expiry": pd.Timestamp("2030"), "settle": 1.1 * close})
    return {
        "close": close,
        "dates": days[::7] + pd.Timedelta(hours=3),
        "X": features,
        "y": (features["signal"] + rng.normal(0, 0.5, 590) > 0).astype(int),
        "returns": close.pct_change().to_numpy()[1:591],
        "trades": trades,
        "orders": trades[["time"]].iloc[::100],
        "quotes": pd.concat([near, far]).rename_axis("date").reset_index(),
    }


@pytest.mark.parametrize("name", OUTCOMES)
def test_the_code_runs_and_gives_a_sensible_result(name, tables, solution):
    _, code = section_and_code(name)
    names = vars(solution(name)) | tables
    exec(code, names)
    assert eval(OUTCOMES[name], names)
