"""Tasks and their checks. docs/authoring.md has an example of each kind of check."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np

from holdout.checks.calls import (
    Call,
    Draw,
    Given,
    Inputs,
    Observation,
    Unanswered,
    Wrong,
    require,
    require_arguments,
)
from holdout.checks.compare import Tolerance, agree, compare, first_difference
from holdout.checks.descriptions import Parts, show
from holdout.checks.forms import conform
from holdout.checks.leakage import Lookahead, require_no_overlap
from holdout.checks.standard_checks import (
    INTEGERS_TITLE,
    UNCHANGED_TITLE,
    require_integers,
    require_unchanged,
)

Examine = Callable[[Sequence[Observation]], None]
Variants = Callable[[dict[str, Any], Any, Draw], Iterable[Call]]


class CheckKind(StrEnum):
    EXAMPLE = "example"
    AGREEMENT = "agreement"
    PUBLISHED = "published"
    SCORE = "score"
    QUESTION = "question"
    EDGE = "edge"
    REJECTION = "rejection"
    PROPERTY = "property"
    UNCHANGED = "purity"
    INTEGERS = "whole"
    SCALE = "scale"

    @property
    def sees_every_call(self) -> bool:
        """Whether it looks at the calls that the task's other checks make, as well as its own."""
        return self in (CheckKind.UNCHANGED, CheckKind.INTEGERS)

    @property
    def tests_values(self) -> bool:
        """Whether a pass shows that the values are right.

        A check of any other kind earns points only if one of these passes too.
        """
        return self in (
            CheckKind.EXAMPLE,
            CheckKind.AGREEMENT,
            CheckKind.PUBLISHED,
            CheckKind.SCORE,
            CheckKind.QUESTION,
        )


STANDARD_CHECKS = [
    (INTEGERS_TITLE, CheckKind.INTEGERS, require_integers),
    (UNCHANGED_TITLE, CheckKind.UNCHANGED, require_unchanged),
]


@dataclass(frozen=True)
class CheckSide:
    """The public or the hidden half of a check: the calls to make, and how to judge the outputs."""

    inputs: Inputs
    draws: int
    examine: Examine
    variants: Variants | None = None  # more calls, made from the first call and its output


@dataclass(frozen=True)
class Check:
    """One check. It passes only if both of its sides pass. A hidden check has no public side."""

    title: str
    kind: CheckKind
    public: CheckSide | None
    hidden: CheckSide
    weight: float = 1
    numbers: dict[str, Callable[[Any], Any]] = field(default_factory=dict)
    question: str = ""  # the key of a concept question in the returned dictionary


