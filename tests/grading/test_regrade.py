"""A regrade keeps only what a full grading would give again."""

import contextlib
import random
import shutil
import sqlite3

import pytest
from msgspec.structs import replace

from holdout.answer_key.sources import Sources
from holdout.cli._options import open_recorder
from holdout.course import Course
from holdout.grading.grader import Conditions, Grader
from holdout.grading.result import Status
from holdout.grading.results_file import gradescope_results
from holdout.grading.task_digests import task_digests
from holdout.release.samples import as_notebook, with_body

CHECKS, HIDDEN = "assignments/tiny/checks.py", "reference/tiny/hidden.py"
SHARED = "assignments/common/bounds.py"
MEAN, HOTTEST, ANOMALY, QUIZ = ALL = "moving_mean", "hottest_day", "anomalies", "concept_answers"
# Checks that reach shared code in many ways. Only an output unlike the reference's is tested.
MORE_CHECKS = """
from dataclasses import dataclass
from functools import cache, partial

from holdout.checks import require

from ..common import bounds
from ..common.bounds import is_small

LIMITS = {"mean": 100}


@cache
def warmest():
    return 90


@dataclass
class Band:
    top: float

    def holds(self, output, given):
        require(output.max() < self.top, "It is out of the band.")


def is_mild(most, output, given):
    require(output.max() < min(most, LIMITS["mean"], warmest()), "It is too hot.")


mean.holds("It is mild", partial(is_mild, 80))
mean.holds("It is near", lambda output, given: require(output.min() > bounds.COLDEST, "Cold."))
anomaly.holds("It is small", lambda output, given: require(is_small(output), "It is large."))
anomaly.holds("It is in the band", Band(70).holds)
"""
BOUNDS = "COLDEST = -50\nWIDEST = 60\n\ndef is_small(x):\n    return x.abs().max() < WIDEST\n"
# Each has the file, the text to replace (none: add at the end), the new text, and the tasks that
# may no longer be kept.
EDITS = {
    "comment": (CHECKS, "import numpy", "# Moved down.\n\nimport numpy", []),
    "weight": (CHECKS, "weight=2", "weight=3", [HOTTEST]),
    "title": (CHECKS, "An anomaly is", "It is", [ANOMALY]),
    "tolerance": (
        CHECKS,
        'mean", readings_and_window',
        'mean", readings_and_window, atol=50',
        [MEAN],
    ),
    "draws": (
        CHECKS,
        'lies", readings_and_window',
        'lies", readings_and_window, draws=1',
        [ANOMALY],
    ),
    "generator": (CHECKS, "integer(3, 9)", "integer(4, 9)", [MEAN, ANOMALY]),
    "check dropped": (HIDDEN, "hottest.edge(", "dropped = (", [HOTTEST]),
    "hidden case": (HIDDEN, "[4.0, 9, 9]", "[4.0, 9, 8]", [HOTTEST]),
    "partial": (CHECKS, "is_mild, 80", "is_mild, 40", [MEAN]),
    "message": (CHECKS, "It is too hot.", "Too hot.", [MEAN]),
    "constant": (CHECKS, '"mean": 100', '"mean": 40', [MEAN]),
    "changed in place": (CHECKS, "", 'LIMITS["mean"] = 40', [MEAN]),
    "changed in passing": (CHECKS, "", "unused = LIMITS.update(mean=40)", [MEAN]),
    "bound again": (CHECKS, "", "def is_small(x):\n    return True", [ANOMALY]),
    "cached function": (CHECKS, "return 90", "return 40", [MEAN]),
    "method": (CHECKS, "< self.top", "< self.top / 2", [ANOMALY]),
    "instance": (CHECKS, "Band(70)", "Band(25)", [ANOMALY]),
    "another module's constant": (SHARED, "COLDEST = -50", "COLDEST = 0", [MEAN]),
    "helper's constant": (SHARED, "WIDEST = 60", "WIDEST = 25", [MEAN, ANOMALY]),
    "set from hidden.py": (
        HIDDEN,
        "",
        "from ...assignments.common import bounds\nbounds.WIDEST = 25",
        ALL,
    ),
    "top-level call": (CHECKS, "", "LIMITS.update(mean=40)", ALL),
    "library's setting": (CHECKS, "", "old = np.seterr()", ALL),
    "forbidden name": (CHECKS, '".idxmax"', '".argmax"', ALL),
    "named mistake": ("reference/tiny/mistakes.py", "is centred,", "is off,", [MEAN]),
    "reference": ("reference/tiny/solution.py", '"b"', '"c"', [QUIZ]),
    "points": ("grading.yml", "anomalies: 2", "anomalies: 5", [ANOMALY]),
    "limit": ("grading.yml", "cpu_seconds: 1", "cpu_seconds: 2", ALL),
    "stub": ("assignments/tiny/tiny.py", "", "# Good luck.", ALL),
}
BODIES = {
    MEAN: [
        "return readings.rolling(window, center=True).mean()",
        "return readings.rolling(window).mean() + 30",
        "return readings.rolling(window).mean() - 30",
        "raise NotImplementedError",
        "return 1 / 0",
    ],
    HOTTEST: ["return readings.idxmax()", "return readings[::-1].index[readings[::-1].argmax()]"],
    ANOMALY: ["return 5 * (readings - moving_mean(readings, window))", "return readings.nothing"],
    QUIZ: ["return {'longer_window': 'c'}", "return {}"],
}
FORMS = [
    lambda code: {"tiny.py": code},
    lambda code: {"tiny.py": f"{code}\nimport wave, absent\nprint(undefined)"},
    lambda code: {"tiny.py": "from kit import *", "kit.py": code},
    lambda code: {"tiny.ipynb": as_notebook(*code.split("\n\n\n"), "print(sum(range(9)))")},
    lambda code: {"tiny.ipynb": as_notebook(code, "1 / 0\nmoving_mean = None", "(")},
]


