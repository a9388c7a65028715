"""A course that is taught through the real commands and server, with a stand-in for the grader.

Its assignment `a` has the tasks `f` and `g`, and the written question `why`. A submission states a
level for each task, and earns the task's points if that reaches the release's `bar`.
"""

import contextlib
import csv
import io
import json
import re
import shutil
from concurrent.futures import Future
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient
from limits.strategies import MovingWindowRateLimiter

from holdout.answer_key.autograder_zip import KEY
from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.cli import holdout
from holdout.course import Course
from holdout.files import digest
from holdout.gradebook import Term
from holdout.grading.pools import Pool
from holdout.grading.result import Provenance, Result, Status
from holdout.grading.verdicts import CheckResult, TaskResult, Verdict
from holdout.server.access import Owner
from holdout.server.app import make_app
from holdout.server.course_state import CourseState
from holdout.server.dispatch import Dispatcher
from holdout.server.guards import Site
from holdout.zips import zipped

ROSTER = "Username,Name,Canvas ID\nann,Ann Sample,1\nbob,Bob Sample,2\ncy,Cy Sample,3\n"
DUE = datetime(2026, 3, 2, 23, 59, tzinfo=UTC)


class SampleCourse:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "course"
        self.now = datetime(2026, 3, 1, 12, tzinfo=UTC)
        self.graded, self.on_grade, self.sent = [], None, 0
        self._server, self._patch = None, pytest.MonkeyPatch()

    def __enter__(self):
        patch = self._patch.setattr
        patch("holdout.grading.batch.open_pool", self._pool)
        patch("holdout.server.graders.GraderProcess", self._judge)
        patch("holdout.sandbox.host.launchers.Zygote.head_start", contextlib.nullcontext)
        patch("holdout.answer_key.lock.ReleaseLock.is_behind", lambda lock, key: False)
        patch("holdout.server.intake.screen", lambda *arguments: True)  # this work is not Python
        patch(MovingWindowRateLimiter, "hit", lambda *arguments: True)
        self._patch.setenv("HOLDOUT_USER", "prof")
        self.upgrade("1.0")
        self.configure()
        self.release()
        self.run("roster", self.file("roster.csv", ROSTER))
        return self

    def __exit__(self, *error):
        self.stop_server()
        self._patch.undo()

    @property
    def out(self):
        return self.root / "graded"

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def configure(self, policy="", keys="", top="", due="2026-03-02 23:59"):
        text = f"{top}\npolicy: {{zone: UTC, {policy}}}\nassignments:\n"
        text += f"  a: {{tasks: {{f: 6, g: 4}}, due: {due}, {keys}}}\n"
        self.root.mkdir(exist_ok=True)
        (self.root / "grading.yml").write_text(text, "utf-8")
        if self._server:
            self._server.course_state.refresh()

    def release(self, why=2, bar=1, **tasks):
        tasks, empty = tasks or {"f": 6, "g": 4}, {"checks": [], "calls": [], "hints": []}
        key = AnswerKey(
            assignment="a",
            title="A",
            fingerprint=digest(repr((why, bar, tasks))),
            stub=str(bar),
            tasks=[TaskKey(name=n, points=p, mistakes={}, **empty) for n, p in tasks.items()],
            written={"why": why},
            **{"sources": {}, "blobs": [], "libraries": [], "data": {}, "versions": {}},
            memory_mb=0,
        )
        course = Course(self.root)
        course.open_state()
        folder = course.assignment("a").release_folder
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "lock.json").write_text(json.dumps({"checks": key.fingerprint}))
        (folder / "new.zip").write_bytes(zipped({KEY: key.dumps()}))
        return (folder / "new.zip").replace(folder / "autograder.zip")

    def upgrade(self, engine):
        self.stop_server()
        self.engine = engine
        self._patch.setattr("holdout.gradebook.records.__version__", engine)

    # The commands

    def run(self, *arguments, fails=False, course=True):
        """Return what a command prints. If `fails` is None, `self.failed` says whether it did."""
        arguments = ["--course", self.root, *arguments] if course else arguments
        result = CliRunner().invoke(holdout, list(map(str, arguments)), catch_exceptions=False)
        self.failed = bool(result.exit_code)
        assert fails in (None, self.failed), result.output
        return result.output

    def work(self, levels="11", answer="Because."):
        self.sent += 1
        return {"a.py": f"{levels} # {self.sent}", "answers.md": answer}

    def download(self, **work_by_student):
        """Return a download from Blackboard, of work that was handed in now."""
        files = {
            f"A_{who}_attempt_{self.now:%Y-%m-%d-%H-%M-%S}_{name}": text
            for who, work in work_by_student.items()
            for name, text in work.items()
        }
        return self.file("download.zip", zipped(files))

    def grade(self, *options, **work_by_student):
        return self.run("grade", "a", self.download(**work_by_student), "--out", self.out, *options)

    def plain_folder(self, name, **work_by_student):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        for who, work in work_by_student.items():
            for file, text in work.items():
                self.file(f"{name}/{who}/{file}", text)
        return self.folder / name

    def canvas(self, name="canvas.csv", students="Ann Sample,1,ann|Bob Sample,2,bob", column=7):
        rows = "".join(f"{student},S,\n" for student in students.split("|"))
        return self.file(name, f"Student,ID,SIS Login ID,Section,A ({column})\n{rows}")

    def own_marks(self, rows, *options, name="own.csv", fails=False):
        sheet = self.file(name, f"student,part,points,comment\n{rows}\n")
        return self.run("marks", "a", sheet, *options, fails=fails)

    def rows(self, path):
        text = (self.out / path).read_text("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    def copy(self, name):
        return shutil.copy(self.out / "marks.csv", self.folder / name)

    def edit(self, path, who, part="why", **cells):
        """Type into a student's row of a mark sheet, or into a submission's of review.csv."""
        rows = self.rows(path)
        if "part" in rows[0]:
            (row,) = (it for it in rows if (it["student"], it["part"]) == (who, part))
        else:
            (row,) = (it for it in rows if who in it["submission"])
        row.update(cells)
        with (self.out / path).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return self.out / path

    def grades(self):
        with Term.open(Course(self.root)) as term:
            return term.records("a").grades().grades

    def standing(self, who="ann"):
        grade = self.grades()[who]
        return grade.state, grade.total

    def comment(self, who="ann"):
        return self.grades()[who].marks["why"].mark.comment

    def restore(self, backup):
        self.stop_server()
        shutil.rmtree(self.root / ".holdout-state")
        shutil.unpack_archive(backup, self.root)

    def move(self, name):
        self.stop_server()
        self.root = self.root.rename(self.folder / name)

    # The server. It grades nothing until `drain`.

    @property
    def server(self):
        if self._server is None:
            course_state = CourseState(Course(self.root))
            course_state.now = lambda: self.now
            course_state.refresh()
            owners = [*map(Owner, course_state.roster.students), Owner("tia", True)]
            course_state.access.grant({owner: owner.id for owner in owners})
            self._server = Site(course_state, Dispatcher(course_state, 1))
            self._app = make_app(self._server)
        return self._server

    def stop_server(self):
        """Stop with no last round, as a kill would."""
        if self._server:
            self._server.course_state.close()
            self._server = None

    def client(self, who):
        session = self.server.course_state.access.open_session(who)
        headers, cookies = {"Authorization": f"Bearer {who}"}, {"holdout": session}
        return TestClient(self._app, "http://localhost", headers=headers, cookies=cookies)

    def send(self, who, work):
        response = self.client(who).post("/api/v1/assignments/a/attempts", content=zipped(work))
        assert response.is_success, response.text
        return response.json()

    def post(self, path, data=(), **more):
        client = self.client("tia")
        csrf = re.search(r'name="csrf" value="(\w+)"', client.get("/staff").text)[1]
        response = client.post(f"/staff/a/{path}", data={"csrf": csrf, **dict(data)}, **more)
        if "/previews/" in response.url.path:
            return client.post(response.url.path, data={"csrf": csrf})
        return response

    def allow(self, receipt):
        key = self.server.course_state.receipts.find(receipt).key
        return self.post("review", {"key": key, "kind": "counts", "value": "yes"})

    def drain(self):
        dispatcher = self.server.dispatcher
        dispatcher.catch_up()
        while dispatcher.queue.waiting():
            dispatcher.run(dispatcher.queue.take())

    # The grader

    def _result(self, key, name, files, earlier=None):
        if action := self.on_grade:
            self.on_grade = None
            action()
        self.graded.append(name)
        tasks = []
        for task, level in zip(key.tasks, files["a.py"].decode(), strict=False):
            passes = int(level) >= int(key.stub)
            verdict, score = (Verdict.PASSED, task.points) if passes else (Verdict.WRONG, 0.0)
            check = CheckResult("It is right", verdict, task.points, score, on_hidden=not passes)
            tasks.append(TaskResult(task.name, task.points, [check]))
        return Result(
            assignment="a",
            title="A",
            student=name,
            status=Status.GRADED,
            max_score=key.max_score,
            tasks=tasks,
            written={"why": files["answers.md"].decode()},
            provenance=Provenance("", key.fingerprint, {}, {"holdout": self.engine}, ["stand-in"]),
        )

    def _judge(self, key, conditions):
        def grade(name, files, earlier, pace):
            return self._result(key, name, files)

        return SimpleNamespace(key=key, grade=grade, close=lambda: None)

    @contextlib.contextmanager
    def _pool(self, key, *options):
        def submit(name, files, earlier):
            done = Future()
            done.set_result(self._result(key, name, files))
            return done

        yield Pool(submit, 0)
