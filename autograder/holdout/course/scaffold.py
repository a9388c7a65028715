"""A new assignment: a small one that passes the gate, to be rewritten piece by piece."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from holdout.course.documents import editing
from holdout.course.layout import SETTINGS, Assignment, Course
from holdout.errors import HoldoutError
from holdout.files import write_atomically

_SKELETON = Path(__file__).parent / "skeleton"
_TASKS = {"moving_mean": 4, "hottest_day": 3, "anomalies": 2, "concept_answers": 1}


def scaffold(course: Course, name: str) -> Assignment:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise HoldoutError(
            f"'{name}' cannot name a module. Use lower case, digits and underscores."
        )
    if name in (*sys.stdlib_module_names, "common", "lab", "tests", "data") or _is_library(name):
        raise HoldoutError(
            f"A student's {name}.py would hide the module '{name}'. Pick another id."
        )
    assignment = Assignment(course, name)
    has_folder = assignment.public.exists() or assignment.secret.exists()
    if has_folder or name in course.settings.assignments:
        raise HoldoutError(f"The course already has an assignment '{name}'.")
    for template in _SKELETON.glob("*/*.txt"):
        file = template.stem.replace("NAME", name)
        text = template.read_text(encoding="utf-8").replace("NAME", name)
        write_atomically(course.root / template.parent.name / name / file, text)
    with editing(course.root / SETTINGS) as settings:
        settings["assignments"][name] = {"tasks": dict(_TASKS)}
        settings["assignments"].fa.set_block_style()
    return Assignment(Course(course.root), name)


def _is_library(name: str) -> bool:
    spec = find_spec(name)
    return bool(spec and spec.origin and "site-packages" in spec.origin)
