"""Matching attempts to students, and finding where the LMS disagrees with a grade."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime

import msgspec

from holdout.course.policy import Policy
from holdout.lms.directory import Directory
from holdout.lms.records import FOLDER, Attempt, Listing, Unplaced
from holdout.lms.students import Roster, Student
from holdout.lms.vendors import BY_HAND, VENDORS

_TO_COUNT_IT = "put the student's id beside it in review.csv"


class Doubt(msgspec.Struct, frozen=True):
    attempt: Attempt | None
    reason: str
    step: str = ""  # how to settle it in review.csv


def find_owners(
    attempts: Iterable[Attempt], directory: Directory
) -> Iterator[tuple[Attempt, list[Student] | Unplaced]]:
    """Yield each attempt with its students. With no roster, each sender stands for a student."""
    attempts, roster = [attempt for attempt in attempts if attempt.students != []], directory.roster
    folders = [attempt.sender for attempt in attempts if attempt.system == FOLDER]
    prefix = re.sub(r"[^-_]*$", "", os.path.commonprefix(folders))  # noqa: RUF071 (not paths)
    for attempt in attempts:
        if not roster:
            yield attempt, _senders(attempt)
        elif attempt.students:
            found = [roster.find(key, "id") or roster.find(key) for key in attempt.students]
            yield attempt, directory.settle(attempt, found)
        elif attempt.system == FOLDER:
            found = [_in_folder(attempt.sender, roster, directory.assignment, prefix)]
            names = (attempt.sender, attempt.sender.removeprefix(prefix))
            yield attempt, directory.settle(attempt, found, *names)
        else:
            yield attempt, VENDORS.get(attempt.system, BY_HAND).owners(attempt, directory)


def provisional_ids(attempt: Attempt) -> list[str]:
    """Return the ids under which an attempt's students go until there is a roster."""
    return [student.id for student in _senders(attempt)]


def doubts(
    listing: Listing | None,
    attempts: list[Attempt],
    counted: Attempt | None,
    *,
    late: bool,
    policy: Policy,
) -> list[Doubt]:
    """Return the ways in which the LMS's records contradict a student's current grade.

    `attempts` has the oldest first. `late` says that the `counted` one has a late penalty.
    """
    found = list(_doubts_of_row(listing, attempts, counted, policy)) if listing else []
    if counted and late and not counted.by_hand:
        by_row = listing and listing.on_time and counted is attempts[-1]
        if by_row or (counted.late is False and counted.system in VENDORS):
            lms = _name(listing.system if listing and by_row else counted.system)
            reason = (
                f"{lms} has it as on time, but here it is late. If it has an extension, give it "
                "here too. If the late work is newer, download it."
            )
            found.append(Doubt(counted, reason, f"If this is late, {_TO_COUNT_IT}."))
    return found


def deanonymized(attempts: Collection[Attempt]) -> Iterator[tuple[Attempt, Attempt]]:
    """Pair each anonymous upload with its later download under the student's name."""
    masked = {(old.system, old.serial): old for old in attempts if old.serial and is_anonymous(old)}
    for attempt in attempts:
        if (old := masked.get((attempt.system, attempt.serial))) and not is_anonymous(attempt):
            yield old, attempt


def is_anonymous(attempt: Attempt) -> bool:
    return VENDORS.get(attempt.system, BY_HAND).is_anonymous(attempt)


def learns_ids(attempt: Attempt) -> bool:
    return VENDORS.get(attempt.system, BY_HAND).learns_ids


def _doubts_of_row(
    listing: Listing, attempts: list[Attempt], counted: Attempt | None, policy: Policy
) -> Iterator[Doubt]:
    lms = _name(listing.system)
    if listing.excused:
        yield Doubt(None, f"{lms} has them as excused. Excuse them here too, or set their total.")
    if not attempts:
        fix = "but no download has their work. Download it again, or set their total."
        if listing.handed_in:
            yield Doubt(None, f"{lms} has a submission, {fix}")
        elif listing.grade and not listing.excused:
            yield Doubt(None, f"{lms} has '{listing.grade}' as their grade, {fix}")
        return
    latest = attempts[-1]
    if latest.by_hand:
        return
    if listing.draft and counted is latest and latest.system in (*VENDORS, FOLDER):
        fix = f"To count it, {_TO_COUNT_IT}; if not, put `ignore`."
        yield Doubt(latest, f"{lms} has it as a draft, which was not submitted.", fix)

    def minute(moment: datetime) -> datetime:
        return policy.local(moment).replace(second=0, microsecond=0)

    theirs, ours = listing.submitted, latest.submitted
    if theirs and ours and minute(theirs) > minute(ours):
        reason = f"{lms} has work of {minute(theirs):%Y-%m-%d %H:%M}, which is newer than this."
        yield Doubt(latest, reason, f"Download it again or, to count this, {_TO_COUNT_IT}.")


def _name(system: str) -> str:
    return VENDORS[system].name if system in VENDORS else "The LMS"


def _senders(attempt: Attempt) -> list[Student]:
    if attempt.students:
        return [Student(student) for student in attempt.students]
    known = [Student(next(iter(ids.values())), attempt.name, ids) for ids in attempt.ids if ids]
    return known or [Student(attempt.sender, attempt.name)]


def _in_folder(name: str, roster: Roster, assignment: str, prefix: str) -> list[Student]:
    """Read `jdoe`, and a repository's `backtest-jdoe` or `fall-hw1-jdoe`."""
    return (
        roster.find(name, "id")
        or roster.find(name)
        or roster.find(re.sub(rf"^{assignment}[-_]|[-_]{assignment}$", "", name))
        or roster.find(name.removeprefix(prefix), "github", "login")
    )
