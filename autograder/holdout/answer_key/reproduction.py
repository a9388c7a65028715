"""Each published number beside what the reference obtains on the data that is loaded."""

import contextlib
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from holdout.answer_key.draws import PUBLIC_SEED
from holdout.answer_key.recording import Recorder
from holdout.answer_key.sources import course_traceback
from holdout.checks.language import Check
from holdout.errors import HoldoutError, NeedsData


@dataclass(frozen=True)
class Reproduction:
    assignment: str
    label: str
    published: str
    obtained: float | str | None
    status: str
    section: str
    needs: list[str]
    reason: str

    @property
    def shown(self) -> str:
        """Our value, with two more digits than the source prints."""
        if not isinstance(self.obtained, float):
            return "" if self.obtained is None else str(self.obtained)
        return f"{self.obtained:.{len(self.published.partition('.')[2]) + 2}f}"


def reproduce(recorder: Recorder) -> list[Reproduction]:
    obtained = _obtain(recorder)
    if unknown := set(obtained) - set(recorder.published):
        raise HoldoutError(f"{recorder.public_folder}/published.yml lacks {', '.join(unknown)}.")
    rows = []
    for name, number in recorder.published.items():
        loaded = all(map(recorder.data.has, number.needs))
        value = obtained.get(name) if loaded else None
        value = value.item() if isinstance(value, np.generic) else value
        status = number.status(value) if loaded else "needs data"
        rows.append(
            Reproduction(
                assignment=recorder.assignment.id,
                label=number.label,
                published=number.value,
                obtained=value,
                status=status,
                section=number.section,
                needs=number.needs,
                reason="" if status in ("exact", "needs data") else number.reason,
            )
        )
    return rows


def _obtain(recorder: Recorder) -> dict[str, Any]:
    def read_off(task: str, check: Check) -> dict[str, Any]:
        assert check.public
        call = recorder.draws.calls(check.public.inputs, PUBLIC_SEED, task)[0]
        output = getattr(recorder.reference, task)(*call.args, **call.kwargs)
        return {number: read(output) for number, read in check.numbers.items()}

    steps: list[Callable[[], dict[str, Any]]] = [
        partial(read_off, task.name, check)
        for task in recorder.tasks.values()
        for check in task.checks
        if check.numbers and check.public
    ]
    obtained: dict[str, Any] = {}
    try:
        for study in recorder.listed("reproduce.py", "STUDIES"):
            steps.append(partial(study, recorder.draws.draw(PUBLIC_SEED)))
        for step in steps:
            with contextlib.suppress(NeedsData), warnings.catch_warnings(action="ignore"):
                obtained |= step()
    except Exception:
        raise HoldoutError(
            f"A study of {recorder.assignment.id} fails:\n{course_traceback()}"
        ) from None
    return obtained
