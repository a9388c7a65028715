"""What a student's pages say, and what they refuse."""

import json
import re

import pytest

from holdout.course.scaffold import scaffold
from holdout.gradebook.facts import Showing

DUE = "2026-03-02 23:59"
OTHER_WORK = "".join(f"def task_{n}(prices):\n    return prices * {n}\n\n\n" for n in range(4))


def as_notebook(code):
    cell = {"cell_type": "code", "source": code, "metadata": {}, "outputs": []}
    return json.dumps({"cells": [cell], "nbformat": 4, "metadata": {}})


def test_an_upload_that_is_not_the_work_is_refused_and_displaces_nothing(local, school):
    local.configure(attempts_per_day=2)
    local.send("001", school.right)
    local.grade()
    released = school.root / "release"
    stub = (released / "student/tiny/tiny.py").read_text()
    ada = local.browser("001")
    for files, said in [
        ({"bars.py": OTHER_WORK}, "has none of the tasks of tiny"),
        ({"tiny.py": ""}, "tiny.py is empty"),
        ({"tiny.zip": (released / "zips/tiny.zip").read_bytes()}, "No task is begun"),
        ({"tiny.ipynb": (released / "student/tiny/tiny.ipynb").read_bytes()}, "No task is begun"),
        ({"tiny.py": school.right, "tiny.ipynb": as_notebook(school.wrong)}, "Send only the one"),
        ({"tiny.py": stub, "answers.md": "### centred\n\nIt peeks."}, "code and your answers"),
    ]:
        page = local.post(ada, "/assignments/tiny", files=[("files", f) for f in files.items()])
        assert page.status_code == 422 and said in page.text and "No attempt was used" in page.text
    assert "No task is begun" in local.send("001", stub).json()["problem"]
    assert local.grades()["001"].total == 10
    assert "1 attempt left today" in local.text(ada, "/assignments/tiny")


def test_unusual_work_is_not_taken_for_none(local, school):
    stub = (school.root / "release/student/tiny/tiny.py").read_text()
    for code, more in [
        (stub, {"answers.md": "### centred\n\nIt peeks."}),
        (stub, {"answers.md": "### centred\n\nIt peeks ahead."}),
        ("hottest_day = lambda readings: readings.idxmax()", {}),
        ("from mine import *", {"mine.py": school.right}),
        (school.right.replace("return readings.rolling", "return (readings.rolling"), {}),
    ]:
        assert local.send("001", code, **more).status_code == 201, code


@pytest.mark.parametrize(
    ("policy", "day", "said"),
    [
        ("", "02", "on time, and costs nothing"),
        ("", "04", "2 days late. It would cost no points"),
        ("late: {percent_per_day: 10, of: earned}", "04", "cost 20% of the points that you earn"),
        (
            "late: {percent_per_day: 10, max_days: 2}, slip_days: 1, grace_minutes: 5",
            "04",
            "use 1 slip day, and leave you 0. It would cost 10%: 1.2 of 12 points. Your last "
            "attempt counts. Work after Fri 6 Mar 2026, 00:04 EST does not count",
        ),
        ("late: {max_days: 1}", "04", "too late to count: the cut-off was Tue 3 Mar 2026, 23:59"),
    ],
)
def test_the_page_says_what_handing_in_now_would_cost(local, policy, day, said):
    local.configure(policy=policy, due=DUE)
    local.at(f"2026-03-{day} 12:00")
    assert said in local.text(local.browser("001"), "/assignments/tiny")


def test_slip_days_that_are_spent_bring_the_cut_off_forward(local, school):
    scaffold(school.course, "early")
    school.settings = (school.course.root / "grading.yml").read_text("utf-8")
    school.settings = school.settings.replace("  early:", "  early:\n    due: 2026-02-27")
    local.configure(policy="late: {percent_per_day: 10, max_days: 1}, slip_days: 2", due=DUE)
    school.run("release", "early", "--out", school.root / "release")
    local.course_state.refresh()
    ada = local.browser("001")
    home = local.text(ada, "/")
    assert re.search("2 of 2 slip days left Overdue .* early .* Due next .* tiny", home)
    local.send("001", school.right, "early")
    local.at("2026-03-04 12:00")
    page = local.text(ada, "/assignments/tiny")
    assert "0 slip days left" in page and "the cut-off was Tue 3 Mar 2026, 23:59 EST" in page
    assert local.send("001", school.right).json()["timing"] == "2 days late, too late to count"
    assert "use 2 slip days" in local.text(local.browser("002"), "/assignments/tiny")


