"""Each student's deadline, how late an attempt is, and what that costs."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

import msgspec

from holdout.course.layout import SETTINGS
from holdout.course.policy import AssignmentPolicy, LateRule, Policy
from holdout.errors import HoldoutError
from holdout.gradebook.ownership import Ownership
from holdout.lms.records import Attempt

if TYPE_CHECKING:
    from holdout.gradebook.records import AssignmentRecords


class Deadline(msgspec.Struct, frozen=True):
    """One student's deadline for one assignment."""

    policy: Policy
    assignment: AssignmentPolicy
    extension: datetime | timedelta | None = None
    reopened_until: datetime | None = None

    @property
    def rule(self) -> LateRule:
        return self.assignment.late or self.policy.late

    @property
    def due(self) -> datetime | None:
        if self.assignment.due is None:
            return None
        if isinstance(self.extension, datetime):
            return self.policy.local(self.extension)
        return self.policy.local(self.assignment.due) + (self.extension or timedelta())

    @property
    def matters(self) -> bool:
        """Whether being late can change a grade."""
        costs = self.rule.percent_per_day > 0 or self.rule.max_days is not None
        return costs and self.assignment.due is not None

    @property
    def counts(self) -> str:
        """Which attempt counts: the first, the last or the best."""
        return self.assignment.attempt or self.policy.attempt

    def cut_off(self, slip_days: int) -> datetime | None:
        """Return the last minute at which work still counts, with so many slip days to spend."""
        if self.due is None or self.rule.max_days is None:
            return None
        days = self.rule.max_days + (slip_days if self.assignment.slip_days else 0)
        last_day = (self.due + timedelta(days=days)).astimezone(UTC)
        return self.policy.local(last_day + timedelta(minutes=self.policy.grace_minutes))

    def is_reopened_at(self, moment: datetime) -> bool:
        """Say whether work of this time counts even if its student has seen hidden results."""
        until = self.reopened_until
        return until is not None and self.policy.local(moment) < until + timedelta(minutes=1)

    def may_be_missed_by(self, attempt: Attempt) -> bool:
        if attempt.submitted:
            return self.days_late(attempt.submitted) > 0
        return attempt.late is not False

    def days_late(self, submitted: datetime) -> int:
        """Count the days begun since the deadline and its grace.

        The whole of the due minute is on time. A day ends at the due time on the course's clock,
        so the night on which the clocks change is still one day.
        """
        due = self.due
        if due is None:
            return 0
        # Python subtracts times in one zone by the wall clock. UTC gives the elapsed time.
        moment = self.policy.local(submitted).astimezone(UTC).replace(second=0, microsecond=0)
        moment -= timedelta(minutes=self.policy.grace_minutes)
        days = max((moment - due).days - 1, 0)
        while moment > (due + timedelta(days=days)).astimezone(UTC):
            days += 1
        return days


class Deadlines:
    """One assignment's extensions, matched to students. With no roster, an odd id is no error."""

    def __init__(self, records: "AssignmentRecords", ownership: Ownership | None = None) -> None:
        self._rules, self._recorded = (records.policy, records.settings), records.extensions()
        self._in_policy: dict[str, datetime | timedelta] = {}  # by student
        self.unclaimed: list[str] = []  # the policy's ids that fit no one student
        self.errors: list[str] = []
        where = f"{SETTINGS}, assignments.{records.id}.extensions"
        rostered = ownership is None or ownership.rostered
        for name, extension in records.settings.extensions.items():
            roster = ownership.roster if ownership and not rostered else records.term.roster()
            try:
                if self._in_policy.setdefault(roster.one(name, where).id, extension) != extension:
                    raise HoldoutError(f"{where}: '{name}' has another extension too. Keep one.")
            except HoldoutError as error:
                self.unclaimed.append(name)
                if rostered or roster.find(name):
                    self.errors.append(str(error))

    def of(self, student: str, owners: Iterable[str], from_lms: datetime | None = None) -> Deadline:
        """An extension in the gradebook comes first, then one in the policy, then the LMS's."""
        if given := next(filter(None, map(self._recorded.get, owners)), None):
            return Deadline(*self._rules, given.until, given.until if given.reopens else None)
        return Deadline(*self._rules, self._in_policy.get(student, from_lms))


class Lateness(msgspec.Struct, frozen=True):
    rule: LateRule
    days: int = 0
    slip_days: int = 0  # those of the days that slip days pay for

    @classmethod
    def of(cls, days: int, deadline: Deadline, slip_days_left: int) -> "Lateness":
        spendable = slip_days_left if deadline.matters and deadline.assignment.slip_days else 0
        return cls(deadline.rule, days, min(days, spendable))

    @property
    def charged(self) -> int:
        return self.days - self.slip_days

    @property
    def accepted(self) -> bool:
        return self.rule.max_days is None or self.charged <= self.rule.max_days

    @property
    def percent(self) -> float:
        return min(self.charged * self.rule.percent_per_day, 100)

    def penalty(self, earned: float, possible: float) -> float:
        base = earned if self.rule.of == "earned" else possible
        return min(earned, base * self.percent / 100)
