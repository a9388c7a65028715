"""Cutting text into rows: which delimiter it has, and where its header is."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from holdout.errors import HoldoutError

HEADER_WITHIN = 100  # rows
DELIMITERS = ",;\t|"
LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")

# A table pasted from a chat or a wiki may include Markdown's code fences and header rule.
_NO_CONTENT = re.compile(r"[\s\x1a]*|\s*(?:```|~~~)\w*\s*|[\s:]*-{3}[-\s:]*")


def plain_name(heading: str) -> str:
    """Return a heading without case, spaces or punctuation: ' Adj. Close' gives 'adj_close'."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def heading_key(heading: str) -> str:
    return plain_name(heading).replace("_", "") or heading.strip()


def layout(text: str, expect: Iterable[str]) -> tuple[str, int]:
    """Return the delimiter that fits `text` best, and the count of title rows above the header."""
    start, wanted = text[:1_000_000], set(map(heading_key, expect))
    layouts = {delimiter: _find_header(start, delimiter, wanted) for delimiter in DELIMITERS}
    delimiter = max(layouts, key=lambda delimiter: layouts[delimiter][0])
    return delimiter, layouts[delimiter][1]


def rows_of(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, with the line on which it starts."""
    reader = _reader(text, delimiter, strict=True)
    line = 1
    try:
        for row in reader:
            if has_content(row):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise HoldoutError(
            f"{path}, line {line}: {error}. Look for a quotation mark that is not closed."
        ) from None


def has_content(row: list[str]) -> bool:
    return bool(row) and (row[0][:1].isalnum() or not _NO_CONTENT.fullmatch("".join(row)))


def _find_header(start: str, delimiter: str, wanted: set[str]) -> tuple[tuple[float, ...], int]:
    """Return how well `delimiter` fits the start of a file, and the count of title rows."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # the wrong delimiter can make one huge cell
        rows.extend(islice(filter(has_content, _reader(start, delimiter)), HEADER_WITHIN))
    if not rows:
        return (), 0
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    named = [len(wanted.intersection(map(heading_key, row))) for row in rows]
    titles = max(range(len(rows)), key=lambda at: (named[at], filled[at] >= usual))
    width = len(rows[titles])
    even = sum(len(row) == width for row in rows[titles:]) / len(rows)
    return (named[titles], filled[titles] > 1, even, width), titles


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Any:
    lines = map(re.Match.group, LINE.finditer(text))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
