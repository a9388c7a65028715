"""Naming the likely cause of a failed task. A cause is named only if the outputs support it.

This is imported only after a task has failed, so that it does not slow down right answers.
"""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from holdout.answer_key.key import Answer
from holdout.checks.codec import NotPlainData
from holdout.checks.compare import agree
from holdout.checks.forms import conform
from holdout.checks.language import CheckKind
from holdout.checks.leakage import Leak, LooksAhead
from holdout.grading.diagnosis.cases import Finding, OutputCase
from holdout.grading.diagnosis.exceptions import explain_exception
from holdout.grading.diagnosis.inputs import special_inputs, unused_argument
from holdout.grading.diagnosis.named import shows_mistake
from holdout.grading.diagnosis.outputs import explain_form, explain_outputs
from holdout.grading.verdicts import Diagnosis, Verdict
from holdout.submission.text import Cell

if TYPE_CHECKING:
    from holdout.grading.task_run import Failure, TaskRun

_ORDINARY = (CheckKind.EXAMPLE, CheckKind.AGREEMENT, CheckKind.PUBLISHED)


def diagnose(
    task_run: "TaskRun", shown: "Failure", cells: Sequence[Cell], *, search: bool
) -> Diagnosis | None:
    """Explain the failure that is shown in full. A public failure uses only public evidence."""
    try:
        with warnings.catch_warnings(action="ignore"):
            evidence = _Evidence(task_run, shown, cells)
            found = evidence.named_mistake() or (evidence.general_cause() if search else None)
    except Exception:  # an output too odd to compare supports no diagnosis
        return None
    return _worded(found, public=not shown.on_hidden) if found else None


def _worded(finding: Finding, *, public: bool) -> Diagnosis:
    """Put a finding into words. Those for a hidden failure quote nothing from the outputs."""
    hint = finding.hint
    if finding.part:
        hint = f"In {finding.part if public else 'one part'}: {hint[0].lower()}{hint[1:]}"
    if public and finding.detail:
        hint = f"{hint} {finding.detail}"
    return Diagnosis(finding.name, hint, finding.see, finding.clue)


