"""What the server keeps only in memory. A restart loses it, and no grade depends on it."""

import secrets
import threading
import time
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from holdout.gradebook import AssignmentRecords
from holdout.gradebook.preview import Preview

CLAIM_SECONDS = 600
T = TypeVar("T")


class Claims:
    """Which answer each marker has open, so that two are not sent to the same one."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[Hashable, float]] = {}  # by marker: the answer, and until when
        self._lock = threading.Lock()

    def take_first(self, marker: str, answers: Iterable[T]) -> T | None:
        """Claim the first of `answers` that no other marker has open, in place of their last."""
        with self._lock:
            self._open.pop(marker, None)
            taken = self._taken()
            free = next((answer for answer in answers if answer not in taken), None)
            if free is not None:
                self._open[marker] = free, time.monotonic() + CLAIM_SECONDS
            return free

    def holder(self, answer: Hashable) -> str | None:
        with self._lock:
            return self._taken().get(answer)

    def _taken(self) -> dict[Hashable, str]:
        now = time.monotonic()
        return {answer: marker for marker, (answer, end) in self._open.items() if end > now}


@dataclass
class Proposal:
    """A change to many grades that waits for a member of staff to agree."""

    assignment: str
    action: str  # the words on its button
    attempt: Callable[[AssignmentRecords], list[str]]  # records the change, and returns its notes
    carry_out: Callable[[AssignmentRecords], list[str]]  # the same, with any files that it writes
    then: str  # which of the assignment's pages to go to afterwards
    shown: Preview
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class SlowResults(Generic[T]):
    """Results that take too long to wait for. Each name has one thread at work at most."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, Future[T]]] = {}
        self._lock = threading.Lock()

    def get(self, name: str, version: object, make: Callable[[], T], seconds: float) -> T | None:
        """Return what `make` gives for this `version`, or None if it takes over `seconds` more."""
        with self._lock:
            latest = self._latest.get(name)
            if latest is None or (latest[0] != version and latest[1].done()):
                latest = self._latest[name] = version, Future()
                threading.Thread(target=_fulfil, args=(latest[1], make), daemon=True).start()
        made_for, future = latest
        if made_for != version or not wait([future], seconds).done:
            return None
        if future.exception():
            self._latest.pop(name, None)
        return future.result()


def _fulfil(future: Future[T], make: Callable[[], T]) -> None:
    try:
        future.set_result(make())
    except Exception as error:
        future.set_exception(error)
