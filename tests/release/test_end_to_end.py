"""`backtest` on real packaged prices, from environments that hold nothing of this checkout."""

import ast
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from holdout import __version__
from holdout.cli._options import open_recorder
from holdout.course import Course
from holdout.course.edition import Edition
from holdout.course.git import Git
from holdout.data.store import Store
from holdout.release.archives import engine_wheel
from holdout.release.releases import Release
from holdout.release.samples import sample_class

pytestmark = pytest.mark.xdist_group("end to end")
ROOT = Path(__file__).parents[2]


def run(*command, cwd, **variables):
    clean = {
        name: it for name, it in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))
    }
    path = f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=clean | {"PATH": path} | variables,
        capture_output=True,
        text=True,
    )


def install(folder, *what, cwd, python=sys.executable):
    for command in (
        ["venv", "-p", python, folder],
        ["pip", "install", "-p", folder, *what],
    ):
        done = run(sys.executable, "-m", "uv", *command, cwd=cwd)
        assert done.returncode == 0, done.stderr
    return folder / "bin"


@pytest.fixture(scope="module")
def recorder():
    return open_recorder(Course(ROOT).assignment("backtest"))


@pytest.fixture(scope="module")
def released(recorder, tmp_path_factory):
    out = tmp_path_factory.mktemp("released")
    Release.make(recorder.assignment, "test", recorder.data, gate=False).write(
        out, engine_wheel(), lock=False
    )
    return out


@pytest.fixture(scope="module")
def tools(released):
    with_otter = released / "student/requirements-otter.txt"
    return install(released / "env", "-r", with_otter, cwd=released)


@pytest.fixture(scope="module")
def grader(released):
    """The command of a TA, who has the autograder zip and nothing else."""
    shutil.unpack_archive(released / "autograder/backtest.zip", released / "ta")
    return install(released / "ta-env", "-r", "ta/requirements.txt", cwd=released) / "holdout"


def test_no_body_from_the_reference_is_in_the_bundle(recorder, released):
    shipped = [path.read_bytes() for path in (released / "student").rglob("*") if path.is_file()]
    with zipfile.ZipFile(next(released.glob("student/.holdout/*.whl"))) as wheel:
        shipped += map(wheel.read, wheel.namelist())
    lines = [
        line.strip()
        for text in map(Path.read_text, recorder.assignment.secret.glob("[sa]*.py"))
        for function in ast.parse(text).body
        if isinstance(function, ast.FunctionDef)
        for statement in function.body[1 if ast.get_docstring(function) else 0 :]
        for line in ast.get_source_segment(text, statement).split("\n")
        if len(line.strip()) > 45
    ]
    assert len(lines) > 30
    assert [line for line in lines if any(line.encode() in content for content in shipped)] == []


