"""Which of the term's released assignments an upgrade has changed."""

from collections.abc import Collection
from dataclasses import dataclass

from holdout.answer_key.autograder_zip import read_key
from holdout.answer_key.lock import ReleaseLock
from holdout.course import Assignment, Course
from holdout.course.edition import Edition
from holdout.course.layout import SETTINGS
from holdout.errors import HoldoutError
from holdout.release.attachments import Attachments
from holdout.release.concept_answers import changed_letters


@dataclass(frozen=True)
class ChangedRelease:
    id: str
    new_letters: list[str] | None  # by question; None if its files cannot be read yet


def changed_releases(course: Course, files: Collection[str]) -> list[ChangedRelease]:
    """`files` are the paths that have changed. Some may still hold conflicts."""
    found = []
    for archive in sorted(course.term_folder.glob("releases/*/autograder.zip")):
        name = archive.parent.name
        folders = (f"assignments/{name}/", f"reference/{name}/")
        own_changed = any(file.startswith(folders) for file in files)
        try:
            assignment = course.assignment(name)
            if own_changed or _shared_files_changed(assignment, files):
                found.append(ChangedRelease(name, changed_letters(assignment)))
        except HoldoutError:
            found += [ChangedRelease(name, None)] if own_changed else []
    return found


def _shared_files_changed(assignment: Assignment, files: Collection[str]) -> bool:
    """Look at the code in common/ that it uses, and at its points in grading.yml."""
    key = read_key(ReleaseLock(assignment).autograder)
    edition = Edition(assignment)
    used = {*key.sources, *(f"assignments/{path}" for path in Attachments(edition).shared_code())}
    points = {task.name: task.points for task in key.tasks}
    return not used.isdisjoint(files) or (SETTINGS in files and points != edition.tasks)
