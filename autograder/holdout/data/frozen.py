"""A folder of data sets that never changes. Reading it needs pandas and msgspec alone."""

import hashlib
import io
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd

from holdout.errors import HoldoutError, NeedsData, suggestion
from holdout.files import write_atomically
from holdout.formats import decode_versioned

FORMAT = 1
INDEX = "index.json"

_DAMAGED = "is missing or damaged. Copy it again from the release."
_parsed: dict[tuple[Path, str], pd.DataFrame] = {}


class SliceBounds(msgspec.Struct, frozen=True):
    """Which rows and columns of a data set make a slice. Both days are included."""

    description: str
    start: str | None = None
    end: str | None = None
    columns: list[str] | None = None


class FrozenDataset(msgspec.Struct, frozen=True):
    """One data set, from one source, with the slices that this source covers."""

    file: str
    sha256: str
    source: str
    credit: str
    description: str
    time: str | None  # the column that slices cut by
    indexed: bool  # whether that column is the index
    slices: dict[str, SliceBounds]


class Index(msgspec.Struct, frozen=True):
    format: int
    datasets: dict[str, FrozenDataset]
    absent: dict[str, str]  # every other name that the course knows, with how to get it

    def dumps(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


class Frozen:
    """A folder of data sets, with the index that describes them."""

    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder).resolve()
        self.index = _read_index(self.folder / INDEX)
        self._entries = {
            name: entry
            for dataset, entry in self.index.datasets.items()
            for name in (dataset, *entry.slices)
        }

    def knows(self, name: str) -> bool:
        """Say whether the course has a data set or a slice of this name, loaded or not."""
        return name in self._entries or name in self.index.absent

    def has(self, name: str) -> bool:
        """Say whether `name` is loaded. A name that the course does not know is an error."""
        if not self.knows(name):
            raise unknown_name(name, [*self._entries, *self.index.absent])
        return name in self._entries

    def load(self, name: str) -> pd.DataFrame:
        """Return a fresh copy of a data set or a slice."""
        entry = self._entry(name)
        key = (self.folder / entry.file, entry.sha256)
        if key not in _parsed:
            _parsed[key] = decode(self._content(entry))
        table = _parsed[key]
        if cut := entry.slices.get(name):
            table = take(table, entry.time, cut)
        return (table.set_index(entry.time) if entry.indexed else table).copy()

    def describe(self, name: str) -> str:
        """Return one sentence on what the data is, its dates and its source."""
        entry = self._entry(name)
        return entry.slices.get(name, entry).description

    def sources(self) -> dict[str, str]:
        """Return, for each loaded data set, a line that identifies its bytes."""
        return {
            name: f"{entry.source}, sha256 {entry.sha256[:12]}"
            for name, entry in self.index.datasets.items()
        }

    def files(self) -> dict[str, bytes]:
        """Return these data sets as the files of a folder that needs neither cache nor course."""
        datasets, files = {}, {}
        for name, entry in self.index.datasets.items():
            datasets[name] = msgspec.structs.replace(entry, file=f"{name}.npz")
            files[datasets[name].file] = self._content(entry)
        return files | {INDEX: Index(FORMAT, datasets, self.index.absent).dumps()}

    def copy_to(self, folder: Path) -> "Frozen":
        for name, content in self.files().items():
            write_atomically(folder / name, content)
        for name in self.index.absent:
            (folder / f"{name}.npz").unlink(missing_ok=True)
        return Frozen(folder)

    def _entry(self, name: str) -> FrozenDataset:
        if not self.has(name):
            raise NeedsData(f"The data '{name}' is not loaded. {self.index.absent[name]}")
        return self._entries[name]

    def _content(self, entry: FrozenDataset) -> bytes:
        path = self.folder / entry.file
        if (content := read_intact(path, entry.sha256)) is None:
            raise HoldoutError(f"{path} {_DAMAGED}")
        return content


def unknown_name(name: str, known: list[str]) -> HoldoutError:
    advice = suggestion(str(name), sorted(known))
    return HoldoutError(f"There is no data set or slice '{name}'. {advice}")


def take(table: pd.DataFrame, time: str | None, cut: SliceBounds) -> pd.DataFrame:
    """Return the rows and columns of `table` that `cut` names."""
    if time and cut.start and cut.end:
        table = table[table[time].dt.normalize().between(cut.start, cut.end)]
    if cut.columns:
        table = table[[name for name in table if name == time or name in cut.columns]]
    return table.reset_index(drop=True)


def encode(table: pd.DataFrame) -> bytes:
    """Return the columns as numpy's .npz, which keeps each float's bits and holds no pickle."""
    arrays = [
        column.to_numpy(str if pd.api.types.is_string_dtype(column) else None)
        for _, column in table.items()
    ]
    content = io.BytesIO()
    np.savez_compressed(content, *arrays, names=np.array(list(table), dtype=str))
    return content.getvalue()


def decode(content: bytes) -> pd.DataFrame:
    with np.load(io.BytesIO(content)) as arrays:
        names = arrays["names"].tolist()
        table = pd.DataFrame({name: arrays[f"arr_{at}"] for at, name in enumerate(names)})
    if int(pd.__version__.partition(".")[0]) < 3:
        # A hosted notebook may have pandas 2, where equal times in different units do not match.
        return table.astype(dict.fromkeys(table.select_dtypes("datetime"), "datetime64[ns]"))
    return table


def read_intact(path: Path, sha256: str) -> bytes | None:
    """Return a file's bytes, unless it is missing or is not what the hash says."""
    content = path.read_bytes() if path.is_file() else None
    return content if content and hashlib.sha256(content).hexdigest() == sha256 else None


def _read_index(path: Path) -> Index:
    try:
        return decode_versioned(path.read_bytes(), Index, FORMAT, path)
    except (FileNotFoundError, msgspec.DecodeError):
        raise HoldoutError(f"{path} {_DAMAGED}") from None
