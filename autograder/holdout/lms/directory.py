"""One assignment's students and groups, indexed for finding the owner of an attempt."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import asdict, replace

from holdout.lms.records import Attempt, Listing, Unplaced
from holdout.lms.students import Roster, Student, letters_and_digits, name_key


class Directory:
    """Only an id or a staff decision settles who owns an attempt. A name is only a suggestion."""

    def __init__(self, roster: Roster, assignment: str, listings: Mapping[str, Listing]) -> None:
        # A participant's number is its listing's key.
        rows = [
            replace(row, participant=key) if key.isdigit() else row for key, row in listings.items()
        ]
        numbered = [row for row in rows if row.participant]
        anonymous = bool(numbered) and not any(row.student for row in numbered)
        self.rostered = bool(roster) and not anonymous
        if anonymous:  # the participants stand in for the students
            rows = [replace(row, student=row.student or row.participant) for row in rows]
            roster = Roster(
                Student(row.participant, row.name, {row.system: row.participant})
                for row in numbered
            )
        self.roster, self.assignment, self.listings = roster, assignment, _by_student(rows)
        self.participants = {
            row.participant: row for row in self.listings.values() if row.participant
        }
        self._groups: dict[str, list[Student]] = defaultdict(list)
        for student in roster:
            listing = self.listings.get(student.id)
            if name := (listing and listing.group) or student.group(assignment):
                self._groups[letters_and_digits(name)].append(student)
        self._groups.pop("", None)

    @cached_property
    def _named(self) -> dict[str, list[Student]]:
        named = defaultdict(list)
        for student in self.roster:
            for spelling in {name_key(student.name), letters_and_digits(student.name)} - {""}:
                named[spelling].append(student)
        return named

    def members(self, group: str) -> list[Student]:
        return self._groups.get(letters_and_digits(group), [])

    def by_ids(self, attempt: Attempt, *group_names: str) -> list[Student] | Unplaced:
        found = [self.roster.identify(ids) for ids in attempt.ids] or [[]]
        return self.settle(attempt, found, attempt.name, attempt.sender, *group_names)

    def settle(
        self, attempt: Attempt, found: list[list[Student]], *group_names: str
    ) -> list[Student] | Unplaced:
        """Return the owners of an attempt, given the students that each submitter's ids fit.

        One that is named after a group of its submitters is the whole group's.
        """
        everyone = [student for students in found for student in students]
        for members in map(self.members, group_names):
            if members and all(student in members for student in everyone):
                return members
        if any(len(students) > 1 for students in found):
            return Unplaced(attempt, "Its id fits more than one student.", everyone)
        if all(found):
            return everyone
        if everyone:
            return Unplaced(attempt, "One of its group is not on the roster.", everyone)
        return self.unknown(attempt)

    def unknown(self, attempt: Attempt) -> Unplaced:
        name = attempt.name or attempt.sender
        alike = self._named.get(name_key(name)) or self._named.get(letters_and_digits(name), [])
        if len(alike) > 1:
            reason = "It has no known id, and several students share its name."
            return Unplaced(attempt, reason, alike)
        if alike:
            return Unplaced(attempt, "It has no known id, and only its name matches.", alike, True)
        return Unplaced(attempt, "Nobody on the roster has its id.")


def _by_student(rows: list[Listing]) -> dict[str, Listing]:
    """Merge each student's rows. Their work may be in one system, and their grades in another."""
    listings: dict[str, Listing] = {}
    for row in rows:
        if earlier := listings.get(row.student):
            said = {name: value for name, value in asdict(row).items() if value}
            if earlier.system and earlier.handed_in and not row.handed_in:
                said["system"] = earlier.system
            row = replace(earlier, **said)
        listings[row.student] = row
    return listings
