"""Terms whose results are written by the tests, so that no code has to be graded."""

import runpy
from datetime import UTC, datetime
from pathlib import Path

import pytest

from holdout import __version__
from holdout.course import Course
from holdout.gradebook import Term
from holdout.gradebook.facts import Question, StoredRelease
from holdout.gradebook.intake import collect
from holdout.gradebook.marksheet import mark_sheet
from holdout.gradebook.merge import import_marks
from holdout.grading.result import Provenance, Result, Status
from holdout.grading.verdicts import CheckResult, TaskResult, Verdict
from holdout.lms.records import Attempt, Upload
from holdout.lms.students import Student

END_OF_TERM = datetime(2026, 6, 1, tzinfo=UTC)


class SampleTerm:
    """Assignments a, b and c, of 20 automatic points each; ann, bob and cy on the roster."""

    def __init__(self, root):
        self.root, self.sent = root, 0
        self.term = None
        self.policy()
        for name in "abc":
            self.release(to=name)
        for_ids = {"ann": "00123", "bob": "00456", "cy": "00789"}
        self.term.enrol(
            {
                login: Student(login, login.title(), {"login": login, "number": number})
                for login, number in for_ids.items()
            }
        )

    def policy(self, rules="", a="", b="", c=""):
        lines = [f"policy: {{zone: America/New_York, {rules}}}", "assignments:"]
        for name, due, keys in (("a", "03-02", a), ("b", "03-08", b), ("c", "04-01", c)):
            due = "" if "due:" in keys else f"due: 2026-{due} 23:59,"
            lines.append(f"  {name}: {{tasks: {{f: 20}}, {due} {keys}}}")
        (self.root / "grading.yml").write_text("\n".join(lines))
        if self.term:
            self.term.close()
        self.term = Term.open(Course(self.root))

    def release(self, fingerprint="first", *, to="a", **questions):
        asked = {name: Question(points) for name, points in questions.items()}
        self.term.database.add([StoredRelease(to, fingerprint, to.upper(), {"f": 20}, asked)])

    def hand_in(self, who, when, score, *, to="a", answer="", status="graded", late=None):
        self.sent += 1
        attempt = Attempt(
            system="blackboard",
            sender=who,
            stamp=str(self.sent),
            ids=[{"login": login} for login in who.split("+")],
            submitted=when and datetime.fromisoformat(f"2026-{when}"),
            late=late,
        )
        upload = Upload(attempt, lambda: {"a.py": str(self.sent).encode()})
        (attempt,) = collect(self.term.records(to), [upload], "download.zip", now=END_OF_TERM)
        self.regrade(attempt, score, to=to, answer=answer, status=status)
        return attempt

    def regrade(self, attempt, score, *, to="a", answer="", status="graded"):
        checks = self.term.records(to).release().fingerprint
        verdict = Verdict.PASSED if score == 20 else Verdict.WRONG
        result = Result(
            assignment=to,
            title=to.upper(),
            student=attempt.key,
            status=Status(status),
            reason="" if status == "graded" else "It cannot be graded.",
            max_score=20,
            tasks=[TaskResult("f", 20, [CheckResult("It is right.", verdict, 20, score)])],
            written={"why": answer},
            provenance=Provenance(attempt.files, checks, {}, {"holdout": __version__}, []),
        )
        self.term.records(to).record_result(attempt, result)

    def grades(self, of="a"):
        return self.term.records(of).grades()

    def grade(self, who="ann", of="a"):
        alone = self.term.records(of).grades(only=[who]).grades[who]
        assert alone == self.grades(of).grades[who]
        return alone

    def sheet(self, of="a"):
        return mark_sheet(self.grades(of), self.term.records(of).marks())

    def mark(self, text, of="a", name="sheet.csv", prefer=None):
        path = self.root / name
        header = "" if "points" in text else "student,part,points,comment\n"
        path.write_text(header + text, encoding="utf-8", newline="")
        (imported,) = import_marks(self.term.records(of), {name: path}, prefer)
        return imported


@pytest.fixture
def sample(tmp_path):
    sample = SampleTerm(tmp_path)
    yield sample
    sample.term.close()


@pytest.fixture(scope="session")
def sample_course():
    """The class of `sample_course.py`."""
    return runpy.run_path(str(Path(__file__).with_name("sample_course.py")))["SampleCourse"]


@pytest.fixture
def course(sample_course, tmp_path):
    with sample_course(tmp_path) as course:
        yield course
