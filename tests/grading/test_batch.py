import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from click.testing import CliRunner

from holdout.cli import holdout as command
from holdout.gradebook import AssignmentRecords
from holdout.gradebook.database import Database, format_of
from holdout.gradebook.facts import StoredResult
from holdout.grading.grader import Conditions, Grader
from holdout.release.samples import as_notebook
from holdout.report import results_folder
from holdout.zips import zipped

SLOW = "__import__('time').sleep(0.1)\nreturn readings.index[readings.argmax()]"


@pytest.fixture
def sample_class(tiny, tmp_path):
    folder = tmp_path / "class"
    (folder / "folder/inner").mkdir(parents=True)
    (folder / "folder/inner/tiny.py").write_text(tiny.solution)
    (folder / "=cmd.py").write_text(tiny.with_body("hottest_day", "return 0"))
    (folder / "00123.ipynb").write_text(as_notebook(tiny.solution))
    (folder / "zipped.zip").write_bytes(zipped({"hw/tiny.py": tiny.key.stub}))
    (folder / "broken.zip").write_bytes(b"PK")
    (folder / ".DS_Store").write_bytes(b"")
    return folder


def scores(out):
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: (row["status"], row["score"]) for row in csv.DictReader(file)}


def test_a_class_gets_the_same_grades_whatever_the_jobs(
    tiny_course, sample_class, tmp_path, holdout
):
    for jobs in (1, 3):
        holdout(
            "grade",
            "tiny",
            sample_class,
            "--out",
            tmp_path / f"{jobs}",
            "--jobs",
            jobs,
            cwd=tiny_course.root,
        )
    assert scores(tmp_path / "1") == {
        "00123": ("graded", "10"),
        "'=cmd": ("graded", "7"),
        "broken": ("review", ""),
        "folder": ("graded", "10"),
        "zipped": ("graded", "0"),
    }
    assert (tmp_path / "1/grades.csv").read_bytes() == (tmp_path / "3/grades.csv").read_bytes()
    assert results_folder.load(tmp_path / "1/=cmd") == results_folder.load(tmp_path / "3/=cmd")
    results = json.loads((tmp_path / "1/=cmd/results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 7
    assert "hottest_day" in (tmp_path / "1/=cmd/report.html").read_text(encoding="utf-8")


def graded_anew(course, folder, out):
    """Run `holdout grade`, and return the names of the entries that were graded."""
    before = stored_results(out)
    arguments = ["--course", course.root, "grade", "tiny", folder, "--out", out, "--jobs", 1]
    CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    new = stored_results(out)[len(before) :]
    return [
        re.sub(r"^attempts/|-\w+$", "", result.attempt)
        for result in new
        if result.score is not None
    ]


def stored_results(out):
    if not format_of(out / "term.sqlite"):
        return []
    with closing(Database(out / "term.sqlite")) as database:
        return database.select(StoredResult)


def test_exactly_what_changed_is_graded_again(tiny, tiny_course, sample_class, tmp_path):
    out = tmp_path / "out"
    assert len(graded_anew(tiny_course, sample_class, out)) == 4
    (sample_class / "00123.ipynb").write_text(as_notebook(tiny.key.stub))
    (out / "zipped/results.json").write_text('{"extra_data": {"hol')
    shutil.rmtree(out / "folder")
    assert graded_anew(tiny_course, sample_class, out) == ["00123"]
    assert (
        results_folder.load(out / "zipped").score,
        results_folder.load(out / "folder").score,
    ) == (0, 10)

    solution = tiny_course.root / "reference/tiny/solution.py"
    solution.write_text(tiny.solution.replace('"b"', '"a"'))
    before = (out / "folder/report.html").read_bytes()
    assert len(graded_anew(tiny_course, sample_class, out)) == 4
    assert scores(out)["folder"] == ("graded", "9")
    assert (out / "folder/report.html").read_bytes() != before


def test_a_full_disk_loses_no_result_and_the_run_resumes(
    tiny_course, sample_class, tmp_path, monkeypatch
):
    out, record = tmp_path / "out", AssignmentRecords.record_result

    def until_full(records, attempt, result):
        if attempt.key == "folder":
            raise OSError(28, "No space left on device")
        record(records, attempt, result)

    with monkeypatch.context() as patched:
        patched.setattr(AssignmentRecords, "record_result", until_full)
        assert graded_anew(tiny_course, sample_class, out) == ["00123", "=cmd"]
    assert graded_anew(tiny_course, sample_class, out) == ["folder", "zipped"]


def wait_until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def slow_class(tiny, tmp_path):
    (folder := tmp_path / "slow").mkdir()
    for number in range(10):
        body = SLOW if number % 2 else SLOW.replace("argmax", "argmin")
        (folder / f"s{number}.py").write_text(tiny.with_body("hottest_day", body))
    return folder


SLOW_GRADES = {f"s{number}": ("graded", "10" if number % 2 else "7") for number in range(10)}


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_resumes(
    tiny_course, slow_class, tmp_path, holdout, blow
):
    out = tmp_path / "out"
    arguments = ["grade", "tiny", str(slow_class), "--out", str(out), "--jobs", "2"]
    run = subprocess.Popen(
        [sys.executable, "-m", "holdout", *arguments],
        cwd=tiny_course.root,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: stored_results(out))
    family = psutil.Process(run.pid).children(recursive=True)
    run.send_signal(blow)
    assert run.wait() != 0
    wait_until(lambda: not any(map(is_alive, family)))
    done = stored_results(out)
    assert f"({len(done)} unchanged)" in holdout(*arguments, cwd=tiny_course.root)
    assert scores(out) == SLOW_GRADES


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def unhurried(tiny):
    """A right answer whose worker is still busy when the first task's result is in."""
    body = "__import__('time').sleep(0.1)\nreturn readings.index[readings.argmax()]"
    return {"tiny.py": tiny.with_body("hottest_day", body).encode()}


def workers_of(grader):
    zygote = psutil.Process(grader.launcher()._process.pid)
    next_stage = zygote.children()
    return lambda: [child for child in zygote.children() if child not in next_stage]


def test_a_worker_killed_by_the_machine_is_not_the_students_fault(tiny):
    grader = Grader(tiny.key, Conditions())
    workers = workers_of(grader)
    result = grader.grade(
        "sample",
        unhurried(tiny),
        on_task=lambda task: [worker.kill() for worker in workers()],
    )
    assert (result.status, result.score) == ("held", None)
    assert grader.grade("sample", {"tiny.py": tiny.solution.encode()}).score == 10
    grader.close()


def test_time_spent_waiting_for_the_processor_is_not_counted(tiny):
    """A stopped worker gets no CPU, as on a very busy machine. The limit here is one second."""
    grader = Grader(tiny.key, Conditions())
    workers = workers_of(grader)
    helpers = []

    def starve(task):
        if task.name == "moving_mean":
            (worker,) = workers()
            worker.suspend()
            helpers.append(subprocess.Popen(["sh", "-c", f"sleep 3; kill -CONT {worker.pid}"]))

    assert grader.grade("sample", unhurried(tiny), starve).score == 10
    grader.close()
    assert helpers[0].wait() == 0


def test_a_slow_call_is_timed_out_even_while_the_judge_is_busy(tiny):
    """The slow call, on the one hidden input with a label x, ends before the judge looks."""
    body = """import time
stop = time.process_time() + 1.5
while "x" in list(readings.index) and time.process_time() < stop:
    pass
return readings.index[readings.argmax()]"""
    grader = Grader(tiny.key, Conditions())
    files = {"tiny.py": tiny.with_body("hottest_day", body).encode()}
    result = grader.grade(
        "sample", files, lambda task: task.name == "moving_mean" and time.sleep(2)
    )
    grader.close()
    assert (result.score, result.tasks[1].verdict) == (9.25, "timed out")


def test_a_cluster_that_loses_a_worker_gives_the_local_grades(tiny_course, slow_class, tmp_path):
    from distributed import Client

    dask, quiet = [sys.executable, "-m", "dask"], {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    found, out = tmp_path / "scheduler.json", tmp_path / "out"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", str(found)]
    started = [subprocess.Popen([*dask, "scheduler", "--port", "0", *local], **quiet)]
    try:
        for _ in range(2):
            started.append(
                subprocess.Popen(
                    [*dask, "worker", "--no-nanny", "--nthreads", "1", *local], **quiet
                )
            )
        with Client(scheduler_file=found, timeout=200) as client:
            client.wait_for_workers(2, timeout=200)
            command = [
                "grade",
                "tiny",
                slow_class,
                "--out",
                out,
                "--scheduler",
                client.scheduler.address,
            ]
            started.append(
                subprocess.Popen([sys.executable, "-m", "holdout", *command], cwd=tiny_course.root)
            )
            wait_until(lambda: stored_results(out))
            assert any(client.processing().values())
            os.kill(started[1].pid, signal.SIGKILL)
            assert started[-1].wait(timeout=240) == 0
    finally:
        for process in started:
            process.kill()
            process.wait()
    assert scores(out) == SLOW_GRADES
    assert results_folder.load(out / "s1").provenance.confinement
