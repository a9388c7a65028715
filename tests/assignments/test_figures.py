"""The committed figures are those that their code draws, and the handouts use them well."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from holdout.course import Course
from holdout.errors import HoldoutError
from holdout.figures import MAX_BYTES, draw

COURSE = Course(Path(__file__).parents[2])
each_assignment = pytest.mark.parametrize("assignment", COURSE.assignments(), ids=lambda it: it.id)


def content(svg):
    """The figure's words and its colours, and the points of each line or shape in the data.

    Bytes would not do: another version of matplotlib or FreeType moves the layout a little.
    """
    words = re.findall(r"<!-- (.*?) -->", svg.decode())
    clipped = [it for it in ElementTree.fromstring(svg).iter() if "clip-path" in it.attrib]
    paths = [it.get("d") for it in clipped if "d" in it.attrib]
    points = [np.array(re.findall(r"-?[\d.]+", path), float) for path in paths]
    return words, set(re.findall(rb"#[0-9a-f]{6}\b", svg)), points


@each_assignment
def test_the_committed_figures_are_current_and_small(assignment):
    committed = assignment.figures()
    drawn = {f"figures/{name}": svg for name, svg in draw(assignment)}
    advice = f"run `holdout figures {assignment.id}`"
    assert committed.keys() == drawn.keys(), advice
    for name, svg in committed.items():
        assert len(svg) <= MAX_BYTES, name
        (*kept, points), (*fresh, fresh_points) = content(svg), content(drawn[name])
        assert kept == fresh, f"{name}: {advice}"
        assert len(points) == len(fresh_points), f"{name}: {advice}"
        for old, new in zip(points, fresh_points, strict=True):
            # A long line is simplified to suit its size, so its points may not pair off.
            close = np.allclose(old, new, atol=5) if len(old) == len(new) else len(old) > 100
            assert close, f"{name}: {advice}"


@each_assignment
def test_each_figure_is_used_once_with_alt_text_and_a_caption(assignment):
    text = assignment.handout.read_text("utf-8")
    used = re.findall(r"^!\[([^\]]{20,})\]\((\S+)\)\n\n\*Figure (\d+)\. [^*]{10,}\*$", text, re.M)
    assert len(used) == text.count("![") >= 2
    assert sorted(path for _, path, _ in used) == sorted(assignment.figures())
    assert [int(number) for *_, number in used] == list(range(1, len(used) + 1))


def test_the_command_writes_the_same_bytes_each_time(tiny_course, holdout, tmp_path):
    assignment = tiny_course.assignment("tiny")
    (assignment.secret / "figures.py").write_text(
        "import matplotlib.pyplot as plt\n\n"
        "def rise():\n    figure, axes = plt.subplots()\n    axes.plot([1, 3], marker='o')\n"
        "    return figure\n",
        "utf-8",
    )
    holdout("--course", tiny_course.root, "figures", "--png", tmp_path / "png")
    assert assignment.figures() == {f"figures/{name}": svg for name, svg in draw(assignment)}
    assert (tmp_path / "png/tiny/rise.png").read_bytes().startswith(b"\x89PNG")


def test_a_function_that_returns_no_figure_is_named(tiny_course):
    assignment = tiny_course.assignment("tiny")
    (assignment.secret / "figures.py").write_text("def three_days():\n    pass\n", "utf-8")
    with pytest.raises(HoldoutError, match=r"three_days must return a Figure.*starts with _"):
        list(draw(assignment))
