"""The cache of data sets on disk.

A table is named by its hash, and is written before the record that points to it. So readers need no
lock, and a process that is killed leaves the old state or the new one.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec
import pandas as pd

from holdout.data import matching
from holdout.data.frozen import decode, encode, read_intact
from holdout.data.manifest import Dataset, Slice
from holdout.files import digest, write_atomically

FORMAT = 1


class CachedTable(msgspec.Struct, frozen=True):
    """What one source gave for one data set."""

    sha256: str
    source: str
    first: str
    last: str
    differences: dict[str, str | None]  # by a digest of each slice's definition

    def difference(self, wanted: Slice) -> str | None:
        """Say how the table differs from a slice, or return None if it covers it."""
        return self.differences[_definition(wanted)]


@dataclass(frozen=True)
class Cache:
    root: Path

    @property
    def folder(self) -> Path:
        return self.root / f"v{FORMAT}"

    def table_path(self, sha256: str) -> Path:
        return self.folder / "tables" / f"{sha256}.npz"

    def record_path(self, name: str, slot: str) -> Path:
        return self.folder / "records" / f"{name}.{slot}.json"

    def put(
        self, name: str, slot: str, dataset: Dataset, table: pd.DataFrame, source: str
    ) -> CachedTable:
        content = encode(table)
        sha256 = hashlib.sha256(content).hexdigest()
        write_atomically(self.table_path(sha256), content)
        first, last = matching.span(table, dataset.time)
        record = CachedTable(sha256, source, first, last, _differences(table, dataset))
        write_atomically(self.record_path(name, slot), msgspec.json.encode(record))
        return record

    def get(self, name: str, slot: str, dataset: Dataset) -> CachedTable | None:
        """Return a record, unless it or its table is missing or damaged."""
        try:
            stored = self.record_path(name, slot).read_bytes()
            record = msgspec.json.decode(stored, type=CachedTable)
        except (FileNotFoundError, ValueError, msgspec.DecodeError):
            return None
        content = read_intact(self.table_path(record.sha256), record.sha256)
        if content is None:
            return None
        if any(_definition(wanted) not in record.differences for wanted in dataset.slices.values()):
            # The manifest has changed. The record is not saved, as that could undo another import.
            record.differences.update(_differences(decode(content), dataset))
        return record


def _definition(wanted: Slice) -> str:
    return digest(wanted.model_dump_json(exclude={"about"}))[:16]


def _differences(table: pd.DataFrame, dataset: Dataset) -> dict[str, str | None]:
    return {
        _definition(wanted): matching.difference(table, dataset, wanted)
        for wanted in dataset.slices.values()
    }
