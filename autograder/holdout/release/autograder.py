"""The autograder zip, for Gradescope, otter and teaching assistants. It holds no solution."""

import json
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from holdout.answer_key.autograder_zip import FOLDER, KEY, OPTIONS
from holdout.answer_key.key import AnswerKey
from holdout.release.archives import Wheel, requirements_of
from holdout.release.otter_files import replay_test
from holdout.zips import zipped

# `otter grade` copies only certain names into its image: files/, tests/ and requirements.*.
OTTER = ["otter-grader>=7,<8", "ipykernel"]
_TEMPLATES = Path(__file__).parent / "templates"


def pinned(libraries: dict[str, str]) -> list[str]:
    return [f"{name}=={version}" for name, version in libraries.items()]


def autograder_zip(key: AnswerKey, wheel: Wheel, hidden_results: str) -> bytes:
    environment = key.environment
    assert environment, "Only a key that was just recorded is released."
    # Dependencies are not pinned: otter may need other versions of them than the course has.
    libraries = [*pinned(environment.libraries), *environment.dependencies]
    libraries += map(_pin, [*requirements_of("student"), *OTTER])
    python = environment.python
    for_assistants = [f"# For Python {python}.", f"--find-links {FOLDER}", wheel.requirement]
    for_assistants += map(_pin, requirements_of("assistant"))
    files: dict[str, bytes | str] = {
        name: (_TEMPLATES / name).read_text(encoding="utf-8").replace("PYTHON_VERSION", python)
        for name in ("setup.sh", "run_autograder")
    }
    files |= {
        "requirements.libraries": _lines(libraries),
        "requirements.txt": _lines([*for_assistants, *libraries]),
        "environment.yml": "# otter grade expects this file. setup.sh does not read it.\n",
        "run_otter.py": "# otter grade expects this file. run_autograder does not run it.\n",
        "otter_config.json": json.dumps(
            {
                "plugins": ["holdout.adapters.otter_run.Plugin"],
                "show_hidden": hidden_results != "hidden",
                "show_all_public": hidden_results == "visible",
                "logo": False,
            }
        ),
        KEY: key.dumps(),
        OPTIONS: json.dumps({"hidden_results": hidden_results}),
        f"{FOLDER}/{wheel.name}": wheel.content,
    }
    return zipped(files | {f"tests/{task.name}.py": replay_test(task) for task in key.tasks})


def _pin(requirement: str) -> str:
    """Hold a requirement to the version that the release was tried with, where one is installed."""
    name, semicolon, marker = requirement.partition(";")
    try:
        return f"{(name := name.partition('>')[0])}=={version(name)}{semicolon}{marker}"
    except PackageNotFoundError:
        return requirement


def _lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
