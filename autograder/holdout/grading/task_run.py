"""Running the checks of one task of one submission, and making the task's result."""

import contextlib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from holdout.answer_key.key import CheckKey, TaskKey
from holdout.answer_key.observation import DecodedAnswers, ObservedCall
from holdout.checks.calls import Unanswered, Wrong
from holdout.checks.codec import NotPlainData
from holdout.checks.compare import Difference, compare
from holdout.checks.descriptions import summarise
from holdout.checks.language import CheckKind, CheckSide, Task, chosen_letter
from holdout.grading.budget import Budget
from holdout.grading.verdicts import CheckResult, TaskResult, Verdict
from holdout.sandbox.host.runners import Runner
from holdout.sandbox.protocol import (
    MAX_NOTES,
    MAX_TEXT,
    CallOutcome,
    CallRequest,
    LoadMode,
    LoadRequest,
)
from holdout.submission.text import Cell

_VERDICTS = {
    "raised": Verdict.CRASHED,
    "died": Verdict.CRASHED,
    "not plain": Verdict.WRONG,
    "not started": Verdict.NOT_STARTED,
    "timed out": Verdict.TIMED_OUT,
}
# Student code sees the hidden inputs, so nothing that it says about them may be passed on.
_ON_HIDDEN = {
    Verdict.WRONG: "Your output is wrong on hidden inputs.",
    Verdict.CRASHED: "Your function raised an error on hidden inputs.",
    Verdict.NOT_STARTED: "Your function is not implemented for the hidden inputs.",
    Verdict.TIMED_OUT: "Your function ran out of time on hidden inputs.",
}
_REPEAT = """To repeat this call in your notebook or script:
  from holdout.student import failing_input
  {task}(**failing_input("{task}", "{label}"))"""
_OUR_FAULT = "This check could not be run. That is our fault, and the grade is held back."


@dataclass
class Failure:
    verdict: Verdict
    message: str
    call_number: int | None = None
    on_hidden: bool = False
    on_generated: bool = False  # the check's own input passes, and the generated ones do not
    error: Wrong | None = None


def _call_numbers(check: CheckKey, hidden: bool) -> list[int]:
    return check.hidden if hidden else check.public + check.generated


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


