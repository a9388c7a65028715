"""The three kinds of question, and how to find fair ones on an excerpt of a student's code."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any

from holdout.quiz import values
from holdout.quiz.excerpts import Excerpt
from holdout.quiz.inputs import SolvedInput, Topic, is_worth_asking
from holdout.quiz.running import Caller, Input, Returned
from holdout.release.gate.mutants import mutants

BLANK = "_" * 16
FEWEST_STEPS, MOST_STEPS = 5, 45
_CASES_TO_TRY, _CHANGES_TO_TRY, _BLANKS_TO_TRY = 5, 12, 6
_LONGEST_BLANK = 60
# These cannot be worked by hand: they take long arithmetic, random numbers or a calendar.
_NOT_BY_HAND = {
    *("scipy", "linalg", "fft", "polyfit", "corr", "corrcoef", "autocorr", "correlation", "cov"),
    *("ewm", "skew", "kurt", "kurtosis", "einsum", "NormalDist", "linear_regression"),
    *("random", "sample", "now", "today", "empty", "empty_like"),
    *("offsets", "BDay", "bdate_range", "busday_count", "busday_offset", "weekday"),
}
# These only move values from one container to another.
_CONVERSIONS = {
    *("array", "asarray", "Series", "DataFrame", "Index", "to_numpy", "tolist", "to_list", "copy"),
    *("astype", "float", "int", "bool", "list", "tuple", "dict", "len", "range", "zip", "items"),
    *("enumerate", "append", "zeros", "empty", "full", "rename", "reshape", "isinstance"),
    *("to_dict", "to_frame", "itertuples", "iterrows", "item", "set", "Counter", "keys", "values"),
}


class QuestionKind(StrEnum):
    BLANK = "blank"
    OUTPUT = "output"
    CHANGE = "change"


@dataclass(frozen=True)
class QuizQuestion:
    kind: QuestionKind
    task: str
    lines: list[str]  # the code as it is printed
    specification: str
    given: Input  # for a blank, only the key shows it
    answer: Any  # the blanked expression as text, or what the call returns
    marked: int | None = None  # the position of the line that has the blank, or that changes
    new_line: str = ""
    before: Any = None  # what the call returns without the change
    blank_value: str = ""
    like_model: bool = True  # whether the model answer returns the same
    steps: int = 0

    def gives_away(self, other: "QuizQuestion") -> bool:
        """Say whether this question, as printed, shows the answer to `other`."""
        if other.kind is QuestionKind.BLANK:
            code = "\n".join([*self.lines, self.new_line, self.specification])
            return _pattern(other.answer).search(code.replace(BLANK, "?")) is not None
        if self.kind is QuestionKind.BLANK:
            return False
        shown = [*self.given.arguments.values(), self.before, self.answer]
        return values.written_cells(other.answer) in map(values.written_cells, shown)


@dataclass(frozen=True)
class QuestionMaker:
    """Has a method for each kind of question, which yields the fair ones on one excerpt."""

    excerpt: Excerpt
    topic: Topic
    caller: Caller
    rng: Random

    def outputs(self) -> Iterator[QuizQuestion]:
        """Ask what the function returns. It need not be right: the key is what it does return."""
        for case, worked in self._workable():
            question = self._question(QuestionKind.OUTPUT, case, worked.output)
            yield replace(question, like_model=worked.cells == case.right, steps=worked.steps)

    def changes(self) -> Iterator[QuizQuestion]:
        """Ask what goes wrong if a line is changed. The changed code must still return."""
        right = ((case, worked) for case, worked in self._workable() if worked.cells == case.right)
        if not (found := next(right, None)):
            return
        (case, before), source = found, self.excerpt.source
        candidates = list(mutants(source))
        self.rng.shuffle(candidates)
        # A change of `*` to `/`, or the reverse, is the easiest to explain, so it is tried last.
        candidates.sort(key=lambda mutant: mutant.source.count("*") != source.count("*"))
        for mutant in candidates[:_CHANGES_TO_TRY]:
            changed = replace(self.excerpt, source=ast.unparse(ast.parse(mutant.source)))
            if (marked := _changed_line(self.excerpt, changed)) is None:
                continue
            if (after := self._by_hand(changed, case.given)) and after.cells != case.right:
                yield replace(
                    self._question(QuestionKind.CHANGE, case, after.output),
                    marked=marked,
                    new_line=changed.lines[marked].strip(),
                    before=before.output,
                    steps=after.steps,
                )

    def blanks(self) -> Iterator[QuizQuestion]:
        """Ask for an expression of a function that is right with it, and wrong without it."""
        excerpt, case = self.excerpt, self.rng.choice(self.topic.cases or [self.topic.example])

        def if_right(code: Excerpt) -> Returned | None:
            returned = self.caller.call(code, case.given)
            return returned if returned and returned.cells == case.right else None

        body = ast.parse(excerpt.source).body
        *_, function = (node for node in body if getattr(node, "name", "") == excerpt.task)
        candidates = list(filter(self._can_be_recalled, _expressions(function)))
        self.rng.shuffle(candidates)
        candidates.sort(key=lambda node: _operations(node) < 2)
        for node in candidates[:_BLANKS_TO_TRY]:
            expression = ast.unparse(node)
            watched = if_right(_replaced(excerpt, node, f"_blank_({expression})"))
            if not (watched and watched.blank) or if_right(_replaced(excerpt, node, "None")):
                continue
            printed, value = _replaced(excerpt, node, BLANK), watched.blank[0]
            question = replace(
                self._question(QuestionKind.BLANK, case, expression),
                lines=printed.lines,
                marked=_changed_line(excerpt, printed),
                blank_value=values.show(value) if values.is_small(value, 12) else "",
            )
            if question.marked is not None and not question.gives_away(question):
                yield question

    def _question(self, kind: QuestionKind, case: SolvedInput, answer: Any) -> QuizQuestion:
        task, lines = self.excerpt.task, self.excerpt.lines
        return QuizQuestion(kind, task, lines, self.topic.specification, case.given, answer)

    def _workable(self) -> Iterator[tuple[SolvedInput, Returned]]:
        """Yield some inputs on which the excerpt can be worked by hand, with its result."""
        if self.excerpt.names.isdisjoint(_NOT_BY_HAND):
            cases = self.topic.cases
            for case in self.rng.sample(cases, min(_CASES_TO_TRY, len(cases))):
                if worked := self._by_hand(self.excerpt, case.given):
                    yield case, worked

    def _by_hand(self, code: Excerpt, given: Input) -> Returned | None:
        """Return a call's result, if a person can reach it in a few steps with simple numbers."""
        worked = self.caller.call(code, given, by_hand=True)
        if not (worked and FEWEST_STEPS <= worked.steps <= MOST_STEPS):
            return None
        if not all(map(values.is_simple, worked.numbers)):
            return None
        if not is_worth_asking(worked.output, given):
            return None
        # A plain call differs if the output depends on rounding error, or changes from run to run.
        plain = self.caller.call(code, given)
        return worked if plain and values.show(plain.output) == values.show(worked.output) else None

    def _can_be_recalled(self, node: ast.expr) -> bool:
        """Say whether an expression is short, and needs no number or rare call to be memorised."""
        parts = list(ast.walk(node))
        names = {getattr(part, "id", None) or getattr(part, "attr", "") for part in parts}
        has_operator = any(isinstance(part, ast.BinOp | ast.Compare) for part in parts)
        constants = (part.value for part in parts if isinstance(part, ast.Constant))
        numbers = (n for n in constants if isinstance(n, int | float) and n not in (0, 0.5, 1, 2))
        return (
            len(ast.unparse(node)) <= _LONGEST_BLANK
            and (1 if has_operator else 2) <= _operations(node) <= 3
            and names.isdisjoint(_NOT_BY_HAND | self.excerpt.from_scipy)
            and any(isinstance(part, ast.Name) for part in parts)
            and not any(isinstance(part, ast.Lambda | ast.comprehension) for part in parts)
            and all(f"{n:g}" in self.topic.specification for n in numbers if n < 1e300)
        )


