"""A released course of one tiny assignment, and a server on it: in this process, or a real one."""

import contextlib
import csv
import re
import runpy
import shutil
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from fastapi.testclient import TestClient

from holdout.answer_key.lock import grading_key
from holdout.cli import holdout
from holdout.course import Course
from holdout.grading.grader import Conditions, Grader
from holdout.server import dispatch, graders
from holdout.server.app import make_app
from holdout.server.course_state import CourseState
from holdout.server.guards import Site
from holdout.zips import zipped

ROSTER = """Student ID,Name,Email
001,Ada Sample,ada@example.edu
002,Bo <b>Sample</b>,bo@example.edu
003,Cy Sample,cy@example.edu
"""


def until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.05)
    return found


class School:
    """A course with the students 001, 002 and 003, and `ann` on the staff."""

    until = staticmethod(until)

    def __init__(self, root):
        self.root, self.course = root, Course(root / "course")
        self.settings = (self.course.root / "grading.yml").read_text("utf-8")
        self.right = self.course.assignment("tiny").solution.read_text("utf-8")
        self.wrong = self.right.replace("rolling(window)", "rolling(window, center=True)")
        self.wrong_in_secret = self.right.replace('"b"', '"a"')
        self.endless = self.right.replace(
            "    return readings.index", "    while True: pass\n    #"
        )

    @property
    def tokens(self):
        with (self.root / "tokens.csv").open(encoding="utf-8-sig") as file:
            found = {row["id"]: row["token"] for row in csv.DictReader(file)}
        return found | {"ann": (self.root / "ann.txt").read_text("utf-8").split()[-1]}

    def run(self, *arguments, fails=False):
        result = CliRunner().invoke(
            holdout, list(map(str, ["--course", self.course.root, *arguments]))
        )
        assert result.exit_code == fails, (result.output, result.exception)
        return result.output

    def configure(self, top="", policy="", **keys):
        own = "".join(f"\n    {key}: {value}" for key, value in keys.items())
        text = self.settings.replace("  tiny:", f"  tiny:{own}")
        text += f"{top}\npolicy: {{zone: America/New_York, {policy}}}\n"
        (self.course.root / "grading.yml").write_text(text, "utf-8")

    def column(self, path, key, value):
        with path.open(encoding="utf-8-sig") as file:
            return {row[key]: row[value] for row in csv.DictReader(file)}

    @contextlib.contextmanager
    def serving(self, *options):
        """Run `holdout serve`, and give its process and its address."""
        command = [sys.executable, "-m", "holdout", "serve", "--port", "0", "--jobs", "1", *options]
        with (
            (self.root / "server.log").open("a") as log,
            subprocess.Popen(
                command, cwd=self.course.root, stdout=subprocess.PIPE, stderr=log, text=True
            ) as process,
        ):
            try:
                greeting = process.stdout.readline()
                assert greeting, (self.root / "server.log").read_text()
                yield process, re.search(r"http://[\d.:]+", greeting)[0]
            finally:
                process.terminate()


class Local:
    """The server in this process. Nothing is graded, and no time passes, until a test says so."""

    def __init__(self, school, url=""):
        self.school, self.tokens = school, school.tokens
        self.course_state = CourseState(Course(school.course.root))
        self.dispatcher = dispatch.Dispatcher(self.course_state, 1)
        self.app = make_app(Site(self.course_state, self.dispatcher, url))
        self.url = url or "http://localhost"
        self.at("2026-03-01 12:00")
        self.course_state.refresh()

    def at(self, moment):
        self.course_state.now = lambda: datetime.fromisoformat(f"{moment}-05:00")

    def configure(self, *arguments, **keys):
        self.school.configure(*arguments, **keys)
        self.course_state.refresh()

    def client(self, who=None):
        headers = {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}
        return TestClient(self.app, self.url, headers=headers)

    def browser(self, who):
        client = self.client()
        page = self.post(client, "/sign-in", {"token": self.tokens[who]})
        assert "Sign out" in page.text
        return client

    def post(self, client, path, data=(), **more):
        csrf = re.search(r'name="csrf" value="(\w+)"', client.get("/").text)[1]
        return client.post(path, data={"csrf": csrf, **dict(data)}, **more)

    def text(self, client, path):
        """Return what a page's main part says, on one line."""
        response = client.get(path)
        assert response.is_success, response.text
        return " ".join(BeautifulSoup(response.text, "html.parser").main.get_text(" ").split())

    def grades(self):
        return self.course_state.records("tiny").grades().grades

    def agree(self, client, preview):
        """Press the button on a page that previews a change."""
        assert "Nothing has been done yet" in preview.text, preview.text
        return self.post(client, preview.url.path)

    def send(self, who, code, name="tiny", **files):
        content = zipped({"tiny.py": code, **files}) if isinstance(code, str) else code
        return self.client(who).post(f"/api/v1/assignments/{name}/attempts", content=content)

    def grade(self):
        self.dispatcher.catch_up(note_time=True)
        queue = self.dispatcher.queue
        while queue.waiting():
            self.dispatcher.run(queue.take())

    def verdict(self, who, receipt):
        return self.client(who).get(f"/api/v1/attempts/{receipt}").json()


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    root = tmp_path_factory.mktemp("released")
    runpy.run_path(str(Path(__file__).parents[1] / "conftest.py"))["make_tiny_course"](
        root / "course"
    )
    school = School(root)
    (root / "roster.csv").write_text(ROSTER, "utf-8")
    school.run("release", "tiny", "--out", root / "release")
    school.run("roster", root / "roster.csv")
    school.run("tokens", "--out", root / "tokens.csv")
    (root / "ann.txt").write_text(school.run("tokens", "--staff", "ann"), "utf-8")
    return root


@pytest.fixture
def school(released, tmp_path):
    return School(shutil.copytree(released, tmp_path / "school"))


@pytest.fixture(scope="session")
def shared_grader(released):
    key = grading_key(Course(released / "course").assignment("tiny"))
    with contextlib.closing(Grader(key, Conditions())) as grader:
        yield grader


@pytest.fixture
def start_local(school, shared_grader, monkeypatch):
    """Starts servers whose judges are all one real grader, which spares each its start-up."""
    graded, started = [], []

    class Judge:
        def __init__(self, key, conditions):
            self.key, self.grader = key, Grader(key, conditions)
            self.grader.launcher = shared_grader.launcher

        def grade(self, student, files, earlier, pace):
            graded.append(student)
            return self.grader.grade(student, files, earlier=earlier)

        def close(self):
            pass

    def start(url=""):
        started.append(Local(school, url))
        started[-1].graded, started[-1].Judge = graded, Judge
        return started[-1]

    monkeypatch.setattr(graders, "GraderProcess", Judge)
    yield start
    for server in started:
        server.course_state.close()


@pytest.fixture
def local(start_local):
    return start_local()
