"""Canvas. See content_zipper.rb, gradebook_importer.rb and assignment.rb in its source."""

import re
from collections.abc import Container, Iterable
from typing import ClassVar

from msgspec.structs import replace

from holdout.lms import wrappers
from holdout.lms.directory import Directory
from holdout.lms.records import Attempt, FeedbackPage, Report, Unplaced
from holdout.lms.students import Roster, Student, letters_and_digits
from holdout.lms.vendor import Column, IdColumns, Members, ParsedName, Vendor, has_name_of
from holdout.tabular.sheet import Sheet

_ANONYMOUS = re.compile(r"(LATE_)?(anon_[A-Za-z0-9]{5})_(?:(\d+)_(.+)|(text|link)\.html)")
_IDS = re.compile(r"_(?=([1-9]\d*)_(?:([1-9]\d*)_(.+)|(text|link)\.html$))")
_REPEAT = re.compile(r"^([^./]+)-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.)")


class Canvas(Vendor):
    id, name = "canvas", "Canvas"
    vague_names = True
    id_headings: ClassVar = {"canvas": ("canvas_user_id", "Canvas ID")}
    not_students = ("points possible", "student, test", "test student")
    export = "Grades, Export"
    excused = "EX"
    no_feedback = (
        "Canvas takes feedback only in reply to a file that was handed in there, and under that "
        f"file's name, which must end in {', '.join(wrappers.SUFFIXES)}"
    )

    def read_name(self, path: str, known: Container[str] = ()) -> ParsedName | None:
        """Read `doejane_LATE_1042_88240_labels-1.py`.

        The name before the ids and the file's name after them may hold numbers too, so the first
        pair whose user is `known` is taken, or else the first.
        """
        top, slash, below = path.partition("/")  # below: a student's zip, since unpacked
        if found := _ANONYMOUS.fullmatch(top):
            name, late, sender, serial, file = "", bool(found[1]), found[2], found[3], found[4]
            reply_to = top
        elif pairs := list(_IDS.finditer(top)):
            found = next((pair for pair in pairs if pair[1] in known), pairs[0])
            sender, serial, file = found[1], found[2], found[3]
            name, marks = re.subn(r"_(?:LATE|late)$", "", top[: found.start()])
            late = bool(marks)
            if not re.fullmatch(r"[^\s.-]*", name):
                return None
            # Canvas files a re-upload under the first two parts of its name that are all digits.
            reply_to = f"feedback_{sender}_{serial}_{file}"
        else:
            return None
        if below:
            reply_to = reply_to.removesuffix(".zip") + ".zip"
        attempt = Attempt(system=self.id, sender=sender, name=name, ids=[{"canvas": sender}])
        attempt.late = late
        if serial:
            attempt.serial, attempt.reply_to = int(serial), reply_to
        return ParsedName(attempt, (file or "typed_text.html") + slash + below)

    def read_names(self, files: Members, roster: Roster) -> dict[str, ParsedName]:
        known = {student.ids.get("canvas", "") for student in roster}
        return {path: found for path in files if (found := self.read_name(path, known))}

    def owns(self, files: Members, roster: Roster) -> bool:
        """Other numbers, as in ann_2026_12_hw.py and bob_2026_12_hw.py, have several names."""
        attempts = [found.attempt for found in self.read_names(files, roster).values()]
        pairs = {(attempt.sender, attempt.name) for attempt in attempts}
        return len(pairs) <= 1.1 * len({attempt.sender for attempt in attempts})

    def as_one(self, parts: list[Attempt]) -> Attempt:
        last = max(parts, key=lambda part: part.serial)
        reply_to = wrappers.best(part.reply_to for part in parts)
        return replace(last, stamp=str(last.serial or ""), reply_to=reply_to)

    def own_name(self, file: str) -> str:
        """Canvas numbers a name that it has seen before, which would break `import helpers`."""
        return _REPEAT.sub(r"\1", file)

    def owners(self, attempt: Attempt, directory: Directory) -> list[Student] | Unplaced:
        """A group's upload has the group's name, and the id of only one member."""
        found = directory.by_ids(attempt)
        if isinstance(found, Unplaced) or not attempt.name or directory.members(attempt.name):
            return found
        listing = directory.listings.get(found[0].id)
        names = [name for name in (found[0].name, listing and listing.name) if name]
        if not names or has_name_of(attempt.name, *names):
            return found
        reason = (
            f"It is named '{attempt.name}', as a group's would be. Give a roster with a `group` "
            "column, or list its students."
        )
        return Unplaced(attempt, reason, found)

    def is_anonymous(self, attempt: Attempt) -> bool:
        return attempt.sender.startswith("anon_")

    def wrote(self, sheet: Sheet) -> bool:
        return _is_gradebook(sheet) or sheet.find("Student SIS ID") is not None

    def id_columns(self, sheet: Sheet, usual: IdColumns) -> IdColumns:
        if _is_gradebook(sheet):
            return {"canvas": sheet.find("ID")}
        # In the reports of its analytics, "Student ID" is Canvas's own.
        return {"number": sheet.find("Student SIS ID"), "canvas": sheet.find("Student ID")}

    def column(self, heading: str, header: list[str]) -> Column | None:
        found = re.fullmatch(r"(.+) \((\d+)\)", heading)
        return Column(found[1], found[2]) if found else None

    def out_of(self, sheet: Sheet, position: int) -> Iterable[str]:
        return sheet.text(position)[sheet.text(0).map(letters_and_digits) == "pointspossible"]

    def essential(self, sheet: Sheet) -> Iterable[int]:
        return range(sheet.position("Section") + 1)

    def feedback_name(self, page: FeedbackPage) -> str | None:
        attempt = page.latest(self.id)  # Canvas knows only the files of the latest
        return wrappers.best([attempt.reply_to]) or None if attempt else None

    def feedback_file(self, name: str, report: Report) -> bytes:
        """Canvas hands a re-uploaded file back under the name of the student's own."""
        return wrappers.wrap(name, report)


def _is_gradebook(sheet: Sheet) -> bool:
    both = sheet.find("ID") is not None and sheet.find("Section") is not None
    return both and letters_and_digits(sheet.header[0]) in ("student", "lastname")


VENDOR = Canvas()
