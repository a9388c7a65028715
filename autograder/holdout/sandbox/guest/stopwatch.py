"""Dividing a worker's CPU time between the file's top-level statements and the calls."""

from collections.abc import Callable
from time import process_time

from holdout.sandbox.protocol import LoadStep


class Stopwatch:
    """Time belongs to the next call, unless a top-level statement has been announced."""

    def __init__(self, report: Callable[[LoadStep], None]) -> None:
        self._report = report
        self._started = self._for_call = 0.0
        self._in_statement = False

    def start(self) -> None:
        self._started = process_time()

    def stop(self) -> None:
        self._for_call += self._lap()

    def announce(self, statement: str, needed: bool) -> None:
        """Tell the judge which statement runs next, if any, and how long the last one took."""
        if not self._in_statement:
            self.stop()
        seconds = self._lap() if self._in_statement else 0.0
        self._in_statement = bool(statement)
        self._report(LoadStep(statement, needed, seconds))

    def take(self) -> float:
        """Return the time of the call that has just ended."""
        self.stop()
        seconds, self._for_call = self._for_call, 0.0
        return seconds

    def _lap(self) -> float:
        began, self._started = self._started, process_time()
        return self._started - began
