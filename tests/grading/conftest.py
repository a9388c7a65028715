import contextlib

import pytest

from holdout.grading.grader import Conditions, Grader


@pytest.fixture(scope="session")
def grade(tiny):
    """Grade a text as tiny.py, with any other files, in a confined worker."""
    conditions = Conditions(secrets=(tiny.course.root / "reference",))
    with contextlib.closing(Grader(tiny.key, conditions)) as grader:

        def run(source, **others):
            files = {"tiny.py": source} | {f"{name}.py": text for name, text in others.items()}
            return grader.grade("sample", {name: text.encode() for name, text in files.items()})

        yield run
