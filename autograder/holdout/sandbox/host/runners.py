"""Running a submission's calls for the judge, within the time limits. No reply is trusted."""

import contextlib
import os
import re
import signal
import socket
import sys
import tempfile
import time
import warnings
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from msgspec.structs import replace

from holdout.errors import GraderFault, NotConfined
from holdout.sandbox.host.channel import Channel, HungUp
from holdout.sandbox.host.launchers import Launcher
from holdout.sandbox.host.meter import (
    OVER_TIME,
    POLL_SECONDS,
    Meter,
    OnWait,
    WorkerLost,
    seconds_without_cpu,
)
from holdout.sandbox.protocol import (
    MAX_TEXT,
    CallOutcome,
    CallRequest,
    CodeOutline,
    LoadMode,
    LoadRequest,
    LoadStep,
    ProofRequest,
)

START_SECONDS = 120  # to import the libraries, on the slowest of machines
EXPERIMENT_SECONDS = 1.0  # the limit for a top-level statement that no task needs
LOADING_SECONDS = 25.0  # for the top level of one submission, however often it has to be run
_RESTART_SECONDS = 1.0  # the time that is charged to a call that ends its worker
_BRIEF_SECONDS = 0.001
_SMALL_REPLY = 2**20


class Runner(Protocol):
    """Anything that runs a submission's tasks for the judge."""

    def open(self, load: LoadRequest, statement_seconds: float) -> CodeOutline:
        """Start on a submission. A top-level statement that a task needs gets `statement_seconds`.

        The runner notes in `load` each statement that it has had to stop.
        """

    def expect(self, requests: Iterable[CallRequest]) -> None:
        """Learn which calls `run` will be asked for next, in order."""
        return

    def run(self, request: CallRequest, cpu_seconds: float) -> CallOutcome: ...

    def close(self) -> None:
        return


class InProcess(Runner):
    """No process and no limits: for a debugger, and for the course's own code."""

    def __init__(self, *, debugging: bool = False) -> None:
        self.debugging = debugging

    def open(self, load: LoadRequest, statement_seconds: float = 0) -> CodeOutline:
        from holdout.sandbox.guest.session import Session

        self.session = Session(load, debugging=self.debugging)
        outline = self.session.reading.outline()
        self.session.reading.import_libraries()
        return outline

    def run(self, request: CallRequest, cpu_seconds: float) -> CallOutcome:
        if self.session.has_stale_globals(request.task):
            self.open(self.session.reading.load)
        outcome = self.session.run(request)
        return outcome if self.debugging else _in_time(outcome, cpu_seconds)