class Task:
    """One function of the stub, and its checks.

    `inputs` generates ordinary arguments, for every check that has no inputs of its own. Checks
    that share a generator share its calls, so a property costs no extra time. `parts` names the
    levels of the output, outermost first, for the messages of failed checks. `integers` says that
    the output holds integers, such as row positions, which must not be floats.
    """

    def __init__(
        self,
        name: str,
        inputs: Inputs,
        *,
        draws: int = 3,
        rtol: float = Tolerance.rtol,
        atol: float | None = None,
        ordered: bool = False,
        view: Callable[[Any], Any] | None = None,
        forbids: Sequence[str] = (),
        parts: Parts = (),
        integers: bool = False,
    ) -> None:
        self.name, self.inputs, self.draws, self.view = name, inputs, draws, view
        self.tolerance = Tolerance(rtol, atol, ordered)
        self.forbids, self.integers = list(forbids), integers
        self.parts = [parts] if isinstance(parts, str) else list(parts)
        self.checks: list[Check] = []
        self._public_ended = self._finished = False
        self._agree = self._agreement()

    def close(self) -> None:
        """Mark the end of the public checks: all that are added from now on are hidden."""
        self._public_ended = True

    def example(self, title: str, arguments: Inputs, *, gives: Any, within: float = 0) -> None:
        """A worked example. `gives` is worked out by hand, and the reference must match it too."""

        def examine(observations: Sequence[Observation]) -> None:
            (observation,) = observations
            if observation.identical:
                return
            by_hand = replace(self.tolerance, atol=within or self.tolerance.atol)
            self._agree(observations)
            compare(observation.expected, gives, by_hand)

        self._add_fixed(title, CheckKind.EXAMPLE, CheckSide(arguments, 1, examine))

    def published(self, title: str, inputs: Inputs, **numbers: Callable[[Any], Any]) -> None:
        """Numbers from `published.yml`, each with a function that reads it from the output."""

        def examine(observations: Sequence[Observation]) -> None:
            (observation,) = observations
            parts = () if self.view else self.parts
            if observation.identical:
                return
            output, expected = observation.got, observation.expected
            if not (difference := first_difference(output, expected, self.tolerance, parts)):
                return
            compare(output, expected, None, parts)
            for name, read in numbers.items():
                label, printed, margin = observation.given.printed[name]
                got, ours = read(conform(output, expected)), read(deepcopy(expected))
                rounds = margin and agree(got, float(printed), Tolerance(0, margin))
                if not (rounds or agree(got, ours, self.tolerance)):
                    difference.preface = (
                        f"{label}: the source prints {printed}, and your code gives {show(got)}."
                    )
                    raise difference

        self._add_fixed(title, CheckKind.PUBLISHED, CheckSide(inputs, 1, examine), numbers)

    def agrees(
        self,
        title: str,
        inputs: Inputs | None = None,
        *,
        draws: int | None = None,
        view: Callable[[Any], Any] | None = None,
        weight: float = 1,
    ) -> None:
        """Agreement with the reference, on the whole output or on a `view` of it."""
        examine = self._agreement(view) if view else self._agree
        self._add(title, CheckKind.AGREEMENT, examine, inputs, draws, weight)

    def edge(self, title: str, inputs: Inputs, *, draws: int = 1) -> None:
        """Agreement on an unusual input, whose answer may be easy to guess."""
        self._add(title, CheckKind.EDGE, self._agree, inputs, draws)

    def rejects(self, title: str, inputs: Inputs) -> None:
        """Every call raises the built-in error that the reference raises."""
        self._add(title, CheckKind.REJECTION, lambda observations: None, inputs, 1)

    def scales(self, title: str, inputs: Inputs) -> None:
        """Agreement on a large input, within a time limit that needs an efficient method."""
        self._add(title, CheckKind.SCALE, self._agree, inputs, 1)

    def holds(
        self,
        title: str,
        test: Callable[[Any, Given], object],
        inputs: Inputs | None = None,
        *,
        draws: int | None = None,
    ) -> None:
        """A property of each output. `test` is called only if the type and shape are right."""

        def examine(observations: Sequence[Observation]) -> None:
            parts = () if self.view else self.parts
            for observation in observations:
                if not observation.identical:
                    compare(observation.got, observation.expected, None, parts)
                    output = conform(observation.got, observation.expected)
                    _refuse_verdict(test(output, observation.given), observation)

        self._add(title, CheckKind.PROPERTY, examine, inputs, draws)

    def scores(
        self,
        title: str,
        test: Callable[[list[Any], list[Given]], object],
        inputs: Inputs | None = None,
        *,
        draws: int | None = None,
        weight: float = 1,
    ) -> None:
        """A test of all the outputs together, for a task that has many right methods."""

        def examine(observations: Sequence[Observation]) -> None:
            outputs = [
                conform(observation.got, observation.expected) for observation in observations
            ]
            givens = [observation.given for observation in observations]
            _refuse_verdict(test(outputs, givens), observations[0])

        self._add(title, CheckKind.SCORE, examine, inputs, draws, weight)

    def invariant(
        self, title: str, inputs: Inputs | None = None, **changes: Callable[[Any], Any]
    ) -> None:
        """The output stays the same when the named arguments are changed as given."""

        def variants(arguments: dict[str, Any], output: Any, draw: Draw) -> Iterable[Call]:
            require_arguments(changes, arguments)
            changed = {name: change(arguments[name]) for name, change in changes.items()}
            yield Call((), arguments | changed)

        def examine(observations: Sequence[Observation]) -> None:
            before, after = observations
            if before.identical and after.identical:
                return
            new, old = self._viewed(after, after.got), self._viewed(before, before.got)
            if change := first_difference(new, old, self.tolerance):
                raise Wrong(f"The output moved when {' and '.join(changes)} did. {change}")

        self._add(title, CheckKind.PROPERTY, examine, inputs, 1, variants=variants)

    def no_lookahead(
        self,
        *data: str,
        horizon: int | str = 0,
        known: Callable[[Any, Any], Any] | None = None,
        inputs: Inputs | None = None,
        title: str = "Later data leaves earlier output unchanged",
    ) -> None:
        """Output at a time uses the arguments in `data` no further than `horizon` rows ahead."""
        lookahead = Lookahead(data, horizon, known, self.tolerance)
        self._add(
            title, CheckKind.PROPERTY, lookahead.examine, inputs, 1, variants=lookahead.variants
        )

    def no_overlap(
        self,
        spans: Callable[[Given], tuple[Any, Any]],
        *,
        splits: Callable[[Any, Given], Iterable[tuple[Any, Any]]] = lambda output, given: output,
        inputs: Inputs | None = None,
        title: str = "No training label overlaps the test period",
    ) -> None:
        """No training label overlaps a test label. `spans` gives the labels' starts and ends."""

        def examine(observations: Sequence[Observation]) -> None:
            for observation in observations:
                output = conform(observation.got, observation.expected)
                require_no_overlap(splits(output, observation.given), *spans(observation.given))

        self._add(title, CheckKind.PROPERTY, examine, inputs, None)

    def keeps_inputs(self, title: str = UNCHANGED_TITLE) -> None:
        """The arguments are not changed in place. Every task has this check anyway."""
        self._add(title, CheckKind.UNCHANGED, require_unchanged, None, 1)

    @property
    def authored_checks(self) -> list[Check]:
        return self.checks[: -len(STANDARD_CHECKS)] if self._finished else self.checks

    def finish(self) -> None:
        """Add the standard checks at the end. The key will hold only those that apply."""
        for title, kind, examine in STANDARD_CHECKS if not self._finished else ():
            side = CheckSide(self.inputs, 1, examine)
            self.checks.append(Check(title, kind, side, side))
        self._finished = True

    def _viewed(self, observation: Observation, output: Any, view: Any = None) -> Any:
        output = conform(output, observation.expected, ordered=self.tolerance.ordered)
        return view(deepcopy(output)) if (view := view or self.view) else output

    def _agreement(self, view: Callable[[Any], Any] | None = None) -> Examine:
        def examine(observations: Sequence[Observation]) -> None:
            for observation in observations:
                if observation.identical:
                    continue
                try:
                    got = self._viewed(observation, observation.got, view)
                    expected = self._viewed(observation, observation.expected, view)
                    compare(got, expected, self.tolerance, () if view else self.parts)
                except Wrong as difference:
                    difference.at = observation
                    raise

        return examine

    def _add(
        self,
        title: str,
        kind: CheckKind,
        examine: Examine,
        inputs: Inputs | None,
        draws: int | None,
        weight: float = 1,
        variants: Variants | None = None,
    ) -> None:
        side = CheckSide(inputs or self.inputs, draws or self.draws, examine, variants)
        self.checks.append(Check(title, kind, None if self._public_ended else side, side, weight))

    def _add_fixed(self, title: str, kind: CheckKind, side: CheckSide, numbers: Any = None) -> None:
        """Add a check on a fixed input. It also runs on generated ones, to stop hard-coding."""
        if self._public_ended:
            raise TypeError("examples and published numbers are public: put them in checks.py")
        generated = CheckSide(self.inputs, self.draws, self._agree)
        self.checks.append(Check(title, kind, side, generated, numbers=numbers or {}))


