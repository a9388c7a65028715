"""`holdout serve` in a process of its own, with its confined judges."""

import contextlib
import itertools
import re
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from holdout.cli import holdout
from holdout.errors import HoldoutError
from holdout.gradebook import Term
from holdout.student import sending
from holdout.student.sending import Server
from holdout.zips import zipped


@pytest.fixture
def folder(school, tmp_path, monkeypatch):
    """A student's folder, as the working directory, with a home of its own."""
    folder = school.root / "release/student/tiny"
    monkeypatch.chdir(folder)
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path / "home" / name))
    monkeypatch.delenv("HOLDOUT_TOKEN", raising=False)
    monkeypatch.setattr(sending, "RETRY_PAUSES", (0,))
    (folder / "tiny.py").write_text(school.wrong)
    return folder


def submit(*arguments, fails=False, **more):
    result = CliRunner().invoke(holdout, ["submit", *arguments], **more)
    assert result.exit_code == fails, (result.output, result.exception)
    return result.output


def test_submit_from_first_token_to_verdict(school, folder):
    token = school.tokens["001"]
    with school.serving() as (_, url):
        assert "already running" in school.run("serve", "--port", "0", fails=True)
        assert "NOT handed in" in submit("--server", url, input="holdout_0\n", fails=True)
        assert "HOLDOUT_TOKEN" in submit("--server", url, fails=True)
        said = submit("--server", f"{url}/assignments/tiny", input=f"{token}\n")
        assert re.search(
            r"Receipt \w+\n  Ada Sample \(001\), tiny, attempt 1.*wrong +mov", said, re.S
        )
        assert "2 of 4 tasks pass the public checks" in said and "automatic points" not in said
        assert "already your latest attempt" in submit()

        school.configure("hidden_results: visible")
        (folder / "tiny.py").write_text(school.right)
        school.until(lambda: "10 of 10 automatic points" in submit())
        assert "Hand in " in submit("--no-send")
        assert "Bo <b>" in submit("--no-wait", env={"HOLDOUT_TOKEN": school.tokens["002"]})
        fresh = school.run("tokens", "001").split()[-1]
        assert "no longer works" in submit(input=f"{fresh}\n")
    assert sending.token_file(url).stat().st_mode & 0o077 == 0
    with zipfile.ZipFile(folder / "tiny-submission.zip") as archive:
        kept = [archive.read(name) for name in archive.namelist()]
    kept += [path.read_bytes() for path in folder.parent.rglob("*") if path.is_file()]
    assert not any(it.encode() in content for content in kept for it in (token, fresh))
    assert "Traceback" not in (school.root / "server.log").read_text()


def test_with_no_server_submit_writes_the_zip(folder):
    assert "Hand in " in submit()
    assert (folder / "tiny-submission.zip").exists()


def test_a_server_that_is_down_is_said_plainly(school, folder):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        said = submit("--server", f"127.0.0.1:{port}", input="holdout_0\n", fails=True)
        assert "Give another --port" in school.run("serve", "--port", port, fails=True)
    assert "cannot be reached" in said and "NOT handed in" in said
    assert (folder / "tiny-submission.zip").exists()


def test_addresses():
    assert sending.address_of(" Holdout.Example.edu/\n") == "https://holdout.example.edu"
    assert sending.address_of("localhost:8000") == "http://localhost:8000"
    for wrong in ("http://holdout.example.edu", "ftp://example.edu", "example.edu:port", "a b", ""):
        with pytest.raises(HoldoutError):
            sending.address_of(wrong)


def test_after_kill_9_all_that_was_acknowledged_is_graded_once(school, monkeypatch):
    monkeypatch.setattr(sending, "RETRY_PAUSES", ())
    school.configure("hidden_results: visible")
    tokens, acknowledged = school.tokens, {}

    def stored():
        """Return the keys of the attempts, and of those that have a result."""
        with Term.open(school.course) as term:
            records = term.records("tiny")
            return set(records.attempts()), set(records.results().stored)

    def send(who, code):
        acknowledged[Server(url, tokens[who]).send("tiny", zipped({"tiny.py": code})).id] = who

    def flood(who):
        with contextlib.suppress(HoldoutError):
            for number in itertools.count():
                send(who, f"{school.right}# {number}")
                if len(acknowledged) >= 8:  # the other student is most likely in mid-request
                    process.kill()

    with school.serving() as (process, url), ThreadPoolExecutor() as pool:
        send("001", school.right)
        school.until(lambda: stored()[1])
        send("001", school.endless)
        judges = psutil.Process(process.pid).children(recursive=True)
        wait([pool.submit(flood, who) for who in ("002", "003")])
    school.until(lambda: not any(map(is_alive, judges)))
    attempts, before = stored()
    assert 0 < len(before) < len(acknowledged)
    (school.root / "server.log").unlink()

    with school.serving() as (process, url):
        for receipt, who in acknowledged.items():
            found = sending.Receipt(receipt, "", "", 0, "", "", 0)
            *_, verdict = Server(url, tokens[who]).follow(found)
            assert verdict.score == 10 or verdict.tasks[1].verdict == "timed out"
        school.until(lambda: stored() == (attempts, attempts))
    graded = re.findall(r"Result for (\w+)", (school.root / "server.log").read_text())
    assert sorted(graded) == sorted(key[-16:] for key in attempts - before)
    assert acknowledged.keys() <= {key[-16:] for key in attempts}


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_small_rush_loses_nothing_and_agrees_with_holdout_grade(school, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from rush import Sample, rush

    sleeping = school.endless.replace("while True: pass", "import time; time.sleep(99)")
    stuck = [school.endless, sleeping]
    codes = [*stuck, *[school.right, school.wrong, school.wrong_in_secret] * 2]
    samples = [
        Sample(f"s{number}", number / 10, {"tiny.py": code}, code in stuck)
        for number, code in enumerate(codes)
    ]
    figures = rush(school.course, "tiny", samples, school.root, jobs=1)
    assert (len(figures.results), figures.lost, figures.differing) == (8, 0, 0)
    results = figures.results.values()
    assert sum(result.tasks[1].verdict == "timed out" for result in results) == 2
    assert len({result.score for result in results}) > 2
