"""Work that is handed in to the server. A receipt is an attempt from the moment it is given."""

import secrets
from datetime import datetime
from typing import TYPE_CHECKING

import msgspec

from holdout.gradebook.attempts import SERVER, attempt_key, packed, uploaded_files, with_sound_times
from holdout.gradebook.database import Database
from holdout.gradebook.facts import Delivery, NewAttempt, Received
from holdout.lms.records import Attempt
from holdout.submission.files import Files

if TYPE_CHECKING:
    from holdout.gradebook.records import AssignmentRecords


class Receipts:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(
        self, assignment: str, student: str, time: datetime, files: Files, upload: bytes
    ) -> Received:
        """Keep an upload as it was sent, and the `files` in it. Both are on the disk on return."""
        with self.database.transaction():
            last = self.database.last(Received, assignment=assignment, student=student)
            receipt, number = secrets.token_hex(8), last.number + 1 if last else 1
            opened = self.database.put_content(packed(files))
            sent = self.database.put_content(upload, compress=False)
            key = attempt_key(student, receipt)
            received = Received(assignment, key, receipt, student, number, time, opened, sent)
            facts = [NewAttempt(assignment, key), delivery_of(received), received]
            for fact in facts:
                fact.author = student
            self.database.add(facts)
        return received

    def find(self, receipt: str) -> Received | None:
        if (found := self.database.last(Received, receipt=receipt)) is None:
            return None
        own = self.of_student(found.student, found.assignment)
        return next(received for received in own if received.receipt == receipt)

    def of_student(self, student: str, assignment: str) -> list[Received]:
        own = self.database.select(Received, assignment=assignment, student=student)
        return with_sound_times(own)

    def of_assignment(self, assignment: str) -> list[Received]:
        return with_sound_times(self.database.select(Received, assignment=assignment))

    def after(self, count: int) -> list[Received]:
        """Return all but the first `count` receipts of the term."""
        return self.database.after(Received, count)

    def tally(self) -> dict[str, tuple[int, int]]:
        """Return, by assignment, how many uploads there are, and from how many students."""
        query = "SELECT assignment, count(*), count(DISTINCT student) FROM receipts GROUP BY 1"
        return {name: (total, students) for name, total, students in self.database.query(query)}

    def upload(self, received: Received) -> bytes:
        return self.database.content(received.upload)

    def files(self, received: Received) -> Files:
        """Return an upload's files. Version 0.2 kept only the zip, which may be `Unreadable`."""
        if not self.database.query("SELECT 1 FROM contents WHERE hash = ?", received.files):
            return uploaded_files(self.upload(received))
        return msgspec.msgpack.decode(self.database.content(received.files), type=Files)

    def attempts_left(self, records: "AssignmentRecords", student: str, at: datetime) -> int:
        """Count the uploads that a student has left on the course's day that holds `at`."""
        local = records.policy.local
        spent = sum(
            local(received.time).date() == local(at).date() and not self.is_unreadable(received)
            for received in self.of_student(student, records.id)
        )
        return max(daily_limit(records) - spent, 0)

    def is_unreadable(self, received: Received) -> bool:
        """Say whether the grader could not read an upload, which then uses up no attempt."""
        query = "SELECT 1 FROM results WHERE assignment = ? AND attempt = ? AND status = 'review'"
        return bool(self.database.query(query, received.assignment, received.key))

    def note_served(self, assignments: set[str], until: datetime) -> None:
        """Note that the server took work up to now, which `missing: zero` waits for."""
        if assignments:
            with self.database.transaction(durable=False) as connection:
                rows = [(assignment, until.isoformat()) for assignment in assignments]
                connection.executemany("INSERT OR REPLACE INTO served VALUES (?, ?)", rows)


def daily_limit(records: "AssignmentRecords") -> int:
    return records.settings.attempts_per_day or records.policy.attempts_per_day


def delivery_of(received: Received) -> Delivery:
    attempt = Attempt(
        system=SERVER,
        sender=received.student,
        stamp=received.receipt,
        submitted=received.time,
        key=received.key,
        files=received.files,
        students=[received.student],
    )
    return Delivery(received.assignment, received.key, None, received.upload, True, attempt)
