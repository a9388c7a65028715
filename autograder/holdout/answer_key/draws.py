"""What an assignment's generators draw from: seeded random numbers, the reference and data."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from holdout.checks.calls import Call, Draw, Inputs
from holdout.course import Assignment
from holdout.data.frozen import Frozen
from holdout.errors import HoldoutError
from holdout.files import digest

PUBLIC_SEED = "public"
Remembered = dict[Hashable, tuple[Any, bool]]  # each result, and whether it came from real data


class Draws:
    """Runs generators, and notes in `real_data_used` when one has used real data."""

    def __init__(self, assignment: Assignment, data: Frozen, reference: Any, hidden: Any) -> None:
        self.assignment, self.data = assignment, data
        self.reference, self.hidden = reference, hidden
        self.real_data_used = False
        self._steps: Remembered = {}

    def draw(self, *seed: str, index: int = 0) -> Draw:
        rng = np.random.default_rng(int(digest(*seed, self.assignment.id, str(index)), 16))
        return Draw(rng, index, self.reference, self.hidden, self._load, self._once, self._file)

    def calls(self, inputs: Inputs, seed: str, task: str, index: int = 0) -> list[Call]:
        """Return the calls of one draw of a generator."""
        if isinstance(inputs, Call):
            return [inputs]
        made = inputs(self.draw(seed, task, getattr(inputs, "__name__", ""), index=index))
        return [made] if isinstance(made, Call) else list(made)

    def remember(self, results: Remembered, name: Hashable, make: Callable[[], Any]) -> Any:
        """Make a value only once. If it came from real data, each use of it is a use of that."""
        before = self.real_data_used
        if name not in results:
            self.real_data_used = False
            results[name] = make(), self.real_data_used
        value, real = results[name]
        self.real_data_used = before or real
        return value

    def _once(self, step: Callable[[Draw], Any]) -> Any:
        return self.remember(self._steps, step, lambda: step(self.draw(PUBLIC_SEED)))

    def _load(self, name: str) -> pd.DataFrame:
        self.real_data_used = True
        return self.data.load(name)

    def data_files(self) -> list[Path]:
        """Return the files that `draw.file` offers. A key's fingerprint covers these alone."""
        files = (path for path in self.assignment.public.rglob("[!.]*") if path.is_file())
        return sorted(path for path in files if path.suffix not in (".py", ".pyc", ".md", ".svg"))

    def _file(self, name: str) -> Path:
        if (path := self.assignment.public / name) not in self.data_files():
            raise HoldoutError(
                f"There is no data file {name} in assignments/{self.assignment.id}/. Put the file "
                "there. It may not be hidden, or end in .py, .md or .svg."
            )
        return path
