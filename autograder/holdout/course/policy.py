"""The part of `grading.yml` that turns results into grades. Changing it needs no regrade."""

import re
from datetime import datetime, time, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PlainValidator,
    PositiveInt,
    field_validator,
)

from holdout.course.documents import Schema
from holdout.tabular import dates


def read_moment(value: object, time_of_day: time = time(23, 59)) -> datetime:
    """Read an unambiguous date and time. A date alone gets `time_of_day`."""
    moment = value if isinstance(value, datetime) else dates.read_moment(str(value), time_of_day)
    if moment is None:
        raise ValueError("write a date and time as 2026-03-02 23:59")
    return moment


def in_words(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M %Z}"


def _opening(value: object) -> datetime:
    return read_moment(value, time.min)


def read_extension(value: object) -> datetime | timedelta:
    if length := re.fullmatch(r"\+?(\d{1,3}(?:\.\d+)?) *(day|hour)s?", str(value).strip().lower()):
        return timedelta(**{f"{length[2]}s": float(length[1])})
    try:
        return read_moment(value)
    except ValueError:
        raise ValueError("write a length, as 2 days or 36 hours, or 2026-03-05 23:59") from None


Moment = Annotated[datetime, PlainValidator(read_moment)]
LengthOrDate = Annotated[datetime | timedelta, PlainValidator(read_extension)]
StudentId = Annotated[str, BeforeValidator(str)]
_any_case = BeforeValidator(lambda value: str(value).lower())
Counts = Annotated[Literal["last", "first", "best"], _any_case]


class LateRule(Schema):
    """What each day, or part of a day, after the deadline costs."""

    percent_per_day: Annotated[
        float, BeforeValidator(lambda value: str(value).rstrip("% ")), Field(ge=0, le=100)
    ] = 0
    """The cost of each day begun. A grade never falls below zero."""
    of: Annotated[Literal["possible", "earned"], _any_case] = "possible"
    """Whether that is a share of the `possible` points or of those `earned`."""
    max_days: NonNegativeInt | None = None
    """An attempt later than this, after slip days, does not count. 0 accepts no late work."""


class Policy(Schema):
    """The rules of the whole course."""

    zone: str | None = None
    """The course's time zone, by city. Required once anything is due. Times that name no zone are
    read in it, so set your LMS account to the same one."""
    date_order: dates.Order | None = None
    """`month-first` or `day-first`: how to read `3/4/2026` in a table of times, where no other date
    in the column settles it. Without it such a table is refused."""
    grace_minutes: int = Field(default=0, ge=0, le=7 * 24 * 60)
    """Added to the deadline, and to the end of each late day."""
    late: LateRule = LateRule()
    slip_days: NonNegativeInt = 0
    """Free late days for each student, for the whole term."""
    attempt: Counts = "last"
    """Which attempt counts: `last`, `first` or `best`."""
    missing: Annotated[Literal["review", "zero"], _any_case] = "review"
    """`review` leaves missing work without a grade. `zero` gives it 0."""
    written: bool = True
    """Whether written questions count. With `false`, the grade is the automatic score."""
    drop_lowest: NonNegativeInt = 0
    """How many assignments each student may drop."""
    attempts_per_day: PositiveInt = 50
    """How many attempts [the server](server.md#settings) takes from a student in a day."""

    @field_validator("zone")
    @classmethod
    def _zone_exists(cls, zone: str | None) -> str | None:
        if zone is None:
            return None
        # Short names such as EST are fixed offsets, and would be an hour out for half the year.
        names = {name.lower(): name for name in available_timezones() if "/" in name}
        names["utc"] = "UTC"
        if found := names.get(zone.lower().replace(" ", "_")):
            return found
        raise ValueError("name the zone by its region and city, as America/New_York")

    @property
    def clock(self) -> ZoneInfo:
        return ZoneInfo(self.zone or "UTC")

    def local(self, moment: datetime) -> datetime:
        """Return `moment` on the course's clock. One without a zone is taken to be on it."""
        return moment.astimezone(self.clock) if moment.tzinfo else moment.replace(tzinfo=self.clock)


class AssignmentPolicy(Schema):
    """The rules of one assignment. Where one is left out, the course's holds."""

    release: Annotated[datetime, PlainValidator(_opening)] | None = None
    """When it opens on [the server](server.md#settings). A date alone means 00:00."""
    due: Moment | None = None
    """`2026-03-02 23:59`. A date alone means 23:59. Without it, nothing is late."""
    attempts_per_day: PositiveInt | None = None
    """Replaces the course's limit for this assignment."""
    extensions: dict[StudentId, LengthOrDate] = Field(default_factory=dict)
    """Prefer `holdout extend`, since this file goes into git. By any id of the student: a length
    (`2 days`, `36 hours`) or a new due date. An id that is not on the roster stops the commands;
    the server goes on, and warns staff. It takes the place of
    [one given in the LMS](lms.md#what-the-lms-says-of-a-submission)."""
    late: LateRule | None = None
    """Replaces the course's whole late rule for this assignment."""
    attempt: Counts | None = None
    """Replaces the course's `attempt` for this assignment."""
    written: bool | None = None
    """Replaces the course's `written` for this assignment."""
    slip_days: bool = True
    """Whether slip days may be spent on it."""
    weight: NonNegativeFloat | None = None
    """Its weight in the term; by default its points. Give it to all or to none. 0 is practice."""
    droppable: bool = True
    """Whether `drop_lowest` may drop it."""
