"""What a student and an author are told about libraries and versions."""

import os
import runpy
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest
from msgspec.structs import replace

from holdout.cli._extras import require_extra
from holdout.environment import PYTHON, fitting_pythons
from holdout.errors import HoldoutError
from holdout.release.archives import engine_wheel
from holdout.release.bundle_root import root_files
from holdout.release.releases import Release


@pytest.fixture
def bundle(tiny, tmp_path):
    recorder = tiny.recorder
    release = Release(recorder.assignment, "", recorder.data, tiny.key)
    release.write(tmp_path, engine_wheel(), lock=False)
    return tmp_path / "student"


def local_checks(folder):
    """Yield what each way of checking prints."""
    notebook = (
        "from holdout.adapters.notebook import Notebook; print(Notebook().check('hottest_day'))"
    )
    otter = "import otter; print(otter.Notebook('tiny.ipynb').check('hottest_day', global_env={}))"
    commands = [["-m", "holdout", "check"], ["-m", "holdout", "submit"], ["-m", "pytest"]]
    for command in [*commands, ["-c", notebook], ["-c", otter]]:
        done = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True)
        assert b"Traceback" not in done.stderr, done.stderr
        yield " ".join(done.stdout.decode().split())


def test_every_local_check_names_an_undeclared_library(tiny, bundle):
    source = "import yaml\n" + tiny.with_body("hottest_day", "return yaml.safe_load('1')")
    (bundle / "tiny/tiny.py").write_text(source)
    for said in local_checks(bundle / "tiny"):
        assert "tiny.py, line 1 import yaml" in said
        assert "on the grader. You can import numpy" in said


def test_every_pass_under_other_versions_says_so(tiny, bundle):
    other = replace(
        tiny.key.environment, python="3.29", libraries={"pandas": "2.2.3", "no-such": "1"}
    )
    key = replace(tiny.key.public(), environment=other)
    (bundle / "tiny/.holdout/public.key").write_bytes(key.dumps())
    (bundle / "tiny/tiny.py").write_text(tiny.solution)
    for said in local_checks(bundle / "tiny"):
        assert f"Warning: the grader has Python 3.29 (here {PYTHON}), pandas 2.2.3 (here 3." in said
        assert "no-such 1 (not installed here)" in said


def test_tools_that_are_older_than_the_bundle_say_to_run_start(tiny, bundle, holdout):
    key = replace(tiny.key.public(), versions=tiny.key.versions | {"holdout": "0.10.0"})
    (bundle / "tiny/.holdout/public.key").write_bytes(key.dumps())
    said = holdout("check", cwd=bundle, status=1)
    assert "tiny needs Holdout 0.10.0" in said
    assert "Run `python start.py` again" in said


def test_a_pass_under_the_same_versions_has_no_warning(tiny, bundle, holdout):
    (bundle / "tiny/tiny.py").write_text(tiny.solution)
    assert "Warning" not in holdout("check", cwd=bundle)


def test_a_library_is_refused_until_it_is_declared_and_then_goes_everywhere(
    tiny, tiny_course, bundle, tmp_path, holdout
):
    root, out = tiny_course.root, tmp_path / "out"
    source = tiny.solution.replace("import pandas as pd", "import pandas as pd\nimport yaml")
    source = source.replace('{"longer_window": "b"}', 'yaml.safe_load("longer_window: b")')
    (root / "reference/tiny/solution.py").write_text(source)
    said = holdout("release", "tiny", "--out", out, cwd=root, status=1)
    assert "reference/tiny/solution.py, line 4, imports yaml" in said
    assert "Add `libraries: [PyYAML]` to tiny" in said

    settings = (root / "grading.yml").read_text()

    def release(library, status):
        (root / "grading.yml").write_text(
            "libraries: [jinja2]\n"
            + settings.replace("  tiny:\n", f"  tiny:\n    libraries: [{library}]\n")
        )
        return holdout("release", "tiny", "--out", out, cwd=root, status=status)

    assert "must be one library's name alone" in release("PyYAML==6", 1)
    assert "include no-such, which this Python does not have" in release("no_such", 1)
    release("PyYAML", 0)
    with zipfile.ZipFile(out / "autograder/tiny.zip") as archive:
        lists = [archive.read(f"requirements.{suffix}").decode() for suffix in ("txt", "libraries")]
    for text in [*lists, (out / "student/requirements.txt").read_text()]:
        assert all(f"\n{name}==" in text for name in ("pyyaml", "jinja2", "statsmodels", "tqdm"))
    (tmp_path / "sample.py").write_text(source)
    holdout("grade", out / "autograder/tiny.zip", "sample.py", "--out", "graded", cwd=tmp_path)
    assert '"score":10.0' in (tmp_path / "graded/sample/results.json").read_text()
    assert "run `python start.py` again" in holdout("update", out / "student", cwd=bundle)


