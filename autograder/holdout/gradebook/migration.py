"""Bringing a stored term up to the current format. The old files are copied aside first.

Format 1 was two files: `term.sqlite`, with one table of packed records, and `server.sqlite`.
"""

import itertools
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from holdout.course import Course
from holdout.course.layout import SETTINGS
from holdout.files import digest
from holdout.gradebook import facts, releases
from holdout.gradebook.attempts import SERVER, attempt_key, packed, uploaded_files
from holdout.gradebook.database import (
    FILE,
    FORMAT,
    Database,
    copy_database,
    explained,
    format_of,
    lock_of,
    only_server,
)
from holdout.gradebook.marks import ADJUSTMENT, TOTAL
from holdout.gradebook.receipts import delivery_of
from holdout.gradebook.results import stored_result
from holdout.grading.result import Result
from holdout.lms.filling import Gradebook
from holdout.lms.records import Attempt, Listing
from holdout.lms.students import Student

SERVER_FILE = "server.sqlite"
COPIES = "before-upgrade"
AUTHOR = "Holdout 0.2"  # format 1 recorded no author and no time
T = TypeVar("T")


def upgrade(folder: Path, course: Course | None) -> None:
    """Migrate the store in `folder`, if it needs that. After a kill, it is as it was before."""
    if not _is_format_1(folder):
        return
    running = "An older Holdout's server is running for this course. Stop it, and try again."
    is_term = course is not None and folder == course.term_folder
    with lock_of(folder / FILE), only_server(folder, running) if is_term else nullcontext():
        if not _is_format_1(folder):  # another process was first
            return
        names = (COPIES if n == 1 else f"{COPIES}-{n}" for n in itertools.count(1))
        copies = next(folder / name for name in names if not (folder / name).exists())
        copies.mkdir(mode=0o700)
        for name in (FILE, SERVER_FILE):
            if (folder / name).exists():
                copy_database(folder / name, copies / name)
        draft = folder / f"{FILE}.part"
        _remove(draft)
        with closing(Database(draft)) as database, database.transaction():
            _FromFormat1(copies, database, course, is_term=is_term).run()
        draft.replace(folder / FILE)
        _remove(folder / SERVER_FILE)


def _is_format_1(folder: Path) -> bool:
    found = format_of(folder / FILE)
    return found < FORMAT and (found == 1 or (folder / SERVER_FILE).exists())


