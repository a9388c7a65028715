"""The messages between judge and worker, and their frames on a socket."""

import socket
from collections.abc import Iterator
from enum import StrEnum
from typing import Literal

import msgspec

from holdout.environment import Environment
from holdout.submission.text import Cell

# Data that does not start with this is a crash report from Python: see `serve._report_deaths`.
MAGIC = b"\0HO1"
HEADER_BYTES = len(MAGIC) + 4
MAX_TEXT = 2000
MAX_NOTES = 4


class LoadMode(StrEnum):
    """How much of a submission's top level is run. docs/loading.md says when each mode is used."""

    QUICK = "quick"  # like WHOLE, without the experiments and imports that no task seems to need
    WHOLE = "whole"  # every statement in order. An error costs that statement alone.
    RUN_ALL = "run all"  # the lab too, and an error ends its cell, as in Jupyter
    BY_TASK = "by task"  # for each task, only the statements that it names


class LoadRequest(msgspec.Struct, tag=True):
    """Asks a worker to load a submission."""

    cells: list[Cell]
    helpers: dict[str, str]
    forbidden: dict[str, list[str]]  # by task
    libraries: Environment | None = None  # None for a release that declares none
    tasks: list[str] = []  # those that will be called, if not all
    preload: list[str] = []  # modules that the arguments need
    mode: LoadMode = LoadMode.QUICK
    stopped: dict[str, str] = {}  # the statements to leave out, by id, each with its cause


class CallRequest(msgspec.Struct, tag=True):
    """Asks a worker to call a task once. `number` is the call's position in the key."""

    task: str
    number: int
    arguments: dict[str, memoryview]  # empty if the worker has them preloaded
    positional: int
    watch_arguments: bool
    max_bytes: int

    @property
    def name(self) -> tuple[str, int]:
        return self.task, self.number


class ProofRequest(msgspec.Struct, tag=True):
    """Asks a worker to try everything that confinement should stop, and to list what worked."""

    secrets: list[str]
    outside: str  # a file that anyone may write, in a folder that anyone may write


class CodeOutline(msgspec.Struct):
    """What reading the submission shows. It is sent before any of its code has run."""

    calls: dict[str, list[str]]  # by task: the other tasks that it uses
    forbidden_uses: dict[str, str]  # by task: where it uses something forbidden
    notes: list[str]  # on the file as a whole
    partial: bool = False  # whether this mode leaves out some of the file
    by_task: bool = False  # whether it leaves out all that a task does not name
    # The packages that the worker has yet to import: for this mode, and for the whole file.
    load_packages: list[str] = []
    file_packages: list[str] = []
    # Whether a call may affect a later one. Worked out only if some tasks are left out.
    may_keep_state: bool = True


class LoadStep(msgspec.Struct, tag=True):
    """Says that a top-level statement is about to run. With no `statement`, the call continues."""

    statement: str = ""
    needed: bool = False  # True if a task needs it, and False for an experiment
    seconds: float = 0.0  # of CPU time, used by the statement before it


class CallOutcome(msgspec.Struct, tag=True):
    """The result of one call. Student code can forge any of it, so none of it is trusted."""

    kind: Literal["returned", "raised", "not plain", "not started", "timed out", "died", "stale"]
    output: bytes | None = None
    message: str = ""
    errors: list[str] = []  # the built-in classes of the error raised
    printed: str = ""
    chained_assignment: bool = False  # whether pandas warned of one during the call
    changed: list[str] = []
    seconds: float = 0.0  # of CPU time. The judge also meters a call from outside.
    notes: list[str] = []  # what the file's top level did to the names that the task uses
    try_next: LoadMode | None = None  # a mode in which the call might give another result


# What follows passes between the judge and the zygote, the process that workers are forked from.
DYING, KILLED = b"?", b"!"
# There is a zygote for each of these sets of slow imports, started when it is first needed. Each is
# forked from the one before, so it has the earlier sets too, and nothing is imported twice.
STAGES = (
    (),
    ("scipy.stats",),
    ("statsmodels.api", "sklearn.ensemble", "sklearn.linear_model", "sklearn.model_selection"),
    ("matplotlib.pyplot", "seaborn"),
)


class Preload(msgspec.Struct):
    """What a zygote imports. It is sent ahead of the `Setup`, as one line of JSON."""

    modules: list[str]
    environment: Environment | None


class Setup(msgspec.Struct):
    scratch: str
    libraries: list[str]  # folders that a worker may read
    secrets: list[str]  # paths that it may not read, even inside those folders
    calls: list[CallRequest]  # public ones only
    memory_mb: int
    confined: bool


class Ready(msgspec.Struct):
    layers: list[str]
    problem: str = ""


def sendable(text: str) -> str:
    """Cut a text to its limit, and replace what UTF-8 cannot hold."""
    return text[:MAX_TEXT].encode(errors="replace").decode()


def frame(message: object) -> bytearray:
    framed = bytearray(HEADER_BYTES)
    _encoder.encode_into(message, framed, HEADER_BYTES)
    framed[:HEADER_BYTES] = MAGIC + (len(framed) - HEADER_BYTES).to_bytes(4, "big")
    return framed


def requests(channel: socket.socket) -> Iterator[LoadRequest | CallRequest | ProofRequest]:
    """Yield the judge's requests, until it hangs up."""
    with channel.makefile("rb", 2**16) as stream:
        while header := stream.read(HEADER_BYTES):
            yield _requests.decode(stream.read(int.from_bytes(header[len(MAGIC) :], "big")))


_requests = msgspec.msgpack.Decoder(LoadRequest | CallRequest | ProofRequest)
_encoder = msgspec.msgpack.Encoder()
