"""Install what the assignments need into .venv, and say what to do first.

This file keeps to the syntax of Python 3.6, so that an old Python can still say what is wrong.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
COMMANDS = VENV / ("Scripts" if os.name == "nt" else "bin")
VENV_PYTHON = COMMANDS / ("python.exe" if os.name == "nt" else "python")
MADE_IN = VENV / "made-in.txt"  # an environment stops working when its folder is moved
KEPT_EXTRAS = VENV / "extras.txt"  # those that the .venv before this one had
THIS_PYTHON = "{}.{}".format(*sys.version_info)
# Building these from source takes compilers, and would hide the cause of a failure.
COMPILED = "numpy,pandas,scipy,scikit-learn,statsmodels,matplotlib"
# pip would compile every module to bytecode, the libraries' own tests too. Importing what the
# checks use compiles under a third as much, and the first check is as quick as any.
FIRST_IMPORTS = (
    "import holdout.student.terminal, holdout.sandbox.guest.serve, pytest, "
    "scipy.stats, sklearn.ensemble, sklearn.pipeline"
)
# Tools that come when asked for: --NAME installs requirements-NAME.txt.
EXTRAS = {
    "notebook": {"package": "jupyterlab", "commands": ["jupyter", "jupyter-lab"]},
    "otter": {"package": "otter_grader", "commands": ["otter"]},
}

WRONG_PYTHON = "The libraries that the course uses cannot be installed for this Python. {fitting}"
# What pip's errors mean. The first pattern that matches gives the cause.
CAUSES = [
    (r"No space left|Disk quota exceeded|not enough space", "The disk is full. Free about 1 GB."),
    (r"Long Path|path too long", "This folder's path is too long. Move it to C:\\course, say."),
    (r"Permission denied|Access is denied|WinError 32", "A file in .venv is locked or read-only. "
     "Close Jupyter and any other Python that uses it."),
    (r"ResolutionImpossible", "The libraries in requirements.txt conflict. Tell the course staff."),
    (r"No matching distribution found for holdout", "The course's tools are missing from the "
     ".holdout folder. Unpack the whole download again."),
    (r"from versions: \d|requires a different Python", WRONG_PYTHON),
    (r"CERTIFICATE_VERIFY_FAILED|SSLError", "The package index's certificate was refused. "
     "A proxy or a VPN may be in the way: try another network."),
    (r"Retrying \(|ConnectionError|ProxyError|timed out", "The package index cannot be reached. "
     "Check your connection."),
    (r"No matching distribution", WRONG_PYTHON),
]  # fmt: skip


def main(options: list) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--notebook", action="store_true", help="add what notebooks need")
    parser.add_argument("--otter", action="store_true", help="add otter, for `otter check`")
    asked = {extra for extra, given in vars(parser.parse_args(options)).items() if given}
    restore_hidden_files()
    try:
        graders = (HERE / ".holdout/python-version").read_text(encoding="utf-8").strip()
        fitting = (HERE / ".holdout/pythons.txt").read_text(encoding="utf-8").split()
    except FileNotFoundError:
        sys.exit(
            "The hidden folder .holdout is missing here, or is not whole. Unpack the whole "
            "download, and run the start.py in it. If it has no .holdout, tell the course staff."
        )
    advice = (
        f"The assignments need 64-bit Python {in_words(fitting)}, and are graded on {graders}.\n"
        f"Install Python {graders} from python.org, and run start.py again."
    )
    kept = installed_extras()
    version = prepare_environment(graders, fitting)
    if not version:
        sys.exit(f"This is Python {THIS_PYTHON}. {advice}")
    KEPT_EXTRAS.write_text(" ".join(sorted(kept)), encoding="utf-8")
    print("Installing the libraries. The first time, this takes a minute or two.", flush=True)
    failed, said = install(asked | kept)
    if failed:
        cause = cause_of(said).format(fitting=advice)
        sys.exit(f"{said}\n\nThe install failed, under Python {version}. {cause}")
    run(VENV_PYTHON, "-c", f"import sys; sys.dont_write_bytecode = False; {FIRST_IMPORTS}")
    write_reminders()
    say_first_steps(has_notebook="notebook" in asked | kept)
    if version != graders:
        print(
            f"\nYou have Python {version}, and the grader has {graders}. That will do, but code "
            f"that needs {version} will fail there. To match the grader, install Python {graders} "
            "and run start.py again."
        )


def install(extras: set) -> tuple:
    lists = (f"requirements-{extra}.txt" for extra in sorted(extras))
    # A course that has no list for an extra has put its tools in requirements.txt.
    files = ["requirements.txt", *(name for name in lists if (HERE / name).exists())]
    options = ["--no-compile", "--prefer-binary", "--only-binary", COMPILED]
    return pip("install", *options, *(f"--requirement={file}" for file in files))


def installed_extras() -> set:
    """Return the extras that .venv has, however they came, or is still to be given again."""
    kept = KEPT_EXTRAS.read_text(encoding="utf-8").split() if KEPT_EXTRAS.exists() else []
    libraries = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    return {
        name
        for name, extra in EXTRAS.items()
        if name in kept or any(VENV.glob(f"{libraries}/{extra['package']}-*.dist-info"))
    }


def write_reminders() -> None:
    """Have each command that is not installed say how to get it. pip replaces these scripts."""
    for name, extra in EXTRAS.items():
        for command in extra["commands"]:
            if shutil.which(command, path=str(COMMANDS)):
                continue
            said = (
                f"{command} is not installed yet. To add it, go to the folder that has start.py, "
                f"and run: python start.py --{name}"
            )
            if os.name == "nt":  # Windows prefers the .exe that pip adds
                path, script = COMMANDS / f"{command}.bat", f"@echo {said}\n@exit /b 1\n"
            else:
                path, script = COMMANDS / command, f"#!/bin/sh\necho '{said}' >&2\nexit 1\n"
            path.write_text(script, encoding="ascii")
            path.chmod(0o755)


def say_first_steps(has_notebook: bool) -> None:
    first = first_assignment()
    activate = r".venv\Scripts\activate" if os.name == "nt" else "source .venv/bin/activate"
    print(
        f"\nReady. Open {first}/handout.html, and {first}/{first}.py in your editor. Then:\n\n"
        f"    {activate}\n    cd {first}\n    holdout check --watch\n\n"
        "Each time you save, it says what passes and what to do next.\n"
    )
    if has_notebook:
        print(
            f"For the notebook, run `jupyter lab {first}.ipynb` there, or choose .venv in VS Code."
        )
    else:
        print("For notebooks, in JupyterLab or VS Code, run this in the folder that has start.py:")
        print("\n    python start.py --notebook")


def first_assignment() -> str:
    """Return the assignment in this folder that comes first in the course."""
    here = sorted(key.parents[1].name for key in HERE.glob("*/.holdout/public.key"))
    order = HERE / ".holdout/order.txt"
    names = order.read_text(encoding="utf-8").split() if order.exists() else []
    return next((name for name in names if name in here), here[0])


def restore_hidden_files() -> None:
    """Zipping or uploading a folder often drops them, so each assignment holds a spare copy."""
    lost = not (HERE / ".holdout/python-version").exists()
    for tools in sorted(HERE.glob("*/*.tools")):
        places = {} if (tools.parent / ".holdout/public.key").exists() else {"folder": tools.parent}
        places.update({"root": HERE} if lost else {})
        with zipfile.ZipFile(tools) as archive:
            for entry in archive.namelist():
                place, _, name = entry.partition("/")
                if place in places and not (places[place] / name).exists():
                    (places[place] / name).parent.mkdir(parents=True, exist_ok=True)
                    (places[place] / name).write_bytes(archive.read(entry))


def prepare_environment(graders: str, fitting: list) -> str:
    """Have .venv hold the best Python on this machine. Return its version, or "" if none fits."""
    moved = MADE_IN.exists() and MADE_IN.read_bytes() != os.fsencode(HERE)
    present = "" if moved else version_of([VENV_PYTHON], "import pip")
    choices = [graders, *(it for it in (present, THIS_PYTHON) if it in fitting), *fitting]
    if as_numbers(THIS_PYTHON) > as_numbers(fitting[-1]):
        choices.append(THIS_PYTHON)  # it may fit, though the libraries do not say so
    for version in choices:
        if version == present:
            return version
        python = find_python(version)
        if python:
            print(f"Making .venv with Python {version}.", flush=True)
            failed, said = run(*python, "-m", "venv", "--clear", VENV)
            if failed:
                sys.exit(f"{said}\n\nPython {version} could not make .venv: see above.")
            MADE_IN.write_bytes(os.fsencode(HERE))
            # These two save 20 MB: venv compiles all of pip, and on 3.11 it adds setuptools.
            pip("uninstall", "--yes", "setuptools")
            pip("install", "--no-compile", "--force-reinstall", "--retries=0", "pip")
            return version
    return ""


def find_python(version: str) -> list:
    """Return the command that starts this version of Python from outside .venv, if one does."""
    commands = [[sys.executable], [f"python{version}"], ["py", f"-{version}"]]
    for program, *options in commands:
        path = shutil.which(program)
        if path and VENV not in Path(path).parents and version_of([path, *options]) == version:
            return [path, *options]
    return []


def version_of(python: list, first: str = "pass") -> str:
    """Return a Python's version, or "" if it does not start, or fails to run `first`."""
    failed, said = run(*python, "-c", f"{first}; import sys; print('%d.%d' % sys.version_info[:2])")
    return "" if failed else said.rpartition("\n")[2]


def pip(*words: str) -> tuple:
    return run(VENV_PYTHON, "-B", "-m", "pip", "--quiet", "--disable-pip-version-check", *words)


def run(*command: object) -> tuple:
    """Return a command's exit status, and all that it printed."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, cwd=HERE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        return 1, str(error)
    return done.returncode, done.stdout.decode("ascii", "ignore").replace("\r", "").strip()


def cause_of(said: str) -> str:
    causes = (cause for pattern, cause in CAUSES if re.search(pattern, said))
    return next(causes, "pip gives the cause above. Show that to the course staff.")


def as_numbers(version: str) -> list:
    return [int(number) for number in version.split(".")]


def in_words(versions: list) -> str:
    return " or ".join(filter(None, [", ".join(versions[:-1]), versions[-1]]))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped before the install was complete. Run the same command to finish it.")
