"""The zygote: the process that workers are forked from. It starts fresh, so it holds no secret."""

import gc
import os
import signal
import socket
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from holdout.sandbox.guest import libraries
from holdout.sandbox.protocol import DYING, KILLED, STAGES, Preload, Ready, Setup

if TYPE_CHECKING:
    from holdout.sandbox.guest.confinement import Confinement
    from holdout.sandbox.guest.preloading import PreloadedInputs


def main(descriptors: list[int]) -> None:
    """Start the zygotes. `descriptors` has the judge's socket for each of the `STAGES`."""
    gc.set_threshold(100_000)  # imports leave little garbage to look for
    # Students do not have pyarrow. Without it, pandas behaves as it does for them, and starts no
    # threads.
    with libraries.hidden(libraries.PANDAS_EXTRAS):
        from holdout.sandbox.guest import serve  # noqa: F401
        from holdout.sandbox.guest.preloading import import_all, preload_inputs, warm_up

    preload = msgspec.json.decode(sys.stdin.buffer.readline(), type=Preload)
    libraries.prepare(preload.environment)
    import_all(preload.modules, required=preload.environment is not None)
    warm_up()
    setup = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Setup)
    preloaded = preload_inputs(setup.calls)
    setup.calls.clear()  # they keep the whole message in memory
    controls = [socket.socket(fileno=descriptor) for descriptor in descriptors]
    for modules in STAGES:
        control = controls.pop(0)
        if not control.recv(1):  # the judge has finished without asking for this stage
            break
        # This is not confined yet. No student's file can steer it, since the judge asks for a stage
        # only between workers, when the scratch folder has been emptied.
        import_all(modules, required=False)
        if controls and os.fork() == 0:  # the child goes on to the next stage
            control.close()
            continue
        for later in controls:
            later.close()
        with control:
            _fork_workers(control, setup, preloaded)
        if controls:
            os.wait()
        break
    os._exit(0)


def _fork_workers(control: socket.socket, setup: Setup, preloaded: "PreloadedInputs") -> None:
    """Confine this process, and then start and stop a worker whenever the judge asks."""
    from holdout.sandbox.guest import process_limits, serve
    from holdout.sandbox.guest.shared_state import SharedState

    process_limits.release_free_memory()
    in_use = process_limits.memory_in_use()
    try:
        confinement = _confine(setup) if setup.confined else None
    except Exception as error:
        control.send(msgspec.msgpack.encode(Ready([], str(error))))
        return
    shared = SharedState()
    os.dup2(1, 2)  # stderr was kept to report a failed start. Workers must not write to it.
    control.send(msgspec.msgpack.encode(Ready(confinement.layers if confinement else [])))
    gc.freeze()  # so that a worker's collections do not copy the pages that it shares
    gc.set_threshold(10_000)

    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        if confinement:
            confinement.prepare()
        if (pid := os.fork()) == 0:
            channel = socket.socket(fileno=descriptors[0])
            try:
                control.close()
                os.setsid()  # Linux shares the CPU by session, so this lets one worker be slowed
                if confinement:
                    confinement.drop_user()
                process_limits.die_with_parent()
                process_limits.limit_resources(in_use, setup.memory_mb)
                if confinement:
                    confinement.seal()
                serve.serve(channel, shared, preloaded, setup.memory_mb)
            except Exception as error:
                channel.send(repr(error).encode())
            finally:
                os._exit(1)
        os.close(descriptors[0])
        control.send(str(pid).encode())
        if confinement:
            confinement.serve_worker(pid, control)
        # Wait for the judge's order to stop the worker. An empty message means that the judge has
        # died.
        control.send(_end(pid, patience=1 if control.recv(1) == DYING else 0))


def _end(pid: int, patience: float) -> bytes:
    """Wait up to `patience` seconds for a worker to exit, and then kill it."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        if (ended := os.waitpid(pid, os.WNOHANG))[0]:
            return KILLED if os.waitstatus_to_exitcode(ended[1]) == -signal.SIGKILL else b"-"
        time.sleep(0.005)
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    return b"-"


def _confine(setup: Setup) -> "Confinement":
    from holdout.sandbox.guest.confinement import Confinement

    folders, secrets = list(map(Path, setup.libraries)), list(map(Path, setup.secrets))
    return Confinement(Path(setup.scratch), folders, secrets)
