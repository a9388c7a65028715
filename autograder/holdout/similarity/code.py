"""A submission's own code: what remains after the course's released code is removed.

It is compared as runs of consecutive tokens (n-grams), without comments, layout, strings or the
names that the student chose.
"""

import keyword
import re
import zlib
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from holdout.files import digest
from holdout.submission.text import Cell

RUN = 12  # tokens: about one line
MOST_CHARACTERS = 200_000

# Python's own tokenizer stops at the first syntax error, and copied code often has one.
_STRING = r"""'[^'\n]*'?|"[^"\n]*"?"""
_IGNORED = re.compile(
    r"""(?=[#'"rbfRBF])"""  # this only lets the search pass other characters quickly
    r"""(?:#.*|[rbfRBF]{0,2}(?P<quotes>'{3}|"{3})(?s:.*?)(?:(?P=quotes)|\Z)"""
    rf"|(?P<string>{_STRING}))"
)
_TOKEN = re.compile(rf"[rbfRBF]{{0,2}}(?:{_STRING})|\.?\w+|\S")
_TOOLS = re.compile(r"\s*(?:grader\b|(?:from|import) holdout\b|[%!])")  # no part of an answer
_WEIGHTS = np.random.default_rng(0).integers(2**63, size=RUN, dtype=np.uint64) * 2 + 1


@dataclass(frozen=True)
class Code:
    cells: Sequence[Cell]
    own_lines: list[int]  # counted from 0, through all the cells
    fingerprint: str  # of those lines, with their names and strings
    runs: np.ndarray  # a hash of each run, in order
    token_lines: np.ndarray  # the line of each token that is in a run

    def lines_shared(self, runs: np.ndarray) -> set[int]:
        """Return the lines that hold any of `runs`."""
        return set(self.token_lines[_covered(np.isin(self.runs, runs), len(self.token_lines))])


class ReleasedCode:
    """The code that every student was given."""

    def __init__(self, sources: Iterable[str]) -> None:
        files = [_lines(source) for source in set(sources)]
        self._lines = {"", *(line.text for lines in files for line in lines)}
        self._runs = np.sort(np.concatenate([_runs(_numbers(file)) for file in (*files, [])]))

    def subtract(self, cells: Sequence[Cell]) -> Code:
        cells = [cell for cell in cells if not cell.lab]
        lines = [line for cell in cells for line in _lines(cell.code)]
        is_own = np.array([line.text not in self._lines for line in lines], dtype=bool)
        own = np.flatnonzero(is_own).tolist()
        tokens = _numbers(lines)
        lengths = np.array([len(line.numbers) for line in lines], dtype=int)
        token_lines = np.repeat(np.arange(len(lines)), lengths)
        # Released code is still recognised after its names or line breaks have been changed.
        ours = _covered(among_ordered(_runs(tokens), self._runs), len(tokens))
        kept = is_own[token_lines] & ~ours
        fingerprint = digest(" ".join(lines[number].text for number in own))
        return Code(cells, own, fingerprint, _runs(tokens[kept]), token_lines[kept])


class _TokenLine(NamedTuple):
    text: str  # its tokens, with a space between each two
    numbers: "array[int]"  # one for each token


def _lines(source: str) -> list[_TokenLine]:
    bare = _IGNORED.sub(
        lambda found: found["string"] or "\n" * found[0].count("\n"), source[:MOST_CHARACTERS]
    )
    return list(map(_line, bare.split("\n") + [""] * source.count("\n", MOST_CHARACTERS)))


@lru_cache(maxsize=20_000)
def _line(code: str) -> _TokenLine:
    tokens = [] if _TOOLS.match(code) else _TOKEN.findall(code)
    return _TokenLine(" ".join(tokens), array("Q", map(_number, tokens)))


def _numbers(lines: list[_TokenLine]) -> np.ndarray:
    return np.frombuffer(b"".join(line.numbers for line in lines), np.uint64)


@lru_cache(maxsize=100_000)
def _number(token: str) -> int:
    if token.isidentifier() and not keyword.iskeyword(token):
        token = "name"
    elif "'" in token or '"' in token:
        token = "string"
    return zlib.crc32(token.encode())


def _runs(tokens: np.ndarray) -> np.ndarray:
    return np.correlate(tokens, _WEIGHTS) if len(tokens) >= RUN else tokens[:0]


def among_ordered(values: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Do what `np.isin` does, without sorting `ordered` again."""
    if not len(ordered):
        return np.zeros(len(values), dtype=bool)
    return ordered.take(np.searchsorted(ordered, values), mode="clip") == values


def _covered(chosen_runs: np.ndarray, tokens: int) -> np.ndarray:
    """Say of each token whether it lies in a chosen run."""
    if not len(chosen_runs):
        return np.zeros(tokens, dtype=bool)
    return np.convolve(chosen_runs.astype(int), np.ones(RUN, dtype=int)) > 0
