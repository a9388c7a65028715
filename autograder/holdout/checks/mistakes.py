"""Named mistakes: small edits that turn the reference into a wrong answer that students give."""

import ast
from dataclasses import dataclass
from functools import lru_cache

from holdout.errors import HoldoutError


@dataclass(frozen=True)
class Mistake:
    """A wrong variant of one task.

    Each key of `edits` is text that occurs once in the task's function or, failing that, once in
    the whole of solution.py. `hint` is what the student reads, and `see` a heading of the handout.
    `loses`, if given, is the title of a check that the gate requires it to fail.
    """

    task: str
    name: str
    edits: dict[str, str]
    hint: str
    see: str
    loses: str = ""

    def apply(self, solution: str) -> str:
        """Return the source of a submission that makes this mistake and no other."""
        start, end = _extent(solution, self.task)
        parts = [solution[:start], solution[start:end], solution[end:]]
        for old, new in self.edits.items():
            places = [1] if old in parts[1] else [0, 2]
            if (found := sum(parts[place].count(old) for place in places)) != 1:
                raise HoldoutError(
                    f"In mistakes.py, '{self.name}' edits {old!r}, which solution.py has {found} "
                    "times. Quote text that occurs once."
                )
            for place in places:
                parts[place] = parts[place].replace(old, new)
        return "".join(parts)


@lru_cache(maxsize=64)
def _extent(source: str, function: str) -> tuple[int, int]:
    """Return where a function's body, after its docstring, starts and ends in `source`."""
    lines = source.splitlines(keepends=True)
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == function:
            first = node.body[1 if ast.get_docstring(node) else 0].lineno - 1
            return len("".join(lines[:first])), len("".join(lines[: node.end_lineno]))
    raise HoldoutError(f"A mistake names the task '{function}', which solution.py lacks.")
