"""`skip:` takes a task or a question out, and what is left still works."""

import builtins
import json
import runpy
from pathlib import Path

import pytest

from holdout.cli._options import open_recorder
from holdout.course import Assignment, Course, handout
from holdout.course.edition import Edition, names_the_lab_takes
from holdout.course.scripts import Script
from holdout.errors import HoldoutError
from holdout.grading.judge import Judge
from holdout.release.archives import engine_wheel
from holdout.release.bundle import assignment_files
from holdout.release.gate.parts import Gate
from holdout.release.releases import Release
from holdout.sandbox.host.runners import InProcess
from holdout.student.update import update
from holdout.submission.choose import Submission
from holdout.submission.text import code_cells

COURSE = Course(Path(__file__).parents[2])


def skipping(course, name, *skip):
    """Return an assignment as it is with this `skip`, and change no file."""
    entries = dict(course.settings.assignments)
    entries[name] = entries[name].model_copy(update={"skip": list(skip)})
    changed = Course(course.root)
    vars(changed)["settings"] = course.settings.model_copy(update={"assignments": entries})
    return Assignment(changed, name)


def test_a_skipped_task_that_nothing_needs_is_gone_and_its_answer_stays_secret(tiny):
    recorder = open_recorder(skipping(tiny.course, "tiny", "hottest_day", "centred"))
    key = recorder.record("seed")
    assert (key.max_score, key.written, recorder.edition.given) == (7, {}, {})
    assert key.skipped_questions == ["centred"]
    files = assignment_files(recorder.assignment, key, recorder.data, hidden=False)
    assert "hottest_day" not in files["tiny.py"] + recorder.edition.solution
    assert "answers.md" not in files and "tests/hottest_day.py" not in files
    assert "hottest_day" not in handout.section(files["README.md"], "Tasks")
    cells = json.loads(files["tiny.ipynb"])["cells"]
    assert not any("hottest_day" in str(cell) for cell in cells if cell["cell_type"] == "code")
    assert "7 points" in files["README.md"] and "7 points" in files["handout.html"]


def test_a_skipped_task_that_another_needs_is_given_and_the_lab_runs(tiny, tmp_path):
    assignment = skipping(tiny.course, "tiny", "moving_mean")
    release = Release.make(assignment, "seed", tiny.recorder.data)
    assert release.key.max_score == 6
    assert "GIVEN the model answer of moving_mean" in release.remarks[0]
    (tmp_path / "tiny.py").write_text(release.key.stub)
    given = runpy.run_path(str(tmp_path / "tiny.py"))["moving_mean"]
    assert "NaN until" in given.__doc__
    assert Gate(open_recorder(assignment)).run("lab").problems == []


@pytest.mark.parametrize("file", ["tiny.py", "tiny.ipynb"])
@pytest.mark.parametrize("has_begun", [False, True])
def test_given_code_reaches_a_student_and_earns_them_the_task_that_calls_it(
    tiny, tmp_path, file, has_begun
):
    def hand_out(assignment, name):
        release = Release.make(assignment, "seed", tiny.recorder.data, gate=False)
        release.write(tmp_path / name, engine_wheel(), lock=False)
        return release.key

    key = hand_out(skipping(tiny.course, "tiny", "moving_mean"), "new")
    if has_begun:
        hand_out(tiny.recorder.assignment, "old")
    work = tmp_path / ("old" if has_begun else "new") / "student/tiny" / file
    before, _, after = work.read_text().rpartition("raise NotImplementedError")
    work.write_text(f"{before}return readings - moving_mean(readings, window){after}")
    if has_begun:
        list(update(work.parents[1], tmp_path / "new/zips/tiny.zip"))
    submission = Submission(file, code_cells(file, work.read_bytes()), {})
    tasks = Judge(key).judge(submission, InProcess()).tasks
    assert {task.name: task.score for task in tasks if task.score} == {"anomalies": 2}


def test_a_skipped_concept_question_takes_its_share_of_the_points():
    whole = Edition(COURSE.assignment("bars"))
    edition = Edition(skipping(COURSE, "bars", "bar_stamp"))
    assert (edition.tasks["concept_answers"], edition.points) == (4, whole.points - 1)
    assert "bar_stamp" not in edition.stub + edition.handout + edition.solution
    assert "share_split" in edition.stub


def test_with_no_concept_question_left_there_is_no_concept_task(tiny):
    edition = Edition(skipping(tiny.course, "tiny", "longer_window"))
    assert "concept_answers" not in edition.tasks and "concept_answers" not in edition.stub
    assert "Concept questions" not in edition.handout


def test_a_mistyped_name_is_refused(tiny):
    with pytest.raises(HoldoutError, match="Did you mean 'anomalies'"):
        Edition(skipping(tiny.course, "tiny", "anomaly"))


@pytest.mark.parametrize("name", [assignment.id for assignment in COURSE.assignments()])
@pytest.mark.parametrize("first", [0, 1])
def test_every_task_of_the_course_can_be_skipped(name, first):
    tasks = list(COURSE.assignment(name).settings.tasks)
    questions = [
        question
        for title in (handout.CONCEPTS, handout.WRITTEN)
        for question in handout.questions(Edition(COURSE.assignment(name)).handout, title)
    ]
    assert len({*tasks, *questions}) == len(tasks) + len(questions)  # or `skip` is ambiguous
    skip = tasks[first::2]
    edition = Edition(skipping(COURSE, name, *skip))
    for source in (edition.stub, edition.completed_stub):
        script = Script(source)
        defined = set(dir(builtins)).union(*map(script.binds, script.statements))
        assert set().union(*map(script.reads, script.statements)) <= defined
        assert names_the_lab_takes(edition.assignment) <= defined
    stub = Script(edition.stub)
    assert all("NotImplementedError" not in stub.split(task)[1] for task in edition.given)
    turns = [line for line in edition.handout.split("\n") if line.startswith(handout.YOUR_TURN)]
    assert not any(f"`{task}`" in line for task in skip for line in turns)
