"""The judge's side of a worker: it enforces the time limits and believes nothing it is sent."""

import contextlib
import os
import re
import signal
import socket
import sys
import tempfile
import warnings
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from msgspec.structs import replace

from holdout.errors import GraderFault, NotConfined
from holdout.worker.channel import Channel, HungUp
from holdout.worker.launchers import Launcher
from holdout.worker.meter import Lost, Meter, over_time
from holdout.worker.protocol import MAX_TEXT, Load, Outcome, Outline, Prove, Run

T = TypeVar("T")
LOAD_SECONDS = 30
_SMALL_REPLY = 2**20


class Runner(Protocol):
    """Whatever runs a submission's tasks for the judge."""

    def open(self, load: Load) -> Outline: ...

    def expect(self, requests: Iterable[Run]) -> None:
        """Learn which calls `run` will be asked for next, in order."""
        return

    def run(self, request: Run, cpu_seconds: float) -> Outcome: ...

    def close(self) -> None:
        return


class InProcess(Runner):
    """No process and no limits: for a debugger, and for the course's own code."""

    def __init__(self, *, debugging: bool = False) -> None:
        self.debugging = debugging

    def open(self, load: Load) -> Outline:
        from holdout.worker.session import Session

        self.session = Session(load, debugging=self.debugging)
        return self.session.outline()

    def run(self, request: Run, cpu_seconds: float) -> Outcome:
        outcome = self.session.run(request)
        return outcome if self.debugging else _in_time(outcome, cpu_seconds)


class Worker(Runner):
    """A submission in a worker process, which is replaced whenever it dies or is spoilt."""

    def __init__(self, launcher: Launcher) -> None:
        self.launcher = launcher
        self._channel: Channel | None = None
        self._expected: deque[Run] = deque()  # a live worker has been asked for all, or for none

    def open(self, load: Load) -> Outline:
        self._load = load
        return self._begin(load, Outline)

    def expect(self, requests: Iterable[Run]) -> None:
        if self._expected:
            self.close()
        self._expected = deque(requests if self.launcher.runs_ahead else ())

    def run(self, request: Run, cpu_seconds: float) -> Outcome:
        while self._expected and self._expected[0].name != request.name:
            self.close()  # the judge has dropped a call, as it does after a timeout
            self._expected.popleft()
        self._expected = self._expected or deque([request])
        outcome = self._run_next(cpu_seconds)
        if outcome.kind == "stale":
            self.close()
            outcome = self._run_next(cpu_seconds)
        self._expected.popleft()
        return Outcome("died") if outcome.kind == "stale" else _in_time(outcome, cpu_seconds)

    def close(self, *, dying: bool = False) -> None:
        channel, self._channel = self._channel, None
        if channel:
            with contextlib.closing(channel):
                if self.launcher.stop(dying=dying):
                    raise GraderFault("A worker was killed from outside, perhaps for memory.")

    def prove_confined(self, secrets: Sequence[Path]) -> None:
        """Have a worker try to break out. Raise `NotConfined` if any attempt works."""
        with tempfile.NamedTemporaryFile(prefix="holdout-canary-") as canary:
            files = [canary.name, *(str(file) for path in secrets for file in _samples(path))]
            files[1:] = filter(str.isprintable, files[1:])  # only UTF-8 names can be sent
            breaches = self._begin(Prove(files, canary.name), list[str])
            self.close()
        if breaches:
            raise NotConfined("a trial worker found that " + ", and ".join(breaches[:3]))

    def _begin(self, request: Load | Prove, reply: type[T]) -> T:
        """Start a worker. No student code has run by its first reply, so any failure is ours."""
        self.close()
        ours, theirs = socket.socketpair()
        with theirs:
            self._pid = self.launcher.start(theirs)
        self._channel = channel = Channel(ours)
        channel.ask([request])
        try:
            return channel.reply(reply, self._meter(LOAD_SECONDS), _SMALL_REPLY)
        except Lost as lost:
            self.close()
            cause = lost.cause or channel.heard[:MAX_TEXT].decode(errors="replace")
            raise GraderFault(f"A worker did not start. {cause}") from None

    def _run_next(self, cpu_seconds: float) -> Outcome:
        if self._channel is None:
            self._begin(self._load, Outline)
        channel = self._channel
        assert channel
        if not channel.owed:
            shelved = self.launcher.shelved
            channel.ask(
                replace(it, arguments={}) if it.name in shelved else it for it in self._expected
            )
        max_bytes = self._expected[0].max_bytes + _SMALL_REPLY
        try:
            return channel.reply(Outcome, self._meter(cpu_seconds), max_bytes)
        except Lost as lost:
            if lost.cause and sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.kill(self._pid, signal.SIGUSR1)
            place = self._place(channel.last_words())
            self.close(dying=isinstance(lost, HungUp))
            cause = lost.cause or "The interpreter crashed, or was told to exit."
            return Outcome("timed out" if lost.timed_out else "died", message=place + cause)

    def _meter(self, cpu_seconds: float) -> Meter:
        return Meter(self._pid, self.launcher.scratch, cpu_seconds)

    def _place(self, stack: bytes) -> str:
        """Return the student's line at which the worker stands or fell, if it could tell."""
        files = {cell.name: cell.code for cell in self._load.cells} | self._load.helpers
        with warnings.catch_warnings(action="ignore"):  # about backslashes that escape nothing
            text = stack.decode("unicode_escape", "replace")
        for file, line, function in re.findall(r'File "(.*)", line (\d{1,7}) in (\S+)', text):
            if file in files:
                source = "".join(files[file].split("\n")[int(line) - 1 : int(line)]).strip()
                return f"{file}, line {line}, in {function}\n    {source[:200]}\n"
        return ""


def _in_time(outcome: Outcome, limit: float) -> Outcome:
    """Hold a call to its limit, even if it ran while the judge was busy with an earlier one."""
    return Outcome("timed out", message=over_time(limit)) if outcome.seconds > limit else outcome


def _samples(path: Path) -> list[Path]:
    """Return a file, or a few of the files in a folder."""
    files = (Path(folder, name) for folder, _, names in os.walk(path) for name in names[:3])
    return [path] if path.is_file() else [file for file, _ in zip(files, range(30), strict=False)]
