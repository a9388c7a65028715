"""A grade is final only while every fact that it rests on is current."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

LATE = "late: {percent_per_day: 10, max_days: 1}"


@pytest.fixture
def marked(course):
    course.grade("--gradebook", course.canvas(), ann=course.work("21"), bob=course.work("22"))
    course.own_marks("ann,why,2\nbob,why,1")
    assert course.standing() == ("final", 12)
    return course


def uploaded(course):
    return {row["SIS Login ID"]: row["A (7)"] for row in course.rows("upload-gradebook.csv")}


def test_the_working_tree_changes_no_grade(marked):
    rubric = "why: {criteria: [{points: 20, earned_by: More.}], model_answer: It is.}"
    marked.file("course/reference/a/rubric.yml", rubric)
    settings = marked.root / "grading.yml"
    settings.write_text(settings.read_text().replace("f: 6", "f: 60"))
    marked.run("export", "a")
    row = marked.rows("totals.csv")[0]
    assert (row["status"], row["total"], row["out_of"]) == ("final", "12", "12")


def test_no_score_of_an_earlier_release_goes_out(marked):
    marked.release(f=2, g=4)
    assert "not been graded with the current release. Run `holdout grade a`" in marked.run(
        "export", "a"
    )
    assert (marked.standing(), uploaded(marked)) == (("held", None), {})
    assert [row["score"] for row in marked.rows("grades.csv")] == ["", ""]
    marked.run("gradebook", "--out", term := marked.folder / "term.csv")
    assert [marked.rows(term)[0][it] for it in ("percent", "open")] == ["", "a: held"]
    assert "nothing was exported" in marked.run("grade", "a")
    marked.run("export", "a")
    assert uploaded(marked) == {"ann": "8.00", "bob": "7.00"}


@pytest.mark.parametrize(("most", "meanwhile"), [(1, None), (4, 12)])
def test_a_mark_out_of_another_maximum_waits_to_be_given_again(marked, most, meanwhile):
    stale = marked.edit(marked.copy("stale.csv"), "bob", points="2")
    marked.release(why=most)
    assert f"why was given 2 out of 2, and is now out of {most}" in marked.run("grade", "a")
    marked.run("marks", "a", stale)
    assert marked.standing() == marked.standing("bob") == ("review", meanwhile)
    marked.edit("marks.csv", "ann", points="1")
    marked.run("export", "a")
    assert uploaded(marked) == {"ann": "11.00"}


def test_a_total_or_an_override_by_hand_is_tied_to_its_maximum_too(marked):
    marked.own_marks("ann,total,12\nbob,f,5", name="more.csv")
    marked.release(f=2, g=4)
    marked.run("grade", "a")
    assert marked.standing() == marked.standing("bob") == ("review", None)
    marked.edit("marks.csv", "ann", "total", points="withdraw")
    marked.edit("marks.csv", "bob", "f", points="1")
    marked.run("export", "a")
    assert [marked.standing(who) for who in ("ann", "bob")] == [("final", 8), ("final", 6)]


def test_an_override_of_a_renamed_task_does_not_vanish(marked):
    marked.own_marks("ann,f,3,Copied.", name="more.csv")
    marked.release(h=6, g=4)
    assert "f has a mark by hand, and the release has no such task" in marked.run("grade", "a")
    assert marked.standing()[0] == "review"
    marked.edit("marks.csv", "ann", "f", points="withdraw")
    marked.own_marks("ann,h,3,Copied.", name="more.csv")
    assert marked.standing() == ("final", 9)


def test_a_slow_run_of_an_earlier_release_overwrites_no_newer_result(course):
    def release_and_serve():
        course.release(bar=2)
        course.drain()

    course.configure("written: false")
    course.send("ann", course.work("21"))
    course.on_grade = release_and_serve
    course.run("grade", "a")
    assert len(course.graded) == 2 and course.standing() == ("final", 6)


def test_a_release_while_the_server_grades_is_followed(course):
    course.configure("written: false")
    course.send("ann", course.work("21"))
    course.on_grade = lambda: course.release(bar=2)
    course.drain()
    assert course.standing() == ("held", None)
    course.drain()
    assert course.standing() == ("final", 6)


@pytest.mark.parametrize("server_first", [True, False])
def test_the_server_and_the_command_agree_on_what_is_current(course, server_first):
    course.configure("written: false")
    course.send("ann", course.work())
    course.drain()
    course.upgrade("2.0")
    assert "graded by Holdout 1.0, and this is 2.0" in course.run("export", "a")
    assert course.standing() == ("held", None)
    graders = [course.drain, lambda: course.run("grade", "a")]
    for grade in graders if server_first else graders[::-1]:
        grade()
        assert (len(course.graded), course.standing()) == (2, ("final", 10))


def test_an_old_autograder_zip_is_refused_in_the_course(marked):
    old = shutil.copy(marked.release(), marked.folder / "old.zip")
    marked.release(bar=2)
    assert "not the course's current release" in marked.run("grade", old, fails=True)


@pytest.mark.parametrize("counts", ["last", "best", "first"])
def test_a_receipt_that_the_server_did_not_live_to_grade_holds_the_grade(course, counts):
    course.configure(f"written: false, attempt: {counts}")
    course.send("ann", course.work("10"))
    course.drain()
    course.send("ann", course.work("11"))
    course.stop_server()
    assert "It is not graded yet. Run `holdout grade a`." in course.run("export", "a")
    assert course.standing()[0] == "held"
    course.run("grade", "a")
    assert course.standing() == ("final", 6 if counts == "first" else 10)


@pytest.mark.parametrize("name", ["email", "class"])
def test_a_late_file_does_not_replace_the_one_that_was_in_time(course, name):
    course.configure(f"{LATE}, written: false")
    course.run(
        "grade", "a", course.plain_folder("class", ann=course.work("10")), "--out", course.out
    )
    times = course.file("times.csv", "Username,submitted\nann,2026-03-09T10:00\n")
    late = course.plain_folder(name, ann=course.work("11"))
    course.run("grade", "a", late, "--out", course.out, "--times", times)
    assert (course.standing(), len(course.grades()["ann"].attempts)) == (("final", 6), 2)
    assert [(row["student"], row["score"]) for row in course.rows("grades.csv")] == [("ann", "6")]


def test_the_class_graded_again_does_not_undo_a_file_that_came_by_email(course):
    def grade(name, work):
        course.run("grade", "a", course.plain_folder(name, ann=work), "--out", course.out)
        return course.standing()[1]

    first, second = course.work("10"), course.work("01")
    assert [grade("class", work) for work in (first, second, first)] == [6, 4, 6]
    assert [grade("email", course.work("11")), grade("class", first)] == [10, 10]


def test_where_the_policy_prefers_a_folders_earlier_files_staff_can_drop_them(course):
    course.configure("attempt: first, written: false")
    for levels in ("10", "11"):
        folder = course.plain_folder("class", ann=course.work(levels))
        said = course.run("grade", "a", folder, "--out", course.out)
    assert "counts earlier files" in said and course.standing() == ("final", 6)
    course.edit("review.csv", "ann", student="ignore")
    course.run("export", "a")
    assert course.standing() == ("final", 10)


@pytest.mark.parametrize("policy", ["", f"{LATE}, slip_days: 3", "attempt: best"])
@pytest.mark.parametrize("where", ["/assignments/a/grade", "/attempts/{}", "/api/v1/attempts/{}"])
def test_once_hidden_results_are_shown_a_later_attempt_does_not_count(course, policy, where):
    course.configure(f"written: false, {policy}")
    receipt = course.send("ann", course.work("10"))["id"]
    course.drain()
    course.post("publish", {"show": "yes"})
    assert course.client("ann").get(where.format(receipt)).is_success
    course.post("publish", {"show": "no"})
    assert "counts only if staff allow it" in course.client("ann").get("/assignments/a").text
    assert "counts only if staff allow it" in course.send("ann", course.work("11"))["timing"]
    course.drain()
    assert course.standing() == ("final", 6)


def test_staff_can_allow_such_an_attempt_and_no_more(course):
    course.configure("written: false")
    course.send("ann", course.work("00"))
    course.drain()
    course.post("publish", {"show": "yes"})
    course.client("ann").get("/assignments/a/grade")
    second, third = (course.send("ann", course.work(levels))["id"] for levels in ("10", "11"))
    course.drain()
    assert "Not counted: 2 attempts" in course.run("export", "a", "--out", course.out)
    course.edit("review.csv", second, counts="Yes")
    course.run("export", "a")
    assert course.standing() == ("final", 6)
    assert course.client("tia").get("/staff/a/review").text.count("Let it count") == 1
    course.allow(third)
    assert course.standing() == ("final", 10)
    course.now += timedelta(minutes=1)
    course.grade(ann=course.work("01"))  # nor does it help to hand in another way
    assert course.standing() == ("final", 10)


def test_to_come_and_hand_in_late_is_not_to_see_hidden_results(course):
    course.configure("written: false, late: {percent_per_day: 10}")
    receipt = course.send("ann", course.work("10"))["id"]
    course.drain()
    course.now += timedelta(days=2)
    page = course.client("ann").get("/assignments/a").text
    assert "show when you open an attempt" in page and "6 / 10" not in page
    course.client("tia").get(f"/attempts/{receipt}")
    course.client("tia").get("/staff/a/students/ann")
    course.send("ann", course.work("11"))
    course.drain()
    assert course.standing() == ("final", 9)


def test_where_scores_are_visible_by_choice_every_attempt_counts(course):
    course.configure("written: false", top="hidden_results: visible")
    for levels in ("10", "11"):
        receipt = course.send("ann", course.work(levels))["id"]
        course.drain()
        assert course.client("ann").get(f"/api/v1/attempts/{receipt}").json()["score"]
    assert course.standing() == ("final", 10)


def test_each_student_can_keep_the_higher_score_after_a_regrade(marked):
    marked.release(bar=2)
    assert "--keep-higher" in marked.run("grade", "a")
    marked.run("export", "a")
    assert uploaded(marked) == {"ann": "8.00", "bob": "11.00"}
    assert "are kept: 1" in marked.run("export", "a", "--keep-higher")
    assert uploaded(marked) == {"ann": "12.00", "bob": "11.00"}
    assert "Earlier score kept" in (marked.out / "ann/report.html").read_text("utf-8")
    marked.own_marks("ann,g,3", name="more.csv")  # a person's word on a task still stands
    assert marked.standing() == ("final", 11)
    marked.own_marks("ann,g,withdraw", name="more.csv")
    marked.release(bar=3, f=3, g=2)
    marked.run("grade", "a")
    assert [marked.standing(who) for who in ("ann", "bob")] == [("final", 7), ("final", 1)]
    marked.run("export", "a", "--no-keep-higher")
    assert marked.standing() == ("final", 2)


def test_a_score_that_is_higher_only_by_rounding_is_not_kept(marked):
    marked.release(f=6.33333, g=4)
    marked.run("grade", "a")
    marked.run("export", "a")
    marked.release(bar=2, f=6.33333, g=4)
    marked.run("grade", "a")
    assert "are kept: 1." in marked.run("export", "a", "--keep-higher")


def test_a_higher_score_is_kept_even_if_none_was_exported(course):
    course.configure("written: false, attempt: best")
    for levels in ("11", "02"):
        course.send("ann", course.work(levels))
    course.drain()
    course.release(bar=2)
    course.drain()
    assert course.standing() == ("final", 4)
    course.post("export", {"keep_higher": "on"})
    assert course.standing() == ("final", 10)


def test_a_mistyped_extension_stops_no_page_and_staff_are_told(course):
    course.configure(f"{LATE}, written: false")
    course.send("ann", course.work())
    course.now += timedelta(days=5)
    receipt = course.send("bob", course.work())["id"]
    course.drain()
    course.configure(f"{LATE}, written: false", "extensions: {bbo: 9 days}")
    assert course.client("bob").get(f"/api/v1/attempts/{receipt}").json()["score"] is None
    for path in ("/staff", "/staff/a"):
        assert "nobody on the roster has the id &#39;bbo" in course.client("tia").get(path).text
    assert course.client("tia").get("/staff/a/class").is_success
    course.post("publish", {"show": "yes"})
    assert "10 <small>of 10" in course.client("ann").get("/assignments/a/grade").text
    assert course.standing("bob")[0] == "review"
    assert "'bbo'" in course.run("export", "a", fails=True)
    course.configure(f"{LATE}, written: false", "extensions: {bob: 9 days}")
    assert course.standing("bob") == ("final", 10) and not course.server.course_state.problems


def test_an_excusal_is_a_change_only_until_it_is_exported(marked):
    assert "ann: 12 to no total (now excused)" in marked.own_marks("ann,total,EX", name="ex.csv")
    assert "Since the last export" not in marked.run("export", "a")
    assert "changed since" not in marked.client("tia").get("/staff/a/export").text
    assert "no longer excused" in marked.own_marks("ann,total,withdraw", name="ex.csv")


@pytest.mark.parametrize("same_files", [True, False])
def test_a_clock_that_was_ahead_for_one_upload_makes_no_other_late(course, same_files):
    course.configure(f"{LATE}, written: false")
    work = course.work("10")
    course.now += timedelta(days=400)
    assert "too late" in course.send("ann", work)["timing"]
    course.now -= timedelta(days=400)
    assert course.send("ann", work if same_files else course.work("11"))["timing"] == "on time"
    course.drain()
    assert course.standing() == ("final", 6 if same_files else 10)


def test_files_and_results_are_stored_once_and_the_folder_can_be_deleted(course):
    work = course.work()
    for who in ("ann", "bob"):
        course.send(who, work)
    for _ in range(2):
        course.grade(cy=course.work("10") | {"a.py": "10"})
    before = {path: path.read_bytes() for path in course.out.rglob("*.*") if path.suffix != ".zip"}
    assert len(list(course.out.rglob("results.json"))) == len(course.graded) == 3
    with closing(sqlite3.connect(course.root / ".holdout-state/term.sqlite")) as database:
        # One zip as it was sent, two sets of files, and three results.
        assert database.execute("SELECT count(*) FROM contents").fetchone() == (1 + 2 + 3,)
    shutil.rmtree(course.out)
    assert "3 unchanged" in course.run("grade", "a")
    assert {path: path.read_bytes() for path in before} == before
    assert course.out.stat().st_mode & 0o077 == 0


def test_no_name_steers_the_terminal(course):
    said = course.run(
        "roster", course.file("more.csv", "Username,Name\ndi,\x1b]0;x\x07Di\x1b[2J\n")
    )
    for arguments in (["tokens", "di"], ["tokens", "--list"], ["roster"]):
        said += course.run(*arguments)
    assert said.count("Di") == 4 and not {"\x1b", "\x07"} & set(said)
