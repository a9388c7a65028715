"""The answer key: every input and answer of one assignment, recorded once, in one file.

The judge needs nothing but a key. Students get only the public key. It is built from the full key
by choosing the parts to include.

Each value is stored once, as encoded bytes: a blob. Everything else refers to a blob by its
position in `AnswerKey.blobs`. Some fields are stored under an older `name`, which must not change.
"""

import math
import zlib
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from holdout.environment import Environment
from holdout.errors import HoldoutError
from holdout.files import digest
from holdout.formats import decode_versioned

FORMAT = 1


class Answer(msgspec.Struct, frozen=True, array_like=True):
    """What the reference, or a named mistake, gave: a blob's number, or a built-in error's name."""

    blob: int | None = None
    error: str = ""


class RecordedCall(msgspec.Struct, kw_only=True):
    """One call of a task, with the reference's answer. Each value is given as a blob's number."""

    arguments: dict[str, int]  # by parameter, in the signature's order
    positional: int  # how many of them are passed by position
    context: int  # the default arguments and the facts from `Call.knowing`, for the judge alone
    answer: Answer
    cpu_seconds: float
    hidden: bool
    # Whether to look for changes to the arguments.
    watch_arguments: bool = msgspec.field(default=False, name="watch")
    # The answers of the named mistakes that differ here; None if they were not run.
    mistakes: dict[str, Answer] | None = None

    def with_blobs(self, new: Callable[[int], Any]) -> "RecordedCall":
        """Return a copy in which each blob's number is replaced by what `new` gives for it."""

        def moved(answer: Answer) -> Answer:
            return answer if answer.blob is None else replace(answer, blob=new(answer.blob))

        return replace(
            self,
            arguments={name: new(blob) for name, blob in self.arguments.items()},
            context=new(self.context),
            answer=moved(self.answer),
            mistakes=self.mistakes and {name: moved(it) for name, it in self.mistakes.items()},
        )

    def label(self, blobs: list[bytes]) -> str:
        """Return a short name for the arguments, which is the same in every key that has them."""
        return digest(*(blobs[blob] for blob in self.arguments.values()))[:6]


class CheckKey(msgspec.Struct, kw_only=True):
    """One check's part of the key: which recorded calls each of its sides makes."""

    number: int  # its position among the task's checks; negative for a standard check
    title: str
    weight: float
    public: list[int]  # positions in the task's `calls`
    hidden: list[int]
    # For a check on a fixed input: public calls from the generator that its hidden side uses.
    generated: list[int] = msgspec.field(default_factory=list, name="twin")
    real_data: bool = False
    fault: str = ""  # why it could not be recorded


class MistakeNote(msgspec.Struct):
    hint: str
    see: str


class TaskKey(msgspec.Struct, kw_only=True):
    """One task's part of the key."""

    name: str
    points: float
    checks: list[CheckKey]
    calls: list[RecordedCall] = msgspec.field(name="probes")
    mistakes: dict[str, MistakeNote]
    hints: list[str]
    seconds: float = math.inf  # the CPU time for all of its calls together
    explanations: dict[str, dict[str, str]] = {}  # secret: by concept question, then by letter


class AnswerKey(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    assignment: str
    title: str
    fingerprint: str  # a hash of everything that the full key was made from
    stub: str
    sources: dict[str, str]  # checks.py and all that it imports, by path in the course
    tasks: list[TaskKey]
    written: dict[str, float]  # the points of each written question
    blobs: list[bytes]
    memory_mb: int
    libraries: list[str]  # the modules that right answers import
    data: dict[str, str]
    versions: dict[str, str]
    handout: str = ""  # its address on the course's website, if there is one
    environment: Environment | None = None  # the keys of Holdout 0.2 declare none
    prompts: dict[str, str] = {}  # each written question, on one line
    skipped_questions: list[str] = []  # written ones that the course leaves out

    @property
    def max_score(self) -> float:
        return round(sum(task.points for task in self.tasks), 4)

    def dumps(self) -> bytes:
        # We use zlib only for its checksum.
        return zlib.compress(msgspec.msgpack.encode(self), level=0)

    @classmethod
    def loads(cls, content: bytes, origin: object) -> "AnswerKey":
        try:
            return decode_versioned(zlib.decompress(content), cls, FORMAT, origin, msgspec.msgpack)
        except (zlib.error, msgspec.DecodeError):
            raise HoldoutError(f"{origin} is damaged. Copy it again from the release.") from None

    def public(self, *, real_data: bool = True) -> "AnswerKey":
        """Return the students' key.

        Without `real_data` it has no market data, and may be committed.
        """
        kept: dict[int, int] = {}

        def keep(blob: int) -> int:
            return kept.setdefault(blob, len(kept))

        tasks = [_public_task(task, real_data, keep) for task in self.tasks]
        return replace(
            self,
            tasks=tasks,
            blobs=[self.blobs[blob] for blob in kept],
            sources={
                path: text for path, text in self.sources.items() if path.startswith("assignments/")
            },
            libraries=[],
        )


def _public_task(task: TaskKey, real_data: bool, keep: Callable[[int], int]) -> TaskKey:
    kept: dict[int, int] = {}

    def renumbered(numbers: list[int]) -> list[int]:
        return [kept.setdefault(number, len(kept)) for number in numbers]

    checks = [
        replace(
            check, public=renumbered(check.public), generated=renumbered(check.generated), hidden=[]
        )
        for check in task.checks
        if check.public and (real_data or not check.real_data)
    ]
    calls = [task.calls[number].with_blobs(keep) for number in kept]
    seen = {name for call in calls for name in call.mistakes or ()}
    mistakes = {name: note for name, note in task.mistakes.items() if name in seen}
    return replace(task, checks=checks, calls=calls, mistakes=mistakes, explanations={})
