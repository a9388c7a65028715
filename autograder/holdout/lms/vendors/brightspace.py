"""Brightspace (D2L), as its help pages and other people's parsers describe it."""

import re
from collections.abc import Iterable

from holdout.lms.directory import Directory
from holdout.lms.records import Attempt, FeedbackPage, Unplaced
from holdout.lms.students import Student
from holdout.lms.vendor import ParsedName, Vendor
from holdout.tabular.dates import read_moment
from holdout.tabular.sheet import Sheet

_NAME = re.compile(
    r"(\d+-\d+) ?- ([^/]+?) ?- ([^/]*?\d[^/]*?),? (\d{1,2})[h_.]?(\d\d)"
    r"(?:\s?([AaPp])\.?\s?[Mm]\.?)?(?:/| - )(.+)"
)
_HEADING = re.compile(
    r"(?P<title>.+) Points Grade\s*(?:<.*?(?:Max ?Points: ?(?P<max>[\d.,]+).*)?>)?", re.IGNORECASE
)
_END = "End-of-Line Indicator"


class Brightspace(Vendor):
    id, name = "brightspace", "Brightspace"
    learns_ids = True
    export = "Grades, Export, as points"
    grade_heading = _HEADING
    no_feedback = "Brightspace takes feedback only for work that was handed in there"

    def read_name(self, path: str) -> ParsedName | None:
        """Read `31877-90412 - Jane Doe - Sep 24, 2026 926 PM/labels.py`."""
        if not (found := _NAME.fullmatch(path)):
            return None
        # A name may hold " - " and digits of its own: the date is the last part before the time.
        name, _, day = f"{found[2]} - {found[3]}".rpartition(" - ")
        hour, minute = int(found[4]), int(found[5])
        if found[6]:
            hour = hour % 12 + (12 if found[6] in "Pp" else 0)
        sender = f"{found[1]} {name}"
        attempt = Attempt(
            system=self.id,
            sender=sender,
            stamp=f"{day} {hour:02}{minute:02}",
            name=name,
            ids=[{self.id: re.sub(r"-\d+", "", sender, count=1)}],  # less the assignment's number
            submitted=read_moment(f"{day} {hour}:{minute:02}"),
            reply_to=path[: found.start(7)] + "feedback.html",
        )
        return ParsedName(attempt, found[7])

    def owners(self, attempt: Attempt, directory: Directory) -> list[Student] | Unplaced:
        found = [directory.roster.identify(ids) for ids in attempt.ids]
        if not any(found):  # some sites put the student's number before the name
            numbers = [word for word in attempt.name.split() if re.search(r"\d{4}", word)]
            found = [directory.roster.identify({"number": word}) for word in numbers] or [[]]
        return directory.settle(attempt, found, *attempt.name.split(" - "))

    def wrote(self, sheet: Sheet) -> bool:
        return sheet.find(_END) is not None

    def essential(self, sheet: Sheet) -> Iterable[int | None]:
        return map(sheet.find, ("OrgDefinedId", "Username", _END))

    def feedback_name(self, page: FeedbackPage) -> str | None:
        attempt = page.latest(self.id)
        return attempt.reply_to if attempt else None


VENDOR = Brightspace()