class Quiz(Task):
    """Concept questions: a task that returns a letter for each, as the reference does."""

    def __init__(self, name: str, **choices: str) -> None:
        super().__init__(name, Call((), {}), draws=1)
        self.choices = choices
        for question, letters in choices.items():
            public = CheckSide(Call((), {}, withheld=True), 1, _letter_check(question, letters))
            hidden = replace(public, inputs=self.inputs)
            self.checks.append(
                Check(f"Question {question}", CheckKind.QUESTION, public, hidden, question=question)
            )


def _refuse_verdict(returned: object, observation: Observation) -> None:
    """Tell the author of a test that returns its verdict, and so could never fail."""
    if observation.is_reference and isinstance(returned, bool | np.bool_):
        raise TypeError(
            f"The test returns {returned}, which is never read. "
            "Have it call `require(condition, message)`, and return nothing."
        )


def chosen_letter(answers: dict[str, Any], question: str) -> str:
    return str(answers.get(question) or "").strip(" ().").lower()


def _letter_check(question: str, letters: str) -> Examine:
    def examine(observations: Sequence[Observation]) -> None:
        (observation,) = observations
        answers, right = observation.got, observation.expected
        require(isinstance(answers, dict), "Return the dictionary, with a letter for each key.")
        if not (letter := chosen_letter(answers, question)):
            raise Unanswered("Not answered yet.")
        require(letter in list(letters), f"Answer with one of {', '.join(letters)}.")
        require(right is None or letter == right[question], "Another choice is right.")

    return examine
