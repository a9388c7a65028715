"""A system is one module, and the rest of Holdout knows none by name."""

import re
import zipfile
from pathlib import Path

import holdout
from holdout.lms.records import Attempt
from holdout.lms.vendor import Column, ParsedName, Vendor
from holdout.lms.vendors import VENDORS


class Sample(Vendor):
    id, name, export = "sample", "Sample", "Marks, Export"

    def read_name(self, path):
        if found := re.fullmatch(r"from (\w+) - (.+)", path):
            attempt = Attempt(
                system=self.id, sender=found[1], ids=[{"login": found[1]}], late=False
            )
            return ParsedName(attempt, found[2])
        return None

    def wrote(self, sheet):
        return sheet.find("Sample row") is not None

    def column(self, heading, header):
        return Column(heading[6:]) if heading.startswith("Mark: ") else None


def test_another_system_needs_only_its_own_class(classroom, monkeypatch):
    monkeypatch.setitem(VENDORS, "sample", Sample())
    classroom.policy("{written: false}")
    download = classroom.zip({"from ann - tiny.py": classroom.work["half"]})
    export = "Sample row,login,Mark: Tiny\n1,ann,{}\n"
    gradebook = classroom.file("sample.csv", export.format(""))
    classroom.run("grade", "tiny", download, "--gradebook", gradebook, "--out", classroom.out)
    assert classroom.uploaded().decode() == export.format("5.00")
    assert list(classroom.feedback()) == ["ann.html"]


def test_a_download_is_opened_once(classroom, monkeypatch):
    classroom.policy("{written: false}")
    download = classroom.zip({"doe_7_80_tiny.py": classroom.work["half"]})
    opened, open_zip = [], zipfile.ZipFile.__init__

    def counted(archive, file, *arguments, **options):
        opened.append(file)
        open_zip(archive, file, *arguments, **options)

    monkeypatch.setattr(zipfile.ZipFile, "__init__", counted)
    classroom.run("grade", "tiny", download, "--out", classroom.out)
    assert opened.count(download) == 1 and classroom.totals() == {"7": "5"}


def test_no_system_is_named_where_grades_are_made():
    engine = Path(holdout.__file__).parent
    paths = [path for part in ("gradebook", "cli") for path in (engine / part).glob("*.py")]
    names = re.compile("|".join(VENDORS), re.IGNORECASE)
    naming = {path.name for path in paths if names.search(path.read_text("utf-8"))}
    # These speak of Gradescope as a place where the grader runs, whose results.json we share.
    assert paths and naming <= {"results_file.py", "wording.py"}
