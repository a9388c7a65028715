"""The libraries and public inputs that the zygote loads once, and that every worker inherits."""

import contextlib
import importlib
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.codec import decode, encode
from holdout.sandbox.guest.session import arguments_of
from holdout.sandbox.protocol import CallRequest

PreloadedInputs = dict[tuple[str, int], dict[str, Any]]  # the arguments of each call, by its name


def import_all(modules: Iterable[str], *, required: bool) -> None:
    for name in modules:
        with contextlib.nullcontext() if required else contextlib.suppress(ImportError):
            importlib.import_module(name)


def preload_inputs(calls: list[CallRequest]) -> PreloadedInputs:
    """Decode the arguments of the calls, all of which are public."""
    return {call.name: arguments_of(call) for call in calls}


def warm_up() -> None:
    """Use numpy and pandas once, so that no worker has to wait for what they load on first use."""
    table = pd.DataFrame({"a": np.arange(9.0), "b": 1.0}, pd.date_range("2000", periods=9))
    for _ in range(10):
        table = decode(encode(table))
        column = table["a"].shift().fillna(0).diff().clip(0).mask(table["b"] < 0, 1).rank()
        column.rolling(2).std(), column.ewm(2).mean(), table.groupby("b").mean(), table.std()
        np.quantile(column, 0.5), np.isin(column, [1]), np.unique(column), repr(column)
