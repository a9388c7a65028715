"""Finding identical submissions, and pairs that share code that few others have.

Identity is judged on all of a submission's own code, so many copies do not hide one another.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from holdout.similarity.code import Code, ReleasedCode, among_ordered
from holdout.submission.text import Cell

NEARLY_IDENTICAL = 0.8
ALIKE = 0.5
LIKE_REFERENCE = 0.7
FEWEST_RUNS = 50  # a partial match of less than a few lines is chance
FEWEST_FOR_NEARLY = 10  # runs; shorter work is listed only if it is identical
MOST_SHOWN = 100  # side by side, in each part of the report
_BLOCK = 500  # rows compared at a time


@dataclass(frozen=True)
class Match:
    first: str
    second: str  # empty for the reference
    share: float
    first_lines: set[int]
    second_lines: set[int]


@dataclass(frozen=True)
class Group:
    """Submissions that are identical or nearly so. The most typical comes first."""

    shares: dict[str, float]  # of each one's code, with the first's
    identical: list[str]  # those that are the same as the first, names and all
    # The first member compared with the member least like it. None if all are identical.
    furthest: Match | None


@dataclass(frozen=True)
class Similarity:
    code: dict[str, Code]  # by submission, and the reference under ""
    untouched: list[str]  # those with no code of their own
    groups: list[Group]
    pairs: list[Match]  # the most similar; a group's first member represents it
    pairs_found: int
    like_reference: dict[str, float]
    beside_reference: list[Match]  # those most like the reference, one for each group
    usual_share_of_reference: float  # the class's median

    def summary(self) -> str:
        members = sum(len(group.shares) for group in self.groups)
        groups = "1 group" if len(self.groups) == 1 else f"{len(self.groups)} groups"
        like = len(self.like_reference) if self.code[""].own_lines else "not compared"
        return (
            f"Identical or nearly so: {f'{members}, in {groups}' if members else 0}. "
            f"Alike pairs: {self.pairs_found}. Like the reference: {like}."
        )


def compare(
    submissions: Mapping[str, Sequence[Cell]], released: Iterable[str], reference: str
) -> Similarity:
    """Compare each submission's cells, by name, with every other's and with the reference."""
    ours = ReleasedCode(released)
    code = {name: ours.subtract(cells) for name, cells in submissions.items()}
    names = [name for name in code if code[name].own_lines]
    untouched = [name for name in code if not code[name].own_lines]
    code[""] = ours.subtract([Cell("solution.py", reference)])
    held, runs = _matrix([code[name] for name in names])
    parts = _same(held, [code[name].fingerprint for name in names])
    groups = [_group(rows, held, names, code) for rows in parts if len(rows) > 1]
    groups.sort(key=lambda group: -len(code[next(iter(group.shares))].own_lines))

    # A group counts as one holder of a run, so that copies do not make their code look common.
    firsts = [names[rows[0]] for rows in parts]
    leading = held[[rows[0] for rows in parts]]
    rare = leading.getnnz(axis=0) <= np.clip(len(parts) // 10, 4, 50)
    pairs = sorted(_alike(leading[:, rare]), reverse=True)
    telling = runs[rare]

    shares = dict(zip(names, _shares_of(code[""], held, runs), strict=True))
    shares |= {name: 1.0 for name in names if code[name].fingerprint == code[""].fingerprint}
    ranked = sorted(names, key=lambda name: -shares[name])
    like = {name: shares[name] for name in ranked if shares[name] >= LIKE_REFERENCE}
    part_of = {names[row]: number for number, rows in enumerate(parts) for row in rows}
    closest = {part_of[name]: name for name in reversed(like)}
    shown = [name for name in like if closest[part_of[name]] == name][:MOST_SHOWN]
    return Similarity(
        code=code,
        untouched=untouched,
        groups=groups,
        pairs=[
            _match(code, firsts[one], firsts[other], share, telling)
            for share, one, other in pairs[:MOST_SHOWN]
        ],
        pairs_found=len(pairs),
        like_reference=like,
        beside_reference=[_match(code, name, "", like[name]) for name in shown],
        usual_share_of_reference=float(np.median(list(shares.values()) or [0])),
    )


def _matrix(codes: list[Code]) -> tuple[sparse.csr_matrix, np.ndarray]:
    """Return which submission holds which run, and the run of each column."""
    sets = [_distinct(code.runs) for code in codes]
    every = np.concatenate([np.empty(0, np.uint64), *sets])
    runs, starts = _distinct(every), np.cumsum([0, *map(len, sets)])
    entries = np.ones(len(every), np.float32), np.searchsorted(runs, every), starts
    return sparse.csr_matrix(entries, shape=(len(codes), len(runs))), runs


def _distinct(values: np.ndarray) -> np.ndarray:
    """Do what `np.unique` does. It has hashed since numpy 2.3, and sorting is far quicker here."""
    ordered = np.sort(values)
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))


def _same(held: sparse.csr_matrix, fingerprints: list[str]) -> list[list[int]]:
    """Group the rows. Each group starts with the row that is linked to most others."""
    if not fingerprints:
        return []
    kinds = np.unique(fingerprints, return_inverse=True)[1]
    sizes = held.getnnz(axis=1)
    long_enough = sizes >= FEWEST_FOR_NEARLY
    blocks = []
    for rows, shared in _overlaps(held):
        near = shared >= NEARLY_IDENTICAL * _measure(sizes[rows, None], sizes, np.median(sizes))
        near &= long_enough[rows, None] & long_enough
        blocks.append(sparse.csr_matrix(near | (kinds[rows, None] == kinds)))
    links = sparse.vstack(blocks, format="csr")
    labels = connected_components(links, directed=False)[1]
    parts = defaultdict(list)
    for row in np.lexsort((-np.bincount(kinds)[kinds], -links.getnnz(axis=1))).tolist():
        parts[labels[row]].append(row)
    return sorted(parts.values())


def _measure(one: np.ndarray, other: np.ndarray, usual: np.floating) -> np.ndarray:
    """Return the denominator for the share of code that two submissions have in common.

    It is the class's usual length, clipped to lie between their two lengths. So padding does not
    hide a copy, and a very short submission does not look like a copy of every other.
    """
    return np.clip(usual, np.minimum(one, other), np.maximum(one, other))


def _overlaps(held: sparse.csr_matrix) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield, for a block of rows, how many runs each shares with every row."""
    # A sparse product is quick for the runs that few hold, and a dense one for the rest.
    holders = held.getnnz(axis=0)
    is_common = holders > held.shape[0] / 16
    common, scarce = held[:, is_common].toarray(), held[:, ~is_common]
    transposed = scarce.T.tocsr()
    for start in range(0, held.shape[0], _BLOCK):
        rows = slice(start, start + _BLOCK)
        yield rows, common[rows] @ common.T + (scarce[rows] @ transposed).toarray()


