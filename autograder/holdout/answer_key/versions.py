"""Checking that this machine has the Python and the libraries that a key was made with."""

import sys

from holdout import __version__
from holdout.answer_key.key import AnswerKey
from holdout.environment import PYTHON, as_numbers, differences, installed_version
from holdout.errors import HoldoutError

NUMERICAL = ("numpy", "pandas", "scipy", "scikit-learn")


def versions() -> dict[str, str]:
    """Return the versions that every key and result records."""
    return {"holdout": __version__} | {name: installed_version(name) for name in NUMERICAL}


def require_versions(key: AnswerKey) -> None:
    """Refuse to grade on a machine where a right answer could fail."""
    lacking = differences(_libraries(key))
    if environment := key.environment:
        absent = [name for name in environment.dependencies if not installed_version(name)]
        lacking += [f"{name} (not installed here)" for name in absent]
        if sys.version_info[:2] < as_numbers(environment.python):
            lacking.insert(0, f"Python {environment.python} (here {PYTHON})")
    if lacking:
        raise HoldoutError(
            f"Right answers could be marked wrong: the release needs {', '.join(lacking)}. "
            "Install the requirements.txt of its autograder zip, or release again."
        )


def require_current_tools(key: AnswerKey) -> None:
    """Refuse a student's check with older tools than the key's, which may not run its checks."""
    needed = key.versions["holdout"]
    if _release_numbers(needed) > _release_numbers(__version__):
        raise HoldoutError(
            f"{key.assignment} needs Holdout {needed}, and this environment has {__version__}. "
            "Run `python start.py` again, and work in the .venv that it makes."
        )


def python_note(key: AnswerKey) -> list[str]:
    """Return the note for a result that was graded under a newer Python than the release's."""
    if key.environment and key.environment.python != PYTHON:
        return [f"Graded under Python {PYTHON}. The release declares {key.environment.python}."]
    return []


def version_warning(key: AnswerKey) -> str:
    """Return the warning to show with each local verdict if this machine's versions differ."""
    differing = differences(_libraries(key))
    advice = "To match it, run `python start.py`, and work in the .venv that it makes."
    if key.environment and (python := key.environment.python) != PYTHON:
        differing.insert(0, f"Python {python} (here {PYTHON})")
        advice = f"To match it, install Python {python}, and run start.py with that."
    if not differing:
        return ""
    return (
        f"Warning: the grader has {', '.join(differing)}. "
        f"Code that passes here can fail there, and the reverse. {advice}"
    )


def _release_numbers(version: str) -> list[int]:
    """Return the major and the minor number: a patch does not change the check language."""
    return [int(number) for number in version.split(".")[:2]]


def _libraries(key: AnswerKey) -> dict[str, str]:
    if key.environment:
        return key.environment.libraries
    return {name: key.versions[name] for name in NUMERICAL}
