import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from bs4 import BeautifulSoup

from holdout.cli._options import open_recorder
from holdout.course import Course, authored
from holdout.course.edition import Edition
from holdout.course.handout import headings
from holdout.grading.judge import Judge
from holdout.grading.wording import anchor, explain
from holdout.release.formulas import UNDRAWN, mathml
from holdout.release.handout_page import handout_page
from holdout.sandbox.host.runners import InProcess
from holdout.submission.choose import Submission

ROOT = Path(__file__).parents[2]
COURSE = Course(ROOT)
pytestmark = pytest.mark.xdist_group("website")


@pytest.fixture(scope="module")
def site(holdout, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    said = holdout("--course", ROOT, "site", "--out", out)
    pages = {it: BeautifulSoup(it.read_bytes(), "html.parser") for it in out.rglob("*.html")}
    return out, pages, said


def test_every_page_builds_cleanly_and_every_formula_is_drawn(site):
    _, pages, said = site
    assert sum(not line.startswith("Step ") for line in said.splitlines()) == 1, said
    for path, page in pages.items():
        if path.parent.name in COURSE.settings.assignments:
            texts = [it for it in page.article.strings if not it.find_parent(["pre", "code"])]
            assert not re.search(r"\\[a-z]{2}|\$\$|\*\*", " ".join(texts)), path


def test_every_link_leads_somewhere_and_nothing_is_fetched_from_another_host(site):
    out, pages, _ = site
    ids = {path: {it["id"] for it in page.select("[id]")} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src") or "")
            if url.scheme or url.netloc:
                assert tag.name == "a", (path, tag)
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.is_file(), (path, tag)
            assert not url.fragment or unquote(url.fragment) in ids.get(target, [url.fragment]), (
                path,
                tag,
            )
    for sheet in out.rglob("*.css"):
        assert not re.search(r"(url\(|@import )['\"]?(https?:)?//", sheet.read_text("utf-8"))


def test_each_heading_that_feedback_can_cite_has_its_anchor(site):
    out, pages, _ = site
    for assignment in COURSE.assignments():
        page = pages[out / "assignments" / assignment.id / "README.html"]
        text = re.sub(r"```.*?```", "", assignment.handout.read_text("utf-8"), flags=re.DOTALL)
        assert {anchor(it) for it in headings(text)} <= {it["id"] for it in page.select("[id]")}


def test_the_site_holds_nothing_secret(site):
    out, pages, _ = site
    assert not [it for it in out.rglob("*") if it.suffix in (".py", ".yml", ".md", ".key")]
    shown = " ".join(" ".join(page.get_text().split()) for page in pages.values())
    for assignment in COURSE.assignments():
        secrets = [it.model_answer for it in authored.rubrics(assignment).values()]
        secrets += [max(it.values(), key=len) for it in authored.explanations(assignment).values()]
        assert not [it for it in secrets if " ".join(it.split())[:120] in shown]


def test_a_course_of_ones_own_gets_a_site_that_can_be_built_again(tiny_course, holdout, tmp_path):
    out = tmp_path / "site"
    out.mkdir()
    (out / "index.html").write_text("mine", "utf-8")
    command = ("--course", tiny_course.root, "site", "--out", out)
    assert "index.html is there already" in holdout(*command, status=1)
    assert (out / "index.html").rename(out / "mine.html").read_text("utf-8") == "mine"
    with tiny_course.assignment("tiny").handout.open("a", encoding="utf-8") as handout:
        handout.write("\n[Answers](../../reference/tiny/solution.py) cost $5 or $6: $\\nosuch$.\n")
        handout.write("\n[Our paper](paper.pdf)\n")
    for name in ("paper.pdf", "private.pdf"):
        (tiny_course.root / "assignments/tiny" / name).write_text("%PDF")
    settings = tiny_course.root / "grading.yml"
    dated = settings.read_text().replace("    tasks:", "    due: 2027-03-01\n    tasks:")
    settings.write_text(f"title: FIN 580\npolicy: {{zone: UTC}}\n{dated}")
    (out / "dropped.html").write_text("from an earlier build", "utf-8")
    (out / ".holdout-site.json").write_text('["dropped.html"]', "utf-8")
    assert "cannot be drawn: \\nosuch" in holdout(*command)
    assert "Spotting unusual weather" in (out / "index.html").read_text("utf-8")
    assert "Answers</span> cost $5 or $6" in (out / "assignments/tiny/README.html").read_text(
        "utf-8"
    )
    heading = "FIN 580 · Due Mon 1 Mar 2027, 23:59 UTC · 12 points"
    assert heading in (out / "assignments/tiny/README.html").read_text("utf-8")
    assert "1 Mar 2027" in (out / "schedule.html").read_text("utf-8")
    assert [path.name for path in out.rglob("*.pdf")] == ["paper.pdf"]
    assert (out / "docs/student.html").exists()
    assert (out / "mine.html").exists()
    assert not (out / "dropped.html").exists()
    assert not list(out.rglob("solution*"))


def test_a_handouts_own_page_needs_no_other_file():
    backtest = COURSE.assignment("backtest")
    page = BeautifulSoup(handout_page(Edition(backtest), backtest.figures()), "html.parser")
    assert page.select("math")
    assert "data:font/woff" in page.style.string
    assert not page.select(f".{UNDRAWN}, script, link")
    assert {it["src"].partition(",")[0] for it in page.select("img")} == {
        "data:image/svg+xml;base64"
    }
    assert all(it["href"].startswith(("#", "https://")) for it in page.select("a[href]"))
    assert page.find("strong", string="Total").find_next("td").string == "100"


def test_a_command_takes_one_digit_for_each_argument():
    assert "<mn>8</mn><mn>4</mn></mfrac>" in mathml(r"\binom84", display=False)


def test_feedback_links_to_the_section_that_it_cites(tiny_course, tiny, holdout, tmp_path):
    draft = tiny.recorder.mistakes[0].apply(tiny.solution)
    holdout("--course", tiny_course.root, "study", tmp_path / "work")
    folder = (tmp_path / "work" / "tiny").resolve()
    (folder / "tiny.py").write_text(draft, "utf-8")
    assert f"{(folder / 'handout.html').as_uri()}#smoothing" in holdout(
        "check", cwd=folder, status=1
    )
    assert 'id="smoothing"' in (folder / "handout.html").read_text("utf-8")

    path = tiny_course.root / "grading.yml"
    settings = yaml.safe_load(path.read_bytes()) | {"website": "https://example.edu/ml/"}
    path.write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
    key = open_recorder(Course(tiny_course.root).assignment("tiny")).record("seed")
    task = Judge(key).judge(Submission.of("tiny.py", draft), InProcess()).tasks[0]
    assert "https://example.edu/ml/assignments/tiny/README.html#smoothing" in explain(task)


def test_the_glossary_gives_each_term_once():
    text = (ROOT / "assignments" / "GLOSSARY.md").read_text("utf-8")
    terms = [term.casefold() for term in re.findall(r"^\*\*(.+?)\*\*:", text, re.MULTILINE)]
    assert len(terms) == len(set(terms)) > 0
