"""The errors that a user can fix, and helpers for wording messages."""

import difflib
from collections.abc import Callable, Sequence
from typing import Any


class HoldoutError(Exception):
    """Wrong input. The message names the file, the value and the fix, and is shown as it is."""


class NeedsOption(HoldoutError):
    """Wrong input that an option can fix. A page, which has a field for it, shows `problem`."""

    def __init__(self, problem: str, advice: str) -> None:
        super().__init__(f"{problem}\n{advice}")
        self.problem = problem


class NeedsData(HoldoutError):
    """A data set, or a slice of one, is not loaded."""


class Unreadable(HoldoutError):
    """A submission cannot be read, or is past a limit. A person should look at it."""


class GraderFault(Exception):
    """We failed, not the student. The grade is held back."""


class NotConfined(HoldoutError):
    """Students' code cannot be run safely here."""

    def __str__(self) -> str:
        return (
            f"Students' code cannot be confined here: {self.args[0]}.\n"
            "Grade on Linux 5.13 or later with libseccomp (WSL 2 will do), or with the course's "
            "Dockerfile. As root without Landlock, close the course and the submissions to other "
            "users (chmod o-rwx) and use a Python that they can read. To run code that you trust "
            "with no confinement, pass --unconfined."
        )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def first_few(names: Sequence[object], most: int, write: Callable[[Any], str] = str) -> str:
    """Join up to `most` names, and say how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(write, names[:most])) + more


def suggestion(word: str, known: list[str]) -> str:
    """Return a sentence that offers the nearest known word, or else all of them."""
    if near := difflib.get_close_matches(word.lower(), known, n=1):
        return f"Did you mean '{near[0]}'?"
    return f"Choose from: {', '.join(known)}."
