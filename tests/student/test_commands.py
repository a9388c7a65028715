import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from holdout.files import write_atomically
from holdout.release.archives import engine_wheel
from holdout.release.releases import Release
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.merging import Revision, merged_script
from holdout.student.watch import Watcher


@pytest.fixture
def folder(tiny, tmp_path):
    """The tiny assignment's folder in a bundle, on a path with a space and an accent."""
    recorder = tiny.recorder
    out = tmp_path / "mes études"
    Release(recorder.assignment, "", recorder.data, tiny.key).write(out, engine_wheel(), lock=False)
    return out / "student/tiny"


def pytest_in(folder, *arguments, **options):
    command = [sys.executable, "-m", "pytest", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", **options)


def test_a_stub_says_what_to_do_first(folder, holdout):
    said = holdout("check", cwd=folder.parent, status=1)
    assert said.count("not started") == 4
    assert "Next: moving_mean" in said


def test_one_task_names_its_root_cause_and_a_line_that_cannot_run(tiny, folder, holdout):
    (folder / "tiny.py").write_text(tiny.recorder.mistakes[0].apply(tiny.solution) + "print(1\n")
    said = holdout("check", "anomalies", cwd=folder, status=1)
    assert "Fix moving_mean first" in said
    assert "print(1" in said
    assert "Did you mean anomalies?" in holdout("check", "anomaly", cwd=folder, status=1)


def test_spawn_and_an_ascii_locale_change_nothing(tiny, folder, holdout):
    source = tiny.with_body("hottest_day", "raise ValueError('σ “too” big')")
    (folder / "tiny.py").write_text(source, encoding="utf-8")
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    environment = os.environ | plain | {"HOLDOUT_START_METHOD": "spawn"}
    said = holdout("check", cwd=folder, env=environment, status=1)
    assert "7 of 10 points" in said
    assert "ValueError" in said
    assert "7 of 10 points" in pytest_in(folder, env=environment).stdout
    assert "tiny.py will be graded" in holdout("submit", cwd=folder, env=environment)


@pytest.mark.parametrize("ending", ["return 1 / 0", "return mine"])
def test_pdb_lands_in_the_students_function(tiny, folder, ending):
    (folder / "tiny.py").write_text(tiny.with_body("hottest_day", f"mine = 6 * 7\n{ending}"))
    said = pytest_in(folder, "-k", "hottest_day", "--pdb", input="p mine\nq\n").stdout
    assert "hottest_day()\n-> " + ending in said
    assert "(Pdb) 42" in said


def test_pytest_takes_the_file_by_name_and_a_filter_that_matches_nothing_is_an_error(tiny, folder):
    (folder / "tiny.py").write_text(tiny.solution + "raise SystemExit\n")
    assert "4 passed" in pytest_in(folder, "tiny.py").stdout
    assert pytest_in(folder, "-k", "nothing").returncode != 0


def test_hints_come_one_at_a_time(folder, holdout):
    assert "rolling" not in holdout("hint", "moving_mean", cwd=folder)
    assert "Hint 2 of 2: Look up `Series.rolling`" in holdout("hint", "moving_mean", cwd=folder)


def loaded_by(folder, *arguments):
    """Return the modules that a command leaves in its own process."""
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import holdout.cli"
    command = [sys.executable, "-c", f"{code}; holdout.cli.main()", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert not done.stderr
    return done.stdout.splitlines()[-1].split()


def test_a_hint_loads_no_numerical_library(folder):
    assert "numpy" not in loaded_by(folder, "hint", "moving_mean")


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
@pytest.mark.parametrize(("answer", "whole"), [("readings.idxmax()", False), ("0", True)])
def test_a_slow_library_is_kept_for_the_next_worker_only_if_one_needs_it(
    tiny, folder, answer, whole
):
    source = tiny.with_body("hottest_day", f"from scipy import special\nreturn {answer}")
    (folder / "tiny.py").write_text(f"{source}\nfrom scipy import fft\nfft.fft([1])\n")
    loaded = loaded_by(folder, "check", "hottest_day")
    assert "scipy.special" in loaded
    assert ("scipy.fft" in loaded) == whole


def test_submit_records_the_file_that_earns_more(tiny, folder, holdout):
    (folder / "tiny.py").write_text(tiny.solution)
    book = (folder / "tiny.ipynb").read_text().replace("raise NotImplementedError", "return 0", 1)
    (folder / "tiny.ipynb").write_text(book)
    said = holdout("submit", cwd=folder)
    assert "Written questions with no answer yet: centred" in said
    with zipfile.ZipFile(folder / "tiny-submission.zip") as archive:
        assert json.loads(archive.read("holdout-submission.json"))["file"] == "tiny.py"


def test_watch_judges_again_only_what_changed(tiny, folder, capsys, monkeypatch):
    (folder / "tiny.py").write_text(tiny.with_body("hottest_day", "return 0"))
    watcher = Watcher(AssignmentFolder(folder), [], "")
    watcher.refresh()
    assert "7 of 10 points" in capsys.readouterr().out
    check, asked = watcher.assignment.check, []
    monkeypatch.setattr(
        watcher.assignment, "check", lambda work, tasks: asked.extend(tasks) or check(work, tasks)
    )
    (folder / "tiny.py").write_text("# moved down\n" + tiny.solution)
    watcher.refresh()
    assert "10 of 10 points" in capsys.readouterr().out
    assert asked == ["hottest_day"]


def test_studying_alone_runs_hidden_checks_and_shows_no_answer(tiny, tmp_path, holdout):
    study = ("study", tmp_path / "mine", "--course", tiny.course.root)
    holdout(*study)
    last_of_equals = tiny.with_body(
        "hottest_day", "return readings[readings == readings.max()].index[-1]"
    )
    (tmp_path / "mine/tiny/tiny.py").write_text(last_of_equals)
    holdout(*study)
    said = holdout("check", cwd=tmp_path / "mine", status=1)
    assert "Of equal readings, the first wins: wrong" in said
    assert "9.25 of 10 points on the public and hidden checks" in said
    assert not any(b"rolling(window)" in path.read_bytes() for path in tmp_path.rglob("*.key"))
    assert not tiny.course.state.exists()


def test_a_revised_bundle_keeps_all_work(tiny, tiny_course, folder, tmp_path, holdout):
    def revise(path, old, new):
        file = tiny_course.root / path
        file.write_text(file.read_text().replace(old, new, 1))

    new_task = '\n\ndef spread(readings: pd.Series) -> float:\n    """Return the range.\n\n    >>> spread(pd.Series([1, 3]))\n    2.0\n    """\n    '
    revise(
        "assignments/tiny/tiny.py",
        "\n\ndef concept",
        new_task + "raise NotImplementedError\n\n\ndef concept",
    )
    revise(
        "reference/tiny/solution.py",
        "\n\ndef concept",
        new_task + "return float(readings.max() - readings.min())\n\n\ndef concept",
    )
    revise("assignments/tiny/tiny.py", "It is NaN until", "It is missing until")
    revise(
        "assignments/tiny/checks.py",
        "questions =",
        'spread = Task("spread", lambda draw: call(temperatures(draw)))\nspread.agrees("It is the range")\nquestions =',
    )
    revise("assignments/tiny/hints.yml", "anomalies:", "spread: [Subtract.]\nanomalies:")
    revise("assignments/tiny/README.md", "`anomalies`", "`anomalies`, `spread`")
    revise("grading.yml", "anomalies: 2", "anomalies: 2\n      spread: 1")
    holdout("release", "tiny", "--out", tmp_path / "new", cwd=tiny_course.root)

    answer = "return readings.rolling(window).mean()  # mine"
    for name in ("tiny.py", "tiny.ipynb"):
        (folder / name).write_text(
            (folder / name).read_text().replace("    raise NotImplementedError", f"    {answer}", 1)
        )
    (folder / "answers.md").write_text("### centred\nMine.")
    (folder.parent / "requirements-otter.txt").write_text("an older list")
    write_atomically(tmp_path / "new/student/.venv/pyvenv.cfg", "someone else's")
    holdout(
        "update",
        shutil.make_archive(tmp_path / "bundle", "zip", tmp_path / "new/student"),
        cwd=folder,
    )
    for name in ("tiny.py", "tiny.ipynb"):
        text = (folder / name).read_text()
        assert answer in text
        assert text.count("def spread(") == text.count("It is missing until") == 1
        assert "4 of 11 points" in holdout("check", "--file", name, cwd=folder, status=1)
    assert (folder / "answers.md").read_text() == "### centred\nMine."
    assert "otter-grader" in (folder.parent / "requirements-otter.txt").read_text()
    assert not (folder.parent / ".venv").exists()


def test_an_update_from_the_wrong_zip_names_that_zip(folder, holdout):
    with zipfile.ZipFile(folder / "tiny-submission.zip", "w") as archive:
        archive.write(folder / "tiny.py", "tiny.py")
    said = holdout("update", "tiny-submission.zip", cwd=folder, status=1)
    assert "tiny-submission.zip is not another bundle" in said


def test_a_revision_overrides_no_imported_answer_and_carries_new_arguments(tiny):
    from msgspec.structs import replace

    stub = tiny.key.stub.replace("window: int)", "window: int, lag: int)")
    revision = Revision(tiny.key.stub, replace(tiny.key, stub=stub))
    assert merged_script(b"from mine import *\n", b"", revision) == b"from mine import *\n"
    assert merged_script(tiny.key.stub.encode(), b"", revision).decode() == stub
    assert sorted(dict(revision.changed_headers())) == ["anomalies", "moving_mean"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("open({folder!r} + '/README.md')", "cannot open"),
        ("open({folder!r} + '/log.txt', 'w')", "cannot open"),
        ("__import__('socket').getaddrinfo('localhost', None)", "the network"),
    ],
)
def test_a_local_check_refuses_what_the_grader_will(tiny, folder, holdout, line, said):
    body = f"{line.format(folder=str(folder))}\nreturn readings.index[readings.argmax()]"
    (folder / "tiny.py").write_text(tiny.with_body("hottest_day", body))
    assert said in holdout("check", "hottest_day", cwd=folder, status=1)


@pytest.mark.parametrize("command", [["start.py"], ["-m", "holdout", "hint", "moving_mean"]])
def test_hidden_files_that_zipping_dropped_are_put_back(folder, command):
    root = folder.parent
    hidden = {path: path.read_bytes() for path in [*root.rglob(".holdout/*"), root / ".gitignore"]}
    for parent in (root, folder):
        shutil.rmtree(parent / ".holdout")
    (root / ".gitignore").unlink()
    if command == ["start.py"]:  # without the install that follows
        command = ["-c", "import start; start.restore_hidden_files()"]
    subprocess.run([sys.executable, *command], cwd=root, check=True)
    del hidden[folder / ".holdout/files.json"]  # its spare cannot list the file that holds it
    assert {path: path.read_bytes() for path in hidden} == hidden


def test_submit_hands_in_an_essay_but_not_the_handout(folder, holdout):
    (folder / "essay.pdf").write_bytes(b"%PDF-1.7")
    (folder / "scratch.ipynb").write_text('{"cells": []}')
    said = holdout("submit", "--file", "tiny.py", cwd=folder)
    assert "the marker will be sent to: essay.pdf" in said
    assert "only one notebook is handed in: scratch.ipynb" in said
    names = zipfile.ZipFile(folder / "tiny-submission.zip").namelist()
    assert "essay.pdf" in names
    assert "README.md" not in names
