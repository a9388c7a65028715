"""What a handout or a lab refers to goes into the bundle, and a dead link is refused."""

import io
import shutil

import pytest
from PIL import Image

from holdout.cli._options import open_recorder
from holdout.course import Course
from holdout.course.edition import Edition
from holdout.files import write_atomically
from holdout.release.attachments import Attachments, with_outside_links
from holdout.release.bundle import assignment_files
from holdout.release.gate.parts import Gate

LAB = """
# %% [markdown]
# ![The station](pictures/station.png)

# %%
from pathlib import Path
from stations.names import FIRST
import units

assert units.kelvin(0) == 273.15 and FIRST == "Oslo"
assert Path("tables", "oslo.csv").read_text() == "1"
assert [Path(f"years/{year}.txt").read_text() for year in (2020, 2021)] == ["a", "b"]
"""


def append(path, text):
    path.write_text(path.read_text() + text)


def test_what_is_referred_to_travels_and_nothing_else_does(tiny, tiny_course):
    assignment = tiny_course.assignment("tiny")
    Image.new("RGB", (2, 2)).save(picture := io.BytesIO(), "png")
    wanted = {
        "pictures/station.png": picture.getvalue(),
        "a map.png": picture.getvalue(),
        "notes.md": "See [the paper](paper.pdf).",
        "paper.pdf": "%PDF",
        "named.csv": "1",
        "tables/oslo.csv": "1",
        "years/2020.txt": "a",
        "years/2021.txt": "b",
        "units.py": "from offsets import ZERO\nkelvin = lambda celsius: celsius + ZERO",
        "offsets.py": "ZERO = 273.15",
        "stations/__init__.py": "",
        "stations/names.py": "from .capitals import FIRST",
        "stations/capitals.py": "FIRST = 'Oslo'",
    }
    private = dict.fromkeys(["tiny.ipynb", "solved.py", "marks.csv"], "'PRIVATE'")
    for name, content in (wanted | private).items():
        write_atomically(assignment.public / name, content)
    append(
        assignment.handout, "\n## More\n\n![A map](./a%20map.png) [Notes](notes.md) `named.csv`\n"
    )
    append(assignment.public / "lab.py", LAB)

    recorder = open_recorder(assignment)
    files = assignment_files(assignment, tiny.key, recorder.data, hidden=False)
    assert files.keys() >= wanted.keys()
    assert not any("PRIVATE" in str(content) for content in files.values())
    assert files["tiny.ipynb"].count("data:image/png") == 2
    assert "data:image/png" in files["handout.html"]
    finding = Gate(recorder).run("files")
    assert finding.problems == [] and finding.notes[0].endswith(": marks.csv")
    assert Gate(recorder).run("lab").problems == []


@pytest.mark.parametrize(
    ("link", "fix"),
    [
        ("![A plot](plot.png)", "Copy the file into assignments/tiny/"),
        ('<img src="plot.png">', "Copy the file into assignments/tiny/"),
        ("[A table](Table.CSV)", "Its name is written table.csv."),
        ("[Up](#smooth)", "Did you mean 'smoothing'?"),
        ("[The answer](../../reference/tiny/solution.py)", "Remove the link."),
        ("[The checks](checks.py)", "Remove the link."),
        ("[The policy](../../grading.yml)", "Students get only this folder"),
        ("[Next week](../other/README.md)", "Students get only this folder"),
    ],
)
def test_a_dead_link_is_refused_with_its_file_and_its_fix(tiny_course, link, fix):
    assignment = tiny_course.assignment("tiny")
    (assignment.public / "table.csv").write_text("1")
    alive = "[a](#smoothing) [b](lab.py) [c](https://example.org/x.png) `[d](x)` $f[0](x)$"
    append(assignment.handout, f"\n{alive}\n\n{link}\n")
    (problem,) = Attachments(Edition(assignment)).dead_links()
    assert problem.startswith("assignments/tiny/README.md") and fix in problem


def test_a_link_to_another_page_goes_to_the_website_or_becomes_text(tiny_course):
    text = "See [lags](../GLOSSARY.md#lag)."
    assert with_outside_links(text, tiny_course.assignment("tiny")) == "See lags."
    append(tiny_course.root / "grading.yml", "website: https://example.edu/ml/\n")
    linked = with_outside_links(text, Course(tiny_course.root).assignment("tiny"))
    assert linked == "See [lags](https://example.edu/ml/assignments/GLOSSARY.html#lag)."


def test_checks_can_draw_on_a_table_of_ones_own(tiny_course):
    assignment = tiny_course.assignment("tiny")
    (table := assignment.public / "rain.csv").write_text("mm\n" + "\n".join(map(str, range(99))))
    checks = (assignment.public / "checks.py").read_text()

    def gate(series):
        check = f'\nmean.agrees("Rain", lambda draw: call({series}, 3))\n'
        (assignment.public / "checks.py").write_text(checks + check)
        return Gate(open_recorder(assignment))

    assert 'draw.file("NAME")' in gate('pd.read_csv("rain.csv").mm').run("reference").problems[0]
    shutil.copy(table, assignment.public.parent)  # no fingerprint would cover this copy
    outside = gate('pd.read_csv(draw.file("../rain.csv")).mm').run("reference")
    assert "There is no data file ../rain.csv" in outside.problems[0]
    whole = 'pd.read_csv(draw.file("rain.csv")).mm'
    assert "take a random stretch" in gate(whole).run("cheats").problems[0]
    sound = gate(f"{whole}.iloc[draw.integer(0, 50):]")
    assert sound.run("cheats").problems == []
    append(table, "\n5")
    assert sound.recorder.fingerprint("gate") != sound.judge.key.fingerprint
