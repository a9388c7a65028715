"""A progress line for long runs."""

import sys
import time

import click


class Progress:
    """Rewrites one line on a terminal. Elsewhere it adds a line every few seconds."""

    def __init__(self, verb: str, total: int) -> None:
        self.verb, self.total, self.done = verb, total, 0
        self.started = self.shown = time.monotonic()
        if total and sys.stderr.isatty():
            click.echo(f"{verb} 0 of {total}", nl=False, err=True)

    def clear(self) -> None:
        """Make way for other output on a terminal."""
        if sys.stderr.isatty():
            click.echo("\r\033[K", nl=False, err=True)

    def advance(self) -> None:
        self.done += 1
        now, live = time.monotonic(), sys.stderr.isatty()
        if live or (now - self.shown > 5 and self.done < self.total):
            self.shown = now
            left = (now - self.started) / self.done * (self.total - self.done)
            line = f"{self.verb} {self.done} of {self.total}, about {left:.0f} s left"
            ending = "\r\033[K" if self.done == self.total else "\033[K"
            click.echo(f"\r{line}{ending}" if live else line, nl=not live, err=True)
