"""The names that each LMS gives to files. Every name here is a sample."""

from datetime import datetime

import pytest

from holdout.lms.vendors import VENDORS, vendor_of_path


@pytest.mark.parametrize(
    ("path", "sender", "file", "late"),
    [
        ("doejane_1042_88231_labels.py", "1042", "labels.py", False),
        ("doejane_LATE_1042_88240_labels-1.py", "1042", "labels-1.py", True),
        ("doejane_late_1042_88240_labels.py", "1042", "labels.py", True),
        ("late_1042_88240_labels.py", "1042", "labels.py", False),  # a student called Late
        ("müllerzoë_1042_88231_2026_3_labels.py", "1042", "2026_3_labels.py", False),
        ("team_1_1042_88231_labels.py", "1042", "labels.py", False),
        ("LATE_anon_aB3xZ_88250_labels.py", "anon_aB3xZ", "labels.py", True),
        ("doejane_1042_text.html", "1042", "typed_text.html", False),
        ("doejane_1042_88231_work/labels.py", "1042", "work/labels.py", False),
    ],
)
def test_canvas(path, sender, file, late):
    named = VENDORS["canvas"].read_name(path, known={"1042"})
    assert (named.attempt.sender, named.file, named.attempt.late) == (sender, file, late)


def test_canvas_would_file_feedback_under_the_right_user_and_upload():
    reply_to = VENDORS["canvas"].read_name("team_1_LATE_1042_88231_labels.py").attempt.reply_to
    assert [part for part in reply_to.split("_") if part.isdigit()][:2] == ["1042", "88231"]


@pytest.mark.parametrize("tail", ["file/labels.py", "file_/labels.py", "file_labels.py"])
def test_moodle(tail):
    attempt, file = VENDORS["moodle"].read_name(f"Jane Doe_77105_assignsubmission_{tail}")
    assert (attempt.sender, attempt.name, file) == ("77105", "Jane Doe", "labels.py")


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("Sep 24, 2026 926 PM/", "2026-09-24 21:26"),
        ("Sep 24, 2026 126 PM/", "2026-09-24 13:26"),
        ("Sep 24, 2026 1206 AM/", "2026-09-24 00:06"),
        ("Sep 24, 2026 1206 PM - ", "2026-09-24 12:06"),
        ("Sep 4, 2026 926\u202fPM/", "2026-09-04 21:26"),
        ("24 September 2026 2126/", "2026-09-24 21:26"),
        ("24 sept. 2026 2126/", "2026-09-24 21:26"),
        ("04-09-2026 2126/", None),
    ],
)
def test_brightspace(when, expected):
    named = VENDORS["brightspace"].read_name(
        f"31877-90412 - A00123 Mary-Ann Doe - {when}labels - v2.py"
    )
    assert (named.attempt.name, named.file) == ("A00123 Mary-Ann Doe", "labels - v2.py")
    assert named.attempt.submitted == (expected and datetime.fromisoformat(expected))


@pytest.mark.parametrize("path", ["jdoe/labels.py", "student_001_02_x.py", "hw-1_2_3_x.py"])
def test_plain_names_are_no_systems(path):
    assert vendor_of_path(path) is None


def test_a_files_own_name_cannot_backdate_it():
    forged = "x_attempt_2026-01-01-00-00-00_labels.py"
    path = f"Labels_jdoe_attempt_2026-03-09-10-00-00_{forged}"
    attempt, file = VENDORS["blackboard"].read_name(path)
    assert (attempt.sender, attempt.submitted.month, file) == ("Labels_jdoe", 3, forged)