def test_the_gate_refuses_a_library_that_only_pandas_imports(tiny, tiny_course, holdout):
    source = tiny.solution.replace('return {"longer', 'pd.DataFrame().style\n    return {"longer')
    (tiny_course.root / "reference/tiny/solution.py").write_text(source)
    assert "jinja2" in holdout("verify", "tiny", "--quick", cwd=tiny_course.root, status=1)


def test_the_pythons_that_fit_are_those_that_every_library_supports(tmp_path, monkeypatch):
    built_for = [
        f"Classifier: Programming Language :: Python :: {version}"
        for version in (PYTHON, "3.11", "3.20", "3.21")
    ]
    for name, lines, pure in (
        ("a", ["Requires-Python: >=3.20"], "true"),
        ("b", built_for, "false"),
    ):
        (folder := tmp_path / f"library_{name}-1.dist-info").mkdir()
        (folder / "METADATA").write_text("\n".join([f"Name: library-{name}", "Version: 1", *lines]))
        (folder / "WHEEL").write_text(f"Root-Is-Purelib: {pure}\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert fitting_pythons(["library-a", "library-b"]) == ["3.20", "3.21"]


def start(bundle, python=sys.executable, options=(), **variables):
    """Run start.py with no other Python to find, and no index unless one is given."""
    settings = {"PATH": "", "PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "1"}
    settings |= variables or {"PIP_NO_INDEX": "1"}
    done = subprocess.run(
        [python, bundle / "start.py", *options], env=settings, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("version", ["3.6", "3.11"])
def test_start_names_the_pythons_that_fit(bundle, other_python, version):
    (bundle / ".holdout/python-version").write_text("3.12")
    (bundle / ".holdout/pythons.txt").write_text("3.12 3.13 3.14")
    said = start(bundle, other_python(version))
    assert (
        f"This is Python {version}. The assignments need 64-bit Python 3.12, 3.13 or 3.14" in said
    )
    assert not (bundle / ".venv").exists()


def test_start_finds_the_grader_s_python_and_names_each_cause_of_failure(bundle, other_python):
    (bundle / "requirements.txt").write_text("")
    found = {"PATH": str(other_python(PYTHON).parent), "PIP_NO_INDEX": "1"}
    said = start(bundle, other_python("3.8"), **found)
    assert f"Making .venv with Python {PYTHON}" in said
    assert "Ready." in said
    assert "python start.py --notebook" in said
    check_that_extras_come_when_asked_for_and_stay(bundle)

    (bundle / "requirements.txt").write_text("numpy==2.4.6")
    assert "cannot be reached" in start(bundle, PIP_INDEX_URL=closed_address())
    (bundle / "numpy-2.3.0-py3-none-any.whl").touch()
    (bundle / "numpy-2.4.6-cp329-cp329-any.whl").touch()
    said = start(bundle, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(bundle))
    assert "cannot be installed for this Python. The assignments need 64-bit Python" in said
    assert "Making .venv" not in said


def check_that_extras_come_when_asked_for_and_stay(bundle):
    """This uses the environment of the test above, which takes seconds to make."""

    def typed(*words):
        command = [bundle / ".venv/bin" / words[0], *words[1:]]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).rpartition("run: ")[2].strip()

    assert typed("jupyter", "lab") == (1, "python start.py --notebook")
    with zipfile.ZipFile(bundle / "jupyterlab-4-py3-none-any.whl", "w") as wheel:
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: jupyterlab\nVersion: 4",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true",
            "RECORD": "",
            "entry_points.txt": "[console_scripts]\njupyter = builtins:print",
        }.items():
            wheel.writestr(f"jupyterlab-4.dist-info/{name}", text)
    (bundle / "requirements-notebook.txt").write_text("--find-links .\njupyterlab")
    assert "run `jupyter lab tiny.ipynb`" in start(bundle, options=["--notebook"])
    assert typed("jupyter", "lab") == (0, "")
    assert typed("otter", "check") == (1, "python start.py --otter")
    assert runpy.run_path(bundle / "start.py")["installed_extras"]() == {"notebook"}


def test_start_installs_again_what_a_moved_environment_had(bundle):
    script = runpy.run_path(bundle / "start.py")["main"].__globals__
    (bundle / ".venv/lib/python3.11/site-packages/otter_grader-7.0.dist-info").mkdir(parents=True)
    asked = []

    def make_afresh(graders, fitting):
        shutil.rmtree(bundle / ".venv")
        (bundle / ".venv").mkdir()
        return graders

    script["prepare_environment"] = make_afresh
    script["install"] = lambda extras: asked.append(extras) or (1, "timed out")
    for options in (["--notebook"], []):
        with pytest.raises(SystemExit, match="cannot be reached"):
            script["main"](options)
    assert asked == [{"notebook", "otter"}, {"otter"}]


def test_an_interrupted_start_says_how_to_finish(bundle, monkeypatch):
    def press_ctrl_c(*words, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "run", press_ctrl_c)
    monkeypatch.setattr(sys, "argv", ["start.py"])
    with pytest.raises(SystemExit, match="Run the same command to finish it"):
        runpy.run_path(bundle / "start.py", run_name="__main__")


def test_start_asks_pip_only_for_lists_that_the_course_has(bundle):
    script = runpy.run_path(bundle / "start.py")["main"].__globals__
    script["pip"] = lambda *words: [word.partition("=")[2] for word in words if "=" in word]
    (bundle / "requirements-notebook.txt").unlink()
    asked = script["install"]({"notebook", "otter"})
    assert asked == ["requirements.txt", "requirements-otter.txt"]


def test_jupyter_and_otter_are_left_out_only_if_start_can_add_them(tiny, tiny_course):
    def requirements():
        return root_files(tiny_course, engine_wheel())["requirements.txt"]

    assert "jupyter" not in requirements() and "otter" not in requirements()
    (tiny_course.root / "student_template/requirements-notebook.txt").unlink()
    assert "jupyterlab" in requirements() and "otter-grader" in requirements()


def test_a_missing_extra_is_named_with_a_command_that_needs_no_clone(monkeypatch):
    require_extra("server")
    monkeypatch.setattr("holdout.environment.installed_version", lambda name: name != "uvicorn")
    with pytest.raises(HoldoutError, match=r'-m pip install --no-compile "uvicorn>=[\d.]+"$'):
        require_extra("server")


def closed_address():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unused.getsockname()[1]}"


def test_start_says_when_the_hidden_folder_is_missing(bundle):
    shutil.rmtree(bundle / ".holdout")
    (bundle / "tiny/tiny.tools").unlink()  # which holds a spare copy
    assert "The hidden folder .holdout is missing" in start(bundle)


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Retrying (Retry(total=4)) after SSLError\nNo matching distribution", "certificate"),
        ("ERROR: No matching distribution found for holdout_engine==0.2", "tools are missing"),
        ("Something new", "pip gives the cause above"),
    ],
)
def test_start_blames_the_connection_only_when_pip_does(bundle, said, cause):
    assert cause in runpy.run_path(bundle / "start.py")["cause_of"](said)
