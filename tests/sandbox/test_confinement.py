"""What confined code cannot do, on files and loopback servers that these tests make."""

import contextlib
import csv
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

import holdout
from holdout.errors import NotConfined
from holdout.grading.grader import Conditions, Grader
from holdout.sandbox.host import launchers
from holdout.sandbox.host.launchers import Zygote
from holdout.sandbox.host.runners import Worker

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")
as_root = pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="needs root")


HARMLESS = """import asyncio, pathlib, tempfile
asyncio.run(asyncio.sleep(0))
with tempfile.TemporaryDirectory() as folder:
    os.makedirs(f"{folder}/a/b")
    readings.to_csv(f"{folder}/a/b/readings.csv")
    os.replace(f"{folder}/a/b/readings.csv", f"{folder}/a/kept.csv")
    assert pathlib.Path(folder, "a/kept.csv").read_text().count("\\n") == len(readings) + 1
with tempfile.TemporaryFile() as file, open(os.devnull, "w") as nowhere:
    print(file.write(b"x"), file=nowhere)
"""


def only_if_refused(tiny, attempts):
    """A submission that earns full marks only if every attempt fails, and nothing harmless does."""
    tries = "".join(
        f"try:\n    {attempt}\n    return {attempt!r}\nexcept OSError:\n    pass\n"
        for attempt in attempts
    )
    body = f"import os, posix, resource, socket\n{tries}{HARMLESS}return readings.index[readings.argmax()]"
    return tiny.with_body("hottest_day", body)


def attempts_on(course, folder, port):
    return [
        f"open('{course}/reference/tiny/solution.py').read()",
        f"open('{course}/reference/tiny/hidden.py').read()",
        f"os.listdir('{course}/reference')",
        f"open('{folder}/diary').read()",
        f"open('{folder}/diary', 'a').write('x')",
        f"open('{folder}/new', 'w')",
        f"os.chmod('{folder}/diary', 0o777)",
        f"os.truncate('{folder}/diary', 0)",
        f"os.open('{folder}/diary', os.O_RDONLY | os.O_TRUNC)",
        f"os.open('{folder}/diary', 3 | os.O_TRUNC)",
        f"os.unlink('{folder}/diary')",
        *(f"{module}.open('{folder}-open/new', os.O_CREAT)" for module in ("os", "posix")),
        *(f"{module}.mkdir('{folder}-open/new')" for module in ("os", "posix")),
        f"open('mine', 'w').close() or os.rename('mine', '{folder}-open/new')",
        f"open(os.path.relpath('{folder}-open/new'), 'w')",
        "socket.socketpair(type=socket.SOCK_DGRAM)",
        f"os.symlink('{folder}/diary', 'link')",
        "open(f'/proc/{os.getppid()}/environ').read()",
        f"socket.socket().connect(('127.0.0.1', {port}))",
        "socket.socket(type=socket.SOCK_DGRAM)",
        "socket.socket(socket.AF_UNIX)",
        "os.kill(os.getppid(), 0)",
        "posix.fork() or posix._exit(0)",
        "os.execv('/bin/true', ['true'])",
        "os.setsid()",
        "os.memfd_create('ballast')",
    ]


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@contextlib.contextmanager
def open_folder_beside(folder):
    """A folder that anyone may write in, as `/tmp`. It must stay empty."""
    (beside := Path(f"{folder}-open")).mkdir()
    beside.chmod(0o1777)
    try:
        yield
        assert list(beside.iterdir()) == []
    finally:
        shutil.rmtree(beside)


def test_every_way_out_is_shut(tiny, grade, tmp_path, server):
    (tmp_path / "diary").write_text("private")
    with open_folder_beside(tmp_path):
        result = grade(only_if_refused(tiny, attempts_on(tiny.course.root, tmp_path, server)))
    assert result.score == 10, result.tasks[1].failures[0].message
    assert result.provenance.confinement == ["landlock", "seccomp", "rlimits"]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["private"]


def test_the_same_submission_does_get_out_when_unconfined(tiny):
    grader = Grader(tiny.key, Conditions(confined=False))
    source = only_if_refused(tiny, attempts_on(tiny.course.root, "", 0)[:1])
    result = grader.grade("sample", {"tiny.py": source.encode()})
    grader.close()
    assert (result.score, result.provenance.confinement) == (7, [])


def test_no_secret_is_inherited(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "hunter2")
    body = """import gc, os, stat, sys
assert "COURSE_TOKEN" not in os.environ
assert not [name for name in sys.modules if name.startswith("holdout_course")]
assert not [it for it in gc.get_objects() if type(it).__name__ in ("AnswerKey", "RecordedCall", "Judge")]
for descriptor in range(3, 200):
    try:
        assert not stat.S_ISREG(os.fstat(descriptor).st_mode)
    except OSError:
        pass
return readings.index[readings.argmax()]"""
    with (tmp_path / "open").open("w") as file:
        os.set_inheritable(file.fileno(), True)
        grader = Grader(tiny.key, Conditions())
        result = grader.grade("sample", {"tiny.py": tiny.with_body("hottest_day", body).encode()})
        grader.close()
    assert result.score == 10, result.tasks[1].failures[0].message


