"""A release in mid-term does not turn students' right letters into wrong ones."""

import pytest

from holdout.answer_key.lock import ReleaseLock
from holdout.course import Course
from holdout.errors import HoldoutError
from holdout.gradebook.terms import start_term
from holdout.release.class_release import ReleaseOptions, release_to_class
from holdout.release.concept_answers import changed_letters, released_letters


def release(root, **options):
    assignment = Course(root).assignment("tiny")
    list(release_to_class([assignment], root / "release", ReleaseOptions(**options)))
    return assignment


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_changed_letter_is_refused_until_one_of_the_ways_forward_is_taken(
    tiny_course, monkeypatch
):
    monkeypatch.setattr("holdout.release.releases.QUICK", ())
    root = tiny_course.root
    assignment = release(root)
    before = ReleaseLock(assignment).autograder.read_bytes()
    edit(assignment.solution, '"b"', '"c"')
    with pytest.raises(HoldoutError, match=r"(?s)longer_window.*term new.*skip.*--new-letters"):
        release(root)
    assert ReleaseLock(assignment).autograder.read_bytes() == before

    edit(root / "grading.yml", "    tasks:", "    skip: [longer_window]\n    tasks:")
    release(root)
    edit(root / "grading.yml", "    skip: [longer_window]\n", "")
    assert changed_letters(Course(root).assignment("tiny")) == ["longer_window"]

    assert released_letters(release(root, new_letters=True)) == {"longer_window": "c"}
    edit(assignment.solution, '"c"', '"a"')
    start_term(Course(root), "spring")
    assert changed_letters(Course(root).assignment("tiny")) == []
