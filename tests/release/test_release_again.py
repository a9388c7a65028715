"""A second release builds what has changed and nothing else, and never leaves a stale file."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from holdout.answer_key.autograder_zip import read_key
from holdout.answer_key.lock import ReleaseLock
from holdout.course import Course
from holdout.course.scaffold import scaffold
from holdout.data.frozen import Frozen
from holdout.errors import HoldoutError
from holdout.release import class_release, inputs, releases
from holdout.release.archives import Wheel
from holdout.release.class_release import ReleaseOptions, release_to_class
from holdout.zips import unzipped

BOTH = {"tiny", "other"}
forked = pytest.mark.skipif(sys.platform != "linux", reason="a patch must reach the processes")


class Instructor:
    def __init__(self, root):
        self.root, self.out = root, root.parent / "out"

    def release(self, **options):
        """Release both assignments, and return those that were built."""
        done = release_to_class(
            Course(self.root).assignments(), self.out, ReleaseOptions(**options)
        )
        return {released.assignment.id for released in done if released.is_new}

    def add(self, path, text):
        (file := self.root / path).parent.mkdir(parents=True, exist_ok=True)
        with file.open("a") as opened:
            opened.write(text)

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        assert old in text
        (self.root / path).write_text(text.replace(old, new, 1))

    def handed_out(self, name, assignment="tiny"):
        content = unzipped((self.out / f"zips/{assignment}.zip").read_bytes())[name]
        assert (self.out / "student" / name).read_bytes() == content
        return content.decode()

    def command(self, *names):
        words = ["release", *names, "--out", self.out, "--course", self.root]
        return [sys.executable, "-m", "holdout", *map(str, words)]


def files_in(*folders):
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in paths}


@pytest.fixture
def prof(tiny_course, monkeypatch):
    """The gate's slow parts and the real engine are left out: test_gate.py and others have them."""
    scaffold(tiny_course, "other")
    monkeypatch.setattr(releases, "QUICK", ("files",))
    monkeypatch.setattr(class_release, "engine_wheel", lambda: Wheel("1", b"engine"))
    return Instructor(tiny_course.root)


@forked
def test_a_change_to_one_assignment_builds_that_one_alone(prof):
    assert prof.release() == BOTH
    before = files_in(prof.out, prof.root / ".holdout-state/releases")
    assert prof.release() == set()
    assert files_in(prof.out, prof.root / ".holdout-state/releases") == before
    for path, text in {
        "assignments/tiny/README.md": "\n![A plot](figures/plot.svg)\n",
        "assignments/tiny/figures/plot.svg": "<!-- redrawn -->",
        "assignments/tiny/hints.yml": "# A comment.\n",
        "assignments/tiny/lab.py": "# The end of the lab.\n",
        "reference/tiny/hidden.py": "# A new file.\n",
    }.items():
        if path.endswith("README.md"):
            picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
            prof.add("assignments/tiny/figures/plot.svg", picture)
        prof.add(path, text)
        assert prof.release() == {"tiny"}, path
    assert "redrawn" in prof.handed_out("tiny/figures/plot.svg")
    assert "The end of the lab" in prof.handed_out("tiny/lab.py")
    (prof.root / "reference/tiny/hidden.py").unlink()
    assert prof.release() == {"tiny"}
    prof.edit("grading.yml", "moving_mean: 4", "moving_mean: 5")
    assert prof.release() == {"tiny"}
    assert read_key(prof.out / "autograder/tiny.zip").max_score == 11