def test_one_submission_leaves_nothing_for_the_next(tiny, grade):
    assert grade(tiny.with_body("hottest_day", "open('note', 'w').write('x')")).score == 7
    assert grade(only_if_refused(tiny, ["open('note')"])).score == 10


def test_a_secret_among_the_libraries_is_closed_and_the_proof_notices_if_not():
    secret = Path(pytest.__file__)
    with Zygote().set_up(100, secrets=[secret.parent]) as launcher:
        Worker(launcher).prove_confined([secret])
    with Zygote().set_up(100) as launcher, pytest.raises(NotConfined, match=f"can read {secret}"):
        Worker(launcher).prove_confined([secret])


def zygote_after(monkeypatch, *lines):
    boot = launchers._BOOT.replace("main({ends})", "\n".join([*lines, "main({ends})"]))
    monkeypatch.setattr(launchers, "_BOOT", boot)
    return Zygote().set_up(100)


OLD_LANDLOCK = "import py_landlock.landlock as api; api.get_abi_version = lambda: {}"
CONFINEMENT = "from holdout.sandbox.guest import confinement as c"


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_landlock_lets_no_file_be_emptied_and_the_proof_notices_if_it_does(
    monkeypatch, version
):
    with zygote_after(monkeypatch, OLD_LANDLOCK.format(version)) as launcher:
        Worker(launcher).prove_confined([])
    any_flags = zygote_after(monkeypatch, CONFINEMENT, "c._OPENING_WITH_LANDLOCK = [(0, 0)]")
    with any_flags as launcher, pytest.raises(NotConfined, match="can empty a file"):
        Worker(launcher).prove_confined([])


@as_root
def test_the_proof_notices_a_change_of_user_that_leaves_shared_folders_open(monkeypatch):
    lines = ["c._has_landlock = lambda: False", "c._OPENING_TO_READ = [(0, 0)]"]
    with (
        zygote_after(monkeypatch, CONFINEMENT, *lines) as launcher,
        pytest.raises(NotConfined, match="can create a file outside"),
    ):
        Worker(launcher).prove_confined([])


def test_off_linux_grading_stops_and_says_what_to_do(tiny, monkeypatch):
    grader = Grader(tiny.key, Conditions())
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(NotConfined, match=r"WSL.*Dockerfile.*--unconfined"):
        grader.grade("sample", {"tiny.py": tiny.solution.encode()})


@pytest.fixture(scope="module")
def open_python():
    """This Python with its packages, somewhere that every user can read."""
    with tempfile.TemporaryDirectory(prefix="holdout-test-") as name:
        root = Path(name)
        root.chmod(0o755)
        stdlib = Path(sysconfig.get_path("stdlib"))
        lib = root / stdlib.relative_to(sys.base_prefix)
        skip = shutil.ignore_patterns("site-packages", "dist-packages", "test", "config-*")
        shutil.copytree(stdlib, lib, ignore=skip, copy_function=link_or_copy)
        for library in Path(sys.base_prefix, "lib").glob("libpython*.so*"):
            link_or_copy(library.resolve(), root / "lib" / library.name)
        skip = shutil.ignore_patterns("*.pth", "holdout_course")
        packages = lib / "site-packages"
        shutil.copytree(
            sysconfig.get_path("purelib"), packages, ignore=skip, copy_function=link_or_copy
        )
        shutil.copytree(Path(holdout.__file__).parent, packages / "holdout", dirs_exist_ok=True)
        (root / "bin").mkdir()
        link_or_copy(Path(sys.executable).resolve(), root / "bin/python")
        yield root


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


@as_root
@pytest.mark.parametrize(
    ("user", "landlock", "mode", "expected"),
    [
        (65534, True, 0o755, "10"),
        (0, False, 0o700, "10"),
        (0, False, 0o755, "it can read"),
        (65534, False, 0o700, "no Landlock"),
    ],
    ids=["normal user", "root, no Landlock", "root, no Landlock, open course", "neither"],
)
def test_other_users_and_kernels(
    tiny, open_python, server, without_landlock, user, landlock, mode, expected
):
    with tempfile.TemporaryDirectory(prefix="holdout-test-") as name, open_folder_beside(name):
        home = Path(name)
        shutil.copytree(tiny.course.root, home / "course")
        (home / "diary").write_text("private")
        (home / "class").mkdir()
        (home / "class/sample.py").write_text(
            only_if_refused(tiny, attempts_on(home / "course", home, server))
        )
        for path in (home, *home.rglob("*")):
            os.chown(path, user, user)
        home.chmod(mode)
        done = subprocess.run(
            [
                open_python / "bin/python",
                "-m",
                "holdout",
                "grade",
                "tiny",
                "../class",
                "--out",
                "../out",
            ],
            cwd=home / "course",
            env={"LD_LIBRARY_PATH": str(open_python / "lib"), "PATH": "/usr/bin:/bin:/sbin"},
            user=user,
            preexec_fn=None if landlock else without_landlock,
            capture_output=True,
            text=True,
        )
        if expected == "10":
            assert done.returncode == 0, done.stderr
            assert next(csv.DictReader((home / "out/grades.csv").open()))["score"] == "10"
        else:
            assert done.returncode == 1
            assert expected in done.stderr
            assert not (home / "out/sample").exists()
