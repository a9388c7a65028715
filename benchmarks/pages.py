"""How long each of the server's pages takes for 300 and 3,000 samples, with 5 attempts each.

    python benchmarks/pages.py [STUDENTS]...

Results are synthetic, as in term.py. Times are CPU seconds in one process, with no network.
"""

import gc
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch

from fastapi.testclient import TestClient
from term import ID, ROOT, make_course, synthetic_results

from holdout.answer_key.key import AnswerKey
from holdout.course import Course
from holdout.gradebook.facts import Mark
from holdout.gradebook.marks import fingerprint
from holdout.lms.roster import Student
from holdout.server.access import Owner
from holdout.server.app import make_app
from holdout.server.course_state import CourseState
from holdout.server.dispatch import Dispatcher
from holdout.server.guards import Site
from holdout.zips import zipped

ATTEMPTS, RUNS = 5, 3
START = datetime(2026, 3, 2, 20, tzinfo=UTC)


def hand_in(state: CourseState, student: str, number: int) -> None:
    solution = (state.course.root / "reference" / ID / "solution.py").read_bytes()
    files = {f"{ID}.py": solution + f"\nrun_{student} = {number}\n".encode()}
    moment = START + timedelta(hours=number)
    state.receipts.add(ID, student, moment, files, zipped(files))


def fill(state: CourseState, key: AnswerKey, students: int) -> None:
    """Give each student their attempts and results, and mark every question but the first."""
    records, ids = state.records(ID), [f"s{n:04}" for n in range(students)]
    state.keys[ID] = key
    records.record_release(key)
    folder = state.course.assignment(ID).release_folder
    folder.mkdir(parents=True)
    source = Course(ROOT).assignment(ID)
    handout = {f"{ID}/README.md": source.handout.read_bytes()}
    (folder / "student.zip").write_bytes(zipped(handout))
    state.term.enrol({name: Student(name, f"Sample {name}", {"login": name}) for name in ids})
    state.access.grant({Owner("s0001"): "student", Owner("ta", staff=True): "staff"})
    with state.term.database.transaction():
        for number in range(ATTEMPTS):
            for student in ids:
                hand_in(state, student, number)
        attempts = records.attempts()
        for result in synthetic_results(records, key, 0):
            records.record_result(attempts[result.student], result)
    records.database.add(
        Mark(ID, name, part, True, fingerprint(grade.result.written[part]), most, 1, "Say why.")
        for name, grade in records.grades().grades.items()
        for part, most in list(key.written.items())[1:]
        if grade.result
    )
    records.set_published(True)


def seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def main(students: int, root: Path) -> None:
    course, key = make_course(root)
    fill(CourseState(course), key, students)
    state = CourseState(course)  # as after a restart, with nothing in memory
    state.keys[ID] = key
    app = make_app(Site(state, Dispatcher(state, 1)))
    staff, student = (
        TestClient(app, cookies={"holdout": state.access.open_session(token)})
        for token in ("staff", "student")
    )
    receipt, question = state.receipts.of_student("s0001", ID)[-1], next(iter(key.written))
    marking = f"/staff/{ID}/marking/{question}"

    def get(client: TestClient, path: str) -> None:
        client.get(path).raise_for_status()

    def save_a_mark() -> float:
        page = staff.get(f"{marking}/next")
        hidden = dict(re.findall(r'name="(csrf|version)" value="(\w+)"', page.text))
        form = hidden | {"criteria": "0"}
        return seconds(lambda: staff.post(page.url.path, data=form).raise_for_status())

    print(f"{students:,} students, {ATTEMPTS} attempts each. CPU seconds.")
    print(f"Working out the class, which the server does ahead: {seconds(state.work_ahead):.2f}")
    print(f"{'':44}{'first':>7}{'usual':>7}{'after an upload':>17}")
    own = ("/", f"/assignments/{ID}", f"/assignments/{ID}/grade", f"/attempts/{receipt.receipt}")
    below = ["", "/marking", "/review", "/class", "/export", "/publish", "/history"]
    below += ["/files/marks.csv", "/files/totals.csv"]
    pages = [
        *((student, path) for path in own),
        *((staff, path) for path in ("/staff", "/students", "/students/s0001", "/gradebook")),
        (staff, "/staff/term.csv"),
        *((staff, f"/staff/{ID}{path}") for path in (*below, "/students/s0001")),
        *((staff, path) for path in (f"/attempts/{receipt.receipt}", marking, f"{marking}/next")),
    ]
    for number, (client, path) in enumerate(pages):
        first, *rest = (seconds(partial(get, client, path)) for _ in range(RUNS))
        hand_in(state, f"s{number + 2:04}", ATTEMPTS)
        after = seconds(partial(get, client, path))
        print(f"{path[:43]:44}{first:7.2f}{statistics.median(rest):7.2f}{after:17.2f}")
    saves = [save_a_mark() for _ in range(RUNS)]
    print(f"Saving a mark, and showing the next answer: {statistics.median(saves):.2f}")


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as every `holdout` command does
    for size in map(int, sys.argv[1:] or (300, 3000)):
        with (
            tempfile.TemporaryDirectory() as temporary,
            patch("limits.strategies.MovingWindowRateLimiter.hit", return_value=True),
        ):
            main(size, Path(temporary))
