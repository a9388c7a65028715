"""What is made once for a class holds no secret, and carries nothing from student to student."""

import contextlib

from holdout.cli._options import open_recorder
from holdout.grading.grader import Conditions, Grader

HOTTEST = "return readings.index[readings.argmax()]"


def scores(key, *sources, warm=True):
    with contextlib.closing(Grader(key, Conditions(warm=warm))) as grader:
        return [grader.grade("sample", {"tiny.py": it.encode()}).score for it in sources]


def test_the_shelf_holds_the_public_calls_and_no_other(tiny, grade):
    """The hidden edge case is the only input with a label x."""
    body = """frame = __import__("sys")._getframe()
while "shelf" not in frame.f_locals:
    frame = frame.f_back
calls = frame.f_locals["shelf"].arguments.values()
hidden = [it for it in calls if it and "x" in list(it["readings"].index)]
raise ValueError(f"{len(calls)} calls: {len(hidden)} hidden")"""
    public = sum(len(task.probes) for task in tiny.key.public().tasks)
    said = grade(tiny.with_body("hottest_day", body)).tasks[1].failures[0].message
    assert f"ValueError: {public} calls: 0 hidden" in said


def test_a_spoilt_input_is_whole_again_for_the_next_student(tiny):
    spoil = "readings.iloc[:] = 0\nreadings.index.name = 'mine'\nreadings.index.freq = None"
    careful = tiny.with_body("hottest_day", f"assert readings.index.name is None\n{HOTTEST}")
    assert scores(tiny.key, tiny.with_body("hottest_day", spoil), careful) == [7, 10]


def test_a_library_is_loaded_once_a_task_uses_it(tiny):
    """The second sample passes only if it finds the library there."""
    uses = tiny.with_body("hottest_day", f"from scipy import stats\n{HOTTEST}")
    finds = tiny.with_body("hottest_day", f"__import__('sys').modules['scipy.stats']\n{HOTTEST}")
    lab = f"{tiny.solution}\nfrom scipy import stats\nprint(stats.norm)\n"
    assert scores(tiny.key, finds, lab, finds, uses, finds) == [7, 10, 7, 10, 10]


def test_a_patched_library_costs_the_same_whoever_loaded_it(tiny):
    source = tiny.with_body("hottest_day", f"import scipy.stats\nscipy.stats.norm = 0\n{HOTTEST}")
    source = source.replace(
        "return readings - ", "import scipy.stats; scipy.stats.norm.cdf(0); return readings - "
    )
    assert scores(tiny.key, source, source, warm=False) == [10, 10]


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
