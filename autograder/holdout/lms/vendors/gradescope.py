"""Gradescope's exports, as other people's parsers describe them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import partial

import msgspec
from ruamel.yaml import YAML, YAMLError

from holdout.course.policy import Policy, read_moment
from holdout.errors import HoldoutError
from holdout.lms.records import Attempt, Listing, Upload
from holdout.lms.students import Roster
from holdout.lms.vendor import Column, Members, Vendor
from holdout.submission.files import read_members
from holdout.tabular.sheet import Sheet

# An assignment's own file has these headings. The course's has "Title - Max Points" and so on.
_SCORE, _MAXIMUM = "Total Score", "Max Points"


class _Submitter(msgspec.Struct, rename=lambda field: f":{field}"):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Entry(msgspec.Struct, rename=lambda field: f":{field}"):
    submitters: list[_Submitter] = []
    created_at: str = ""


class Gradescope(Vendor):
    id, name = "gradescope", "Gradescope"
    manifest = "submission_metadata.yml"
    export = "Download Grades"
    groups_thousands = False

    def read_download(self, files: Members, roster: Roster) -> tuple[list[Upload], Members]:
        attempts = self._attempts(files)
        folders: dict[str, Members] = {name: {} for name in attempts}
        others = {}
        for name, member in files.items():
            top, _, below = name.partition("/")
            if top in folders:
                folders[top][below or top] = member
            elif name != self.manifest:
                others[name] = member
        uploads = [Upload(attempts[top], partial(read_members, folders[top])) for top in folders]
        return uploads, others

    def _attempts(self, files: Members) -> dict[str, Attempt]:
        try:
            # The base loader leaves every value as text, so ids keep their zeros.
            content = YAML(typ="base").load(files[self.manifest].text(most=1_000_000_000))
            submissions = msgspec.convert(content or {}, dict[str, _Entry])
            return {name: self._attempt(name, entry) for name, entry in submissions.items()}
        except (YAMLError, ValueError, RecursionError, HoldoutError) as error:
            raise HoldoutError(
                f"The download's {self.manifest} cannot be read: {error}. Export it again."
            ) from None

    def _attempt(self, folder: str, submission: _Entry) -> Attempt:
        people = submission.submitters
        ids = [{"number": person.sid, "email": person.email} for person in people]
        return Attempt(
            system=self.id,
            sender="+".join(sorted(person.email or person.sid for person in people)) or folder,
            stamp=folder.removeprefix("submission_"),
            name=", ".join(person.name for person in people),
            ids=[{kind: value for kind, value in own.items() if value} for own in ids],
            submitted=read_moment(submission.created_at) if submission.created_at else None,
        )

    def wrote(self, sheet: Sheet) -> bool:
        return any(self.column(heading.strip(), sheet.header) for heading in sheet.header)

    def column(self, heading: str, header: list[str]) -> Column | None:
        headings = {other.strip().casefold() for other in header}
        if heading.casefold() == _SCORE.casefold() and _MAXIMUM.casefold() in headings:
            return Column("")
        return Column(heading) if f"{heading} - {_MAXIMUM}".casefold() in headings else None

    def out_of(self, sheet: Sheet, position: int) -> Iterable[str]:
        return sheet.column(*_about(sheet, position, _MAXIMUM)).values()

    def listings(self, sheet: Sheet, position: int, policy: Policy) -> dict[int, Listing]:
        if (at := sheet.find(*_about(sheet, position, "Submission Time"))) is None:
            return {}
        lateness = sheet.column(*_about(sheet, position, "Lateness (H:M:S)"))
        return {
            line: _listing(moment, lateness[line], policy)
            for line, moment in sheet.moments(at, policy.clock, policy.date_order).items()
        }


def _about(sheet: Sheet, position: int, heading: str) -> tuple[str, str]:
    return f"{sheet.header[position].strip()} - {heading}", heading


def _listing(submitted: datetime, lateness: str, policy: Policy) -> Listing:
    """Gradescope counts lateness from the student's own deadline, which reveals any extension."""
    listing = Listing(handed_in=True, submitted=submitted)
    if found := re.fullmatch(r"(\d{1,5}):(\d\d):(\d\d)", lateness):
        if late := timedelta(hours=int(found[1]), minutes=int(found[2]), seconds=int(found[3])):
            listing.due = policy.local(submitted).astimezone(UTC) - late
        listing.on_time = not late
    return listing


VENDOR = Gradescope()