def _changed_line(old: Excerpt, new: Excerpt) -> int | None:
    if len(old.lines) != len(new.lines):
        return None
    changed = [at for at, line in enumerate(old.lines) if line != new.lines[at]]
    return changed[0] if len(changed) == 1 else None


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """Yield the expressions that compute, except those that only validate the arguments."""
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.If(body=[ast.Raise()]) | ast.Raise() | ast.Assert() | ast.JoinedStr():
                continue
            case ast.BinOp() | ast.Compare() | ast.BoolOp() | ast.Call() if _computes(child):
                if not isinstance(node, ast.Expr):
                    yield child
        yield from _expressions(child)


def _computes(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name not in _CONVERSIONS
        case ast.BinOp(ast.List()):
            return False
    return isinstance(node, ast.BinOp | ast.Compare | ast.BoolOp)


def _operations(node: ast.AST) -> int:
    return sum(map(_computes, ast.walk(node)))


def _replaced(excerpt: Excerpt, node: ast.expr, text: str) -> Excerpt:
    lines = excerpt.source.encode().split(b"\n")  # ast counts columns in bytes
    line = lines[node.lineno - 1]
    lines[node.lineno - 1] = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
    return replace(excerpt, source=ast.unparse(ast.parse(b"\n".join(lines))))


def _pattern(expression: str) -> re.Pattern[str]:
    """Match an expression or its mirror image, with any variables, keys and signs."""
    tree = ast.parse(f"({expression})")
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node not in called:
            node.id = BLANK
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = BLANK
    text = re.escape(ast.unparse(tree).replace(" - ", " + "))
    return re.compile(text.replace(BLANK, r"\w+").replace(re.escape(" + "), " [-+] "))
