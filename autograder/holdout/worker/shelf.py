"""What the zygote makes once for a whole class, and every worker inherits a copy of."""

import contextlib
import gc
import importlib
import socket
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.codec import decode, encode
from holdout.worker.protocol import Stock, requests
from holdout.worker.session import arguments_of
from holdout.worker.shared_state import SharedState


class Shelf:
    """Libraries, and the arguments of public calls. Students have all of it in their bundle."""

    def __init__(self) -> None:
        self.arguments: dict[tuple[str, int], dict[str, Any]] = {}  # by task and probe
        self.shared = SharedState()

    def stock(self, channel: socket.socket) -> None:
        (order,) = requests(channel)
        assert isinstance(order, Stock)
        for name in order.libraries:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        if order.calls:
            _warm_up()
        self.arguments |= {call.name: arguments_of(call) for call in order.calls}
        self.shared = SharedState()
        gc.freeze()  # so that a worker's collections do not copy the pages that it shares


def _warm_up() -> None:
    """Pay once for what numpy and pandas import and cache on first use."""
    table = pd.DataFrame({"a": np.arange(9.0), "b": 1.0}, pd.date_range("2000", periods=9))
    for _ in range(10):
        table = decode(encode(table))
        column = table["a"].shift().fillna(0).diff().clip(0).mask(table["b"] < 0, 1).rank()
        column.rolling(2).std(), column.ewm(2).mean(), table.groupby("b").mean(), table.std()
        np.quantile(column, 0.5), np.isin(column, [1]), np.unique(column), repr(column)
