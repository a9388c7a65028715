"""A worker's main loop: it answers the judge's requests until the judge closes the socket."""

import faulthandler
import mmap
import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from holdout.sandbox import protocol
from holdout.sandbox.guest import libraries, runtime_patches
from holdout.sandbox.guest.preloading import PreloadedInputs
from holdout.sandbox.guest.session import Session
from holdout.sandbox.guest.shared_state import SharedState
from holdout.sandbox.protocol import (
    MAX_TEXT,
    CallOutcome,
    CallRequest,
    LoadRequest,
    LoadStep,
    ProofRequest,
)
from holdout.sandbox.scratch import overfull

if sys.platform != "win32":
    from holdout.sandbox.guest.proof import breaches

_exit = os._exit


def serve(
    channel: socket.socket, shared: SharedState, preloaded: PreloadedInputs, memory_mb: int
) -> NoReturn:
    def send(reply: object) -> None:
        channel.sendall(protocol.frame(reply))

    session = None
    try:
        _report_deaths(channel)
        sys.path.append(str(Path.cwd()))  # for a module that the code itself writes
        for request in protocol.requests(channel):
            if isinstance(request, ProofRequest):
                send(list(breaches(request)))
            elif isinstance(request, LoadRequest):
                runtime_patches.apply()
                session = Session(request, _Steps(send, memory_mb))
                libraries.restrict(request.libraries, session.reading.files)
                send(session.reading.outline())
                session.reading.import_libraries()
                send(LoadStep())
            elif session and isinstance(request, CallRequest):
                another = session.task not in ("", request.task)
                if another and (shared.changed() or session.has_stale_globals(request.task)):
                    send(CallOutcome("stale"))
                    continue
                if session.open(request.task) and shared.changed():
                    shared = SharedState()  # keep the settings that the file's top level made
                send(session.run(request, preloaded.pop(request.name, None)))
    except Exception:
        if not (session and session.task):  # no student code has run, so the fault is the grader's
            channel.sendall(traceback.format_exc()[-MAX_TEXT:].encode(errors="replace"))
    finally:
        _exit(0)


class _Steps:
    """Sends each step to the judge. Exits if an experiment has left too little memory or disk."""

    def __init__(self, send: Callable[[LoadStep], None], memory_mb: int) -> None:
        self._send, self._room, self._scratch = send, memory_mb * 2**19, Path.cwd()
        self._in_experiment = False

    def __call__(self, step: LoadStep) -> None:
        if self._in_experiment and not self._has_room():
            _exit(1)  # the judge starts again without that statement
        self._in_experiment = bool(step.statement) and not step.needed and self._has_room()
        self._send(step)

    def _has_room(self) -> bool:
        if sys.platform == "linux":
            try:
                mmap.mmap(-1, self._room, flags=mmap.MAP_PRIVATE).close()
            except OSError:
                return False
        return not overfull(self._scratch)


def _report_deaths(channel: socket.socket) -> None:
    """On a hard crash, or when the judge asks, write the stack to the judge in place of a reply."""
    if sys.platform != "win32":
        faulthandler.enable(channel.fileno(), all_threads=False)
        faulthandler.register(signal.SIGUSR1, channel.fileno(), all_threads=False)
