"""Which stored result applies to an attempt, and whether it is current."""

from collections.abc import Callable, Iterable
from typing import Protocol

import msgspec
from msgspec.structs import replace

from holdout.gradebook.database import Database
from holdout.gradebook.facts import StoredRelease, StoredResult
from holdout.grading.result import Result, Status


class Gradable(Protocol):
    """An attempt, or a receipt for one."""

    @property
    def key(self) -> str: ...

    @property
    def files(self) -> str: ...


def stored_result(
    database: Database, assignment: str, attempt: Gradable, result: Result
) -> StoredResult:
    """Store the whole of a result, and return the fact that refers to it."""
    made = result.provenance
    return StoredResult(
        assignment,
        attempt.key,
        attempt.files,
        fingerprint=made.checks,
        engine=made.versions["holdout"],
        confined=bool(made.confinement),
        status=result.status,
        score=result.score,
        max_score=result.max_score,
        content=database.put_content(msgspec.msgpack.encode(result)),
    )


class Results:
    """The result of each of some attempts, by key. A whole result is read only when asked for."""

    def __init__(
        self,
        attempts: Iterable[Gradable],
        stored: Iterable[StoredResult],
        release: StoredRelease,
        engine: str | None,
        read: Callable[[str], Result],
    ) -> None:
        """With no `engine`, a result of any engine will do, as in a term that has ended."""
        self.release, self.engine, self._read = release, engine, read
        files = {attempt.key: attempt.files for attempt in attempts}
        own = [result for result in stored if files.get(result.attempt) == result.files]
        self._graded = {result.attempt: result for result in own if result.status is Status.GRADED}
        # The sort is stable, so of equally good results the latest is the one that stays.
        self.stored = {result.attempt: result for result in sorted(own, key=self._rank)}

    def is_current(self, key: str) -> bool:
        """Say whether an attempt has a result of the current release and engine."""
        return key in self.stored and not self._outdated(self.stored[key])

    def needs_grading(self, key: str, *, confined: bool) -> bool:
        """Say whether a grader should take up an attempt. `confined` is how it would run."""
        if not self.is_current(key):
            return True
        result = self.stored[key]
        unsafe = confined and result.status is Status.GRADED and not result.confined
        return unsafe or result.status is Status.HELD

    def why_not_current(self, key: str) -> str:
        return self._outdated(self.stored[key]) if key in self.stored else "It is not graded yet."

    def score(self, key: str) -> float | None:
        return self.stored[key].score if self.is_current(key) else None

    def get(self, key: str) -> Result | None:
        """Return an attempt's result. One that is not current is held, and so has no score."""
        if key not in self.stored:
            return None
        result = replace(self._read(self.stored[key].content), bases={})
        if reason := self._outdated(self.stored[key]):
            most = self.release.max_score
            return replace(result, status=Status.HELD, reason=reason, tasks=[], max_score=most)
        return result

    def last_graded(self, key: str) -> Result | None:
        """Return an attempt's latest result that has a score, current or not, for a regrade."""
        return self._read(self._graded[key].content) if key in self._graded else None

    def _outdated(self, result: StoredResult) -> str:
        if result.fingerprint != self.release.fingerprint:
            return "It has not been graded with the current release."
        if self.engine not in (None, result.engine):
            return f"It was graded by Holdout {result.engine}, and this is {self.engine}."
        return ""

    def _rank(self, result: StoredResult) -> tuple[bool, bool]:
        return not self._outdated(result), result.status is not Status.HELD