def _remove(database: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        database.with_name(database.name + ending).unlink(missing_ok=True)


class _Outline(msgspec.Struct):
    title: str
    tasks: dict[str, float]
    written: dict[str, float]
    stub: str = ""


class _Notes(msgspec.Struct):
    out: str = ""
    outline: _Outline | None = None
    collected: datetime | None = None
    gradebook: Gradebook | None = None
    lines: dict[int, str] = {}
    worksheet: dict[str, Listing] = {}


class _OldMark(msgspec.Struct):
    points: float | None = None
    comment: str = ""
    excused: bool = False
    seen: str = ""


class _FromFormat1:
    def __init__(
        self, old: Path, database: Database, course: Course | None, *, is_term: bool
    ) -> None:
        self.old, self.database, self.course, self.is_term = old, database, course, is_term

    def run(self) -> None:
        students = self._records("roster", Student)
        self._add(*(facts.Enrolment(key, student) for key, student in students))
        for table in ("tokens", "sessions"):
            for row in self._rows(SERVER_FILE, f"SELECT * FROM {table}"):
                self.database.query(f"INSERT INTO {table} VALUES (?, ?, ?)", *row)
        notes = dict(self._records("notes", _Notes))
        served = self._rows(SERVER_FILE, "SELECT DISTINCT assignment FROM submissions")
        for name in dict.fromkeys([*notes, *(name for (name,) in served)]):
            self._assignment(name, notes.get(name) or _Notes())
        for (name,) in self._rows(SERVER_FILE, "SELECT assignment FROM published"):
            self._publication(name)

    def _assignment(self, name: str, notes: _Notes) -> None:
        attempts = self._attempts(name, notes.collected or datetime.now(UTC))
        checks, by_checks = "", {}
        questions: set[str] = set()
        for key, result in self._records(f"{name}/results", Result):
            if key in attempts:
                self._add(stored_result(self.database, name, attempts[key], result))
            checks = result.provenance.checks  # the outline was noted along with the last result
            by_checks[checks] = (result.provenance.versions.get("holdout", ""), result.max_score)
            questions |= result.written.keys()
        outline = notes.outline or _Outline(name, {}, {})
        if notes.outline:
            written = releases.questions_of(outline.written, self.course, name)
            self._add(
                facts.StoredRelease(
                    name, checks, outline.title, outline.tasks, written, outline.stub
                )
            )
        self._marks(name, outline, questions | outline.written.keys())
        for owner, grade in self._records(f"{name}/exported", facts.Snapshot):
            if grade.tasks:
                unknown = (AUTHOR, sum(outline.tasks.values()))
                grade.engine, grade.max_score = by_checks.get(grade.checks, unknown)
            self._add(facts.ExportedGrade(name, owner, grade))
        if notes.gradebook:
            content = self.database.put_content(msgspec.msgpack.encode(notes.gradebook))
            self._add(facts.LmsFile(name, content, notes.lines, notes.worksheet))
        if notes.out and self.course and self.is_term:
            self._add(_folder(name, Path(notes.out), self.course.root.resolve()))

    def _attempts(self, name: str, collected: datetime) -> dict[str, Attempt]:
        """Receipts that the server had not yet filed in the term become attempts too."""
        attempts = dict(self._records(f"{name}/attempts", Attempt))
        receipts = {received.key: received for received in self._receipts(name, attempts)}
        last = max((attempt.arrived for attempt in attempts.values()), default=0)
        for key in receipts.keys() - attempts.keys():
            attempts[key] = replace(delivery_of(receipts[key]).details, arrived=last + 1)
        needed = {attempt.files for key, attempt in attempts.items() if key not in receipts}
        for files, content in self._records(f"{name}/files", bytes):
            if files in needed:
                self.database.put_content(zlib.decompress(content))
        for number in sorted({attempts[key].arrived for key in attempts if key not in receipts}):
            self._add(facts.Intake(name, f"{name}-{number}", "", collected))
        if receipts:
            self.database.query("INSERT INTO served VALUES (?, ?)", name, collected.isoformat())

        def order(key: str) -> tuple[int, int]:
            return attempts[key].arrived, receipts[key].number if key in receipts else 0

        for key in sorted(attempts, key=order):
            attempt = attempts[key]
            self._add(facts.NewAttempt(name, key))
            if key in receipts:
                self._add(delivery_of(receipts[key]), receipts[key])
            else:
                students = [attempt.sender] if attempt.system == SERVER else None
                details = replace(attempt, students=students, by_hand=False, arrived=0)
                intake = f"{name}-{attempt.arrived}"
                self._add(facts.Delivery(name, key, intake, attempt.files or None, True, details))
            about = (name, key, attempt.files)
            if attempt.by_hand and attempt.students is not None:
                self._add(facts.Decision(*about, "owner", students=attempt.students))
            if attempt.by_hand and attempt.submitted:
                self._add(facts.Decision(*about, "time", submitted=attempt.submitted))
            elif key in receipts and attempt.submitted not in (None, receipts[key].time):
                self._add(facts.Decision(*about, "reported time", submitted=attempt.submitted))
        return attempts

    def _receipts(self, name: str, filed: dict[str, Attempt]) -> Iterator[facts.Received]:
        query = (
            "SELECT receipt, student, number, received, content "
            "FROM submissions JOIN uploads USING (receipt) WHERE assignment = ?"
        )
        for receipt, student, number, received, content in self._rows(SERVER_FILE, query, name):
            key, time = attempt_key(student, receipt), datetime.fromtimestamp(received, UTC)
            files = filed[key].files if key in filed else digest(packed(uploaded_files(content)))
            upload = self.database.put_content(content, compress=False)
            yield facts.Received(name, key, receipt, student, number, time, files, upload)

    def _marks(self, name: str, outline: _Outline, questions: set[str]) -> None:
        """Format 1 kept no maximum with a mark, so each gets that of the last grading."""
        written = True
        if self.course and (own := self.course.settings.assignments.get(name)):
            written = self.course.settings.policy.written if own.written is None else own.written
        possible = sum(outline.tasks.values()) + (sum(outline.written.values()) if written else 0)
        limits: dict[str, float] = defaultdict(float, outline.tasks | outline.written)
        limits |= dict.fromkeys((ADJUSTMENT, TOTAL), round(possible, 6))
        for owner, parts in self._records(f"{name}/marks", dict[str, list[_OldMark]]):
            self._add(
                *(
                    facts.Mark(
                        *(name, owner, part, part in questions, mark.seen, limits[part]),
                        *(mark.points, mark.comment, mark.excused),
                    )
                    for part, marks in parts.items()
                    for mark in marks
                )
            )

    def _publication(self, name: str) -> None:
        """Format 1 did not record who saw their results, so assume that all who handed in did."""
        self._add(facts.Publication(name, published=True))
        if self.course and self.course.settings.hidden_results not in ("visible", "hidden"):
            query = "SELECT student, max(number) FROM receipts WHERE assignment = ? GROUP BY 1"
            for student, receipts in self.database.query(query, name):
                self._add(facts.Showing(name, student, datetime.now(UTC), receipts))

    def _add(self, *new: facts.Fact) -> None:
        self.database.add(replace(fact, author=AUTHOR) for fact in new)

    def _records(self, shelf: str, kind: type[T]) -> Iterator[tuple[str, T]]:
        query = "SELECT key, value FROM records WHERE shelf = ? ORDER BY rowid"
        for key, value in self._rows(FILE, query, shelf):
            yield key, msgspec.msgpack.decode(value, type=kind)

    def _rows(self, file: str, query: str, *values: object) -> Iterator[Any]:
        if format_of(path := self.old / file):
            with explained(path), closing(sqlite3.connect(path)) as connection:
                yield from connection.execute(query, values)


def _folder(assignment: str, out: Path, root: Path) -> facts.Folder:
    """Format 1 kept an absolute path, which may be from before the course was moved or copied."""
    course = next((folder for folder in (root, *out.parents) if _holds(folder, out, root)), None)
    if course is None and not out.exists():
        tails = (Path(*out.parts[start:]) for start in range(1, len(out.parts)))
        if tail := next((tail for tail in tails if (root / tail / "totals.csv").exists()), None):
            return facts.Folder(assignment, tail.as_posix(), "")
        return facts.Folder(assignment, f"{Course(root).state.name}/graded/{assignment}", "")
    if course:
        return facts.Folder(assignment, out.relative_to(course).as_posix(), "")
    return facts.Folder(assignment, out.as_posix(), str(root))


def _holds(folder: Path, out: Path, root: Path) -> bool:
    return out.is_relative_to(folder) and (folder == root or (folder / SETTINGS).exists())
