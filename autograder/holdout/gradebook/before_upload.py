"""What handing in now would mean for a student, in words that they can read before they do it."""

from collections.abc import Callable
from datetime import datetime

from holdout.errors import count
from holdout.gradebook.grades import OwnGrade
from holdout.gradebook.lateness import Lateness


def before_upload(
    own: OwnGrade, now: datetime, *, spare_slip_days: int, when: Callable[[datetime], str]
) -> list[str]:
    """`spare_slip_days` are those that no assignment uses yet, and `when` writes a time."""
    deadline, late = own.grade.deadline, own.grade.lateness_at(now)
    cut_off = deadline.cut_off(own.grade.slip_days)
    if cut_off and not late.accepted:
        said = [
            f"Handing in now is too late to count: the cut-off was {when(cut_off)}.",
            "The work would be kept, in case you are given an extension.",
        ]
        return [*said, "The attempt that counts would not change."] if own.grade.counted else said
    if not late.days:
        said = ["Handing in now is on time, and costs nothing."]
    else:
        said = [f"Handing in now is {count(late.days, 'day')} late."]
        said += _slip_days(own, late, spare_slip_days)
        said.append(_cost(late, own.grade.possible))
    said.append(_which_counts(own))
    return [*said, f"Work after {when(cut_off)} does not count."] if cut_off else said


def _slip_days(own: OwnGrade, late: Lateness, spare: int) -> list[str]:
    deadline = own.grade.deadline
    if not late.slip_days:
        spendable = deadline.policy.slip_days and deadline.assignment.slip_days and deadline.matters
        return ["You have no slip days left for it."] if spendable else []
    used_here = own.grade.slip_days - own.grade.slip_days_left
    left, uses = spare + used_here - late.slip_days, count(late.slip_days, "slip day")
    if left >= 0:
        return [f"It would use {uses}, and leave you {left}."]
    return [f"It would use {uses}, and take {-left} from work that is due later, which then pays."]


def _cost(late: Lateness, possible: float) -> str:
    percent = late.percent
    if not percent:
        return "It would cost no points."
    if late.rule.of == "earned":
        return f"It would cost {percent:g}% of the points that you earn."
    cost = round(late.penalty(possible, possible), 2)
    return f"It would cost {percent:g}%: {cost:g} of {possible:g} points."


def _which_counts(own: OwnGrade) -> str:
    counts = own.grade.deadline.counts
    if own.grade.counted is None:
        return f"Your {counts} attempt counts."
    return {
        "last": "It would take the place of the attempt that counts now, even if it earns less.",
        "first": "It would be graded, but only your first attempt counts.",
        "best": "It would count only if it is your best, after any late penalty.",
    }[counts]
