"""The demo's own course, and its class of samples."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

from holdout.answer_key.recording import Recorder
from holdout.course import Course
from holdout.course.layout import SETTINGS
from holdout.errors import HoldoutError
from holdout.files import write_atomically
from holdout.gradebook import AssignmentRecords
from holdout.gradebook.attempts import uploaded_files
from holdout.gradebook.receipts import Receipts
from holdout.gradebook.term import as_recorded
from holdout.lms.roster import Student
from holdout.release.samples import sample_answers, sample_class
from holdout.zips import zipped

MARKER = ".holdout-demo"  # shows that a folder is ours to replace
DATES = ("release", "due", "extensions")


def copy_course(course: Course, name: str, folder: Path) -> Course:
    """Give the samples a course of their own, so that they never enter a real term."""
    if (folder / MARKER).exists():
        shutil.rmtree(folder)
    elif folder.exists():
        raise HoldoutError(f"{folder} is not the demo's. Name another folder with --out.")
    folder.mkdir(parents=True, mode=0o700)
    (folder / MARKER).touch()
    for part in ("assignments", "student_template", f"reference/{name}"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(course.root / part, folder / part, ignore=ignore)
    own = as_recorded(course.settings)
    # A real class's dates and extensions do not apply to the samples.
    settings = {key: value for key, value in own["assignments"][name].items() if key not in DATES}
    own |= {"assignments": {name: settings}, "demo": name}
    (folder / SETTINGS).write_text(json.dumps(own, indent=2), encoding="utf-8")
    return Course(folder.resolve())


def hand_in_samples(records: AssignmentRecords, recorder: Recorder, folder: Path) -> None:
    """Enrol each sample, and record its files as an upload to the server."""
    answers = sample_answers(recorder.assignment)
    for file, content in sample_class(recorder).items():
        write_atomically(folder / file, content)
        student, suffix = Path(file).stem, Path(file).suffix
        records.term.enrol({file: Student(student, ids={"login": student})})
        written = {"answers.md": answers[student]} if student in answers else {}
        upload = zipped({f"{records.id}{suffix}": content, **written})
        files = uploaded_files(upload)
        Receipts(records.database).add(records.id, student, datetime.now(UTC), files, upload)
