"""A quiz's three files: the papers, the key and the mark sheet."""

import re
from difflib import SequenceMatcher
from pathlib import Path

from jinja2 import PackageLoader
from markupsafe import Markup

from holdout.errors import HoldoutError
from holdout.files import write_atomically
from holdout.gradebook.sheets import to_csv
from holdout.quiz import values
from holdout.quiz.papers import POINTS
from holdout.quiz.whole_class import ClassQuiz
from holdout.report.pages import templates

PAPERS, KEY, SHEET = "papers.html", "key.html", "quiz-marks.csv"
_templates = templates.overlay(loader=PackageLoader("holdout.quiz"))


def require_no_quiz(out: Path) -> None:
    if taken := [name for name in (PAPERS, KEY, SHEET) if (out / name).exists()]:
        raise HoldoutError(
            f"{out} already has {taken[0]}. Those papers may have been printed or marked, so they "
            "are kept. Name another folder with --out."
        )


def outlined(line: str, other: str) -> Markup:
    """Escape a line of code, and outline what `other` lacks."""
    words, others = (re.findall(r"\w+|[<>=!*/]+|.", text) for text in (line, other))
    pieces = []
    for step, start, end, *_ in SequenceMatcher(None, words, others, False).get_opcodes():
        text = "".join(words[start:end])
        is_same = step == "equal" or not text.strip()
        pieces.append(text if is_same else Markup("<mark>{}</mark>").format(text))
    return Markup().join(pieces)


def write_quiz(quiz: ClassQuiz, out: Path) -> None:
    shared = {"quiz": quiz, "values": values, "total": POINTS, "outlined": outlined}
    rows = [(paper.student, paper.code, "") for paper in quiz.papers]
    rows += [(student, "", f"No paper. {reason}") for student, reason in quiz.without]
    sheet = to_csv(
        ["student", "name", "paper", "points", "comment", "note"],
        ([student.id, student.name, code, "", "", note] for student, code, note in rows),
    )
    contents = {name: _templates.get_template(name).render(shared) for name in (KEY, PAPERS)}
    for name, content in (contents | {SHEET: sheet}).items():
        write_atomically(out / name, content, private=True)
