import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from holdout.gradebook import Term, attempts
from holdout.lms.roster import Student
from holdout.student.sending import MAX_UPLOAD_BYTES
from holdout.zips import zipped

DUE = "2026-03-02 23:59"


def test_the_same_files_again_get_the_same_receipt(local, school):
    local.configure(due=DUE)
    first = local.send("001", school.right).json()
    local.at("2026-03-04 12:00")
    again = local.send("001", school.right).json()
    assert (again["id"], again["new"], again["timing"]) == (first["id"], False, "on time")
    assert local.send("001", school.wrong).json()["timing"] == "2 days late"
    assert local.send("001", school.right).json()["number"] == 3


@pytest.mark.parametrize(
    ("who", "moment", "timing"),
    [
        ("001", "2026-03-02 23:59:59", "on time"),
        ("001", "2026-03-03 00:00:00", "1 day late"),
        ("001", "2026-03-04 00:00:00", "2 days late, too late to count"),
        ("002", "2026-03-04 00:00:00", "on time"),
    ],
)
def test_a_receipt_says_how_late(local, school, who, moment, timing):
    local.configure(policy="late: {max_days: 1}", due=DUE, extensions="{bo@example.edu: 2 days}")
    local.at(moment)
    assert local.send(who, school.right).json()["timing"] == timing


def test_attempts_are_counted_by_the_courses_day(local, school):
    local.configure(policy="attempts_per_day: 5", attempts_per_day=2)
    local.at("2026-03-01 18:00")  # midnight in UTC falls between these
    assert local.send("001", f"{school.right}# 1").json()["attempts_left"] == 1
    local.at("2026-03-01 23:59")
    assert local.send("001", f"{school.right}# 2").json()["attempts_left"] == 0
    assert "today's 2 attempts" in local.send("001", f"{school.right}# 3").json()["problem"]
    assert local.send("002", f"{school.right}# 3").status_code == 201
    local.at("2026-03-02 00:00")
    assert local.send("001", f"{school.right}# 3").json()["attempts_left"] == 1


def test_uploads_at_once_cannot_pass_the_limit(local, school):
    local.configure(attempts_per_day=3)
    with ThreadPoolExecutor(8) as pool:
        sent = list(pool.map(lambda n: local.send("001", f"{school.right}# {n}"), range(8)))
    assert sorted(it.json()["number"] for it in sent if it.is_success) == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a readable zip"),
        (zipped({"tiny.py": "x = 1" * 99})[:60], "not a readable zip"),
        (zipped({"essay.pdf": "%PDF", "answers.md": "words"}), "no .py file"),
        (zipped({"../tiny.py": "x = 1"}), "outside the submission"),
        (zipped({"tiny.py": bytes(51 * 2**20)}), "larger than 50 MB"),
        (
            zipped({"a.py": "", "holdout-submission.json": '{"assignment": "bars", "file": ""}'}),
            "made for bars",
        ),
    ],
    ids=["empty", "cut", "no code", "path", "inflates", "other assignment"],
)
def test_what_plainly_cannot_be_graded_is_refused_with_the_reason(local, content, said):
    response = local.send("001", content)
    assert response.status_code == 422 and said in response.json()["problem"]
    assert not local.course_state.receipts.tally()


def test_size_and_rate_are_limited(local, school):
    path, ada = "/api/v1/assignments/tiny/attempts", local.client("001")
    assert ada.post(path, content=bytes(MAX_UPLOAD_BYTES + 1)).status_code == 413
    assert ada.post(path, content=iter([bytes(2**20)] * 21)).status_code == 413  # of no set length
    assert local.post(local.client(), "/sign-in", {"token": "x" * 70_000}).status_code == 413
    statuses = [local.send("002", f"{school.right}# {n}").status_code for n in range(11)]
    assert statuses == [201] * 10 + [429]


def test_a_full_disk_gives_no_receipt_and_keeps_no_part(local, school):
    store, database = local.course_state.receipts, local.course_state.term.database
    database.close()  # so that one connection, the next, serves for all that follows
    database.query("PRAGMA max_page_count = 1")
    big = {"data.bin": b"".join(it.read_bytes() for it in school.root.rglob("*.whl"))}
    response = local.send("001", school.right, **big)
    assert response.status_code == 503 and "sqlite" not in response.text
    assert not store.tally()
    database.query("PRAGMA max_page_count = 1000000")
    assert local.send("001", school.right, **big).status_code == 201


