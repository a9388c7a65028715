"""Deadlines, penalties, slip days, and which attempt counts."""

import pytest

from holdout.gradebook import State, lms_tables
from holdout.gradebook.explain import explain

TEN = "late: {percent_per_day: 10}"


@pytest.mark.parametrize(
    ("rules", "when", "total"),
    [
        (TEN, "03-02 23:59:59", 18),
        (TEN, "03-03 00:00:00", 16),
        (TEN, "03-03 04:59:30+00:00", 18),
        (TEN, "03-03 05:00:00+00:00", 16),
        (TEN, "03-03 23:59:00", 16),
        (TEN, "03-04 00:00:00", 14),
        (TEN, "05-01 00:00:00", 0),
        (TEN + ", grace_minutes: 15", "03-03 00:14:59", 18),
        (TEN + ", grace_minutes: 15", "03-03 00:15:00", 16),
        (TEN + ", grace_minutes: 15", "03-04 00:10:00", 16),
        ("late: {percent_per_day: 10, of: earned}", "03-04 09:00", 14.4),
        ("late: {percent_per_day: 10, max_days: 2}", "03-04 23:00", 14),
        ("late: {percent_per_day: 10, max_days: 2}", "03-05 01:00", 0),
        ("late: {max_days: 0}", "03-03 01:00", 0),
        ("", "05-01 00:00", 18),
    ],
)
def test_each_day_begun_costs_its_share(sample, rules, when, total):
    sample.policy(rules)
    sample.hand_in("ann", when, 18)
    assert (sample.grade().total, sample.grade().state) == (total, State.FINAL)


@pytest.mark.parametrize(
    ("due", "when", "days"),
    [
        ("03-08", "03-09 00:15", 1),  # the clocks went forward that morning
        ("03-08", "03-09 04:15+00:00", 1),
        ("03-08", "03-09 03:58+00:00", 0),
        ("03-07", "03-09 00:15", 2),  # 23 hours and 16 minutes, but into a second day
        ("10-31", "11-01 23:30", 1),  # 24 hours and 31 minutes, but within one day
    ],
)
def test_a_change_of_the_clocks_moves_no_deadline(sample, due, when, days):
    sample.policy(TEN, a=f"due: 2026-{due} 23:59")
    sample.hand_in("ann", when, 20)
    assert sample.grade().lateness.days == days


@pytest.mark.parametrize(
    "change",
    ["due: 2026-03-05", "extensions: {00123: 2 days}", "extensions: {ANN: 2026-03-04 10:00}"],
)
def test_a_later_deadline_lifts_the_penalty_without_a_regrade(sample, change):
    sample.policy(TEN)
    sample.hand_in("ann", "03-04 09:00", 20)
    assert sample.grade().total == 16
    sample.policy(TEN, a=change)
    assert sample.grade().total == 20


def test_an_extension_for_nobody_is_an_error_that_holds_back_only_late_work(sample):
    sample.policy(TEN + ", missing: zero", a="extensions: {anne: 2 days}")
    sample.hand_in("ann", "03-04 09:00", 20)
    sample.hand_in("bob", "03-01 09:00", 20)
    (error,) = sample.grades().errors
    assert "extensions: nobody on the roster has the id 'anne'" in error
    states = [sample.grade(who).state for who in ("ann", "bob", "cy")]
    assert states == [State.REVIEW, State.FINAL, State.MISSING]


def test_slip_days_go_to_what_fell_due_first(sample):
    sample.policy(TEN + ", slip_days: 3", c="due: 2026-02-01")
    sample.hand_in("ann", "03-04 09:00", 20)
    sample.hand_in("ann", "03-09 09:00", 20, to="b")
    sample.hand_in("ann", "02-03 09:00", 20, to="c")
    assert [sample.grade(of=name).total for name in "cab"] == [20, 18, 18]
    note = explain(sample.grade(), sample.grades())[-1].note
    assert note == (
        "Due Mon 2 Mar 2026, 23:59 EST. Handed in Wed 4 Mar 2026, 09:00 EST. "
        "You used 1 slip day, and have 0 left. 1 day at 10% of 20 points."
    )