@pytest.fixture(scope="module")
def key_after(tiny, tmp_path_factory):
    """Record the key of an edited course. The edit is then undone."""
    root = shutil.copytree(tiny.course.root, tmp_path_factory.mktemp("regrade") / "course")
    (root / CHECKS).write_text((root / CHECKS).read_text() + MORE_CHECKS)
    (root / SHARED).parent.mkdir()
    (root / SHARED).write_text(BOUNDS)

    def record(file=CHECKS, old="", new=""):
        text = (root / file).read_text()
        assert old in text
        (root / file).write_text(text.replace(old, new) if old else f"{text}\n{new}\n")
        try:
            return open_recorder(Course(root).assignment("tiny")).record("a secret seed")
        finally:
            (root / file).write_text(text)

    return record


@pytest.fixture(scope="module")
def first(key_after):
    with contextlib.closing(Grader(key_after(), Conditions())) as grader:
        yield grader


def grader_of(key, first):
    """A grader that shares the first one's zygote, if their public calls are the same."""
    grader = Grader(key, Conditions())
    grader.launcher = first.launcher
    if grader.judge.public_requests() != first.judge.public_requests():
        del grader.launcher
    return contextlib.closing(grader)


def encoded(files):
    return {name: text.encode() for name, text in files.items()}


def kept_by(grader, files, earlier):
    """Regrade, require the result of a full grading, and return the tasks that were kept."""
    result = grader.grade("sample", files, earlier=earlier)
    assert replace(result, bases={}) == replace(grader.grade("sample", files), bases={})
    return {name for name, basis in result.bases.items() if basis.kept}


@pytest.fixture(scope="module")
def graded(first, tiny):
    """Samples of every form, with up to two wrong tasks, and the first result of each."""
    chance, samples = random.Random(20), []
    for number, form in enumerate(FORMS * 3):
        code = tiny.solution
        for task in chance.sample(ALL, number % 3):
            code = with_body(code, task, chance.choice(BODIES[task]))
        samples.append(encoded(form(code)))
    return [(files, first.grade("sample", files)) for files in samples]


@pytest.mark.parametrize("name", EDITS)
def test_a_regrade_gives_the_results_of_a_full_one(name, key_after, first, graded):
    *edit, changed = EDITS[name]
    with grader_of(key_after(*edit), first) as grader:
        assert kept_by(grader, *graded[0]) == set(ALL) - set(changed)
        for sample in random.Random(name).sample(graded[1:], 0 if changed == ALL else 3):
            assert kept_by(grader, *sample).isdisjoint(changed)


def test_a_caller_is_judged_again_when_the_task_that_it_calls_turns(key_after, first, tiny):
    files = encoded({"tiny.py": tiny.with_body(MEAN, "return readings.rolling(window).mean() + 1")})
    earlier = first.grade("sample", files)
    assert earlier.tasks[2].fix_first == [MEAN]
    with grader_of(key_after(*EDITS["tolerance"][:3]), first) as grader:
        assert kept_by(grader, files, earlier) == {HOTTEST, QUIZ}
    with grader_of(key_after(*EDITS["title"][:3]), first) as grader:
        assert kept_by(grader, files, earlier) == {MEAN, HOTTEST, QUIZ}


