"""The gate passes a sound assignment on another subject, and fails each kind of unsound one."""

import json
import re

import pytest
from click.testing import CliRunner

from holdout import cli
from holdout.cli._options import open_recorder
from holdout.course.scaffold import scaffold
from holdout.release.gate.mutants import mutants
from holdout.release.gate.parts import Gate

CHECKS, STUB = "assignments/tiny/checks.py", "assignments/tiny/tiny.py"
MISTAKES, ALTERNATIVE = "reference/tiny/mistakes.py", "reference/tiny/alternative.py"
SOLUTION, LAB = "reference/tiny/solution.py", "assignments/tiny/lab.py"
HANDOUT = "assignments/tiny/README.md"


def test_a_new_assignment_needs_no_change_to_the_engine(tiny_course, tmp_path, holdout):
    course = ("--course", tiny_course.root)
    settings = tiny_course.root / "grading.yml"
    settings.write_text("# Ours.\n" + settings.read_text())
    holdout("new", "weather", *course)
    assert settings.read_text().startswith("# Ours.\n")
    assert "FAIL" not in holdout("verify", "weather", "--mutants", *course)
    assert not tiny_course.state.exists()
    listed = json.loads(holdout(*course, "list", "--json"))
    assert [it["id"] for it in listed] == ["tiny", "weather"]
    assert listed[1]["tasks"][0] == {"name": "moving_mean", "points": 4}
    for taken in ("weather", "json", "numpy", "Bad-Name"):
        assert taken in holdout("new", taken, *course, status=1)


def edit(course, path, old, new):
    file = course.root / path
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


@pytest.mark.parametrize(
    ("path", "old", "new", "part", "said"),
    [
        (STUB, "window: int", "length: int", "files", "signature"),
        (STUB, "[nan, 2.0, 5.0]", "[nan, 2.0, 6.0]", "files", "example fails"),
        (
            STUB,
            "    raise NotImplementedError",
            "    return readings.rolling(window).mean()",
            "files",
            "stub's body",
        ),
        (STUB, " Do not use `idxmax`.", "", "files", "does not say so"),
        (MISTAKES, '"Smoothing"', '"Smooth"', "files", "no heading"),
        (CHECKS, "np.nan, 2]", "np.nan, 3]", "reference", "Two days are averaged"),
        (
            CHECKS,
            '.no_lookahead("readings")',
            '.no_lookahead("readings", horizon=-1)',
            "reference",
            "Look-ahead",
        ),
        (
            CHECKS,
            "lambda draw: call(temperatures(draw))",
            "call(pd.Series([1.0, 2]))",
            "cheats",
            "replays",
        ),
        (MISTAKES, "min_periods=1", "min_periods=window", "mistakes", "loses no points"),
        (MISTAKES, "min_periods=1", "center=True", "mistakes", "It must differ from the reference"),
        (MISTAKES, '"Smoothing"', '"Smoothing", "Another title"', "mistakes", "does not lose"),
        (ALTERNATIVE, "end >= window", "end > window", "seeds", "alternative, moving_mean"),
        ("assignments/tiny/lab.py", "plt.show()", "1 / 0", "lab", "ZeroDivisionError"),
        (
            "assignments/tiny/published.yml",
            "# The",
            "n: {label: N, value: '1', section: S}\n#",
            "published",
            "no reason",
        ),
        (
            "reference/tiny/solution.py",
            "    return readings - ",
            "    unused = 1 + 1\n    return readings - ",
            "mutants",
            "95%",
        ),
    ],
)
def test_each_part_can_fail(tiny_course, path, old, new, part, said):
    edit(tiny_course, path, old, new)
    gate = Gate(open_recorder(tiny_course.assignment("tiny")))
    assert said in "\n".join(gate.run(part).problems)


def test_the_gate_refuses_a_mistake_that_does_not_repeat(tiny_course):
    noisy = "min_periods=1).mean().add(__import__('numpy').random.default_rng().random()).rolling(1"
    edit(tiny_course, MISTAKES, "min_periods=1", noisy)
    gate = Gate(open_recorder(tiny_course.assignment("tiny")))
    assert "It must differ from the reference" in gate.run("mistakes").problems[0]