def test_a_browser_may_send_loose_files_or_a_notebook(local, school):
    local.configure("hidden_results: visible")
    cell = {"cell_type": "code", "source": school.right, "metadata": {}, "outputs": []}
    answers = ("files", ("answers.md", "## Centred\n\nIt <script>peeks</script>.\n"))
    for file in (
        ("tiny (1).py", school.right),
        ("<i>é.ipynb", json.dumps({"cells": [cell], "nbformat": 4, "metadata": {}})),
    ):
        bo = local.browser("002")
        waiting = local.post(bo, "/assignments/tiny", files=[("files", file), answers])
        assert "is handed in" in waiting.text and waiting.headers["refresh"]
        local.grade()
        page = bo.get(waiting.url).text
        assert "10 <small>of 10" in page and "peeks" in page
        assert not any(tag in page for tag in ("<script>", "<i>", "<b>Sample"))
        sent = zipfile.ZipFile(io.BytesIO(bo.get(f"{waiting.url}/files.zip").content))
        assert sent.read(file[0]).decode() == file[1]
    assert "has no answer" not in page
    alone = local.post(bo, "/assignments/tiny", files={"files": ("tiny.py", school.right)})
    local.grade()
    assert "no answer to this written question: centred" in bo.get(alone.url).text
    assert "No file was chosen" in local.post(bo, "/assignments/tiny").text


def sees_hidden(local, who, receipt):
    """Say whether the student can tell that a concept answer is wrong, in all ways or none."""
    browser, verdict = local.browser(who), local.verdict(who, receipt)
    report = browser.get(f"/attempts/{receipt}").text
    (answer,) = {
        verdict["score"] is not None,
        "wrong" in json.dumps(verdict),
        any(check["score"] for task in verdict["tasks"] for check in task["checks"]),
        "not the right choice" in report,
        "automatic points" in report,
        "4 of 4 tasks pass" not in browser.get("/assignments/tiny").text,
    }
    return answer


@pytest.mark.parametrize(
    ("mode", "policy", "before", "day_after", "week_after", "published"),
    [
        ("visible", "", True, True, True, True),
        ("after_due_date", "", False, False, False, True),
        ("after_due_date", "late: {percent_per_day: 10}", False, True, True, True),
        ("after_due_date", "late: {max_days: 2}", False, False, True, True),
        ("after_published", "", False, False, False, True),
        ("hidden", "", False, False, False, False),
    ],
)
def test_when_hidden_results_show(
    local, school, mode, policy, before, day_after, week_after, published
):
    local.configure(f"hidden_results: {mode}", policy, due=DUE)
    receipt = local.send("001", school.wrong_in_secret).json()["id"]
    local.grade()
    for day, expected in (("02", before), ("03", day_after), ("09", week_after)):
        local.at(f"2026-03-{day} 23:59:59")
        assert sees_hidden(local, "001", receipt) == expected
    ada = local.browser("001")
    assert ada.get("/assignments/tiny/grade").status_code == 404
    local.post(local.browser("ann"), "/staff/tiny/publish", {"show": "yes"})
    assert sees_hidden(local, "001", receipt) == published
    assert ada.get("/assignments/tiny/grade").is_success == published


def test_an_extension_keeps_hidden_results_hidden_from_its_student(local, school):
    local.configure(policy="late: {max_days: 0}", due=DUE, extensions="{2: 2 days}")
    receipts = {who: local.send(who, school.wrong_in_secret).json()["id"] for who in ("001", "002")}
    local.grade()
    local.at("2026-03-03 12:00")
    assert [sees_hidden(local, *it) for it in receipts.items()] == [True, False]


def test_an_export_that_holds_the_term_delays_no_receipt(local, school):
    with Term.open(school.course) as term, term.change():
        term.enrol({"here": Student("004", "Di Sample", {"number": "004"})})
        assert local.send("001", school.right).status_code == 201


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"release": "soon"}, "2026-03-02 23:59"),
        ({"release": "2026-03-03", "due": DUE}, "comes after"),
        ({"attempts_per_day": 0}, "attempts_per_day"),
    ],
)
def test_a_slip_in_the_settings_stops_nobody_handing_in(local, school, keys, said):
    local.configure(**keys)
    assert local.send("001", school.right).status_code == 201
    assert said in local.browser("ann").get("/staff").text
    assert said in school.run("list", fails=True)
    local.configure()
    assert not local.course_state.problems


def test_an_upload_is_unzipped_once_and_kept_as_it_was_sent(local, school, monkeypatch):
    content, opened = zipped({"tiny.py": school.right, "data.csv": "not graded"}), []
    unpack = attempts.unpack
    monkeypatch.setattr(attempts, "unpack", lambda *sent: opened.append(1) or unpack(*sent))
    receipt = local.send("001", content).json()["id"]
    local.grade()
    assert "hottest_day" in local.text(local.browser("ann"), f"/attempts/{receipt}")
    assert local.grades()["001"].automatic == 10 and len(opened) == 1
    assert local.browser("001").get(f"/attempts/{receipt}/files.zip").content == content
