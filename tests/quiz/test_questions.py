"""Questions are fair by hand, their keys are true, and bad code costs only its own question."""

import re
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest

from holdout.course import Course
from holdout.quiz import values
from holdout.quiz.excerpts import Excerpt, excerpts
from holdout.quiz.inputs import SolvedInput, Topic, topics
from holdout.quiz.pages import outlined
from holdout.quiz.papers import choose_questions
from holdout.quiz.questions import BLANK, QuestionMaker
from holdout.quiz.running import Caller, Input
from holdout.sandbox.host.launchers import Zygote
from holdout.submission.choose import Submission
from holdout.submission.text import Cell

COURSE = Course(Path(__file__).parents[2])
NUMBERS = Input({"x": [3, 1, 4, 2]}, 1)


@pytest.fixture(scope="module")
def launcher():
    with Zygote().set_up(2000, preload=["scipy.stats"]) as launcher:
        yield launcher


@pytest.fixture
def caller(launcher):
    with closing(Caller(launcher, 0.5)) as caller:
        yield caller


def topics_of(name, launcher):
    assignment = COURSE.assignment(name)
    files = [assignment.solution, assignment.secret / "alternative.py"]
    solutions = [file.read_text("utf-8") for file in files]
    tasks, stub = list(assignment.settings.tasks), assignment.stub.read_text("utf-8")
    with closing(Caller(launcher, 20)) as caller:
        return tasks, solutions, topics(stub, tasks, solutions, caller, "seed")


def ask(make, caller, body, right=()):
    case = SolvedInput(NUMBERS, list(right))
    source = f"import numpy as np\ndef f(x):\n    {body}"
    return list(
        make(QuestionMaker(Excerpt("f", source), Topic("", case, [case]), caller, Random(0)))
    )


def as_printed(question, line=None):
    """Run the printed code here, with the marked line replaced. It is the course's own code."""
    lines = list(question.lines)
    if line:
        old = lines[question.marked]
        lines[question.marked] = old[: len(old) - len(old.lstrip())] + line.strip()
    modules = sys.stdlib_module_names & set(re.findall(r"(\w+)\.", "\n".join(lines)))
    names = {"np": np, "pd": pd} | {name: import_module(name) for name in modules}
    exec("\n".join(lines), names)
    items, split = list(question.given.arguments.items()), question.given.positional
    output = names[question.task](*(it for _, it in items[:split]), **dict(items[split:]))
    return values.written_cells(output)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ["bars", "purged_cv", "rolls", "sample_weights"])
def test_both_solutions_get_a_paper_whose_key_is_true_of_the_printed_code(name, launcher):
    tasks, solutions, found = topics_of(name, launcher)
    for source in solutions:
        submission = Submission.of("answer.py", source)
        blank, output, change = choose_questions(submission, tasks, found, launcher, "seed")
        assert [blank.kind, output.kind, change.kind] == ["blank", "output", "change"]
        assert len({blank.task, output.task, change.task}) == 3
        assert as_printed(output) == values.written_cells(output.answer)
        assert as_printed(output) != found[output.task].example.right
        assert as_printed(change) == values.written_cells(change.before)
        assert as_printed(change, change.new_line) == values.written_cells(change.answer)
        assert as_printed(change, change.new_line) != as_printed(change)
        filled = blank.lines[blank.marked].replace(BLANK, f"({blank.answer})")
        cases = [found[blank.task].example, *found[blank.task].cases]
        assert as_printed(blank, filled) == next(c.right for c in cases if c.given is blank.given)
        assert blank.answer not in "\n".join([*blank.lines, *output.lines, *change.lines])


def test_a_new_input_keeps_each_start_at_or_before_its_end(launcher):
    *_, found = topics_of("purged_cv", launcher)
    inputs = [case.given.arguments for case in found["block_periods"].cases]
    assert inputs and all((it["starts"] <= it["ends"]).all() for it in inputs)


def test_the_key_is_what_wrong_code_returns(caller):
    (question,) = ask(
        QuestionMaker.outputs, caller, "return [2 * a + 1 for a in x]", right=["6", "2", "8", "4"]
    )
    assert (question.answer, question.like_model) == ([7, 3, 9, 5], False)
    for make in (QuestionMaker.changes, QuestionMaker.blanks):
        assert not ask(make, caller, "return [2 * a + 1 for a in x]", right=["6", "2", "8", "4"])


