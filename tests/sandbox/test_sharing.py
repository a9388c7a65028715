"""What is made once for a class holds no secret, and carries nothing from student to student."""

import contextlib
from textwrap import indent

from holdout.cli._options import open_recorder
from holdout.grading.grader import Conditions, Grader
from holdout.sandbox.host.runners import Worker
from holdout.submission.choose import Submission

HOTTEST = "return readings.index[readings.argmax()]"


def scores(key, *sources):
    with contextlib.closing(Grader(key, Conditions())) as grader:
        return [grader.grade("sample", {"tiny.py": source.encode()}).score for source in sources]


def test_the_preloaded_inputs_hold_the_public_calls_and_no_other(tiny, grade):
    """The hidden edge case is the only input with a label x."""
    body = """frame = __import__("sys")._getframe()
while "preloaded" not in frame.f_locals:
    frame = frame.f_back
calls = frame.f_locals["preloaded"].values()
hidden = [it for it in calls if it and "x" in list(it["readings"].index)]
raise ValueError(f"{len(calls)} calls: {len(hidden)} hidden")"""
    _, hottest, *later = (len(task.calls) for task in tiny.key.public().tasks)
    left = hottest - 1 + sum(later)  # each call takes its arguments from the preloaded ones
    said = grade(tiny.with_body("hottest_day", body)).tasks[1].failures[0].message
    assert f"ValueError: {left} calls: 0 hidden" in said


def test_a_changed_input_is_restored_for_the_next_student(tiny):
    change = "readings.iloc[:] = 0\nreadings.index.name = 'mine'\nreadings.index.freq = None"
    careful = tiny.with_body("hottest_day", f"assert readings.index.name is None\n{HOTTEST}")
    assert scores(tiny.key, tiny.with_body("hottest_day", change), careful) == [7, 10]


def test_a_slow_library_is_there_for_those_who_import_it_and_for_no_classmate(tiny):
    finds = tiny.with_body("hottest_day", f"__import__('sys').modules['scipy.stats']\n{HOTTEST}")
    imports = f"from scipy import stats  # which the loader skips\n{finds}"
    assert scores(tiny.key, finds, imports, finds, imports) == [7, 10, 7, 10]


def test_a_slow_library_that_a_task_names_is_preloaded_despite_an_experiment(tiny):
    """The worker itself imports no more than is named, so it would not have the ensembles."""
    finds = f"assert sklearn and __import__('sys').modules['sklearn.ensemble']\n{HOTTEST}"
    source = f"import sklearn\n{tiny.with_body('hottest_day', finds)}\nprint(1)"
    with contextlib.closing(Grader(tiny.key, Conditions())) as grader:
        found = grader.judge.judge(Submission.of("tiny.py", source), Worker(grader.launcher()))
    assert [bool(run.failures) for run in found.tries["hottest_day"].runs] == [False]


def test_what_a_call_attaches_to_its_arguments_is_freed(tiny):
    body = "object.__setattr__(readings, 'work', bytearray(60 * 2**20))"
    right = "return readings.rolling(window).mean()"
    assert scores(tiny.key, tiny.with_body("moving_mean", f"{body}\n{right}")) == [10]


def test_an_earlier_task_that_fills_the_disk_costs_a_later_one_nothing(tiny):
    fill = "for n in range(5):\n    open(str(n), 'wb').truncate(45 * 2**20)\n"
    source = tiny.with_body("hottest_day", f"__import__('time').sleep(0.25)\n{HOTTEST}")
    source = source.replace(
        "def moving_mean", "def fill():\n" + indent(fill, "    ") + "def moving_mean"
    )
    source = source.replace("return readings.rolling", "fill(); return readings.rolling")
    with contextlib.closing(Grader(tiny.key, Conditions())) as grader:
        assert grader.grade("sample", {"tiny.py": source.encode()}).tasks[1].verdict == "passed"


def test_a_patched_library_costs_the_same_whoever_loaded_it(tiny):
    source = tiny.with_body("hottest_day", f"import scipy.stats\nscipy.stats.norm = 0\n{HOTTEST}")
    source = source.replace(
        "return readings - ", "import scipy.stats; scipy.stats.norm.cdf(0); return readings - "
    )
    assert scores(tiny.key, source, source) == [10, 10]


def test_a_check_that_changes_what_it_is_given_changes_no_later_grade(tiny, tiny_course):
    with (tiny_course.root / "assignments/tiny/checks.py").open("a") as checks:
        checks.write("""
def doubled(means):
    means *= 2
    return means

def wipes(output, given):
    assert given.readings.any()
    given.readings.iloc[:] = 0

mean.agrees("Doubled", view=doubled)
mean.holds("Wiped", wipes, lambda draw: call(temperatures(draw), 3))
""")
    key = open_recorder(tiny_course.assignment("tiny")).record("seed")
    renamed = tiny.with_body("moving_mean", "return readings.rolling(window).mean().rename('m')")
    assert scores(key, renamed, renamed) == [10, 10]