@pytest.mark.parametrize(
    ("before", "counting"),
    [
        ("seen = []", "seen.append(1)\nn = len(seen)"),
        ("n = 0", "global n\nn += 1"),
        ("def count(seen=[]):\n    seen += [1]\n    return len(seen)", "n = count()"),
        ("", "n = hottest_day.n = getattr(hottest_day, 'n', 0) + 1"),
    ],
)
def test_code_that_keeps_state_is_graded_in_full(before, counting, key_after, first, tiny):
    body = f"{counting}\nreturn readings.index[readings.argmax() * (n < 5)]"
    files = encoded({"tiny.py": f"{before}\n{tiny.with_body(HOTTEST, body)}"})
    with grader_of(key_after(*EDITS["weight"][:3]), first) as grader:
        assert not kept_by(grader, files, first.grade("sample", files))


@pytest.mark.parametrize(
    "body", ["while True: pass", "import ctypes\nctypes.string_at(0)", "raise MemoryError"]
)
def test_a_task_that_met_a_limit_is_never_kept(body, first, tiny):
    result = first.grade("sample", encoded({"tiny.py": tiny.with_body(QUIZ, body)}))
    assert result.bases.keys() == {MEAN, HOTTEST, ANOMALY}


def test_a_task_is_kept_only_if_its_time_is_within_the_new_limits(first, graded):
    files, earlier = graded[0]
    slow = {
        MEAN: replace(earlier.bases[MEAN], longest_call=1.25),
        QUIZ: replace(earlier.bases[QUIZ], seconds=first.judge.tasks[QUIZ].seconds / 2),
    }
    assert kept_by(first, files, replace(earlier, bases=earlier.bases | slow)) == {HOTTEST, ANOMALY}


def test_nothing_is_kept_of_other_files_conditions_or_statuses(first, graded):
    files, earlier = graded[0]
    made = earlier.provenance
    for other in (
        replace(earlier, bases={}),  # as version 1 stored it
        replace(earlier, status=Status.HELD),
        replace(earlier, status=Status.REVIEW),
        replace(earlier, provenance=replace(made, submission="other files")),
        replace(earlier, provenance=replace(made, confinement=[])),
        replace(earlier, provenance=replace(made, versions=made.versions | {"holdout": "0.2.0"})),
    ):
        assert not kept_by(first, files, other)


def test_a_patch_of_a_library_changes_every_digest(first, monkeypatch):
    before = task_digests(first.key, first.judge.definitions)
    monkeypatch.setattr("holdout.grading.task_digests.installed_version", lambda name: "9.9.9")
    assert before.items().isdisjoint(task_digests(first.key, first.judge.definitions).items())


def test_no_digest_is_written_to_a_results_file(graded):
    assert not gradescope_results(graded[0][1])["extra_data"]["holdout"].bases


@pytest.mark.parametrize(
    ("code", "changed"),
    [
        ("import threading\nquestions.lock = threading.Lock()", [QUIZ]),
        ("def test(output, given):\n    from ..common import bounds", ALL),
    ],
)
def test_any_edit_counts_where_the_code_cannot_be_followed(code, changed, key_after):
    keys = [key_after(CHECKS, "", f"{code}\n# {number}") for number in range(2)]
    old, new = (task_digests(key, Sources(key.sources).tasks("tiny")) for key in keys)
    assert {name for name in ALL if old[name] != new[name]} == set(changed)


def test_the_command_says_what_it_kept_and_adds_to_the_record(tiny_course, tiny, holdout):
    root = tiny_course.root
    (root / "class").mkdir()
    for student in ("ann", "bob"):
        (root / f"class/{student}.py").write_text(tiny.solution)
    assert "Kept" not in holdout("grade", "tiny", "class", "--out", "out", "--jobs", 1, cwd=root)
    (root / HIDDEN).write_text((root / HIDDEN).read_text().replace("9, 9]", "9, 8]"))
    printed = holdout("grade", "tiny", "--out", "out", "--jobs", 2, cwd=root)
    assert "Kept 6 results of tasks whose checks are unchanged." in printed
    assert "Judged again: hottest_day (2)." in printed
    with contextlib.closing(sqlite3.connect(root / "out/term.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM results").fetchone() == (4,)