def test_no_slip_days_go_on_work_that_is_refused_excused_or_barred_from_them(sample):
    sample.policy("late: {max_days: 0}, slip_days: 2", b="slip_days: false")
    sample.hand_in("ann", "03-09 09:00", 20)
    sample.hand_in("bob", "03-04 09:00", 20)
    sample.mark("bob,total,excused")
    sample.hand_in("ann", "03-09 09:00", 20, to="b")
    for who in ("ann", "bob"):
        sample.hand_in(who, "04-03 09:00", 20, to="c")
    assert [sample.grade(of=name).total for name in "abc"] == [0, 0, 20]
    assert sample.grade("bob", "c").total == 20


@pytest.mark.parametrize(("counts", "total"), [("first", 10), ("last", 12), ("best", 17)])
def test_the_policy_says_which_attempt_counts(sample, counts, total):
    sample.policy(f"late: {{percent_per_day: 10, max_days: 3}}, attempt: {counts}")
    for when, score in [("03-05 09:00", 18), ("03-01 09:00", 10), ("03-02 09:00", 17)]:
        sample.hand_in("ann", when, score)
    sample.hand_in("ann", "03-20 09:00", 20)  # too late to count, and so does no harm
    assert sample.grade().total == total


def test_the_best_attempt_spends_no_slip_day_for_nothing(sample):
    sample.policy(TEN + ", slip_days: 2, attempt: best")
    sample.hand_in("ann", "03-01 09:00", 15)
    sample.hand_in("ann", "03-03 09:00", 15)
    assert sample.grade().slip_days_left == 2


def test_an_attempt_that_might_be_the_best_holds_the_grade(sample):
    sample.policy("attempt: best")
    sample.hand_in("ann", "03-01 09:00", 15)
    sample.hand_in("ann", "03-02 09:00", 0, status="held")
    assert sample.grade().state is State.HELD
    sample.hand_in("ann", "03-02 10:00", 20)
    assert sample.grade().state is State.FINAL


def test_late_with_no_time_waits_for_one_and_so_do_later_slip_days(sample, tmp_path):
    sample.policy(TEN + ", slip_days: 1")
    sample.hand_in("ann", None, 20, late=True)
    sample.hand_in("bob", None, 20, late=False)
    sample.hand_in("ann", "03-09 09:00", 20, to="b")
    assert (sample.grade().state, sample.grade().total) == (State.REVIEW, None)
    assert sample.grade(of="b").state is State.REVIEW
    assert sample.grade("bob").total == 20

    report = tmp_path / "late.csv"
    report.write_text(
        "Student Name,Student ID,Assignment Name,Submitted Date\n"
        'Ann,123,HW 1: A,"Mar 3, 2026 at 1:02:03 AM EST"\n'
        'Ann,123,A quiz,"Mar 30, 2026 at 1:02:03 AM EDT"\n'
        'Gone,999,HW 1: A,"Mar 3, 2026 at 1:02:03 AM EST"\n'
    )
    (note,) = lms_tables.take_times(sample.term.records("a"), report)
    assert "1 row fits no one student" in note
    assert [sample.grade(of=name).total for name in "ab"] == [20, 18]

    sample.hand_in("ann", None, 20, late=True)
    lms_tables.take_times(sample.term.records("a"), report)
    assert sample.grade().state is State.REVIEW  # the old report does not backdate the new work


@pytest.mark.parametrize("status", ["held", "review"])
def test_work_that_was_not_graded_has_no_total(sample, status):
    sample.policy("missing: zero")
    sample.hand_in("ann", "03-01 09:00", 0, status=status)
    assert (sample.grade().state, sample.grade().total) == (status, None)


def test_missing_work_is_zero_only_by_policy_and_only_once_it_is_surely_missing(sample):
    sample.hand_in("bob", "03-01 09:00", 20)
    assert (sample.grade().state, sample.grade().total) == (State.MISSING, None)
    sample.policy("missing: zero", a="extensions: {cy: 2026-07-01}")
    assert (sample.grade().state, sample.grade().total) == (State.FINAL, 0)
    assert sample.grade("cy").total is None
    sample.hand_in("stranger", "03-01 09:00", 20)
    assert sample.grade().total is None