class TaskRun:
    """One task in one load mode. A call is known by its number: its position in the task's key."""

    def __init__(
        self,
        task: TaskKey,
        definition: Task,
        calls: list[CallRequest],
        answers: DecodedAnswers,
        runner: Runner,
        load: LoadRequest,
        budget: Budget,
    ) -> None:
        self.task, self.definition, self.runner, self.budget = task, definition, runner, budget
        self.requests, self.answers, self.load = calls, answers, load
        self.outcomes: dict[int, CallOutcome] = {}
        self.observed: dict[int, ObservedCall] = {}
        self.failures: dict[int, Failure] = {
            check.number: Failure(Verdict.GRADER_FAULT, _OUR_FAULT)
            for check in task.checks
            if check.fault
        }
        # By whether the calls were hidden.
        self.try_next: dict[bool, set[LoadMode | None]] = {False: set(), True: set()}
        self._notes: list[str] = []  # on the file's top level, taken from public calls only
        published = (
            check
            for check in task.checks
            if definition.checks[check.number].kind is CheckKind.PUBLISHED
        )
        self._published = {number for check in published for number in check.public}
        self._ended = False
        self._passed: set[tuple[object, ...]] = set()  # checks can share their calls and their test

    def fail_all(self, message: str) -> None:
        for check in self.task.checks:
            self.failures.setdefault(check.number, Failure(Verdict.WRONG, message))

    def plan(self, *, hidden: bool) -> list[CallRequest]:
        """Return the calls that `run_checks` will make, in order, unless one times out."""
        wanted = (
            n for check in self._remaining_checks(hidden) for n in _call_numbers(check, hidden)
        )
        new = [number for number in dict.fromkeys(wanted) if number not in self.outcomes]
        return [self.requests[number] for number in new]

    def run_checks(self, *, hidden: bool, until_failure: bool = False) -> None:
        """Run one side of every check that has not failed yet. One timeout ends the side."""
        self._ended = False
        for check in self._remaining_checks(hidden):
            if until_failure and self.failures:
                return
            check_definition = self.definition.checks[check.number]
            for number in _call_numbers(check, hidden):  # run all of them, for the diagnosis
                self._call(number, check_definition.kind, hidden)
            side, numbers = (
                (check_definition.hidden, check.hidden)
                if hidden
                else (check_definition.public, check.public)
            )
            assert side
            if check_definition.kind.sees_every_call:
                numbers = numbers + [n for n in self._returned() if n not in numbers]
            failure = self._examine(side, numbers)
            has_fixed_input = check_definition.kind in (CheckKind.EXAMPLE, CheckKind.PUBLISHED)
            on_generated = has_fixed_input and (hidden or not failure)
            # Generated inputs are tried in public too, so that a hard-coded answer does not pass
            # locally.
            if check.generated and not hidden and not failure:
                side, numbers = check_definition.hidden, check.generated
                failure = self._examine(side, numbers)
            if failure:
                if not (side.variants or check_definition.kind is CheckKind.SCORE):
                    failure = self._on_smallest_input(side, numbers) or failure
                elif side.variants and failure.call_number is None and numbers[0] in self.outcomes:
                    failure.call_number = numbers[0]
                failure.on_hidden, failure.on_generated = hidden, on_generated
                self.failures[check.number] = failure

    def _remaining_checks(self, hidden: bool) -> list[CheckKey]:
        checks = sorted(self.task.checks, key=self._run_order)
        return [
            check
            for check in checks
            if _call_numbers(check, hidden) and check.number not in self.failures
        ]

    def _run_order(self, check: CheckKey) -> int:
        """Large inputs go last, so that a slow answer keeps the points that it can earn."""
        kind = self.definition.checks[check.number].kind
        if kind is CheckKind.SCALE:
            return 3
        if kind.sees_every_call:
            return 2
        return 1 if check.real_data else 0

    def _returned(self) -> list[int]:
        """Return the calls so far in which both the student and the reference gave a value."""
        made = (n for n, outcome in self.outcomes.items() if outcome.kind == "returned")
        return [n for n in made if self.task.calls[n].answer.blob is not None]

    def _on_smallest_input(self, side: CheckSide, numbers: list[int]) -> Failure | None:
        made = sorted((n for n in numbers if n in self.outcomes), key=self._size_in_bytes)
        return next(filter(None, (self._examine(side, [number]) for number in made)), None)

    def _size_in_bytes(self, number: int) -> int:
        recorded = self.task.calls[number]
        blobs = [*recorded.arguments.values(), recorded.answer.blob]
        return sum(len(self.answers.blobs[blob]) for blob in blobs if blob is not None)

    def shown_failure(self) -> Failure | None:
        """Return the failure to show in full.

        Prefer a public one, then wrong values, then a small input.
        """

        def rank(number: int) -> tuple[object, ...]:
            failure, kind = self.failures[number], self.definition.checks[number].kind
            size = (
                math.inf
                if failure.call_number is None
                else self._size_in_bytes(failure.call_number)
            )
            of_values = kind.tests_values or kind is CheckKind.EDGE
            return failure.on_hidden, not of_values, size, failure.on_generated, number

        return self.failures[min(self.failures, key=rank)] if self.failures else None

    def _examine(self, side: CheckSide, numbers: list[int]) -> Failure | None:
        if (side.examine, *numbers) in self._passed:
            return None
        if failure := next(filter(None, map(self._failed_call, numbers)), None):
            return failure
        observations = [self.observed[number] for number in numbers]
        try:
            side.examine(observations)
        except Unanswered as blank:
            return Failure(Verdict.NOT_STARTED, str(blank), error=blank)
        except Wrong as wrong:
            at = next((n for n in numbers if self.observed[n] is wrong.at), None)
            at = numbers[0] if len(numbers) == 1 else at
            return Failure(Verdict.WRONG, str(wrong), at, error=wrong)
        except Exception:
            return self._after_check_error(numbers)
        self._passed.add((side.examine, *numbers))
        return None

    def _after_check_error(self, numbers: list[int]) -> Failure:
        """Handle a check that raised an error.

        It is the student's fault only if an output is wrong.
        """
        for number in numbers:
            try:
                observation = self.observed[number]
                compare(observation.got, observation.expected, self.definition.tolerance)
            except Wrong as wrong:
                return Failure(Verdict.WRONG, str(wrong), number, error=wrong)
            except Exception:
                return Failure(Verdict.WRONG, "It returned a value of an unusable form.", number)
        return Failure(Verdict.GRADER_FAULT, _OUR_FAULT)

    def _call(self, number: int, kind: CheckKind, hidden: bool) -> None:
        if number in self.outcomes or self._ended:
            return
        recorded, call = self.task.calls[number], self.requests[number]
        repeated = number not in self._published
        left = self.budget.left(hidden=hidden, repeated=repeated)
        outcome = self.outcomes[number] = self.runner.run(call, min(recorded.cpu_seconds, left))
        self.budget.spend(outcome.seconds, repeated=repeated)
        self.try_next[hidden].add(outcome.try_next)
        self._notes = self._notes or ([] if hidden else outcome.notes)
        if outcome.kind == "timed out":
            outcome.message += (
                f" This call may take {recorded.cpu_seconds:.3g} seconds."
                if recorded.cpu_seconds <= left
                else f" The task's public and hidden calls share {self.task.seconds:.3g} seconds."
            )
        changed = [name for name in recorded.arguments if name in outcome.changed]
        self.observed[number] = ObservedCall(recorded, self.answers, outcome.output, changed)
        self._ended = outcome.kind == "timed out" and kind is not CheckKind.SCALE
        self._ended |= outcome.seconds >= left

    def _failed_call(self, number: int) -> Failure | None:
        if number not in self.outcomes:
            return Failure(Verdict.TIMED_OUT, "Not run, since an earlier call timed out.")
        outcome, error = self.outcomes[number], self.task.calls[number].answer.error
        if error and outcome.kind == "returned":
            return Failure(Verdict.WRONG, f"It should raise {error}, but it returned.", number)
        if outcome.kind == "returned" or (error and error in outcome.errors):
            return None
        expected = f"\nIt should raise {error}." if error and outcome.kind == "raised" else ""
        return Failure(_VERDICTS[outcome.kind], outcome.message + expected, number)

    def result(
        self,
        *,
        reveal: bool = False,
        cells: Sequence[Cell] = (),
        search: bool = True,
        explains: bool = True,
    ) -> TaskResult:
        """Without `search`, a cause is named only if it is one of the author's named mistakes."""
        shown = self.shown_failure()
        checks, kinds = self.task.checks, [check.kind for check in self.definition.checks]
        values_pass = any(
            kinds[check.number].tests_values and check.number not in self.failures
            for check in checks
        )
        total = sum(check.weight for check in checks)
        results = []
        for check in checks:
            result = CheckResult(
                check.title, Verdict.PASSED, self.task.points * check.weight / total
            )
            result.hidden_only = not check.public
            result.form_only = kinds[check.number] is CheckKind.QUESTION and not check.hidden
            result.is_question = kinds[check.number] is CheckKind.QUESTION
            if failure := self.failures.get(check.number):
                result.verdict, result.on_hidden = failure.verdict, failure.on_hidden
                result.on_generated, result.in_full = failure.on_generated, failure is shown
                result.unanswered = isinstance(failure.error, Unanswered)
                of_property = kinds[check.number] is CheckKind.PROPERTY and failure is not shown
                result.untested = of_property and isinstance(failure.error, Difference)
                result.message = self._message(failure, kinds[check.number], reveal, result.in_full)
            elif values_pass:
                result.score = result.points
            else:
                result.message = "This earns points only when the values are right too."
            if self.task.explanations and check.hidden and (why := self._explanation(check)):
                result.message = f"{result.message} {why}" if failure else why
                result.explained = True
            results.append(result)
        if not checks:
            results = [
                CheckResult("It has a check", Verdict.GRADER_FAULT, self.task.points, 0, _OUR_FAULT)
            ]
        diagnosis = None
        if explains and shown and shown.verdict not in (Verdict.NOT_STARTED, Verdict.GRADER_FAULT):
            from holdout.grading.diagnosis import diagnose

            diagnosis = diagnose(self, shown, cells, search=search)
        notes = [_printable(note[:MAX_TEXT]) for note in self._notes[:MAX_NOTES] if self.failures]
        return TaskResult(self.task.name, self.task.points, results, diagnosis, notes=notes)

    def _explanation(self, check: CheckKey) -> str:
        """Say why the chosen option is right or wrong. The other options stay secret."""
        failure = self.failures.get(check.number)
        question = self.definition.checks[check.number].question
        if failure and not (failure.on_hidden and failure.verdict is Verdict.WRONG):
            return ""
        observation = self.observed.get(check.hidden[0])
        try:
            letter = chosen_letter(observation.got, question) if observation else ""
            return f"You chose ({letter}). {self.task.explanations[question][letter]}"
        except (AttributeError, KeyError, NotPlainData, ValueError):  # no letter was chosen
            return ""

    def _message(self, failure: Failure, kind: CheckKind, reveal: bool, in_full: bool) -> str:
        if failure.verdict is Verdict.GRADER_FAULT:
            return _OUR_FAULT
        if failure.on_hidden and not reveal:
            return (
                "This is not the right choice."
                if kind is CheckKind.QUESTION
                else _ON_HIDDEN[failure.verdict]
            )
        parts = [failure.message[:MAX_TEXT]]
        if failure.call_number is not None and failure.verdict is not Verdict.NOT_STARTED:
            arguments = self.observed[failure.call_number].arguments.items()
            if in_full:
                parts += self._in_full(failure, failure.call_number)
            elif listed := ", ".join(f"{name}={summarise(value)}" for name, value in arguments):
                parts.append(f"Called as {self.task.name}({listed})")
            if printed := self.outcomes[failure.call_number].printed[:MAX_TEXT].rstrip():
                parts.append(f"It printed:\n{printed}")
        text = ("\n\n" if in_full else "\n").join(filter(None, parts))
        return _printable(text)

    def _in_full(self, failure: Failure, number: int) -> list[str]:
        """Return the outputs side by side, the input, and the code that fetches the input."""
        from holdout.grading.display import call_in_full, side_by_side

        name, arguments, table = self.task.name, self.observed[number].arguments, ""
        if isinstance(failure.error, Difference):
            with contextlib.suppress(Exception):  # the output is too odd to tabulate
                table = side_by_side(failure.error, self.definition.tolerance, arguments)
        if not arguments:
            return [table]
        if (name, number) not in self.answers.written_calls:
            label = self.task.calls[number].label(self.answers.blobs)
            written = [call_in_full(name, arguments), _REPEAT.format(task=name, label=label)]
            self.answers.written_calls[name, number] = written
        return [table, *self.answers.written_calls[name, number]]
