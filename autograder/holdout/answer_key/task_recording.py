"""Recording one task's part of a key: running its generators, the reference and the mistakes."""

import inspect
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from holdout.answer_key.draws import PUBLIC_SEED, Remembered
from holdout.answer_key.key import Answer, CheckKey, MistakeNote, RecordedCall, TaskKey
from holdout.answer_key.observation import DecodedAnswers, ObservedReference
from holdout.answer_key.sources import course_traceback
from holdout.checks.calls import Call
from holdout.checks.codec import decode, encode
from holdout.checks.language import STANDARD_CHECKS, Check, CheckKind, CheckSide, Quiz, Task
from holdout.checks.mistakes import Mistake
from holdout.checks.standard_checks import returns_integers, snapshots
from holdout.errors import HoldoutError, NeedsData

if TYPE_CHECKING:
    from holdout.answer_key.recording import Recorder

SCALE_FLOOR_SECONDS = 2


class Blobs:
    """The encoded values of a key, each stored once."""

    def __init__(self) -> None:
        self.contents: list[bytes] = []
        self._numbers: dict[bytes, int] = {}

    def add(self, content: bytes) -> int:
        if content not in self._numbers:
            self._numbers[content] = len(self.contents)
            self.contents.append(content)
        return self._numbers[content]


