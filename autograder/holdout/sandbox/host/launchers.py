"""Two ways to start workers: confined, for other people's code, and unconfined, for your own."""

import contextlib
import copy
import importlib.util
import multiprocessing
import os
import shutil
import signal
import site
import socket
import subprocess
import sys
import sysconfig
import tempfile
import warnings
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Self

import msgspec

from holdout.environment import Environment
from holdout.errors import GraderFault, NotConfined
from holdout.files import ENGINE
from holdout.sandbox.guest import unconfined
from holdout.sandbox.protocol import (
    DYING,
    KILLED,
    MAX_TEXT,
    STAGES,
    CallRequest,
    Preload,
    Ready,
    Setup,
)
from holdout.threads import ONE_THREAD

_EXIT_SECONDS = 0.5
# Import this copy of Holdout, even if another is installed. Then take its folder off the path, so
# that no other file in it hides a library.
_BOOT = """
import sys
sys.path.insert(0, {engine!r})
import holdout
sys.path[:] = [*sys.path[1:], *{libraries!r}]
from holdout.sandbox.guest.zygote import main
main({ends})
"""


class Launcher(ABC):
    """Runs one worker at a time, in a scratch folder that is emptied after each."""

    # Whether a worker may be sent calls ahead of time. On Windows a crash would lose its replies.
    runs_ahead = False

    def __init__(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="holdout-scratch-")).resolve()
        self.preloaded: set[tuple[str, int]] = set()  # the calls whose arguments a new worker has

    @property
    def layers(self) -> list[str]:
        """The confinement in force."""
        return []

    def with_packages(self, packages: Collection[str]) -> Self:
        """Return a launcher whose workers have less of these left to import, or else this one."""
        return self

    @abstractmethod
    def start(self, channel: socket.socket) -> int:
        """Start a worker that serves `channel`, and return its process id."""

    @abstractmethod
    def _kill(self, dying: bool) -> bool: ...

    def stop(self, *, dying: bool = False) -> bool:
        """Kill the worker. If it was already `dying`, say whether the system killed it."""
        from_outside = self._kill(dying)
        for path in self.scratch.iterdir():
            _remove(path)
        return from_outside

    def close(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        path.chmod(0o700)
        for inner in path.iterdir():
            _remove(inner)
        path.rmdir()
    else:
        path.unlink()


class UnconfinedLauncher(Launcher):
    """Unconfined children of this process. They are forked on Linux, and spawned elsewhere."""

    def __init__(self, memory_mb: int) -> None:
        super().__init__()
        self.memory_mb = memory_mb
        default = "fork" if sys.platform == "linux" else "spawn"
        self.method = os.environ.get("HOLDOUT_START_METHOD", default)
        if self.method == "fork":
            importlib.import_module("holdout.sandbox.guest.serve")

    def start(self, channel: socket.socket) -> int:
        context = multiprocessing.get_context(self.method)
        arguments = (channel, self.scratch, self.memory_mb)
        self._process = context.Process(target=unconfined.main, args=arguments, daemon=True)  # type: ignore[attr-defined]
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._process.start()
        return self._process.pid

    def _kill(self, dying: bool) -> bool:
        self._process.kill()
        self._process.join()
        return False


class Zygote(Launcher):
    """Forks from a fresh interpreter that has no secret in its memory, environment or files."""

    runs_ahead = True
    _spare: ClassVar[list["Zygote"]] = []

    @classmethod
    @contextlib.contextmanager
    def head_start(cls) -> Iterator[None]:
        """Start a zygote early, so that it loads its libraries in parallel. `take` returns it."""
        if sys.platform == "linux":
            cls._spare.append(cls())
        try:
            yield
        finally:
            cls.drop_spare()

    @classmethod
    def preload_spare(cls, modules: Sequence[str], environment: Environment | None) -> None:
        """Let that zygote go on to a key's libraries. It must then be set up with the same."""
        for zygote in cls._spare:
            zygote._preload(modules, environment)

    @classmethod
    def take(cls) -> "Zygote":
        return cls._spare.pop() if cls._spare else cls()

    @classmethod
    def drop_spare(cls) -> None:
        while cls._spare:
            cls._spare.pop().close()

    def __init__(self) -> None:
        super().__init__()
        self._libraries = libraries = [str(folder) for folder in _library_folders()]
        pairs = [socket.socketpair(type=socket.SOCK_SEQPACKET) for _ in STAGES]
        self._controls, ends = [ours for ours, _ in pairs], [end.fileno() for _, end in pairs]
        self._stage = 0
        self._ready: list[Ready] = []  # for each stage that has started
        boot = _BOOT.format(engine=str(ENGINE.parent), libraries=libraries, ends=ends)
        scratch = dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), str(self.scratch))
        loader = {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        with contextlib.ExitStack() as theirs:
            for _, end in pairs:
                theirs.enter_context(end)
            self._process = subprocess.Popen(
                [sys.executable, "-s", "-P", "-Xutf8", "-c", boot],
                env=ONE_THREAD | scratch | loader | _WORKER_ENVIRONMENT,
                cwd=self.scratch,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
                pass_fds=ends,
                start_new_session=True,
            )
        assert self._process.stdin
        self._setup, self._preloading = self._process.stdin, False

    def _preload(self, modules: Sequence[str], environment: Environment | None) -> None:
        if not self._preloading:
            self._preloading = True
            line = msgspec.json.encode(Preload(list(modules), environment)) + b"\n"
            with contextlib.suppress(BrokenPipeError):  # `_receive` tells why it died
                os.write(self._setup.fileno(), line)

    def set_up(
        self,
        memory_mb: int,
        *,
        preload: Sequence[str] = (),
        calls: Sequence[CallRequest] = (),
        secrets: Sequence[Path] = (),
        confined: bool = True,
        environment: Environment | None = None,
    ) -> Self:
        self._preload(preload, environment)
        setup = Setup(
            scratch=str(self.scratch),
            libraries=[*self._libraries, str(ENGINE)],
            secrets=[str(secret.resolve()) for secret in secrets],
            calls=list(calls),
            memory_mb=memory_mb,
            confined=confined,
        )
        with contextlib.suppress(BrokenPipeError), self._setup:  # `_receive` tells why it died
            self._setup.write(msgspec.msgpack.encode(setup))
        self.preloaded = {call.name for call in calls}
        return self

    def with_packages(self, packages: Collection[str]) -> Self:
        launcher = self
        for stage in range(self._stage + 1, len(STAGES)):
            if any(module.partition(".")[0] in packages for module in STAGES[stage]):
                launcher = copy.copy(self)  # the same processes, entered at a later stage
                launcher._stage = stage
        return launcher

    @property
    def layers(self) -> list[str]:
        starting = self._controls[len(self._ready) : self._stage + 1]
        for control in starting:
            with contextlib.suppress(OSError):  # `_receive` tells why it died
                control.send(b"+")
        for control in starting:
            self._ready.append(msgspec.msgpack.decode(self._receive(control), type=Ready))
        if problem := self._ready[self._stage].problem:
            raise NotConfined(problem)
        return self._ready[self._stage].layers

    def start(self, channel: socket.socket) -> int:
        _ = self.layers  # waits until the libraries are loaded
        control = self._controls[self._stage]
        socket.send_fds(control, [b"+"], [channel.fileno()])
        return int(self._receive(control))

    def _kill(self, dying: bool) -> bool:
        control = self._controls[self._stage]
        control.send(DYING if dying else b"-")
        # Confined code cannot send signals. So if we did not kill the worker, the operating system
        # did.
        return self._receive(control) == KILLED and bool(self.layers)

    def _receive(self, control: socket.socket) -> bytes:
        with contextlib.suppress(ConnectionError):
            if message := control.recv(2**16):
                return message
        self._errors.seek(0)
        cause = self._errors.read()[-MAX_TEXT:].decode(errors="replace")
        raise GraderFault(f"The process that starts workers has died.\n{cause}".strip())

    def close(self) -> None:
        """Let the zygotes exit, each collecting the next. Kill any that is still importing."""
        for control in self._controls:
            control.close()
        self._setup.close()
        self._errors.close()
        try:
            self._process.wait(_EXIT_SECONDS if self._ready else 0)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        super().close()


_WORKER_ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "PYTHONHASHSEED": "0",
    # Page faults take much of a worker's time, so it uses large pages and keeps the memory that it
    # frees.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": str(2**24),
    "MALLOC_TRIM_THRESHOLD_": str(2**25),
}


def _library_folders() -> list[Path]:
    """Return where Python and its packages are installed: never the course or the user's work."""
    folders = [sysconfig.get_path("stdlib")]
    folders += [
        folder
        for folder in (*site.getsitepackages(), site.getusersitepackages())
        if folder in sys.path
    ]
    for spec in map(importlib.util.find_spec, ("numpy", "pandas", "msgspec")):
        folders += [str(Path(spec.origin).parents[1])] if spec and spec.origin else []
    return list(
        dict.fromkeys(
            Path(folder).resolve() for folder in folders if folder and Path(folder).is_dir()
        )
    )
