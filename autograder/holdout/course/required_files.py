"""Checking that an assignment's files exist and can be read, before they are used."""

import ast
from pathlib import Path

from holdout.course.documents import read_text
from holdout.course.layout import SETTINGS, Assignment
from holdout.errors import HoldoutError


def require_files(assignment: Assignment) -> None:
    """Raise an error that names the first file at fault, and the fix."""
    public, root = assignment.public, assignment.course.root
    if not public.is_dir():
        raise HoldoutError(
            f"{SETTINGS} lists {assignment.id}, and there is no folder {public}. Remove the entry. "
            f"`holdout new {assignment.id}` then writes both."
        )
    purposes = {
        assignment.handout: "the handout",
        assignment.stub: "the stub that students fill in",
        public / "checks.py": "the checks",
        public / "lab.py": "the lab, and may be empty",
        assignment.solution: "the model answer",
    }
    for path, purpose in purposes.items():
        if not path.is_file():
            raise HoldoutError(f"{path} is missing. Add it: it holds {purpose}.")
    read_text(assignment.handout)
    others = [assignment.secret / f"{name}.py" for name in ("alternative", "hidden", "mistakes")]
    for path in (*purposes, *others):
        if path.suffix == ".py" and path.exists():
            defined = {getattr(node, "name", "") for node in parse(path).body}
            lacking = [task for task in assignment.settings.tasks if task not in defined]
            if lacking and path in (assignment.stub, assignment.solution):
                raise HoldoutError(
                    f"{path.relative_to(root)} has no function {lacking[0]}, which {SETTINGS} "
                    "lists. Define it, or take it off the list. To drop a task that other files "
                    f"use, keep its code and add `skip: [{lacking[0]}]` to {assignment.id} in "
                    f"{SETTINGS}."
                )


def parse(path: Path) -> ast.Module:
    try:
        return ast.parse(read_text(path))
    except SyntaxError as error:
        raise HoldoutError(
            f"{path}, line {error.lineno}, is not valid Python: {error.msg}. Correct that line."
        ) from None