class TaskRecorder:
    def __init__(self, recorder: "Recorder", task: Task, blobs: Blobs) -> None:
        self.recorder, self.task, self.blobs = recorder, task, blobs
        self.draws = recorder.draws
        self.function: Any = getattr(recorder.reference, task.name, None)
        self.calls: list[RecordedCall] = []
        self.known: dict[tuple[Any, ...], int] = {}
        self.generators: list[Any] = []
        self.made: Remembered = {}
        self.diagnosable: set[int] = set()
        self.changeable: set[int] = set()  # the calls with an argument that could be changed
        self.changes_arguments = False  # if the reference changes them, the student may too
        self.seconds = 0.0  # the CPU time that the reference takes

    def record(self, seed: str, *, public: bool) -> TaskKey:
        checks = []
        for number, check in self._numbered_checks():
            key = CheckKey(
                number=number, title=check.title, weight=check.weight, public=[], hidden=[]
            )
            self.draws.real_data_used = False
            try:
                if check.public and public:
                    key.public = self._record_side(check, check.public, PUBLIC_SEED)
                key.real_data = self.draws.real_data_used
                if key.public and check.kind in (CheckKind.EXAMPLE, CheckKind.PUBLISHED):
                    self.draws.real_data_used = False
                    key.generated = self._record_side(
                        generated := replace(check, numbers={}), generated.hidden, PUBLIC_SEED
                    )
                    key.real_data |= self.draws.real_data_used
                key.hidden = self._record_side(check, check.hidden, seed)
            except NeedsData:
                continue
            except Exception:
                key.fault = course_traceback()
            checks.append(key)
        mistakes = [
            mistake
            for mistake in self.recorder.mistakes
            if mistake.task == self.task.name and public
        ]
        self._record_mistakes(mistakes)
        return TaskKey(
            name=self.task.name,
            points=self.recorder.edition.tasks[self.task.name],
            checks=checks,
            calls=self.calls,
            mistakes={mistake.name: MistakeNote(mistake.hint, mistake.see) for mistake in mistakes},
            hints=self.recorder.hints.get(self.task.name, []),
            seconds=self.seconds,
            explanations=self.recorder.explanations if isinstance(self.task, Quiz) else {},
        )

    def _numbered_checks(self) -> Iterator[tuple[int, Check]]:
        """Number the checks.

        The standard checks count back from the end, so that their numbers are the same in a
        student's copy, which has no hidden checks.
        """
        questions = list(self.task.choices) if isinstance(self.task, Quiz) else []
        skipped = {at for at, name in enumerate(questions) if name in self.recorder.edition.skip}
        yield from (pair for pair in enumerate(self.task.authored_checks) if pair[0] not in skipped)
        for number in range(-len(STANDARD_CHECKS), 0):
            if self._applies(self.task.checks[number].kind):
                yield number, self.task.checks[number]

    def _applies(self, kind: CheckKind) -> bool:
        if kind is CheckKind.INTEGERS:
            stub = self.recorder.stubs.get(self.task.name)
            return self.task.integers or (stub is not None and returns_integers(stub))
        authored = any(check.kind is kind for check in self.task.authored_checks)
        return bool(self.changeable) and not (self.changes_arguments or authored)

    def _record_side(self, check: Check, side: CheckSide, seed: str) -> list[int]:
        hidden = seed != PUBLIC_SEED
        calls = self._calls(side, seed)
        if check.numbers and not hidden:
            calls = [calls[0].knowing(printed=self._printed(check))]
        if side.variants:
            calls = calls[:1]
        numbers = [self._record_call(call, check, hidden) for call in calls]
        if not (self.draws.real_data_used or check.kind is CheckKind.SCALE):
            self.diagnosable.update(numbers)
            for number in self.changeable.intersection(numbers[:1]):
                self.calls[number].watch_arguments = True
        if side.variants:
            first = self._observation(numbers[0])
            arguments = inspect.signature(self.function).bind(**first.arguments)
            arguments.apply_defaults()
            draw = self.draws.draw(seed, self.task.name, check.title)
            variants = side.variants(dict(arguments.arguments), first.expected, draw)
            numbers += [self._record_call(call, check, hidden) for call in variants]
        if not numbers:
            raise HoldoutError("The generator made no call.")
        if not calls[0].withheld:
            side.examine([self._observation(number) for number in numbers])
        if check.numbers and not hidden:
            self._require_reproduced(check, self._observation(numbers[0]).expected)
        return numbers

    def _calls(self, side: CheckSide, seed: str) -> list[Call]:
        """Run the generator. Checks that share one get the same calls from it."""
        if isinstance(side.inputs, Call):
            return [side.inputs]
        if side.inputs not in self.generators:
            self.generators.append(side.inputs)
        generator, calls = self.generators.index(side.inputs), []
        for index in range(side.draws):
            make = partial(self.draws.calls, side.inputs, seed, self.task.name, index)
            calls += self.draws.remember(self.made, (generator, seed, index), make)
        if not all(isinstance(call, Call) for call in calls):
            raise HoldoutError("The generator must return `call(...)`, or yield several.")
        return calls

    def _record_call(self, call: Call, check: Check, hidden: bool) -> int:
        signature = inspect.signature(self.function)
        bound = signature.bind(*call.args, **call.kwargs)
        arguments = {name: self._blob(value) for name, value in bound.arguments.items()}
        defaults = {
            name: parameter.default
            for name, parameter in signature.parameters.items()
            if name not in arguments
        }
        context = self._blob(defaults | call.truth)
        identity = (tuple(arguments.items()), context, call.withheld, hidden)
        # A hidden call that equals a public one is not recorded a second time.
        number = self.known.get((*identity[:-1], False), self.known.get(identity))
        if number is None:
            recorded = RecordedCall(
                arguments=arguments,
                positional=len(bound.args),
                context=context,
                answer=Answer(),
                cpu_seconds=0,
                hidden=hidden,
            )
            self._answer(recorded, check, call.withheld)
            number = self.known[identity] = len(self.calls)
            self.calls.append(recorded)
        if bool(self.calls[number].answer.error) != (check.kind is CheckKind.REJECTION):
            raise HoldoutError(
                "The reference must raise an error in a `rejects` check, and in no other."
            )
        self.calls[number].watch_arguments |= check.kind is CheckKind.UNCHANGED
        return number

    def _answer(self, recorded: RecordedCall, check: Check, withheld: bool) -> None:
        limits = self.recorder.assignment.course.settings.limits
        arguments = self._arguments(recorded)
        before, start = snapshots(arguments), time.process_time()
        if not withheld:
            recorded.answer = self._run(self.function, arguments, check.kind is CheckKind.REJECTION)
        seconds = time.process_time() - start
        floor = SCALE_FLOOR_SECONDS if check.kind is CheckKind.SCALE else limits.cpu_seconds
        recorded.cpu_seconds = max(floor, limits.times_reference * seconds)
        self.seconds += seconds
        if before and recorded.answer.blob is not None:
            self.changeable.add(len(self.calls))
            self.changes_arguments |= snapshots(arguments) != before

    def _arguments(self, recorded: RecordedCall) -> dict[str, Any]:
        blobs = self.blobs.contents
        return {name: decode(blobs[n], trusted=True) for name, n in recorded.arguments.items()}

    def _run(self, function: Any, arguments: dict[str, Any], may_raise: bool) -> Answer:
        try:
            output = encode(function(**arguments))
        except Exception as error:
            if not may_raise:
                raise
            built_in = next(base for base in type(error).__mro__ if base.__module__ == "builtins")
            return Answer(error=built_in.__name__)
        return Answer(self.blobs.add(output))

    def _record_mistakes(self, mistakes: list[Mistake]) -> None:
        variants = {}
        for mistake in mistakes:
            namespace: dict[str, Any] = {"__name__": self.recorder.reference.__name__}
            source = mistake.apply(self.recorder.solution)
            try:
                exec(compile(source, mistake.name, "exec"), namespace)
            except Exception as error:
                raise HoldoutError(f"The mistake '{mistake.name}' does not load: {error}") from None
            variants[mistake.name] = namespace[self.task.name]
        for number in sorted(self.diagnosable):
            if self.calls[number].answer != Answer():
                self._run_mistakes(variants, number)

    def _run_mistakes(self, variants: dict[str, Any], number: int) -> None:
        recorded = self.calls[number]
        recorded.mistakes = {}
        for name, variant in variants.items():
            if (answer := self._run(variant, self._arguments(recorded), True)) != recorded.answer:
                recorded.mistakes[name] = answer

    def _printed(self, check: Check) -> dict[str, tuple[str, str, float | None]]:
        numbers = {name: self.recorder.published[name] for name in check.numbers}
        if not all(
            self.recorder.data.has(name) for number in numbers.values() for name in number.needs
        ):
            raise NeedsData
        return {
            name: (number.label, number.value, number.margin) for name, number in numbers.items()
        }

    def _require_reproduced(self, check: Check, output: Any) -> None:
        for name, read in check.numbers.items():
            if self.recorder.published[name].status(read(output)) == "not reproduced":
                raise HoldoutError(f"{name} is not reproduced ({read(output)}): do not grade it.")

    def _blob(self, value: Any) -> int:
        return self.blobs.add(encode(value, trusted=True))

    def _observation(self, number: int) -> ObservedReference:
        recorded, blobs = self.calls[number], self.blobs.contents
        output = None if recorded.answer.blob is None else blobs[recorded.answer.blob]
        return ObservedReference(recorded, DecodedAnswers(blobs), output)