@pytest.mark.parametrize(
    "body",
    [
        "return [7, 3, 9, 5]",  # no working
        "return sum(a * b for a in x for b in x for _ in x)",  # too much
        "return [a / 13 + 1 for a in x]",  # awkward fractions
        "return [int(np.log(a) * 2) for a in x]",  # a simple output, by way of logarithms
        "return [a + (0.1 * a > 0.3) for a in x]",  # it hangs on rounding error
        "return [a + np.random.randint(1, 3) for a in x]",
        "return [a * 1 + 0 for a in x]",  # its input
        "return [a * 0 + 5 for a in x]",  # one value throughout
        "return [a + 1 for a in x][9]",
        "raise SystemExit",
    ],
)
def test_what_cannot_fairly_be_worked_by_hand_is_not_asked(body, caller):
    assert not ask(QuestionMaker.outputs, caller, body)


def test_a_change_that_never_ends_is_passed_over(caller):
    body = "n = 0\n    while n < sum(x):\n        n += 4\n    return n"
    found = ask(QuestionMaker.changes, caller, body, right=["12"])
    assert {it.new_line: it.answer for it in found}["n += 5"] == 10
    assert "n -= 4" not in [it.new_line for it in found]


def test_a_blank_is_not_dead_code_nor_shown_beside_itself(caller):
    body = "unused = x[0] * x[1]\n    return x[2] + x[1], x[2] - x[1], x[2] // x[0]"
    assert [it.answer for it in ask(QuestionMaker.blanks, caller, body, ["5", "3", "1"])] == [
        "x[2] // x[0]"
    ]


def test_a_question_gives_away_a_blank_under_other_names(caller):
    (blank,) = ask(QuestionMaker.blanks, caller, "return x[0] * x[2]", ["12"])
    (same,) = ask(QuestionMaker.outputs, caller, "y = x\n    return [a + y[0] * y[2] for a in x]")
    (other,) = ask(QuestionMaker.outputs, caller, "return [2 * a + 1 for a in x]")
    assert same.gives_away(blank) and not other.gives_away(blank)


def test_an_excerpt_is_the_last_draft_with_its_helpers_and_no_comment():
    cells = [
        Cell("cell 1", "import tools as t\nSCALE = 2\ndef f(x):\n    return 0", in_notebook=True),
        Cell("cell 2", "%time g(1)\ndef g(x:\n    pass", in_notebook=True),
        Cell(
            "cell 3", 'def f(x: int):\n    "Gives 6."\n    print(x)\n    return t.h(x) * SCALE # 6'
        ),
    ]
    helpers = {"tools.py": "def h(x):\n    return x + 1\ndef unused():\n    pass"}
    found = excerpts(Submission("a.ipynb", cells, helpers), ["f", "g"])
    assert list(found) == ["f"]
    expected = "def h(x):|    return x + 1|SCALE = 2|def f(x):|    return h(x) * SCALE"
    assert found["f"].lines == expected.split("|")


def test_values_are_written_as_by_hand():
    assert values.show(np.array([0.1 + 0.2, 2 / 3, -0.0, np.nan])) == "[0.3, 2/3, 0, NaN]"
    index = pd.MultiIndex.from_tuples([("May", "A")], names=["month", "stock"])
    assert values.show(pd.Series([1.5], index)).split() == [
        *("(month)", "(stock)", "value", "May", "A", "1.5")
    ]
    assert not values.is_small(pd.DataFrame(index=pd.RangeIndex(10**7)), 8)


def test_the_change_in_a_line_is_outlined_and_stays_text():
    assert outlined("if a <= b:", "    if a < b:") == "if a <mark>&lt;=</mark> b:"


def test_a_blank_cannot_be_copied_from_the_specification(caller):
    case = SolvedInput(NUMBERS, ["12"])
    topic = Topic("Return `x[0] * x[2]`.", case, [case])
    excerpt = Excerpt("f", "def f(x):\n    return x[0] * x[2]")
    assert not list(QuestionMaker(excerpt, topic, caller, Random(0)).blanks())


def test_a_blank_asks_for_no_rare_call_by_heart(caller):
    body = "from scipy.special import comb\n    return comb(x[2] + 1, 2)"
    assert [it.answer for it in ask(QuestionMaker.blanks, caller, body, ["10"])] == ["x[2] + 1"]


def test_a_finally_that_only_prints_still_gives_an_excerpt():
    source = "def f(x):\n    try:\n        return x + 1\n    finally:\n        print('done')\n"
    (excerpt,) = excerpts(Submission.of("f.py", source), ["f"]).values()
    assert excerpt.lines[-2:] == ["    finally:", "        pass"]
