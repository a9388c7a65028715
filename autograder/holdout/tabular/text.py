"""Decoding a text file whose encoding is not known."""

import io
import re
from itertools import filterfalse
from typing import NamedTuple

# The encodings that spreadsheets and editors write, in various countries.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "mac-roman", "cp874", "cp932", "cp949", "gb18030", "big5"),
    *(f"cp{number}" for number in range(1250, 1259)),
)
# A second encoding with this share of the best one's confidence makes the file ambiguous.
CLOSE = 0.7


class Decoded(NamedTuple):
    text: str
    encoding: str
    doubt: str = ""  # why the text cannot be relied on
    guessed: tuple[str, ...] = ()  # the cells that depend on a guessed code page


def decode(content: bytes) -> Decoded:
    """Decode `content` with the encoding that chardet detects, and report any doubt."""
    import chardet  # slow to import, and many commands read no table

    # ASCII fits every encoding and would outweigh the rest, so only the other cells are tested.
    lines = () if content.isascii() else filterfalse(bytes.isascii, io.BytesIO(content))
    cells = [cell for line in lines for cell in re.split(rb"[,;\t\r\n]", line)]
    telling = b"\n".join(cell for cell in cells if not cell.isascii())
    best, *others = chardet.detect_all(telling, ignore_threshold=True, include_encodings=ENCODINGS)
    encoding = best["encoding"] or "utf-8"
    text = content.decode(encoding, "replace")
    if "\0" in text or text.count("\ufffd") > content.count("\ufffd".encode()):
        return Decoded(text, encoding, "it is not text in any one encoding")
    ours = telling.decode(encoding, "replace").split("\n")
    for other in others:
        if other["encoding"] and other["confidence"] > CLOSE * best["confidence"]:
            theirs = telling.decode(other["encoding"], "replace").split("\n")
            for cell, another in zip(ours, theirs, strict=False):
                if cell != another:
                    doubt = f"its encoding is unclear: {cell[:60]!r} could be {another[:60]!r}"
                    return Decoded(text, encoding, doubt)
    return Decoded(text, encoding, "", () if "utf" in encoding.lower() else tuple(ours))
