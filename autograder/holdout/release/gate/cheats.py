"""Answers that do no work, and so must earn nothing."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from holdout.answer_key.key import AnswerKey, RecordedCall
from holdout.checks.codec import NotPlainData, decode, encode
from holdout.grading.judge import Judge
from holdout.sandbox.host.runners import Runner
from holdout.sandbox.protocol import CallOutcome, CallRequest, CodeOutline, LoadRequest
from holdout.submission.choose import Submission

# It makes an answer from the call, and from the task's public calls.
Cheat = Callable[[RecordedCall, list[RecordedCall]], Any]
_ADVICE = (
    "Draw its inputs at random, so that the hidden ones have other answers. Of a fixed series, "
    "take a random stretch, as in `series.iloc[draw.integer(0, 50):]`. If that answer is simply "
    "right for this input, make the check an `edge`."
)


def paid_cheats(key: AnswerKey) -> Iterator[str]:
    """Yield each task in which a cheat earns points, with the fix."""
    judge = Judge(key, explains=False)
    for name, cheat in _cheats(key).items():
        for task in judge.judge(Submission.of("", ""), _CheatRunner(key, cheat)).tasks:
            if paid := [check.title for check in task.checks if check.score]:
                yield f"{task.name}: an answer that {name} earns '{paid[0]}'. {_ADVICE}"


class _CheatRunner(Runner):
    """Stands in for a worker. It knows the right form of each answer, as a student might."""

    def __init__(self, key: AnswerKey, cheat: Cheat) -> None:
        self.key, self.cheat = key, cheat

    def open(self, load: LoadRequest, statement_seconds: float) -> CodeOutline:
        return CodeOutline({task: [] for task in load.forbidden}, {}, [])

    def run(self, request: CallRequest, cpu_seconds: float) -> CallOutcome:
        calls = next(task.calls for task in self.key.tasks if task.name == request.task)
        call = calls[request.number]
        try:
            return CallOutcome(
                "returned", encode(self.cheat(call, [p for p in calls if not p.hidden]))
            )
        except NotPlainData:
            return CallOutcome("not plain")


def _cheats(key: AnswerKey) -> dict[str, Cheat]:
    def expected(call: RecordedCall) -> Any:
        return None if call.answer.blob is None else decode(key.blobs[call.answer.blob])

    def constant(value: float) -> Cheat:
        return lambda call, public: _filled(expected(call), value)

    def first_argument(call: RecordedCall, public: list[RecordedCall]) -> Any:
        blobs = list(call.arguments.values())
        return decode(key.blobs[blobs[0]], trusted=True) if blobs else None

    return {
        "replays the public outputs": lambda call, public: expected(
            public[0] if call.hidden else call
        ),
        "returns zeros": constant(0),
        "returns ones": constant(1),
        "returns NaN": constant(np.nan),
        "returns its input": first_argument,
    }


def _filled(model: Any, value: float) -> Any:
    if isinstance(model, pd.DataFrame):
        return pd.DataFrame(value, model.index, model.columns)
    if isinstance(model, pd.Series):
        return pd.Series(value, model.index)
    if isinstance(model, np.ndarray):
        return np.full(model.shape, value)
    if isinstance(model, dict):
        return {name: _filled(part, value) for name, part in model.items()}
    if isinstance(model, list | tuple):
        return [_filled(part, value) for part in model]
    return value