class _Evidence:
    """The calls of one task's run, each known by its number, and what they say of a failure."""

    def __init__(self, task_run: "TaskRun", shown: "Failure", cells: Sequence[Cell]) -> None:
        self.task_run, self.shown, self.cells = task_run, shown, cells
        self.task, self.definition = task_run.task, task_run.definition
        self.public = not shown.on_hidden
        self._cases: dict[tuple[int, int | None], OutputCase] = {}

    def named_mistake(self) -> Finding | None:
        found = self._exact_mistake(self.task_run.outcomes)
        if not found and self.shown.verdict is Verdict.WRONG:
            return self._exact_mistake(self.ordinary)
        return found

    def general_cause(self) -> Finding | None:
        """Return the first full cause, or else the first partial one, or else the first clue."""
        weaker = []
        for finding in filter(None, self._findings()):
            if not (finding.clue or finding.partial):
                return finding
            weaker.append(finding)
        return min(weaker, key=lambda finding: finding.clue, default=None)

    def _findings(self) -> Iterator[Finding | None]:
        """Yield the possible findings, the most useful first."""
        shown, shown_call = self.shown, self.shown.call_number
        if shown.verdict is Verdict.TIMED_OUT:
            yield self._too_slow()
            return
        outcome = None if shown_call is None else self.task_run.outcomes[shown_call]
        if outcome and self.public and outcome.chained_assignment:
            yield Finding(
                "chained assignment",
                "In pandas 3, `frame[a][b] = x` and `frame[a].method(inplace=True)` change only a "
                "copy. Assign in one step: `frame.loc[b, a] = x`.",
            )
        if shown_call is not None and (error := self.task.calls[shown_call].answer.error):
            hint = f"The docstring lists arguments on which you must `raise {error}`."
            yield Finding("arguments not checked", f"{hint} Test for all of them first.")
        if shown_call is not None and outcome and shown.verdict is Verdict.CRASHED:
            if self.public:  # on hidden inputs, the error's text could reveal them
                yield explain_exception(
                    outcome.message, self.task_run.observed[shown_call].arguments
                )
            yield self._special_case()
            return
        yield from self._from_outputs()
        yield self._broken_property()

    def _from_outputs(self) -> Iterator[Finding | None]:
        ordinary = [self._case(n) for n in self.ordinary]
        cases = self._cases_of(CheckKind.EDGE) + ordinary
        if not (wrong := [case for case in cases if not case.right]):
            scored = self._cases_of(CheckKind.SCORE)
            if scored and not any(agree(case.got, case.expected, None) for case in scored):
                yield explain_form(scored)
            return
        yield explain_outputs(cases, self.definition.parts)
        if len(wrong) > sum(not case.right for case in ordinary):
            yield explain_outputs(ordinary, self.definition.parts)
        yield self._mistake_and_more()
        generated = self._cases_of(CheckKind.AGREEMENT)
        if 1 < sum(not case.right for case in generated) < len(wrong) and (
            found := explain_outputs(generated, self.definition.parts)
        ):
            yield replace(found, hint=f"{found.hint} That holds on the generated inputs.")
        yield unused_argument(self.task.name, wrong[0].call.arguments, self.cells)
        yield self._special_case()

    def _calls_of(self, *kinds: CheckKind) -> list[int]:
        """Return the calls that were made for checks of these kinds, the shown one first."""
        numbers = [
            number
            for check in self.task.checks
            if self.definition.checks[check.number].kind in kinds
            for number in (*check.public, *check.generated, *(() if self.public else check.hidden))
            if number in self.task_run.outcomes
        ]
        return sorted(dict.fromkeys(numbers), key=lambda number: number != self.shown.call_number)

    def _returned(self, numbers: list[int]) -> list[int]:
        return [number for number in numbers if self.task_run.outcomes[number].kind == "returned"]

    def _cases_of(self, kind: CheckKind) -> list[OutputCase]:
        return [self._case(n) for n in self._returned(self._calls_of(kind))]

    @cached_property
    def ordinary(self) -> list[int]:
        """The calls on ordinary inputs whose output is compared with the reference's."""
        return self._returned(self._calls_of(*_ORDINARY))

    def _answer(self, number: int, mistake: str = "") -> Answer:
        recorded = self.task.calls[number]
        return (recorded.mistakes or {}).get(mistake, recorded.answer)

    def _case(self, number: int, mistake: str = "") -> OutputCase:
        """Pair an output with the reference's, or with that of a named mistake."""
        blob = self._answer(number, mistake).blob
        if (number, blob) not in self._cases:
            observation, tolerance = self.task_run.observed[number], self.definition.tolerance
            expected = None if blob is None else self.task_run.answers[blob]
            got = conform(observation.got, expected, ordered=tolerance.ordered)
            if (view := self.definition.view) and agree(got, expected, None):
                got, expected = view(deepcopy(got)), view(deepcopy(expected))
            self._cases[number, blob] = OutputCase(got, expected, observation, tolerance)
        return self._cases[number, blob]

    def _gave(self, number: int, mistake: str = "") -> bool:
        """Say whether the call gave the reference's answer, or that of a named mistake."""
        outcome, answer = self.task_run.outcomes[number], self._answer(number, mistake)
        if answer.blob is None:
            return answer.error in outcome.errors[:1] or answer == Answer()
        if outcome.kind != "returned" or outcome.output == self.task_run.answers.blobs[answer.blob]:
            return outcome.kind == "returned"
        try:
            return self._case(number, mistake).right
        except NotPlainData:
            return False

    def _with_mistakes(self, numbers: Iterable[int]) -> list[int]:
        """Return those of the calls for which the key has the named mistakes' answers."""
        return [number for number in numbers if self.task.calls[number].mistakes is not None]

    def _exact_mistake(self, calls: Iterable[int]) -> Finding | None:
        """Name the only mistake that gives exactly these outputs, if some of them are wrong."""
        numbers = self._with_mistakes(calls)
        if not self._returned(numbers):
            return None
        # One wrong call rules out most mistakes, so the shown call is tried first.
        numbers.sort(key=lambda number: number != self.shown.call_number)
        usable = (n for n in numbers if not (self.public and self.task.calls[n].hidden))
        if (wrong := next((n for n in usable if not self._gave(n)), None)) is None:
            return None
        fitting = [
            name
            for name in self.task.mistakes
            if all(self._gave(n, name) for n in (wrong, *numbers))
        ]
        return self._named(fitting[0]) if len(fitting) == 1 else None

    def _mistake_and_more(self) -> Finding | None:
        """Find a named mistake in outputs that have a second error as well."""
        numbers = self._with_mistakes(self.ordinary)
        right = [self._case(n) for n in numbers]
        for name in self.task.mistakes if numbers else ():
            if any(self._answer(n, name).blob is None for n in numbers):
                continue
            if shows_mistake([self._case(n, name) for n in numbers], right):
                more = "That is only a near match: yours may differ, or have a second error."
                return self._named(name, more)
        return None

    def _special_case(self) -> Finding | None:
        numbers = self._calls_of(*_ORDINARY, CheckKind.EDGE)
        failed = [n for n in numbers if not self._gave(n)]
        if not failed:
            return None
        if not set(failed) - set(self._calls_of(CheckKind.EDGE)) and self.ordinary:
            return Finding(
                "special case",
                "You are right on ordinary inputs, and wrong only in the special case that the "
                "failed check names. See what the docstring says of it.",
            )
        observed = self.task_run.observed
        passed = [observed[n].arguments for n in numbers if n not in failed]
        return special_inputs([observed[n].arguments for n in failed], passed)

    def _too_slow(self) -> Finding:
        if self.ordinary and all(map(self._gave, self.ordinary)):
            return Finding(
                "too slow",
                "Your values are right where you finish, but a larger input takes too long. Look "
                "for a loop inside a loop, or for work that each step does all over again.",
            )
        hint = "Look for a loop that never ends, or for pandas calls inside nested loops."
        return Finding("out of time", hint, clue=True)

    def _broken_property(self) -> Finding | None:
        shown_call = self.shown.call_number
        if shown_call is not None and self.task_run.observed[shown_call].changed:
            return Finding(
                "argument changed",
                "You change an object that belongs to the caller. `x -= 1`, `x[i] = 0`, `x.sort()` "
                "and `model.fit` all do. Take a `.copy()` first, or `clone` a model.",
            )
        errors = [
            failure.error
            for failure in self.task_run.failures.values()
            if failure.on_hidden != self.public
        ]
        if any(isinstance(error, LooksAhead) for error in errors):
            return Finding(
                "look-ahead",
                "Your output depends on data that is not known yet. Look for a `shift` that is "
                "missing or negative, a centred window, `bfill`, or a whole sample's statistic.",
            )
        if any(isinstance(error, Leak) for error in errors):
            return Finding(
                "leak",
                "Some training rows have labels that overlap the test rows. They must be dropped.",
            )
        return None

    def _named(self, name: str, more: str = "") -> Finding:
        note = self.task.mistakes[name]
        return Finding(name, f"{note.hint} {more}".strip(), see=note.see)
