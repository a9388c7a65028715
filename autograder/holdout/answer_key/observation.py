"""A recorded call together with the output to judge. Each value is decoded only when it is used."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from holdout.answer_key.key import RecordedCall
from holdout.checks.calls import Given
from holdout.checks.codec import decode


class DecodedAnswers(dict[int, Any]):
    """The reference's outputs, by blob. Each is decoded once and shared, so never change one."""

    def __init__(self, blobs: list[bytes]) -> None:
        self.blobs = blobs
        # The text that shows a call's input, by task and call. It too is the same for everyone.
        self.written_calls: dict[tuple[str, int], list[str]] = {}

    def __missing__(self, blob: int) -> Any:
        return self.setdefault(blob, decode(self.blobs[blob]))


@dataclass
class ObservedCall:
    call: RecordedCall
    answers: DecodedAnswers
    output: bytes | None
    changed: list[str] = field(default_factory=list)
    is_reference = False

    @cached_property
    def arguments(self) -> dict[str, Any]:
        blobs = self.call.arguments.items()
        return {name: decode(self.answers.blobs[blob], trusted=True) for name, blob in blobs}

    @cached_property
    def given(self) -> Given:
        return Given(**self.arguments | self.truth)

    @cached_property
    def truth(self) -> dict[str, Any]:
        return decode(self.answers.blobs[self.call.context], trusted=True)

    @cached_property
    def got(self) -> Any:
        return None if self.output is None else decode(self.output)

    @property
    def expected(self) -> Any:
        blob = self.call.answer.blob
        return None if blob is None else self.answers[blob]

    @property
    def identical(self) -> bool:
        blob = self.call.answer.blob
        return blob is not None and self.output == self.answers.blobs[blob]


class ObservedReference(ObservedCall):
    """The reference's own output. No comparison is skipped, so it must pass each check in full."""

    identical = False
    is_reference = True
