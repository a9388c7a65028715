"""What has happened to an assignment's grades: who did what, when, and in place of what."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from holdout.gradebook import facts
from holdout.gradebook.database import F
from holdout.gradebook.marks import Marks
from holdout.gradebook.records import AssignmentRecords

Descriptions = Iterator[tuple[facts.Fact, list[str], str]]  # a fact, its students, a description


class Event(msgspec.Struct, frozen=True):
    time: datetime
    author: str
    students: list[str]  # empty if it concerns the whole class
    text: str


def history(
    records: AssignmentRecords, student: str | None = None, *, latest: int | None = None
) -> list[Event]:
    """Return the class's events, or those that concern one student, the oldest first."""
    story = _Story(records, student, latest)
    parts = (story.policies, story.releases, story.attempts, story.decisions, story.results)
    events = [
        Event(records.policy.local(fact.recorded), fact.author, students, text)
        for part in (*parts, story.marks, story.extensions, story.scores, story.showings)
        for fact, students, text in part()
        if student is None or not students or student in students
    ]
    return sorted(events, key=lambda event: event.time.timestamp())[-latest if latest else 0 :]


class _Story:
    def __init__(self, records: AssignmentRecords, student: str | None, latest: int | None) -> None:
        self.student, self.latest = student, latest
        self.records, self.ownership = records, records.ownership()
        students, owners = self.ownership.students, self.ownership.owners
        self.students = {owner: student for student in students for owner in owners(student)}

    def policies(self) -> Descriptions:
        before: dict[str, object] = {}
        for fact in self.records.database.select(facts.PolicyInForce):
            own = fact.settings["assignments"].get(self.records.id, {})
            now = dict(_flat({"policy": fact.settings.get("policy", {}), **own}))
            for key in before | now:
                if before.get(key) != now.get(key) and not key.startswith(("tasks.", "source")):
                    named = key.removeprefix("extensions.")
                    found = self.records.term.roster().find(named) if named != key else []
                    was = f", in place of {before[key]}" if key in before else ""
                    students = [student.id for student in found]
                    yield fact, students, f"{key}: {now.get(key, 'removed')}{was}"
            before = now

    def releases(self) -> Descriptions:
        for fact in self.records.releases():
            written = sum(question.points for question in fact.questions.values())
            points = f"{fact.max_score:g} automatic points and {written:g} written"
            yield fact, [], f"release {fact.fingerprint[:8]}, of {points}"

    def attempts(self) -> Descriptions:
        sources = {intake.name: intake.source for intake in self.records.select(facts.Intake)}
        seen = set()
        for fact in self._of_attempts(facts.Delivery):
            if (fact.attempt, fact.details.files) not in seen:
                seen.add((fact.attempt, fact.details.files))
                source = sources[fact.intake] if fact.intake else "the server"
                where = f" from {source}" if source else ""
                when = fact.details.submitted
                timed = f", handed in {self._time(when)}" if when else ""
                yield fact, self._senders(fact.attempt), f"{fact.attempt} came{where}{timed}"

    def decisions(self) -> Descriptions:
        before: dict[tuple[str, str], str] = {}
        for fact in self.records.select(facts.Decision):
            if fact.kind == "counts":
                value = "yes" if fact.counts else "withdrawn"
            elif fact.students is not None:
                value = " ".join(fact.students) or "nobody"
            else:
                value = self._time(fact.submitted) if fact.submitted else "withdrawn"
            old = before.get((fact.attempt, fact.kind))
            before[fact.attempt, fact.kind] = value
            students = list(dict.fromkeys([*self._senders(fact.attempt), *(fact.students or [])]))
            was = f", in place of {old}" if old else ""
            yield fact, students, f"{fact.attempt}, {fact.kind}: {value}{was}"

    def results(self) -> Descriptions:
        for fact in self._of_attempts(facts.StoredResult):
            score = fact.status if fact.score is None else f"{fact.score:g} of {fact.max_score:g}"
            made = f"release {fact.fingerprint[:8]}, Holdout {fact.engine}"
            yield fact, self._senders(fact.attempt), f"{fact.attempt} graded: {score} ({made})"

    def marks(self) -> Descriptions:
        marks = Marks()
        for fact in self.records.select(facts.Mark):
            old = marks.find([fact.owner], fact.part, fact.seen, fact.out_of)
            marks.add(fact)
            text = f"{fact.part}: {'withdrawn' if fact.withdraws else _mark(fact)}"
            if old:
                other = " for other work" if old.mark.seen != fact.seen else ""
                text += f", in place of {_mark(old.mark)}{other}"
            source = f" (from {fact.source})" if fact.source else ""
            yield fact, self._marked(fact), text + source

    def extensions(self) -> Descriptions:
        for fact in self.records.select(facts.Extension):
            kind = "reopened" if fact.reopens else "extension"
            text = f"{kind} until {self._time(fact.until)}" if fact.until else "extension withdrawn"
            reason = f' "{fact.reason}"' if fact.reason else ""
            yield fact, [self.students.get(fact.owner, fact.owner)], text + reason

    def scores(self) -> Descriptions:
        for kept in self.records.select(facts.KeptScore):
            score = f"{sum(kept.tasks.values()):g} of {kept.out_of:g}"
            text = f"keeps {score}, if that is higher" if kept.tasks else "keeps no earlier score"
            yield kept, self._senders(kept.attempt), f"{kept.attempt} {text}"
        for fact in self.records.select(facts.ExportedGrade):
            total = "excused" if fact.grade.total is None else f"{fact.grade.total:g}"
            unmarked = ", with unmarked parts" if fact.grade.unmarked else ""
            student = self.students.get(fact.owner, fact.owner)
            yield fact, [student], f"total at this export: {total}{unmarked}"

    def showings(self) -> Descriptions:
        for publication in self.records.select(facts.Publication):
            yield publication, [], f"grades {'published' if publication.published else 'withdrawn'}"
        for showing in self.records.select(facts.Showing):
            yield showing, [showing.student], "saw hidden results"

    def _of_attempts(self, kind: type[F]) -> list[F]:
        """A class has very many of these facts, so read only those that can be shown."""
        if self.student is not None:
            delivered = self.ownership.attempts.deliveries
            own = [key for key in delivered if self.student in self._senders(key)]
            return [fact for key in own for fact in self.records.select(kind, attempt=key)]
        if self.latest:
            return self.records.database.newest(kind, self.latest, assignment=self.records.id)
        return self.records.select(kind)

    def _senders(self, attempt: str) -> list[str]:
        delivery = self.ownership.attempts.deliveries[attempt]
        return self.ownership.teams.get(attempt) or [delivery.details.sender]

    def _marked(self, mark: facts.Mark) -> list[str]:
        """A mark for a written answer concerns all who handed in work with its owner."""
        student = self.students.get(mark.owner, mark.owner)
        attempts = self.ownership.handed_in.get(student, []) if mark.is_question else []
        others = (member for attempt in attempts for member in self.ownership.teams[attempt.key])
        return list(dict.fromkeys([student, *others]))

    def _time(self, moment: datetime) -> str:
        return f"{self.records.policy.local(moment):%Y-%m-%d %H:%M}"


def _mark(mark: facts.Mark) -> str:
    """Describe a mark with its whole comment, so that a replaced comment can be recovered."""
    said = "a comment" if mark.points is None else f"{mark.points:g} of {mark.out_of:g}"
    said = facts.EXCUSED if mark.excused else said
    return f'{said} "{mark.comment}"' if mark.comment else said


def _flat(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
