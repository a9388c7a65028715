"""The schema of data/manifest.yml: what each data set is, and where it can come from."""

from collections.abc import Iterable
from datetime import date
from typing import Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from holdout.course.documents import Name, Schema
from holdout.data.columns import ColumnType
from holdout.data.frozen import SliceBounds, unknown_name
from holdout.errors import HoldoutError

Origin = Literal["imported", "fetched", "packaged"]


class PinnedWheel(Schema):
    version: str
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")
    megabytes: PositiveFloat


class Source(Schema):
    credit: str
    about: str | None = None  # set if this source differs from the data set's `about`


class PackagedSource(Source):
    wheel: str
    # The slices that it covers, listed so that a source can be chosen without a download.
    covers: list[Name] = Field(default_factory=list)


class ImportedSource(Source):
    file: str  # without its extension
    columns: dict[str, ColumnType] | None = None  # set if the file's columns are not the data set's


class FetchedSource(Source):
    service: str


class Fingerprint(Schema):
    rows: PositiveInt
    labels: str
    sums: list[float]


class Slice(Schema):
    about: str | None = None
    start: date | None = None
    end: date | None = None
    columns: list[str] | None = None
    scale_free: bool = False
    tolerance: PositiveFloat = 1e-6
    fingerprint: Fingerprint

    def cut(self, description: str = "") -> SliceBounds:
        start, end = (day.isoformat() if day else None for day in (self.start, self.end))
        return SliceBounds(description, start, end, self.columns)


class Dataset(Schema):
    about: str
    columns: dict[str, ColumnType]
    optional: list[str] = Field(default_factory=list)
    key: list[str] = Field(default_factory=list)  # identifies a row, and orders the rows
    goes_with: Name | None = None  # a data set that must come from the same source
    packaged: PackagedSource | None = None
    imported: ImportedSource | None = None
    fetched: FetchedSource | None = None
    slices: dict[Name, Slice] = Field(default_factory=dict)

    @property
    def time(self) -> str | None:
        """The first column of dates or times."""
        return next((name for name, kind in self.columns.items() if kind in ("date", "time")), None)

    @property
    def indexed(self) -> bool:
        """A data set with one row a date has that date as its index."""
        return self.key == [self.time]

    def source(self, origin: Origin) -> Source | None:
        return getattr(self, origin)


class Manifest(Schema):
    wheels: dict[str, PinnedWheel] = Field(default_factory=dict)
    aliases: dict[str, list[str]] = Field(default_factory=dict)  # other headings for a column
    datasets: dict[Name, Dataset] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        names = self.names()
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"'{repeated[0]}' names two data sets or slices. Rename one")
        for name, dataset in self.datasets.items():
            if dataset.packaged and dataset.packaged.wheel not in self.wheels:
                raise ValueError(f"add the wheel '{dataset.packaged.wheel}' of {name} to `wheels`")
            if dataset.goes_with and dataset.goes_with not in self.datasets:
                raise ValueError(f"{name} goes with '{dataset.goes_with}', which is no data set")
        return self

    def names(self) -> list[str]:
        """Return the name of every data set and slice."""
        return [label for name, data in self.datasets.items() for label in (name, *data.slices)]

    def owner(self, name: str) -> str:
        """Return the data set that `name` is, or is a slice of."""
        for owner, dataset in self.datasets.items():
            if name == owner or name in dataset.slices:
                return owner
        raise unknown_name(name, self.names())

    def select(self, names: Iterable[str], origin: Origin) -> list[str]:
        """Return the named data sets and those that go with them, or all that have this source."""
        offered = [name for name, dataset in self.datasets.items() if dataset.source(origin)]
        chosen = [member for name in names for member in self.group(self.owner(name))]
        if lacking := [name for name in chosen if name not in offered]:
            raise HoldoutError(
                f"'{lacking[0]}' has no {origin} source. These have: {', '.join(offered)}."
            )
        return list(dict.fromkeys(chosen)) or offered

    def group(self, name: str) -> list[str]:
        """Return the data sets that share a source with `name`, their leader first."""
        leader = self.datasets[name].goes_with or name
        others = (other for other, data in self.datasets.items() if data.goes_with == leader)
        return [leader, *others]
