"""Giving the checks the release's libraries on a host that has its own, such as Colab.

They go into an environment in the user's cache folder. Nothing of the host's is changed. This runs
in the student's kernel, which may have none of our libraries but `packaging`: ipykernel needs it.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from holdout.errors import HoldoutError
from holdout.files import digest

THIS_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_PIP_FOR_OTHERS = Requirement("pip>=22.3")  # which can install for another interpreter


def prepare(lines: list[str], release_python: str) -> str:
    """Return an interpreter that meets the requirements. Lend the kernel any that it lacks."""
    wanted = [
        needed
        for needed in map(Requirement, lines)
        if not needed.marker or needed.marker.evaluate()
    ]
    if not (unmet := [needed for needed in wanted if not _is_met(needed)]):
        return sys.executable
    absent = [needed for needed in unmet if not _installed(needed.name)]
    pinned = [needed.name for needed in unmet if _pin(needed) and needed not in absent]
    own = [f"{name} {_installed(name)}" for name in pinned]
    python = _find_python(release_python)
    folder = _environment(python or sys.executable, wanted, release_python)
    if absent:
        lent = _environment(sys.executable, absent, release_python) if python else folder
        sys.path.append(_path(lent, "purelib"))  # last, so that it hides none of the host's
    if own:
        print(
            f"Your cells run with this machine's own {', '.join(own)}.\n"
            "The checks run with the course's versions, as grading does."
        )
    return _interpreter(folder)


def _is_met(needed: Requirement) -> bool:
    """Say whether a requirement is installed. As in grading, the patch version may differ."""
    found = _installed(needed.name)
    if pin := _pin(needed):
        return found.split(".")[:2] == pin.split(".")[:2]
    return bool(found) and needed.specifier.contains(found, prereleases=True)


def _pin(needed: Requirement) -> str:
    return next((rule.version for rule in needed.specifier if rule.operator == "=="), "")


def _installed(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return ""


def _find_python(version: str) -> str:
    """Return the release's own Python, if it is not the kernel's and this machine has it."""
    if version == THIS_PYTHON or not (path := shutil.which(f"python{version}")):
        return ""
    return "" if _run(path, "-c", "import venv").returncode else path


def _environment(python: str, wanted: list[Requirement], release_python: str) -> Path:
    requirements = list(map(str, wanted))
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "holdout/notebooks"
    folder = cache / digest(python, sys.version, *requirements)[:12]
    if folder.exists():
        return folder
    print(f"Installing libraries into {folder}. This takes a minute or two.", flush=True)
    cache.mkdir(parents=True, exist_ok=True)
    # The folder gets its final name only when it is complete, so an interrupted install leaves
    # nothing behind.
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        draft = Path(scratch, "environment")
        # Colab's Python, like Debian's, cannot put pip into a new environment.
        if _is_met(_PIP_FOR_OTHERS):
            bare = ["--without-pip"]
            pip = [sys.executable, "-m", "pip", "--python", _interpreter(draft)]
        else:
            bare, pip = [], [_interpreter(draft), "-m", "pip"]
        install = ["install", "--quiet", "--no-compile", "--only-binary", ":all:", *requirements]
        for command in ([python, "-m", "venv", *bare, str(draft)], [*pip, *install]):
            if (done := _run(*command)).returncode:
                raise HoldoutError(
                    f"{done.stdout[-1500:]}\nThe libraries could not be installed: see above. This "
                    f"needs the network and 1 GB of disk. The course was made for Python "
                    f"{release_python}, and this kernel has {THIS_PYTHON}."
                )
        if not folder.exists():  # another notebook may have been quicker
            draft.rename(folder)
    return folder


def _run(*command: str) -> "subprocess.CompletedProcess[str]":
    # A hub may tell pip to install for the user, or Python to look in folders of the host's.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(
        command,
        env=variables | {"PIP_USER": "0"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def _path(environment: Path, name: str) -> str:
    return sysconfig.get_path(name, "venv", {"base": environment, "platbase": environment})


def _interpreter(environment: Path) -> str:
    return str(Path(_path(environment, "scripts"), "python.exe" if os.name == "nt" else "python"))