@pytest.mark.parametrize(
    ("rule", "hidden_results", "counted"),
    [("last", "hidden", ["2"]), ("best", "visible", ["1"]), ("best", "hidden", [])],
)
def test_the_attempt_that_counts_is_marked_unless_that_is_a_hidden_result(
    local, school, rule, hidden_results, counted
):
    policy = f"attempt: {rule}, late: {{max_days: 0}}"
    local.configure(f"hidden_results: {hidden_results}", policy, due=DUE)
    local.send("001", school.right)
    local.send("001", school.wrong_in_secret)
    local.at("2026-03-04 12:00")
    local.send("001", school.right)
    local.grade()
    page = local.text(local.browser("001"), "/assignments/tiny")
    assert re.findall(r"Attempt (\d) counts", page) == counted
    assert "last attempt counts" not in page and "counts would not change" in page


def test_the_handout_a_summary_and_the_terms_standing(local, school):
    local.configure(policy="written: false", due=DUE)
    receipt = local.send("001", school.wrong).json()["id"]
    local.grade()
    ada = local.browser("001")
    assert '<h2 id="smoothing">' in ada.get("/assignments/tiny").text
    assert "def moving_mean" in ada.get("/assignments/tiny/files/tiny.py").text
    assert ada.get("/assignments/tiny/files/solution.py").status_code == 404
    assert "public checks. Fix moving_mean first." in local.text(ada, f"/attempts/{receipt}")
    local.post(local.browser("ann"), "/staff/tiny/publish", {"show": "yes"})
    # To pass through the home page must not bar a later attempt.
    assert "See your grade" in local.text(ada, "/") and "4 of 10" not in local.text(ada, "/")
    assert not local.course_state.term.database.select(Showing)
    ada.get("/assignments/tiny/grade")
    assert re.search("40% so far, over 1 grade .* 4 of 10", local.text(ada, "/"))


@pytest.mark.parametrize(
    ("then", "goes_to"),
    [("/staff/tiny/class?a=1", "/staff/tiny/class?a=1"), ("//a.example", "/"), ("/\\a", "/")],
)
def test_signing_in_goes_on_to_the_page_that_was_asked_for(local, then, goes_to):
    client = local.client()
    assert 'name="then" value="/staff/tiny?a=1"' in client.get("/staff/tiny?a=1").text
    data = {"token": local.tokens["ann"], "then": then}
    assert (
        local.post(client, "/sign-in", data, follow_redirects=False).headers["location"] == goes_to
    )


def test_slip_days_do_not_tell_which_attempt_is_the_best(local, school):
    """Both students' attempts pass the same public checks. Only Ada's late one scores higher."""
    local.configure(policy="attempt: best, slip_days: 3, late: {max_days: 1}", due=DUE)
    codes = {
        "001": (school.wrong_in_secret, school.right),
        "002": (school.right, school.wrong_in_secret),
    }
    for number, day in enumerate(("02", "04")):
        local.at(f"2026-03-{day} 12:00")
        for who, own in codes.items():
            local.send(who, own[number])
    local.grade()
    assert [local.grades()[who].slip_days_left for who in codes] == [1, 3]

    def pages(who):
        return [local.text(local.browser(who), path) for path in ("/", "/assignments/tiny")]

    assert pages("001") == pages("002")
    assert "1 of 3 slip days left" in pages("002")[0]
    assert "as if it were the latest" in pages("002")[1]
    local.at("2026-03-09 12:00")
    assert "1 of 3 slip days left" in pages("001")[0]
    assert "3 of 3 slip days left" in pages("002")[0]
    assert "Attempt 1 counts" in pages("002")[1]