class Worker(Runner):
    """One submission in a worker process, which is replaced if it dies or its state changes."""

    def __init__(self, launcher: Launcher, on_wait: OnWait | None = None) -> None:
        self.launcher, self._on_wait = launcher, on_wait
        self._channel: Channel | None = None
        # The calls to come. A live worker has been sent all of them, or none.
        self._expected: deque[CallRequest] = deque()
        self._loading_left = LOADING_SECONDS
        self._file_packages: list[str] = []  # as the last outline gave them

    def open(self, load: LoadRequest, statement_seconds: float) -> CodeOutline:
        self.close()
        self.load, self._statement_seconds = load, statement_seconds
        if load.mode is not LoadMode.QUICK:
            self._preload(self._file_packages)
        outline = self._begin(self.load, CodeOutline)
        self._file_packages = outline.file_packages
        self._preload(outline.load_packages)
        return outline

    def expect(self, requests: Iterable[CallRequest]) -> None:
        if self._expected:
            self.close()
        self._expected = deque(requests if self.launcher.runs_ahead else ())

    def run(self, request: CallRequest, cpu_seconds: float) -> CallOutcome:
        while self._expected and self._expected[0].name != request.name:
            self.close()  # the judge has dropped a call, as it does after a timeout
            self._expected.popleft()
        self._expected = self._expected or deque([request])
        outcome = self._run_next(cpu_seconds)
        if outcome.kind == "stale":
            self.close()
            outcome = self._run_next(cpu_seconds)
        self._expected.popleft()
        return CallOutcome("died") if outcome.kind == "stale" else _in_time(outcome, cpu_seconds)

    def close(self, *, dying: bool = False) -> None:
        channel, self._channel = self._channel, None
        if channel:
            with contextlib.closing(channel):
                if self.launcher.stop(dying=dying):
                    raise GraderFault("A worker was killed from outside, perhaps for memory.")

    def prove_confined(self, secrets: Sequence[Path]) -> None:
        """Have a worker try to break out. Raise `NotConfined` if any attempt works."""
        with tempfile.TemporaryDirectory(prefix="holdout-canary-") as folder:
            # A folder and a file that anyone may write, as `/tmp` and some files in it are.
            private, shared = Path(folder, "private"), Path(folder, "shared")
            private.touch(0o600)
            shared.touch()
            shared.chmod(0o666)
            shared.parent.chmod(0o777)
            files = [str(private), *(str(file) for path in secrets for file in _samples(path))]
            files[1:] = filter(str.isprintable, files[1:])  # only UTF-8 names can be sent
            breaches = self._begin(ProofRequest(files, str(shared)), list[str])
            self.close()
        if breaches:
            raise NotConfined("a trial worker found that " + ", and ".join(breaches[:3]))

    def _preload(self, packages: list[str]) -> None:
        """Move to a launcher that has imported these already, if there is one."""
        better = self.launcher.with_packages(packages)
        if better is not self.launcher:
            self.close()
            self.launcher = better

    def _begin(self, request: LoadRequest | ProofRequest, reply: Any) -> Any:
        self.close()
        ours, theirs = socket.socketpair()
        with theirs:
            self._pid = self.launcher.start(theirs)
        self._channel, self._importing = Channel(ours), True
        self._excused = 0.0  # of this worker's time without a CPU
        self._channel.ask([request])
        return self._startup_reply(reply)

    def _startup_reply(self, kind: Any) -> Any:
        """Read a reply that comes before any student code runs. A failure is the grader's."""
        channel = self._channel
        assert channel
        try:
            return channel.reply(kind, self._meter(START_SECONDS), _SMALL_REPLY)
        except WorkerLost as lost:
            self.close()
            cause = channel.received[:MAX_TEXT].decode(errors="replace")
            if lost.timed_out:
                cause = f"It was not ready after {START_SECONDS} seconds."
            raise GraderFault(f"A worker did not start. {cause}") from None

    def _run_next(self, cpu_seconds: float) -> CallOutcome:
        """Make the next call. Start again each time that a top-level statement is stopped."""
        while True:
            if self._channel is None:
                self._begin(self.load, CodeOutline)
            assert self._channel
            if not self._channel.replies_pending:
                preloaded = self.launcher.preloaded
                self._channel.ask(
                    replace(request, arguments={}) if request.name in preloaded else request
                    for request in self._expected
                )
            if self._importing:
                self._startup_reply(LoadStep)
                self._importing = False
            if outcome := self._follow_call(self._channel, cpu_seconds):
                return outcome

    def _follow_call(self, channel: Channel, cpu_seconds: float) -> CallOutcome | None:
        """Time the call, and each top-level statement before it. None means: start again."""
        max_bytes = self._expected[0].max_bytes + _SMALL_REPLY
        step, used, asleep = LoadStep(), 0.0, 0.0
        while True:
            meter = self._meter(self._limit_of(step) if step.statement else cpu_seconds - used)
            by_task = self.load.mode is LoadMode.BY_TASK
            try:
                reply = channel.reply(
                    CallOutcome if by_task else CallOutcome | LoadStep, meter, max_bytes
                )
            except WorkerLost as lost:
                if step.statement:
                    cause = lost.cause or "It crashed, or kept too much memory or disk."
                    self.load.stopped[step.statement] = cause
                    self.close(dying=isinstance(lost, HungUp))
                    self._charge_loading(meter.confirmed + 3 * POLL_SECONDS)
                    return None
                return self._outcome_of_lost(channel, lost, used + meter.confirmed)
            if not step.statement:
                used, asleep = used + meter.confirmed, asleep + min(meter.asleep, meter.confirmed)
            if isinstance(reply, CallOutcome):
                reply.seconds = max(used, reply.seconds + asleep)
                return reply
            # A worker could report too short a time, so the judge also counts how long it waited.
            awaited = min(self._awaited(meter), POLL_SECONDS)
            metered = meter.confirmed if step.statement else 0.0
            if not self._charge_loading(max(metered + awaited, reply.seconds)):
                return None
            step = reply

    def _awaited(self, meter: Meter) -> float:
        """Return how long a reply took, less the time that a busy machine kept the worker idle."""
        waited = time.monotonic() - meter.started
        if waited < _BRIEF_SECONDS:
            return waited
        excused = min(waited, max(0.0, seconds_without_cpu(self._pid) - self._excused))
        self._excused += excused
        return waited - excused

    def _limit_of(self, step: LoadStep) -> float:
        """Return a statement's time limit.

        The limit for experiments shrinks as time is used, so that time is left for the statements
        that the tasks need.
        """
        if step.needed:
            return min(self._statement_seconds, self._loading_left)
        spare = max(0.0, self._loading_left - LOADING_SECONDS / 2)
        return max(POLL_SECONDS, min(EXPERIMENT_SECONDS, spare / 5))

    def _charge_loading(self, seconds: float) -> bool:
        """Use up loading time, and say whether any is left.

        When none is left, each task loads only its own dependencies, within its own time limit.
        """
        self._loading_left -= seconds
        if self._loading_left > 0:
            return True
        self.load.mode = LoadMode.BY_TASK
        self.close()
        return False

    def _outcome_of_lost(self, channel: Channel, lost: WorkerLost, seconds: float) -> CallOutcome:
        if lost.cause and sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.kill(self._pid, signal.SIGUSR1)
        message = self._place(channel.crash_report())
        message += lost.cause or "The interpreter crashed, or was told to exit."
        self.close(dying=isinstance(lost, HungUp))
        if lost.timed_out:
            return CallOutcome("timed out", message=message)
        return CallOutcome("died", message=message, seconds=seconds + _RESTART_SECONDS)

    def _meter(self, cpu_seconds: float) -> Meter:
        return Meter(self._pid, self.launcher.scratch, cpu_seconds, self._on_wait)

    def _place(self, stack: bytes) -> str:
        """Return the student's line at which the worker ended, if the stack shows it."""
        files = {cell.name: cell.code for cell in self.load.cells} | self.load.helpers
        with warnings.catch_warnings(action="ignore"):  # about backslashes that escape nothing
            text = stack.decode("unicode_escape", "replace")
        for file, line, function in re.findall(r'File "(.*)", line (\d{1,7}) in (\S+)', text):
            if file in files:
                source = "".join(files[file].split("\n")[int(line) - 1 : int(line)]).strip()
                return f"{file}, line {line}, in {function}\n    {source[:200]}\n"
        return ""


def _in_time(outcome: CallOutcome, limit: float) -> CallOutcome:
    """Apply the time limit, even to a call that ran while the judge was busy with another."""
    if outcome.kind == "timed out" or (outcome.kind != "died" and outcome.seconds > limit):
        message = outcome.message if outcome.kind == "timed out" else OVER_TIME
        return CallOutcome("timed out", message=message, seconds=limit, notes=outcome.notes)
    return outcome


def _samples(path: Path) -> list[Path]:
    """Return a file, or a few of the files in a folder."""
    files = (Path(folder, name) for folder, _, names in os.walk(path) for name in names[:3])
    return [path] if path.is_file() else [file for file, _ in zip(files, range(30), strict=False)]
