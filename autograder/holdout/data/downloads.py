"""Downloading a table in parts, so that a second try asks only for what the first did not get."""

import hashlib
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click
import pandas as pd

from holdout.data.frozen import decode, encode, read_intact
from holdout.errors import HoldoutError
from holdout.files import digest, write_atomically


class Unavailable(HoldoutError):
    """The service answered, but has no complete data for this part."""


class Unreachable(HoldoutError):
    """The service does not answer, so there is no use in asking for anything else."""


@dataclass
class Downloads:
    """Each function in data/fetched.py gets one, and makes its downloads with `each`."""

    name: str
    folder: Path
    left_out: list[str] = field(default_factory=list)

    def each(
        self, keys: Sequence[str], get: Callable[[str], pd.DataFrame], *, spare: int = 0
    ) -> dict[str, pd.DataFrame]:
        """Return `get(key)` for each key. Up to `spare` of them may be unavailable."""
        parts = {}
        label = f"Downloading {self.name}"
        with click.progressbar(keys, label=label, show_pos=True, file=sys.stderr) as progress:
            for key in progress:
                try:
                    parts[key] = self._part(key, get)
                except Unavailable as error:
                    self.left_out.append(key)
                    if len(self.left_out) > spare:
                        others = f" {len(self.left_out)} are unavailable." if spare else ""
                        raise HoldoutError(f"{error}{others} Try again later.") from None
        return parts

    def finish(self) -> None:
        """Delete the saved parts, unless some were unavailable and a later try may get those."""
        if not self.left_out:
            shutil.rmtree(self.folder, ignore_errors=True)

    def _part(self, key: str, get: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
        prefix = digest(key)[:16]
        for path in self.folder.glob(f"{prefix}-*.npz"):
            if content := read_intact(path, path.stem.partition("-")[2]):
                return decode(content)
        content = encode(get(key))
        sha256 = hashlib.sha256(content).hexdigest()
        write_atomically(self.folder / f"{prefix}-{sha256}.npz", content)
        return decode(content)
