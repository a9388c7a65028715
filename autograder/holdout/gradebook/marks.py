"""Finding which recorded mark applies to a student's answer, task or total."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

import msgspec

from holdout.files import digest
from holdout.gradebook.facts import Mark, Points

TOTAL = "total"  # replaces the whole grade
ADJUSTMENT = "adjustment"  # is added to it, after any late penalty


class FoundMark(msgspec.Struct, frozen=True):
    mark: Mark
    stale: str = ""  # why its points no longer apply, if they do not


class Marks:
    """Every mark that was ever given, by owner and part, the oldest first."""

    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self._given: dict[str, dict[str, list[Mark]]] = defaultdict(dict)
        for mark in marks:
            self.add(mark)

    def add(self, mark: Mark) -> None:
        self._given[mark.owner].setdefault(mark.part, []).append(mark)

    def parts(self, owners: Iterable[str]) -> set[str]:
        return {part for owner in owners for part in self._given.get(owner, ())}

    def history(self, owners: Iterable[str], part: str) -> list[Mark]:
        return [mark for owner in owners for mark in self._given.get(owner, {}).get(part, ())]

    def active(self, owners: Iterable[str], part: str) -> Iterator[Mark]:
        """Yield the marks that have not been withdrawn: owner by owner, and the newest first."""
        for owner in owners:
            for mark in reversed(self.history([owner], part)):
                if mark.withdraws:
                    break
                yield mark

    def find(self, owners: Iterable[str], part: str, seen: str, out_of: float) -> FoundMark | None:
        """Return the mark for this very work and maximum, or else the newest, as stale.

        Each version of the work keeps its own mark, so a resubmission never erases one.
        """
        given = list(self.active(owners, part))
        if given and given[0].excused:
            return FoundMark(given[0])
        given = [mark for mark in given if not mark.excused]
        same_work = [mark for mark in given if mark.seen == seen]
        for mark in same_work:
            if mark.points is None or _fits(mark, out_of):
                return FoundMark(mark)
        if same_work:
            mark = same_work[0]
            was = f"{mark.points:g} out of {mark.out_of:g}"
            return FoundMark(mark, f"{part} was given {was}, and is now out of {out_of:g}.")
        if not given:
            return None
        if (mark := given[0]).points is None:
            return FoundMark(mark)
        return FoundMark(mark, f"The work has changed since {part} was given {mark.points:g}.")


def shown(found: FoundMark | None) -> tuple[Points, str]:
    """Return the points and the comment that a marker sees. Points that are stale are left out."""
    if found is None:
        return None, ""
    return (None, found.mark.comment) if found.stale else found.mark.shown


def describe(points: Points, comment: str) -> str:
    said = f"{points:g}" if isinstance(points, float) else points or "no points"
    if not comment:
        return "empty" if points is None else said
    return f'{said} "{comment[:60]}..."' if comment[60:] else f'{said} "{comment}"'


def range_problem(part: str, points: Points, out_of: float) -> str:
    """Say why a part cannot be given these points, if it cannot."""
    lowest = -out_of if part == ADJUSTMENT else 0
    if isinstance(points, int | float) and not lowest <= points <= out_of + 1e-9:
        return f"{part} takes {lowest:g} to {out_of:g} points, not {points:g}."
    return ""


def _fits(mark: Mark, out_of: float) -> bool:
    return math.isclose(mark.out_of, out_of) and (mark.points or 0) <= out_of + 1e-9


@lru_cache(maxsize=20_000)  # an export needs each answer's digest several times
def fingerprint(work: str) -> str:
    """Return a short digest of an answer, which rewrapping its lines does not change."""
    return digest(*work.split())[:10]