def _group(
    rows: list[int], held: sparse.csr_matrix, names: list[str], code: dict[str, Code]
) -> Group:
    first, sizes = names[rows[0]], held.getnnz(axis=1)
    members = [names[row] for row in rows]
    identical = [name for name in members if code[name].fingerprint == code[first].fingerprint]
    shared = held[rows].multiply(held[rows[0]]).getnnz(axis=1)
    lengths = np.maximum(_measure(sizes[rows[0]], sizes[rows], np.median(sizes)), 1)
    shares = dict(zip(members, (shared / lengths).tolist(), strict=True))
    shares |= dict.fromkeys(identical, 1.0)
    if not (others := shares.keys() - set(identical)):
        return Group(shares, identical, None)
    share, furthest = min((shares[name], name) for name in others)
    return Group(shares, identical, _match(code, first, furthest, share))


def _alike(held: sparse.csr_matrix) -> Iterator[tuple[float, int, int]]:
    """Yield each pair in which most of the shorter one's rare code is in the other too."""
    weights = 1 + np.log((1 + held.shape[0]) / (1 + held.getnnz(axis=0)))  # rarer runs weigh more
    weighted = held.multiply(weights).tocsr()
    totals = held @ weights
    shared = sparse.triu(weighted @ held.T, k=1).tocoo()
    shares = shared.data / np.minimum(totals[shared.row], totals[shared.col])
    found = (shares >= ALIKE) & (shared.data >= FEWEST_RUNS)  # no run weighs less than one
    for share, one, other in zip(shares[found], shared.row[found], shared.col[found], strict=True):
        if held[one].multiply(held[other]).nnz >= FEWEST_RUNS:
            yield min(float(share), 1.0), int(one), int(other)


def _shares_of(reference: Code, held: sparse.csr_matrix, runs: np.ndarray) -> list[float]:
    """Return, for each row, how much of the reference it holds."""
    if len(reference.runs) < FEWEST_FOR_NEARLY:
        return [0.0] * held.shape[0]
    columns = np.searchsorted(runs, reference.runs[among_ordered(reference.runs, runs)])
    return (held @ np.bincount(columns, minlength=len(runs)) / len(reference.runs)).tolist()


def _match(
    code: dict[str, Code], first: str, second: str, share: float, among: np.ndarray | None = None
) -> Match:
    one, other = code[first], code[second]
    if one.fingerprint == other.fingerprint:
        return Match(first, second, share, set(one.own_lines), set(other.own_lines))
    runs = np.intersect1d(one.runs, other.runs)
    if among is not None:
        runs = runs[among_ordered(runs, among)]
    return Match(first, second, share, one.lines_shared(runs), other.lines_shared(runs))
