"""The Python and the libraries that a release declares, and how this machine differs from them.

A distribution is what pip installs, such as scikit-learn. A module is what Python imports, such as
sklearn. `packaging` is imported late, as a student's check seldom needs it.
"""

import contextlib
import inspect
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from itertools import product

import msgspec

from holdout.errors import HoldoutError

DEFAULT_LIBRARIES = (
    *("numpy", "pandas", "scipy", "scikit-learn"),
    *("statsmodels", "matplotlib", "seaborn", "tqdm"),
)
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_PYTHONS = [f"3.{minor}" for minor in range(11, 30)]  # the engine itself needs 3.11


class Environment(msgspec.Struct, frozen=True):
    python: str  # such as "3.12"
    libraries: dict[str, str]  # the version of each declared distribution
    dependencies: list[str]  # the distributions that those need on every system
    modules: list[str]  # the top-level modules of both: all that a submission may import


@cache
def declare(extra: tuple[str, ...] = ()) -> Environment:
    """Describe this machine's Python, with the default libraries and the `extra` ones."""
    libraries = declared_versions(extra)
    if missing := [name for name, version in libraries.items() if not version]:
        raise HoldoutError(
            f"The course's libraries include {', '.join(missing)}, which this Python does not "
            f"have. Run `pip install {' '.join(missing)}`. In grading.yml, a library has the name "
            "that pip knows it by: scikit-learn, not sklearn."
        )
    needed = with_dependencies(libraries, on_every_system=True)
    dependencies = sorted(needed.keys() - libraries.keys())
    return Environment(PYTHON, libraries, dependencies, sorted(modules_of(needed.values())))


def declared_versions(extra: Iterable[str]) -> dict[str, str]:
    from packaging.utils import canonicalize_name

    names = map(canonicalize_name, (*DEFAULT_LIBRARIES, *extra))
    return {name: installed_version(name) for name in names}


@cache
def installed_version(name: str) -> str:
    """Return a distribution's version, less any local part such as +cpu. If absent, return ""."""
    try:
        return metadata.version(name).partition("+")[0]
    except metadata.PackageNotFoundError:
        return ""


def install_command(*requirements: str) -> str:
    """Return the command that installs these for this Python, whether or not it is activated."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    names = " ".join(f'"{name}"' for name in requirements)
    return f"{python} -m pip install --no-compile {names}"


def as_numbers(python: str) -> tuple[int, int]:
    major, minor = python.split(".")
    return int(major), int(minor)


def differences(libraries: dict[str, str]) -> list[str]:
    """List libraries that differ by more than a patch, as in "pandas 3.1.2 (here 2.2.3)"."""
    return [
        f"{name} {version} ({f'here {found}' if found else 'not installed here'})"
        for name, version in libraries.items()
        if (found := installed_version(name)).split(".")[:2] != version.split(".")[:2]
    ]


def with_dependencies(
    names: Iterable[str], *, on_every_system: bool = False
) -> dict[str, metadata.Distribution]:
    """Return those of these distributions that are installed, and all that they require."""
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    found: dict[str, metadata.Distribution] = {}
    waiting, seen = [(name, "") for name in names], set()
    while waiting:
        if (wanted := waiting.pop()) in seen:
            continue
        seen.add(wanted)
        name, extra = wanted
        with contextlib.suppress(metadata.PackageNotFoundError):
            found[name] = metadata.distribution(name)
            lines = found[name].requires or ()
            for needed in (Requirement(line) for line in lines if extra or "extra ==" not in line):
                condition = needed.marker
                if not condition or (not on_every_system and condition.evaluate({"extra": extra})):
                    waiting += product([canonicalize_name(needed.name)], ("", *needed.extras))
    return found


def modules_of(distributions: Iterable[metadata.Distribution]) -> set[str]:
    """Return the top-level modules and packages that the distributions install."""
    names = set()
    for distribution in distributions:
        # Some installers keep only one of these two lists.
        names |= set((distribution.read_text("top_level.txt") or "").split())
        for first in {file.parts[0] for file in distribution.files or ()}:
            names.add(inspect.getmodulename(first) or first)
    return set(filter(str.isidentifier, names)) - {"__pycache__"}


def fitting_pythons(libraries: Iterable[str]) -> list[str]:
    """Return the Pythons that the installed versions of the libraries say they support."""
    from packaging.specifiers import SpecifierSet

    fitting = _PYTHONS
    for distribution in map(metadata.distribution, libraries):
        about = distribution.metadata
        allowed = SpecifierSet(",".join(about.get_all("Requires-Python") or ()))
        fitting = [python for python in fitting if f"{python}.99" in allowed]
        # Compiled code is built for each Python, so it does not fit those that came after it.
        if "Root-Is-Purelib: false" in (distribution.read_text("WHEEL") or ""):
            named = {line.rpartition(" :: ")[2] for line in about.get_all("Classifier") or ()}
            if PYTHON in named:
                fitting = [python for python in fitting if python in named]
    return fitting
