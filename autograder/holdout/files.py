"""Writing files so that a kill or a full disk leaves the old content or the new, never a part."""

import hashlib
import os
from functools import partial
from pathlib import Path

ENGINE = Path(__file__).resolve().parent


def write_atomically(path: Path, content: bytes | str, *, private: bool = False) -> None:
    """Replace `path` in one step. Text is UTF-8; a private file is readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_if_changed(path: Path, content: bytes | str, *, private: bool = False) -> None:
    if not holds(path, content):
        write_atomically(path, content, private=private)


def holds(path: Path, content: bytes | str) -> bool:
    wanted = content.encode() if isinstance(content, str) else content
    return path.is_file() and path.read_bytes() == wanted


def digest(*parts: bytes | str) -> str:
    """Return a SHA-256 in hex that depends on each part and on where the parts divide."""
    total = hashlib.sha256()
    for part in parts:
        content = part.encode() if isinstance(part, str) else part
        total.update(len(content).to_bytes(8, "big"))
        total.update(content)
    return total.hexdigest()
