"""Choosing one student's questions."""

import sys
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from random import Random

from holdout.files import digest
from holdout.lms.students import Student
from holdout.quiz import values
from holdout.quiz.excerpts import Excerpt, excerpts
from holdout.quiz.inputs import Topic
from holdout.quiz.questions import QuestionKind, QuestionMaker, QuizQuestion
from holdout.quiz.running import Caller
from holdout.sandbox.host.launchers import Launcher
from holdout.submission.choose import Submission

QUESTIONS = 3
POINTS = 6  # for a whole paper, however many questions it has
_CPU_SECONDS = 1.0
_MOST_LINES, _MOST_CHARACTERS = 16, 800  # of one question's code
_LONGEST_LINE = 160
_MOST_STEPS_ON_A_PAPER = 70
# What papers.html has room for on one page of A4 or Letter, besides its fixed text.
_ROWS_ON_A_PAGE, _ROWS_KEPT_FOR_A_QUESTION = 47, 13
_ROWS_OF_A_BOX, _ROWS_OF_A_SENTENCE = 5, 3
_CODE_WIDTH, _PROSE_WIDTH = 92, 115
_LIBRARIES = {"numpy", "pandas", "scipy", *sys.stdlib_module_names}
# The kinds of question, in the order that they are chosen. The first suits the fewest functions.
_KINDS = (QuestionMaker.changes, QuestionMaker.outputs, QuestionMaker.blanks)


@dataclass(frozen=True)
class Paper:
    student: Student
    questions: list[QuizQuestion]

    @property
    def points_each(self) -> int:
        return POINTS // len(self.questions)

    @cached_property
    def code(self) -> str:
        """A short hash of what the paper shows. It is printed on the paper and on its key."""
        shown = [
            [
                question.lines,
                question.new_line,
                *map(values.show, question.given.arguments.values()),
            ]
            for question in self.questions
        ]
        return digest(self.student.id, repr(shown))[:6]


def choose_questions(
    submission: Submission,
    tasks: list[str],
    topics: dict[str, Topic],
    launcher: Launcher,
    seed: str,
) -> list[QuizQuestion]:
    """Return one question of each kind, each on its own task. Other kinds fill any gap."""
    rng, found = Random(seed), excerpts(submission, tasks)
    unused = [code for code in found.values() if code.task in topics and _fits(code)]
    rng.shuffle(unused)
    unused.sort(key=lambda excerpt: len(excerpt.lines) < 3)  # one-line functions are used last
    chosen: list[QuizQuestion] = []
    with closing(Caller(launcher, _CPU_SECONDS)) as caller:
        kinds = list(_KINDS)
        while kinds and len(chosen) < QUESTIONS:
            make = kinds.pop(0)
            offered = (
                question
                for excerpt in unused
                if len(excerpt.lines) < _rows_left(chosen)
                for question in make(QuestionMaker(excerpt, topics[excerpt.task], caller, rng))
                if _can_join(question, chosen)
            )
            if question := next(offered, None):
                chosen.append(question)
                unused.remove(found[question.task])
                kinds.append(make)
    return sorted(chosen, key=lambda question: list(QuestionKind).index(question.kind))


def _fits(excerpt: Excerpt) -> bool:
    lengths = list(map(len, excerpt.lines))
    if len(lengths) > _MOST_LINES or sum(lengths) > _MOST_CHARACTERS:
        return False
    return max(lengths) <= _LONGEST_LINE and _LIBRARIES.issuperset(excerpt.imports.values())


def _rows(question: QuizQuestion) -> int:
    """Estimate how many printed rows a question takes."""
    rows = sum(ceil(len(line) / _CODE_WIDTH) for line in [*question.lines, question.new_line])
    if question.kind is not QuestionKind.OUTPUT:
        rows += _ROWS_OF_A_SENTENCE
    if question.kind is QuestionKind.BLANK:
        return rows + ceil(len(question.specification) / _PROSE_WIDTH)
    shown = "\n".join(map(values.show, question.given.arguments.values())).split("\n")
    if max(map(len, shown)) > _CODE_WIDTH // 3:  # the box goes below them
        return rows + len(shown) + _ROWS_OF_A_BOX
    return rows + max(len(shown), _ROWS_OF_A_BOX)


def _rows_left(chosen: list[QuizQuestion]) -> int:
    kept = (QUESTIONS - len(chosen) - 1) * _ROWS_KEPT_FOR_A_QUESTION
    return _ROWS_ON_A_PAGE - kept - sum(map(_rows, chosen))


def _can_join(question: QuizQuestion, chosen: list[QuizQuestion]) -> bool:
    if question.steps + sum(other.steps for other in chosen) > _MOST_STEPS_ON_A_PAPER:
        return False
    if _rows(question) > _rows_left(chosen):
        return False
    return not any(question.gives_away(other) or other.gives_away(question) for other in chosen)