@forked
def test_a_change_to_what_is_shared_builds_all(prof, monkeypatch, tmp_path):
    prof.release()
    prof.add("assignments/common/helper.py", "")
    assert prof.release() == BOTH
    prof.add("grading.yml", "title: Course\n")  # the default, but shown only if it is given
    assert prof.release() == BOTH
    monkeypatch.setattr(class_release, "engine_wheel", lambda: Wheel("1", b"a new engine"))
    assert prof.release() == BOTH
    (tmp_path / "site/arch-8.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    inputs._installed.cache_clear()
    assert prof.release() == BOTH
    assert prof.release(force=True) == BOTH
    hidden = read_key(prof.out / "autograder/tiny.zip").blobs
    assert prof.release(new_seed=True) == BOTH
    assert read_key(prof.out / "autograder/tiny.zip").blobs != hidden
    assert prof.release() == set()


@forked
def test_a_date_or_the_template_reaches_every_zip_and_outdates_no_result(prof):
    prof.add("grading.yml", "policy: {zone: UTC}\n")
    prof.release()
    fingerprint = read_key(prof.out / "autograder/tiny.zip").fingerprint
    prof.edit("grading.yml", "  tiny:\n", "  tiny:\n    due: 2031-03-02\n")
    prof.add("student_template/README.md", "Ask in the forum.\n")
    assert prof.release() == {"tiny"}
    assert "2031" in prof.handed_out("tiny/README.md")
    assert "2031" in prof.handed_out("schedule.md", "other")
    assert "Ask in the forum" in prof.handed_out("README.md", "other")
    assert read_key(prof.out / "autograder/tiny.zip").fingerprint == fingerprint
    assert not (prof.out / "set-aside").exists()


@forked
def test_whatever_a_build_reads_counts_wherever_it_is(prof, tmp_path, monkeypatch):
    (outside := tmp_path / "outside").mkdir()
    (outside / "table.csv").write_text("1")
    (tmp_path / "own_library.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    prof.add("reference/other/extra.py", "NUMBER = 1\n")
    prof.add("assignments/other/notes.md", "")
    prof.add("assignments/other/README.md", "\n`notes.md`\n")
    prof.add("assignments/tiny/README.md", "\nSee [the notes](../other/notes.md).\n")
    prof.add(
        "reference/tiny/hidden.py",
        "import importlib, pathlib\nfrom ..other.extra import NUMBER\n"
        "importlib.import_module('own_library')\n"
        f"TABLES = [path.read_text() for path in pathlib.Path({str(outside)!r}).iterdir()]\n",
    )
    prof.release()
    assert prof.release() == set()
    prof.add("reference/other/extra.py", "NUMBER = 2\n")
    assert prof.release() == BOTH
    for path in (outside / "table.csv", outside / "new.csv", tmp_path / "own_library.py"):
        path.write_text("2")
        assert "tiny" in prof.release(), path
    prof.add("assignments/other/notes.md", "A link needs only that the page is there.")
    assert prof.release() == {"other"}
    (prof.root / "assignments/other/notes.md").unlink()
    with pytest.raises(HoldoutError, match=r"(?s)tiny fails the gate.*notes\.md is dead"):
        prof.release()


@forked
def test_other_data_is_built_in_only_when_it_is_asked_for(prof, monkeypatch):
    def manifest(name):
        text = f"datasets:\n  {name}: {{about: Heat, columns: {{degrees: number}}}}\n"
        (prof.root / "data").mkdir(exist_ok=True)
        (prof.root / "data/manifest.yml").write_text(text)

    monkeypatch.delenv("HOLDOUT_DATA", raising=False)
    manifest("summer")
    prof.release()
    assert prof.release(new_data=True) == set()
    manifest("winter")
    assert prof.release() == set()
    assert prof.release(new_data=True) == BOTH
    assert Frozen(prof.out / "student/tiny/data").knows("winter")
    assert prof.release() == set()


@forked
def test_a_file_that_is_saved_during_a_build_leaves_nothing_stale(prof, monkeypatch):
    lab = prof.root / "assignments/tiny/lab.py"
    original, make = lab.read_text(), releases.assignment_files

    def make_after_an_edit(*arguments, **options):
        lab.write_text(original + "# A second thought.\n")
        return make(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(releases, "assignment_files", make_after_an_edit)
        prof.release()
    lab.write_text(original)
    assert "tiny" in prof.release()
    assert "second thought" not in prof.handed_out("tiny/lab.py")


@forked
def test_output_that_is_lost_damaged_or_worked_in_is_written_again(prof):
    prof.release()
    lock = ReleaseLock(Course(prof.root).assignment("tiny"))
    whole = files_in(prof.out, lock.folder)
    shutil.rmtree(prof.out)
    assert prof.release() == set()
    assert files_in(prof.out, lock.folder) == whole
    for name in ("zips/tiny.zip", "autograder/tiny.zip", "student/start.py"):
        (prof.out / name).write_text("damaged")
    lock.autograder.write_text("damaged"), lock.bundle.write_text("damaged")
    (prof.out / "student/other/lab.py").unlink()
    (prof.out / "student/tiny/.holdout/files.json").write_text("damaged")
    (prof.out / "student/tiny/mine.txt").write_text("work")
    assert prof.release() == set()
    assert (prof.out / "set-aside/tiny-1/mine.txt").read_text() == "work"
    shutil.rmtree(prof.out / "set-aside")
    assert files_in(prof.out, lock.folder) == whole
    kept = prof.root / ".holdout-state/builds/tiny.build"
    kept.write_bytes(kept.read_bytes().replace(b"moving_mean", b"moving_meat"))
    assert prof.release() == {"tiny"}


@forked
def test_if_one_fails_nothing_is_written_and_a_refused_build_stays_refused(prof):
    prof.release()
    before = files_in(prof.out, prof.root / ".holdout-state/releases")
    prof.add("assignments/tiny/lab.py", "# A harmless change.\n")
    prof.edit("reference/other/solution.py", '"b"', '"c"')
    for _ in range(2):
        with pytest.raises(HoldoutError, match="--new-letters"):
            prof.release()
    prof.add("assignments/other/README.md", "\n[A table](missing.csv)\n")
    with pytest.raises(HoldoutError, match="other fails the gate"):
        prof.release(new_letters=True)
    assert files_in(prof.out, prof.root / ".holdout-state/releases") == before


def test_two_releases_at_once_build_once_even_without_fork(prof):
    environment = os.environ | {"HOLDOUT_START_METHOD": "spawn"}
    runs = [
        subprocess.Popen(prof.command("tiny"), env=environment, stdout=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    said = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0]
    assert sum("already built" in text for text in said) == 1
    lock = ReleaseLock(Course(prof.root).assignment("tiny"))
    assert lock.autograder.read_bytes() == (prof.out / "autograder/tiny.zip").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_ends_every_process_and_writes_nothing(prof, tmp_path):
    started = tmp_path / "started"
    waits = f"import pathlib, time\npathlib.Path({str(started)!r}).touch()\ntime.sleep(600)\n"
    prof.add("reference/tiny/hidden.py", waits)
    with subprocess.Popen(prof.command("tiny", "other"), stderr=subprocess.PIPE, text=True) as run:
        while not started.exists() and run.poll() is None:
            time.sleep(0.05)
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGINT)
        assert "Aborted" in run.communicate()[1]
    assert children and not psutil.wait_procs(children, timeout=30)[1]
    assert not prof.out.exists() and not Path(prof.root, ".holdout-state/releases").exists()
