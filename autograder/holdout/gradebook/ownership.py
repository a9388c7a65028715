"""Who owns each attempt, and the keys under which each student's marks are stored."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from holdout.gradebook.attempts import Attempts
from holdout.gradebook.facts import Delivery, Received
from holdout.lms.directory import Directory
from holdout.lms.owners import find_owners, provisional_ids
from holdout.lms.records import Attempt, Listing, Unplaced
from holdout.lms.students import Roster, Student


@dataclass
class Ownership:
    """One assignment's class. Threads share it, so nobody changes it once it is made."""

    attempts: Attempts
    rostered: bool  # if not, each sender is treated as a student
    students: dict[str, Student]
    listings: dict[str, Listing]  # by student: what the LMS's tables say
    handed_in: dict[str, list[Attempt]] = field(default_factory=dict)  # by student
    teams: dict[str, list[str]] = field(default_factory=dict)  # by attempt: its students
    unplaced: list[Unplaced] = field(default_factory=list)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.students.values())

    @cached_property
    def perhaps(self) -> dict[str, list[Attempt]]:
        """By student, the attempts that have no owner and may be theirs."""
        found = defaultdict(list)
        for unplaced in self.unplaced:
            for student in unplaced.perhaps:
                found[student.id].append(unplaced.attempt)
        return found

    def owners(self, student: str) -> list[str]:
        """Return the keys that a student's marks may be under. New marks go to the first.

        The others are from before there was a roster, or from while their work was anonymous.
        """
        ids, earlier = self.students[student].ids.values(), []
        for attempt in self.handed_in.get(student, ()):
            senders = provisional_ids(attempt)
            earlier += [key for key in senders if len(senders) == 1 or key in ids]
            earlier += self.attempts.aliases.get(attempt.key, ())
        first = student if self.rostered else f"~{student}"
        return list(dict.fromkeys([first, *(f"~{key}" for key in earlier)]))

    def with_uploads(
        self, uploads: list[tuple[Delivery, Received]], roster: Roster
    ) -> "Ownership | None":
        """Return a copy with new uploads to the server, or None if they bear on other attempts."""
        attempts = Attempts(**{name: kept.copy() for name, kept in vars(self.attempts).items()})
        handed_in, teams = self.handed_in.copy(), self.teams.copy()
        for delivery, received in uploads:
            student, own = received.student, handed_in.get(received.student, [])
            if not self.rostered or roster.find(student, "id") != [self.students.get(student)]:
                return None
            times = [each.submitted for each in own if each.key in attempts.numbers]
            if any(time and time > received.time for time in times):
                return None  # the clock was put back, which changes the times of earlier receipts
            handed_in[student] = sorted([*own, attempts.deliver(delivery)], key=lambda a: a.key)
            attempts.numbers[received.key], teams[received.key] = received.number, [student]
        attempts.listed = dict(sorted(attempts.listed.items()))
        return replace(self, attempts=attempts, handed_in=handed_in, teams=teams)


def ownership_of(
    attempts: Attempts, roster: Roster, assignment: str, listings: Mapping[str, Listing]
) -> Ownership:
    directory = Directory(roster, assignment, listings)
    students = {student.id: student for student in directory.roster}
    found = Ownership(attempts, directory.rostered, students, directory.listings)
    for attempt, owners in find_owners(attempts.listed.values(), directory):
        if isinstance(owners, Unplaced):
            found.unplaced.append(owners)
            continue
        for student in owners:
            if student.enrolled:
                students.setdefault(student.id, student)
                found.handed_in.setdefault(student.id, []).append(attempt)
    for key in students:
        for attempt in found.handed_in.get(key, ()):
            found.teams.setdefault(attempt.key, []).append(key)
    return found
