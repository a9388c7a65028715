"""Blackboard Learn, as its help pages and other people's parsers describe it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress

from holdout.errors import HoldoutError
from holdout.lms.records import Attempt
from holdout.lms.students import Roster
from holdout.lms.vendor import Members, ParsedName, Vendor
from holdout.tabular.dates import read_moment
from holdout.tabular.sheet import Sheet

_NAME = re.compile(r"([^/]+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_HEADING = re.compile(
    r"(?P<title>.+?)\s*(?:\[[^\[\d]*?(?P<max>[\d.,]+)[^\[]*\])?\s*\|\s*(?P<id>\d+)"
)


class Blackboard(Vendor):
    id, name = "blackboard", "Blackboard"
    export = "Work Offline, Download"
    grade_heading = _HEADING

    def read_name(self, path: str) -> ParsedName | None:
        """Read `Labels_jdoe_attempt_2026-03-02-23-41-07_labels.py`.

        The title and the username may both hold `_`, so here they stay together as the sender.
        """
        if not (found := _NAME.fullmatch(path)):
            return None
        if not (submitted := read_moment("{}-{}-{} {}:{}:{}".format(*found[2].split("-")))):
            return None
        attempt = Attempt(system=self.id, sender=found[1], stamp=found[2], submitted=submitted)
        return ParsedName(attempt, found[3] or "")

    def read_names(self, files: Members, roster: Roster) -> dict[str, ParsedName]:
        """Separate the usernames from the title, and restore the files' original names."""
        named = super().read_names(files, roster)
        people, originals = _receipts({path: files[path] for path in named if not named[path].file})
        senders = {found.attempt.sender for found in named.values()}
        shared = os.path.commonprefix(list(senders))  # noqa: RUF071 (names, not paths)

        def recognised(cut: int) -> tuple[int, int]:
            users = (sender[cut:] for sender in senders)
            count = sum(user in people or bool(roster.find(user, "login")) for user in users)
            return count, -cut if count else cut

        cuts = [at + 1 for at, character in enumerate(shared) if character == "_"]
        cut = max(cuts, key=recognised, default=0)
        for path, (attempt, file) in named.items():
            attempt.sender = login = attempt.sender[cut:]
            attempt.name, attempt.ids = people.get(login, ""), [{"login": login}]
            named[path] = ParsedName(attempt, file and originals.get(path, file))
        return named

    def wrote(self, sheet: Sheet) -> bool:
        graded = any(_HEADING.fullmatch(heading.strip()) for heading in sheet.header)
        return graded and sheet.find("Username") is not None

    def essential(self, sheet: Sheet) -> Iterable[int | None]:
        return map(sheet.find, ("Last Name", "First Name", "Username", "Student ID"))


def _receipts(receipts: Members) -> tuple[dict[str, str], dict[str, str]]:
    """Return people's names by username, and files' own names by their names in the download."""
    people: dict[str, str] = {}
    originals: dict[str, str] = {}
    for path, member in receipts.items():
        with suppress(HoldoutError):
            receipt = member.text(most=1_000_000)
            if person := re.match(r"[^:\n]*: *(.*) \((\S+)\)", receipt):
                people[person[2]] = person[1]
            pairs = re.findall(r"Original filename: *(.+?)\s*\n\s*Filename: *(.+)", receipt)
            prefix = path.removesuffix(".txt")  # a comment cannot rename another's files
            originals |= {new.strip(): old for old, new in pairs if new.startswith(prefix)}
    return people, originals


VENDOR = Blackboard()
