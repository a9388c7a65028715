"""The one style of the handouts' figures, and their files. docs/authoring.md has the rules."""

import inspect
import io
import re
from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.figure import Figure

from holdout.answer_key.sources import Sources, course_traceback, gather
from holdout.course import Assignment
from holdout.errors import HoldoutError

# Okabe and Ito's colours, which stay apart under each common kind of colour blindness.
BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
INK = "#222222"
GREY = "#767676"
PALE = "#dddddd"

WIDTH = 5.6  # inches: on a phone, 11-point text is then about 10 pixels high
MAX_BYTES = 60_000

_STYLE: dict[Any, Any] = {
    "figure.figsize": (WIDTH, 3.0),
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "figure.facecolor": "white",  # opaque, so that it reads on a dark page too
    "figure.titlesize": 11,
    "font.size": 11,
    "text.color": INK,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]),
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": PALE,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "legend.fontsize": 10,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 5,
    "image.cmap": "cividis",
    "image.interpolation": "none",
    "date.converter": "concise",
    "svg.hashsalt": "holdout",  # or else each run draws new ids
}


def draw(assignment: Assignment, file_format: str = "svg") -> Iterator[tuple[str, bytes]]:
    """Yield the file name and content of each figure in the assignment's figures.py."""
    path = f"reference/{assignment.id}/figures.py"
    if not (assignment.course.root / path).is_file():
        return
    plt.switch_backend("agg")
    try:
        module = Sources(gather(assignment.course.root, path)).load(path)
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and not name.startswith("_"):
                yield f"{name}.{file_format}", _render(function, file_format)
    except Exception:
        raise HoldoutError(
            f"A figure of {assignment.id} cannot be drawn:\n{course_traceback()}"
        ) from None


def _render(function: Any, file_format: str) -> bytes:
    content = io.BytesIO()
    with plt.style.context(_STYLE, after_reset=True):
        figure = function()
        if not isinstance(figure, Figure):
            raise TypeError(
                f"{function.__name__} must return a Figure, or have a name that starts with _."
            )
        figure.savefig(content, format=file_format, dpi=130)
    plt.close(figure)
    return _compact(content.getvalue()) if file_format == "svg" else content.getvalue()


def _compact(svg: bytes) -> bytes:
    """Drop the date, the indentation, and the digits below a hundredth of a point."""

    def rounded(attribute: re.Match[str]) -> str:
        return re.sub(r"-?\d+\.\d+", lambda m: f"{round(float(m[0]), 2) + 0.0:g}", attribute[0])

    text = re.sub(r"<metadata>.*?</metadata>|<!DOCTYPE.*?>", "", svg.decode(), flags=re.DOTALL)
    text = re.sub(r' (?:d|x|y)="[^"]*"|translate\([^)]*\)', rounded, text)
    return (re.sub(r"\s+", " ", text).replace("> <", "><").strip() + "\n").encode()
