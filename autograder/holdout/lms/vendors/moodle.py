"""Moodle, in English or German.

See downloader.php, gradingtable.php, importziplib.php and importgradeslib.php in its mod/assign.
"""

import re
from collections.abc import Iterable
from datetime import datetime

from holdout.course.policy import Policy
from holdout.lms.directory import Directory
from holdout.lms.records import Attempt, FeedbackPage, Listing, Unplaced
from holdout.lms.students import Student, letters_and_digits
from holdout.lms.vendor import Column, IdColumns, ParsedName, Vendor, has_name_of
from holdout.tabular.dates import read_moment
from holdout.tabular.sheet import Sheet

_NAME = re.compile(r"([^/]*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_?/|_)(.+)")
_PARTICIPANT = ("Identifier", "ID")
_GRADED = ("Last modified (grade)", "Zuletzt geändert (Bewertung)")
_SUBMITTED = ("Last modified (submission)", "Zuletzt geändert (Abgabe)")
_ANONYMOUS = ("participant", "teilnehmerin")  # as the name of a folder
# How a status starts.
_HANDED_IN = ("submitted", "zur bewertung")
_DRAFT = ("draft", "entwurf")
_REOPENED = ("reopened", "erneut geöffnet")


class Moodle(Vendor):
    id, name = "moodle", "Moodle"
    export = "the grading worksheet"
    groups_thousands = False  # so 100.000 is a hundred, shown to three decimals
    no_feedback = (
        "Moodle takes a group's feedback under the group's id, which only its download has"
    )

    def read_name(self, path: str) -> ParsedName | None:
        """Read `Jane Doe_77105_assignsubmission_file/labels.py`."""
        if not (found := _NAME.fullmatch(path)):
            return None
        attempt = Attempt(system=self.id, sender=found[2] or found[1], name=found[1])
        return ParsedName(attempt, found[4])

    def owners(self, attempt: Attempt, directory: Directory) -> list[Student] | Unplaced:
        """A folder's number is a participant's or a group's. Only its name tells which."""
        if not directory.participants:
            return Unplaced(attempt, "Moodle's ids need its grading worksheet as the gradebook.")
        name = _unescaped(attempt.name)
        if members := directory.members(name):
            groups = {row.group for member in members if (row := directory.listings.get(member.id))}
            if len(groups) > 1:
                return Unplaced(attempt, "Its name fits more than one group.", members)
            return members
        row = directory.participants.get(attempt.sender)
        if not row or not (student := directory.roster.students.get(row.student)):
            return directory.unknown(attempt)
        if letters_and_digits(name) in _ANONYMOUS or _is_named_for(name, row):
            return [student]
        reason = f"Its number is a participant's, but '{name}' is not their name. Is it a group's?"
        return Unplaced(attempt, reason, [student])

    def wrote(self, sheet: Sheet) -> bool:
        return sheet.find(*_PARTICIPANT) is not None and sheet.find(*_GRADED) is not None

    def id_columns(self, sheet: Sheet, usual: IdColumns) -> IdColumns:
        return {}  # its "ID" is the participant's number, which holds for one assignment only

    def column(self, heading: str, header: list[str]) -> Column | None:
        return Column("") if heading.casefold() in ("grade", "bewertung") else None

    def out_of(self, sheet: Sheet, position: int) -> Iterable[str]:
        return sheet.column("Maximum grade", "Bestwertung").values()

    def essential(self, sheet: Sheet) -> Iterable[int | None]:
        return sheet.find(*_PARTICIPANT), sheet.find(*_GRADED)

    def locked(self, sheet: Sheet) -> list[int]:
        cells = sheet.column("Grade can be changed", "Bewertung kann geändert werden")
        return [line for line, cell in cells.items() if cell.casefold() in ("no", "nein")]

    def listings(self, sheet: Sheet, position: int, policy: Policy) -> dict[int, Listing]:
        ids = sheet.position(*_PARTICIPANT)
        sheet.require(ids, sheet.text(ids).str.contains(r"\d$"), "is not a participant's number.")
        submitted, due = (
            {}
            if (at := sheet.find(*names)) is None
            else sheet.moments(at, policy.clock, policy.date_order)
            for names in (_SUBMITTED, ("Due date", "Fälligkeitsdatum"))
        )
        groups, statuses = sheet.column("Group", "Gruppe"), sheet.column("Status")
        listings = {}
        for line, number in sheet.text(ids).str.extract(r"(\d+)$")[0].items():
            status = statuses[line].casefold()
            reopened = status.startswith(_REOPENED)  # then its time is that of the reopening
            draft = status.startswith(_DRAFT)
            listings[line] = Listing(
                participant=number,
                group=_unescaped(groups[line]),
                handed_in=reopened
                or status.startswith(_HANDED_IN)
                or (line in submitted and not draft),
                draft=draft,
                submitted=None if reopened else submitted.get(line),
                due=_extension(sheet, line, statuses[line]) or due.get(line),
            )
        return listings

    def feedback_name(self, page: FeedbackPage) -> str | None:
        attempt, listing = page.latest(self.id), page.listing
        if attempt:
            name, number = attempt.name, attempt.sender
        elif listing and not listing.group:  # in group work, its number would reach some group
            name, number = page.student.id, listing.participant
        else:
            return None
        # Every Moodle since 3.1 reads a folder that ends in "_"; only the newer read one without.
        folder = f"{re.sub(r'[_/]', ' ', name)}_{number}_assignsubmission_file_"
        return f"{folder}/feedback.html" if number.isdigit() else None


def _unescaped(name: str) -> str:
    """Moodle escapes a group's name for the web, and then drops each `&` from a file's name."""
    signs = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "#039": "'"}
    return re.sub(r"&?(amp|lt|gt|quot|#039);", lambda found: signs[found[1]], name)


def _is_named_for(folder: str, row: Listing) -> bool:
    """In group work, older versions give each member a folder: `Team Two-Jane Doe`."""
    if row.group:
        return letters_and_digits(folder).endswith(letters_and_digits(row.name) or _ANONYMOUS)
    return not row.name or has_name_of(folder, row.name)


def _extension(sheet: Sheet, line: int, status: str) -> datetime | None:
    """Read `Submitted for grading - Extension granted until: Monday, 9 March 2026, 11:59 PM`."""
    if not (found := re.search(r": (.+?)[\s-]*$", status)):
        return None
    if not (moment := read_moment(found[1])):
        complaint = "gives an extension whose date cannot be read. Use the file as it was exported."
        raise sheet.error(line, sheet.position("Status"), complaint)
    return moment


VENDOR = Moodle()
