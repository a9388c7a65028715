"""Work that comes through the server is the term's, like any other."""

import shutil
from concurrent.futures import BrokenExecutor

POLICY = "late: {percent_per_day: 10}, missing: zero, written: false"


def hand_in(local, school):
    local.send("001", school.wrong)
    local.at("2026-03-01 11:59")  # the clock is set back, and still the later attempt counts
    local.send("001", school.right)
    local.at("2026-03-03 12:00")
    local.send("002", school.right)
    local.grade()


def test_export_and_gradebook_work_on_it_unchanged(local, school):
    local.configure(policy=POLICY, due="2026-03-02")
    hand_in(local, school)
    school.run("export", "tiny")
    totals = school.course.state / "graded/tiny/totals.csv"
    assert school.column(totals, "student", "total") == {"001": "10", "002": "9", "003": "0"}
    school.run("gradebook", "--out", term := school.root / "term.csv")
    assert school.column(term, "student", "percent") == {"001": "100", "002": "90", "003": "0"}
    assert local.browser("ann").get("/staff/term.csv").content == term.read_bytes()


def test_staff_mark_export_and_publish_in_the_browser(local, school):
    local.configure(policy="missing: zero", due="2026-03-02")
    ann = local.browser("ann")
    assert "No work has come in" in local.post(ann, "/staff/tiny/export").text
    local.send("001", school.wrong_in_secret)
    assert "still held 1 attempt" in local.agree(ann, local.post(ann, "/staff/tiny/export")).text
    local.grade()
    hand_in(local, school)
    canvas = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Tiny (7)\n    Points Possible,,,,,12\n"
        '"Sample, Ada",11,001,ada,A,\nBo <b>Sample</b>,12,002,bo,A,\n'
    )
    marks = "student,part,points,comment\n001,centred,1.5,Name the <lag>.\n"
    wrong = local.post(ann, "/staff/tiny/export", files={"marks": ("m.csv", marks + "9,x,1,\n")})
    assert wrong.status_code == 422 and "marks/m.csv, line 3" in wrong.text
    files = {"marks": ("m.csv", marks), "gradebook": ("canvas.csv", canvas)}
    assert (
        "gradebook: 1." in local.agree(ann, local.post(ann, "/staff/tiny/export", files=files)).text
    )
    assert "ada,A,11.5" in ann.get("/staff/tiny/files/upload-gradebook.csv").text
    assert ann.get("/staff/tiny/files/class.html").status_code == 404
    for path in ("", "/class", "/students/002"):
        page = ann.get(f"/staff/tiny{path}").text
        assert "Bo &lt;b&gt;Sample" in page and "Bo <b>" not in page, path
    assert "has no lag" in ann.get("/staff/tiny/marking/centred/next").text
    local.post(ann, "/staff/tiny/publish", {"show": "yes"})
    ada, cy = (local.browser(who).get("/assignments/tiny/grade").text for who in ("001", "003"))
    assert "11.5 <small>of 12" in ada and "Name the &lt;lag&gt;." in ada
    assert "Nothing was handed in" in cy
    local.post(ann, "/staff/tiny/publish", {"show": "no"})
    assert local.browser("001").get("/assignments/tiny/grade").status_code == 404


def test_a_restart_grades_what_is_left_and_nothing_twice(start_local, school):
    first = start_local()
    first.send("001", school.right)
    first.grade()
    first.send("002", school.right)
    first.dispatcher.catch_up()  # queued, and not graded
    first.send("003", school.right)  # not even queued
    start_local().grade()
    start_local().grade()
    assert [key[9:12] for key in first.graded] == ["001", "002", "003"]


def test_a_judge_that_dies_costs_the_student_nothing(local, school, monkeypatch):
    def die(*arguments):
        raise BrokenExecutor("Killed.")

    local.configure("hidden_results: visible")
    receipt, ann = local.send("001", school.right).json()["id"], local.browser("ann")
    with monkeypatch.context() as patch:
        patch.setattr(local.Judge, "grade", die)
        local.grade()
    assert local.verdict("001", receipt)["score"] is None
    assert "A judge failed" in ann.get("/staff").text
    assert "1 result held back" in ann.get("/staff/tiny").text
    local.post(ann, "/staff/tiny/retry")
    local.grade()
    assert local.verdict("001", receipt)["score"] == 10
    assert not local.course_state.problems


def test_a_new_release_regrades_and_the_change_is_listed(local, school):
    local.configure("hidden_results: visible", POLICY)
    receipt = local.send("001", school.wrong_in_secret).json()["id"]
    local.grade()
    assert local.verdict("001", receipt)["score"] < 10
    school.run("export", "tiny")
    school.course.assignment("tiny").solution.write_text(school.wrong_in_secret)
    school.run("release", "tiny", "--new-letters", "--out", school.root / "release")
    local.grade()
    assert local.verdict("001", receipt)["score"] == 10
    assert "1 gained and 0 lost" in school.run("export", "tiny")
    results = local.course_state.records("tiny").results()
    (result,) = map(results.last_graded, results.stored)
    assert {basis.kept for basis in result.bases.values()} == {True, False}


def test_a_backup_of_a_running_server_restores(start_local, school):
    first = start_local()
    first.configure("hidden_results: visible")
    receipts = {"001": first.send("001", school.right).json()["id"]}
    first.grade()
    receipts["002"] = first.send("002", school.right).json()["id"]
    school.run("backup", backup := school.root / "backup.zip")
    assert backup.stat().st_mode & 0o077 == 0
    shutil.rmtree(school.course.state)
    shutil.unpack_archive(backup, school.course.root)
    second = start_local()
    second.grade()
    assert [second.verdict(*it)["score"] for it in receipts.items()] == [10, 10]


def test_the_class_is_worked_out_ahead_of_the_page_that_needs_it(local, school, monkeypatch):
    hand_in(local, school)
    ann = local.browser("ann")
    local.configure(policy=POLICY, due="2026-03-02")
    local.course_state.work_ahead()
    monkeypatch.delattr("holdout.gradebook.records.AssignmentRecords.grades")
    assert "3 final" in local.text(ann, "/staff/tiny")
