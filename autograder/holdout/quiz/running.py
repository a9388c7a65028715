"""Calling excerpts in a worker. None of their code runs in this process."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import msgspec

from holdout.checks.codec import NotPlainData, decode, encode
from holdout.quiz import values
from holdout.quiz.excerpts import Excerpt
from holdout.sandbox.host.launchers import Launcher
from holdout.sandbox.host.runners import Worker
from holdout.sandbox.protocol import CallRequest, LoadRequest
from holdout.submission.text import Cell

_ENTRY = "quiz_call"
_PROGRAM = Cell("quiz.py", (files("holdout.quiz") / "in_worker.py").read_text(encoding="utf-8"))
_MAX_REPLY_BYTES = 2**16


@dataclass(frozen=True)
class Input:
    arguments: dict[str, Any]  # by the stub's names
    positional: int  # how many of them are passed by position


class Returned(msgspec.Struct, array_like=True):
    output: Any
    steps: int  # `steps` and `numbers` are filled in only by a call with `by_hand`
    numbers: list[float]
    blank: list[Any]  # the first value of the blank, if the call reached a blank

    @property
    def cells(self) -> list[str]:
        return values.written_cells(self.output)


class Caller:
    """Makes the calls for one author's code, in a worker that nobody else's code has touched."""

    def __init__(self, launcher: Launcher, cpu_seconds: float) -> None:
        self._worker, self._cpu_seconds = Worker(launcher), cpu_seconds
        self._worker.open(LoadRequest([_PROGRAM], {}, {_ENTRY: []}), cpu_seconds)
        self._stopped: set[str] = set()  # tasks that hung or crashed, and are not called again

    def call(self, excerpt: Excerpt, given: Input, *, by_hand: bool = False) -> Returned | None:
        """Return None unless the call returns. `by_hand` counts steps, with exact arithmetic."""
        if excerpt.task in self._stopped:
            return None
        items = list(given.arguments.items())
        arguments = {
            "source": excerpt.source,
            "task": excerpt.task,
            "args": [value for _, value in items[: given.positional]],
            "kwargs": dict(items[given.positional :]),
            "by_hand": by_hand,
        }
        encoded = {name: memoryview(encode(value)) for name, value in arguments.items()}
        request = CallRequest(_ENTRY, 0, encoded, 0, False, _MAX_REPLY_BYTES)
        outcome = self._worker.run(request, self._cpu_seconds)
        if outcome.kind in ("timed out", "died"):
            self._stopped.add(excerpt.task)
        if outcome.kind != "returned" or outcome.output is None:
            return None
        try:
            return msgspec.convert(decode(outcome.output), Returned)
        except (NotPlainData, msgspec.ValidationError):
            return None

    def close(self) -> None:
        self._worker.close()