def test_release_refuses_what_fails_the_quick_gate(tiny_course, tmp_path, holdout):
    edit(
        tiny_course,
        STUB,
        "    raise NotImplementedError",
        "    return readings.rolling(window).mean()",
    )
    said = holdout("release", "tiny", "--out", tmp_path / "out", cwd=tiny_course.root, status=1)
    assert "fails the gate" in said
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("path", "old", "new", "said"),
    [
        (STUB, "def anomalies", "def anomaly", "tiny.py has no function anomalies.*skip"),
        (STUB, "-> pd.Series:", "-> pd.Series", "tiny.py, line 6, is not valid Python"),
        (STUB, "import pandas as pd", "", "tiny.py does not run: NameError"),
        (STUB, ", 2).tolist()", ").tolist()", "tiny.py, moving_mean: .*example fails.*TypeError"),
        (SOLUTION, "def anomalies", "def anomaly", "solution.py has no function anomalies"),
        (SOLUTION, "readings.argmax()", "0", "tiny.py, hottest_day: .* Correct it"),
        (LAB, "import moving_mean", "import median", "lab.py imports median.*skip"),
        (LAB, "plt.show()", "plt.show(", "lab.py, line \\d+, is not valid Python"),
        (HANDOUT, "## Tasks", "<<<<<<< HEAD", "README.md, line 10: a merge"),
        (HANDOUT, "### centred", "", "centred must be both in reference/tiny/rubric.yml"),
        ("grading.yml", "      anomalies: 2\n", "", "checks.py .*skip: \\[anomalies"),
        (CHECKS, 'lookahead("readings")', 'lookahead("prices")', "no argument 'prices'.*window"),
        (CHECKS, "readings=lambda", "prices=lambda", "no argument 'prices'.*window"),
        (CHECKS, "return call(temp", "return (temp", "must return `call"),
        (CHECKS, "keeps_inputs()", 'holds("Mild", lambda o, g: o.max() < 99)', "returns True"),
        (CHECKS, "keeps_inputs()", 'scores("Some", lambda o, g: not o)', "returns False"),
        ("reference/tiny/hidden.py", "...assignments.tiny.checks", "checks", "relative paths"),
        ("assignments/tiny/hints.yml", "Look up", "Look: up", "moving_mean.1: .* in quotes"),
        (MISTAKES, '{"rolling(window)"', '{"rolled"', "'centred window' edits 'rolled'"),
        (
            CHECKS,
            "lambda draw: call(temperatures(draw))",
            "call(pd.Series([1.0, 2]))",
            "checks.py, hottest_day: .* replays .* take a random stretch",
        ),
    ],
)
def test_a_refusal_names_the_file_and_the_fix(tiny_course, tmp_path, path, old, new, said):
    edit(tiny_course, path, old, new)
    command = ["--course", str(tiny_course.root), "release", "tiny", "--out", str(tmp_path / "out")]
    done = CliRunner().invoke(cli.holdout, command, catch_exceptions=False)
    assert done.exit_code == 1 and "Traceback" not in done.output
    assert re.search(said, done.output, re.DOTALL), done.output


def test_verify_gives_every_assignment_a_verdict_in_the_courses_order(tiny_course, holdout):
    scaffold(tiny_course, "weather")
    edit(tiny_course, CHECKS, "import", "1 / 0\nimport")
    said = holdout("verify", "--quick", cwd=tiny_course.root, status=1)
    assert re.search(r"(?s)tiny\n  FAIL files.*weather\n  ok   files.*passed: tiny \(files\)", said)
    assert holdout("verify", "tiny", cwd=tiny_course.root, status=1).count("FAIL") == 1


def test_a_file_that_would_be_empty_may_be_left_out(tiny_course):
    (tiny_course.root / "assignments/tiny/published.yml").unlink()
    (tiny_course.root / "reference/tiny/rubric.yml").unlink()
    edit(tiny_course, HANDOUT, "### centred", "")
    gate = Gate(open_recorder(tiny_course.assignment("tiny")))
    assert gate.run("files").problems == gate.run("published").problems == []
    assert gate.judge.key.written == {}


def test_mutants_cover_operators_constants_shifts_and_calls():
    found = [
        it.change.partition("->  ")[2]
        for it in mutants("def f(σ):\n    return np.log(σ).shift() + 1 < 2")
    ]
    assert {
        "np.log(σ).shift() - 1",
        "3",
        "np.log(σ).shift(2)",
        "σ",
        "np.log(σ).shift() + 1 <= 2",
    } <= set(found)


def test_every_alternative_is_tried_on_the_seeds(tiny_course):
    second = (tiny_course.root / ALTERNATIVE).read_text()
    third = tiny_course.root / "reference/tiny/alternative_late.py"
    third.write_text(second.replace("end >= window", "end > window"))
    finding = Gate(open_recorder(tiny_course.assignment("tiny"))).run("seeds")
    assert "alternative_late, moving_mean" in finding.problems[0]


def test_a_data_set_that_grading_yml_does_not_list_is_a_named_cause(tiny_course):
    (tiny_course.root / "data").mkdir(exist_ok=True)
    (tiny_course.root / "data/manifest.yml").write_text(
        "datasets: {rain: {about: Rain, columns: {mm: number}, imported: {file: r, credit: Us}}}"
    )
    edit(tiny_course, CHECKS, "    days =", '    draw.data("rain")\n    days =')
    gate = Gate(open_recorder(tiny_course.assignment("tiny")))
    assert "under `data` in grading.yml" in gate.run("reference").problems[0]
