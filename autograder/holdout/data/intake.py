"""Taking data into the cache from a folder of files, or from the internet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from holdout.data.columns import read_columns
from holdout.data.downloads import Downloads, Unreachable
from holdout.data.manifest import Origin
from holdout.data.matching import conform, shortfall
from holdout.data.store import Store
from holdout.errors import HoldoutError
from holdout.tabular.sheet import plain_name

EXTENSIONS = (".csv", ".tsv", ".txt", ".parquet", ".csv.gz", ".tsv.gz", ".txt.gz")


@dataclass(frozen=True)
class IncomingTable:
    table: pd.DataFrame
    label: str  # the file or the service that it came from
    remark: str = ""


@dataclass(frozen=True)
class DatasetOutcome:
    dataset: str
    taken: bool
    message: str


def import_folder(store: Store, folder: Path) -> Iterator[DatasetOutcome]:
    """Import each file that the manifest names. A file that is refused changes nothing."""
    if not folder.is_dir():
        raise HoldoutError(f"{folder} is not a folder. Name the folder that holds the files.")
    datasets = store.manifest.datasets
    stems = {name: data.imported.file for name, data in datasets.items() if data.imported}
    found = {name: paths for name, stem in stems.items() if (paths := _files(folder, stem))}
    if not found:
        raise HoldoutError(
            f"{folder} holds no file to import. Name each one of "
            f"{', '.join(dict.fromkeys(stems.values()))}, with an ending such as .csv."
        )

    def read(name: str) -> IncomingTable:
        dataset = datasets[name]
        assert dataset.imported is not None
        if name not in found:
            raise HoldoutError(f"{stems[name]}.csv is needed too. Add it to {folder}.")
        path, *others = found[name]
        if others:
            raise HoldoutError(f"{path} and {others[0].name} are both {name}. Keep one.")
        kinds = dataset.imported.columns or dataset.columns
        table, remark = read_columns(path, kinds, store.manifest.aliases)
        recipe = store.recipes("imported").get(name)
        return IncomingTable(recipe(table) if recipe else table, path.name, remark)

    yield from _take(store, found, "imported", read)
    used = {path for paths in found.values() for path in paths}
    for path in sorted(set(folder.glob("[!.~]*.[cC][sS][vV]")) - used):
        yield DatasetOutcome(path.name, True, "skipped, since the manifest names no such file.")


def fetch(store: Store, names: Iterable[str] = ()) -> Iterator[DatasetOutcome]:
    """Download the named data sets, or all that can be. One that fails changes nothing."""

    def download(name: str) -> IncomingTable:
        source = store.manifest.datasets[name].fetched
        assert source is not None
        downloads = Downloads(name, store.cache.folder / "downloads" / name)
        table = store.recipe("fetched", name)(downloads)
        downloads.finish()
        missing = ", ".join(downloads.left_out)
        remark = missing and f"left out as unavailable: {missing}"
        return IncomingTable(table, source.service, remark)

    try:
        store.recipes("fetched")
    except ModuleNotFoundError as error:
        raise HoldoutError(f"Fetching needs an extra. Run `pip install {error.name}`.") from None
    return _take(store, names, "fetched", download)


def _take(
    store: Store, names: Iterable[str], origin: Origin, get: Callable[[str], IncomingTable]
) -> Iterator[DatasetOutcome]:
    """Check and keep each data set. Those that go together are kept or refused together."""
    manifest = store.manifest
    groups = {tuple(manifest.group(name)): None for name in manifest.select(names, origin)}
    for group in groups:
        arrivals: dict[str, IncomingTable] = {}
        try:
            for name in group:
                arrivals[name] = _checked(store, name, get(name), arrivals.get(group[0]))
        except Unreachable as error:
            raise HoldoutError(
                f"{error}\nWhat has arrived is kept: run `holdout data fetch` later to go on."
            ) from None
        except HoldoutError as error:
            yield DatasetOutcome(" and ".join(group), False, str(error))
            continue
        notes = {name: _keep(store, name, origin, arrival) for name, arrival in arrivals.items()}
        if (chosen := store.choose(group[0])) != origin:
            notes[group[0]].append(f"the {chosen} data matches no worse, and stays in use")
        yield from (DatasetOutcome(name, True, "; ".join(notes[name]) + ".") for name in group)


def _checked(
    store: Store, name: str, arrival: IncomingTable, leader: IncomingTable | None
) -> IncomingTable:
    """Refuse a table that fits no slice, or lacks keys of the data set that it goes with."""
    dataset = store.manifest.datasets[name]
    table = conform(arrival.table, dataset, arrival.label)
    lacks = [shortfall(table, dataset, wanted) for wanted in dataset.slices.values()]
    if lacks and all(lacks):
        raise HoldoutError(f"{arrival.label} cannot serve as {name}: {lacks[0]}.")
    for key in dataset.key:
        if leader and (missing := set(leader.table[key].unique()) - set(table[key])):
            raise HoldoutError(
                f"{arrival.label} has no row for {min(missing)}, which {leader.label} has. Add it."
            )
    return replace(arrival, table=table)


def _keep(store: Store, name: str, origin: Origin, arrival: IncomingTable) -> list[str]:
    dataset = store.manifest.datasets[name]
    record = store.cache.put(name, origin, dataset, arrival.table, f"{origin} ({arrival.label})")
    notes = [f"{len(arrival.table):,} rows from {arrival.label}", *filter(None, [arrival.remark])]
    for part, wanted in dataset.slices.items():
        why = record.difference(wanted)
        notes.append(f"is not {part} ({why})" if why else f"matches {part}")
    return notes


def _files(folder: Path, stem: str) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        for extension in EXTENSIONS
        if path.name.lower().endswith(extension)
        and not path.name.startswith((".", "~"))  # what macOS and Excel leave beside a file
        and plain_name(path.name[: -len(extension)]) == stem
    ]