@pytest.mark.parametrize("sample", ["untouched", "right", "partly_right"])
def test_every_way_in_gives_the_same_verdicts(recorder, released, tools, grader, tmp_path, sample):
    folder = shutil.copytree(released / "student", tmp_path / "student") / "backtest"
    (folder / "backtest.py").write_text(sample_class(recorder)[f"sample_{sample}.py"])
    points, autograder = recorder.assignment.settings.tasks, released / "autograder/backtest.zip"

    assert run(tools / "holdout", "submit", cwd=folder).returncode == 0
    handed_in = folder / "backtest-submission.zip"
    done = run(grader, "grade", autograder, handed_in, "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (row,) = csv.DictReader((tmp_path / "out/grades.csv").open(encoding="utf-8-sig"))
    scores = {task: float(row[task]) for task in points}
    passed = {task for task in points if scores[task] == points[task]}
    assert len(passed) == {"untouched": 0, "right": 18, "partly_right": 11}[sample]
    assert float(row["score"]) == {"untouched": 0, "right": 90}.get(sample, sum(scores.values()))

    said = run(tools / "pytest", "-v", cwd=folder).stdout
    assert set(re.findall(r"::(\w+) PASSED", said)) == passed
    assert f"{row['score']} of 90 points" in said
    assert ("Hidden inputs remain" in said) == bool(passed)
    assert "Traceback" not in said

    said = run(tools / "otter", "check", "backtest.py", cwd=folder).stdout
    failed = set(re.findall(r"in test (\w+):", said))
    assert failed == points.keys() - passed
    assert failed or "passed" in said

    done = run(tools / "otter", "run", "-a", autograder, handed_in, cwd=tmp_path)
    tests = json.loads((tmp_path / "results.json").read_text())["tests"]
    assert {it["name"]: it["score"] for it in tests if "score" in it} == pytest.approx(scores)


def test_the_notebook_runs_shows_verdicts_and_exports_what_is_graded(
    recorder, released, tools, grader, tmp_path
):
    folder = shutil.copytree(released / "student", tmp_path / "student") / "backtest"
    wrong = recorder.mistakes[0].apply(recorder.solution)
    book = json.loads((folder / "backtest.ipynb").read_text())
    for cell in book["cells"]:
        source = "".join(cell["source"])
        if source.startswith("def crossover_positions"):
            cell["source"] = f"%%time\n{wrong}"
        elif source.startswith("def ") and ("NotImplementedError" in source or "concept" in source):
            cell["source"] = ""
        elif source.startswith("### padding"):
            cell["source"] = source.replace("*Write your answer here.*", "It shrinks sigma.")
    (folder / "backtest.ipynb").write_text(json.dumps(book))
    done = run(tools / "jupyter", "execute", "backtest.ipynb", "--output", "../ran", cwd=folder)
    assert done.returncode == 0, done.stderr
    shown = (folder.parent / "ran.ipynb").read_text()
    assert "never short" in shown
    assert "data:image/png;base64" in shown
    assert "Hidden inputs remain" in shown

    (exported,) = folder.glob("backtest-submission.zip")
    assert {"backtest.py", "answers.md"} < set(zipfile.ZipFile(exported).namelist())
    run(
        grader,
        "grade",
        released / "autograder/backtest.zip",
        exported,
        "--out",
        "out",
        cwd=tmp_path,
    )
    record = json.loads(next(tmp_path.glob("out/*/results.json")).read_text())
    assert record["score"] == 90 - 4 - 3
    assert record["extra_data"]["holdout"]["written"] == {"padding": "It shrinks sigma."}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run(shutil.which("git"), "ls-files", "-co", "--exclude-standard", cwd=ROOT).stdout
    for name in filter(lambda name: (ROOT / name).is_file(), listed.splitlines()):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        assert run(shutil.which("git"), *command, cwd=copy).returncode == 0
    return copy


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    """The commands of an environment that has the built wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    built = run(sys.executable, "-m", "uv", "build", "--wheel", "-o", folder, cwd=repository)
    assert built.returncode == 0, built.stderr
    return install(folder / "env", next(folder.glob("*.whl")), cwd=folder)


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


def test_an_instructor_customises_upgrades_and_teaches_again(from_wheel, tmp_path):
    root, name = tmp_path / "mine", "research_process"
    variables = {"HOLDOUT_DATA": str(Store(Course(ROOT)).cache.root)}

    def holdout(*arguments, status=0, cwd=root):
        done = run(from_wheel / "holdout", *arguments, cwd=cwd, **variables)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    holdout("init", "mine", cwd=tmp_path)
    settings, folder = root / "grading.yml", root / "assignments" / name
    edit(settings, "title: Honest financial machine learning", "title: FIN 580")
    edit(settings, "demo:", "policy: {zone: UTC, written: false}\ndemo:")
    edit(settings, "assignments:\n", "assignments:\n  midterm: {points: 60}\n")
    own = "    due: 2027-03-01\n    skip: [sidak_level, expected_best, what_counts]\n"
    edit(settings, f"  {name}:\n", f"  {name}:\n{own}")
    edit(folder / "README.md", "## Tasks\n", "## Tasks, and [a paper](paper.pdf)\n\n## Tasks\n")
    (folder / "paper.pdf").write_text("%PDF")
    (folder / "trials.csv").write_text("42")
    (folder / "ours.py").write_text("def trials():\n    return open('trials.csv').read()\n")
    with (folder / "lab.py").open("a") as lab:
        lab.write("\n# %%\nimport ours\n\nprint('Our trials:', ours.trials())\n")
    said = holdout("release", name, "--out", "release")
    tasks = Course(ROOT).assignment(name).settings.tasks
    most = round(sum(tasks.values()) - tasks["sidak_level"] - tasks["expected_best"] - 1)
    assert f"{most} automatic points" in said and "GIVEN the model answer of expected_best" in said

    # A student unpacks the zip, answers what is asked, and runs the lab.
    shutil.unpack_archive(root / f"release/zips/{name}.zip", tmp_path / "student")
    work = tmp_path / "student" / name
    for file in ("README.md", "handout.html", f"{name}.ipynb"):
        heading = f"FIN 580 . Due Mon 1 Mar 2027, 23:59 UTC . {most} points"
        assert re.search(heading, (work / file).read_text("utf-8"))
    assert "1 Mar 2027" in (work.parent / "schedule.md").read_text("utf-8")
    assert (work / "paper.pdf").exists()
    (work / f"{name}.py").write_text(Edition(Course(root).assignment(name)).completed_stub, "utf-8")
    done = run(from_wheel / "python", "lab.py", cwd=work, MPLBACKEND="Agg")
    assert "Our trials: 42" in done.stdout, done.stderr

    (root / "download").mkdir()
    shutil.copy(work / f"{name}.py", root / "download/ann.py")
    (root / "class.csv").write_text("Username,Name\nann,Ann Sample\n")
    (root / "exam.csv").write_text("student,points\nann,30\n")
    (root / "times.csv").write_text("id,time\nann,2027-03-02 12:00\n")
    tables = ("--roster", "class.csv", "--times", "times.csv")
    holdout("grade", name, "download", *tables, "--out", "assignments/graded")
    holdout("extend", name, "ann", "2 days")
    holdout("marks", "midterm", "exam.csv")
    holdout("gradebook")
    percent = f"{100 * (most + 30) / (most + 60):.2f}"
    assert percent in (root / "term.csv").read_text("utf-8")

    # The next version changes a line that the instructor changed too, and one that they did not.
    (packages,) = from_wheel.parent.glob("lib/*/site-packages")
    for package in ("holdout", "holdout_course"):
        shutil.copytree(packages / package, tmp_path / "next" / package)
    edit(tmp_path / "next/holdout/__init__.py", __version__, "99.0")
    ours = tmp_path / "next/holdout_course/assignments" / name
    edit(ours / "README.md", "## Tasks\n", "## What to do\n\n## Tasks\n")
    edit(ours / "hints.yml", "config_fingerprint:\n", "config_fingerprint:\n  - A new hint.\n")
    variables["PYTHONPATH"] = str(tmp_path / "next")
    said = holdout("upgrade", status=1)
    assert re.findall(r"^  (\S+), line", said, re.MULTILINE) == [f"assignments/{name}/README.md"]
    text = (folder / "README.md").read_text("utf-8")
    (folder / "README.md").write_text(
        re.sub(r"(?m)^(<<<<<<<|=======|>>>>>>>).*\n", "", text), "utf-8"
    )
    assert f"{name}: to give students the changes" in holdout("upgrade")
    assert "A new hint." in (folder / "hints.yml").read_text("utf-8")
    git = Git(root)
    git("add", "-A")
    added = git.paths("diff", "--name-only", "--diff-filter=A", "--cached", "holdout-99.0")
    assert added == [
        f"assignments/{name}/{file}" for file in ("ours.py", "paper.pdf", "trials.csv")
    ]

    holdout("term", "new", "autumn")
    edit(settings, "2027-03-01", "2027-10-01")
    holdout("release", name, "--out", "autumn")
    handout = (root / "autumn/student" / name / "README.md").read_text("utf-8")
    assert "1 Oct 2027" in handout and "What to do" in handout and "paper.pdf" in handout
    (root / "class.csv").write_text("Username,Name\nbob,Bob Sample\n")
    (root / "download/ann.py").rename(root / "download/bob.py")
    holdout("grade", name, "download", "--roster", "class.csv", "--out", "graded")
    holdout("gradebook", "--out", "autumn.csv")
    holdout("gradebook", "--term", "first", "--out", "first.csv")
    (row,) = csv.DictReader((root / "autumn.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row[name]) == ("bob", str(most))
    assert percent in (root / "first.csv").read_text("utf-8")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_works_from_an_install(repository, tmp_path, source, request):
    if source == "wheel":
        tools = request.getfixturevalue("from_wheel")
    else:
        tools = install(tmp_path / "env", f"git+{repository.as_uri()}", cwd=tmp_path)
    cache = str(Store(Course(ROOT)).cache.root)
    done = run(tools / "holdout", "demo", cwd=tmp_path, HOLDOUT_DATA=cache)
    assert re.search(r"sample_right +90 of 90", done.stdout), done.stderr
    assert re.search(r"Dow, DSR +0.58 +0.5828 +exact", done.stdout)
    if source == "git":
        return

    # The copy of the course inside site-packages is as closed as any other.
    (installed,) = tools.parent.glob("lib/*/site-packages/holdout_course")
    thief = f"def expected_maximum(trials):\n    return open('{installed}/reference/backtest/solution.py').read()"
    (tmp_path / "thief.py").write_text(thief)
    assert run(tools / "holdout", "init", "mine", cwd=tmp_path).returncode == 0
    run(
        tools / "holdout",
        "grade",
        "backtest",
        "../thief.py",
        "--out",
        "../out",
        cwd=tmp_path / "mine",
        HOLDOUT_DATA=cache,
    )
    assert "PermissionError" in (tmp_path / "out/thief/report.html").read_text()


def test_a_notebook_gets_the_same_score_on_a_newer_python(recorder, released, tmp_path):
    found = run(
        sys.executable, "-m", "uv", "python", "find", ">=3.13", cwd=tmp_path, PYENV_VERSION="3.13"
    )
    if found.returncode:
        pytest.skip("there is no Python 3.13 or later here")
    shutil.unpack_archive(autograder := released / "autograder/backtest.zip", tmp_path / "ta")
    tools = install(
        tmp_path / "env", "-r", "ta/requirements.txt", cwd=tmp_path, python=found.stdout.strip()
    )
    (tmp_path / "sample.ipynb").write_text(sample_class(recorder)["sample_notebook.ipynb"])
    done = run(tools / "holdout", "grade", autograder, "sample.ipynb", "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert json.loads((tmp_path / "out/sample/results.json").read_text())["score"] == 90

    folder = shutil.copytree(released / "student/backtest", tmp_path / "backtest")
    heading = "def crossover_positions("
    (folder / "backtest.py").write_text(
        recorder.solution.replace(heading, f"{heading[:-1]}[Prices](")
    )
    said = run(tools / "holdout", "check", "--file", "backtest.py", cwd=folder).stdout
    if sys.version_info < (3, 12):
        assert "syntax of a newer Python" in said and "The grader has Python 3.11." in said
        assert "Warning: the grader has Python 3.11 (here 3." in said
