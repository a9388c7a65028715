"""The size, the packages and the seconds of each way to install, for a student and an instructor.

A size is the sum of the sizes of the environment's files, pip included, in MB of a million bytes.
Beside it is what `du -sm` gives, which counts whole blocks in MB of 2**20 bytes. Python itself and
the installers' caches are not counted. The student's and the instructor's installs run side by
side, and the seconds are by the clock, so they depend on the index and on what is cached.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GOAL_MB = 450
PYTHON = Path(sys.base_prefix, "bin/python3")
UV = (sys.executable, "-m", "uv")
NAME = "purged_cv"  # its checks use scikit-learn
EVERY_LIBRARY = "import matplotlib.pyplot, seaborn, statsmodels.api, sklearn.ensemble, tqdm"


def run(*command: object, cwd: Path) -> None:
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, capture_output=True)


def row(label: str, environment: Path, *commands: tuple[object, ...], cwd: Path) -> str:
    """Run the commands, and describe the environment as they leave it."""
    start = time.perf_counter()
    for command in commands:
        run(*command, cwd=cwd)
    seconds = time.perf_counter() - start
    size = sum(path.lstat().st_size for path in environment.rglob("*") if not path.is_dir()) / 1e6
    blocks = int(subprocess.check_output(["du", "-sm", environment]).split()[0])
    packages = len(list(environment.glob("lib/*/site-packages/*.dist-info")))
    return (
        f"  {label:48} {size:5.0f} {size / GOAL_MB:7.2f}x {blocks:7.0f} {packages:9} {seconds:8.1f}"
    )


def student(folder: Path) -> Iterator[str]:
    bundle, own = folder / "bundle", folder / "own"
    run(sys.executable, "-m", "holdout", "study", bundle, NAME, cwd=ROOT)
    venv, work = bundle / ".venv", bundle / NAME
    shutil.copy(ROOT / "reference" / NAME / "solution.py", work / f"{NAME}.py")
    start, check = (PYTHON, "start.py"), (venv / "bin/holdout", "check")
    yield row("python start.py", venv, start, cwd=bundle)
    yield row("  the first holdout check", venv, check, cwd=work)
    yield row("  the second", venv, check, cwd=work)
    yield row("  pytest", venv, (venv / "bin/pytest",), cwd=work)
    yield row("  using every library", venv, (venv / "bin/python", "-c", EVERY_LIBRARY), cwd=work)
    yield row("  python start.py, again", venv, start, cwd=bundle)
    yield row("  --notebook (no goal)", venv, (*start, "--notebook"), cwd=bundle)
    yield row("  --otter too (no goal)", venv, (*start, "--otter"), cwd=bundle)
    yield from with_pip(own, "-r requirements.txt", cwd=bundle)


def instructor(folder: Path) -> Iterator[str]:
    venv = folder / "instructor"
    make, install = (*UV, "venv", "-p", PYTHON, venv), (*UV, "pip", "install", "-p", venv)
    yield row("uv pip install .", venv, make, (*install, "."), cwd=ROOT)
    demo = (venv / "bin/holdout", "demo", "--out", folder / "demo")
    yield row("  holdout demo, which releases and grades", venv, demo, cwd=ROOT)
    yield row('  uv pip install ".[server]" (no goal)', venv, (*install, ".[server]"), cwd=ROOT)
    yield from with_pip(folder / "pip", ".", cwd=ROOT)


def with_pip(venv: Path, what: str, cwd: Path) -> Iterator[str]:
    """To save a second install, the bytecode that pip writes by default is added afterwards."""
    install = (venv / "bin/pip", "install", "--no-compile", *what.split())
    yield row(
        f"pip install --no-compile {what}", venv, (PYTHON, "-m", "venv", venv), install, cwd=cwd
    )
    compile_all = (venv / "bin/python", "-m", "compileall", "-qq", venv / "lib")
    yield row("  with all bytecode, as plain pip leaves it", venv, compile_all, cwd=cwd)


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as threads:
        tables = threads.map(list, [student(Path(name)), instructor(Path(name))])
        for who, rows in zip(("A student's", "An instructor's"), tables, strict=True):
            title = f"{who} install (goal: {GOAL_MB} MB)"
            print(f"{title:50}    MB  of goal  du -sm  packages  seconds")
            print(*rows, sep="\n", flush=True)


if __name__ == "__main__":
    main()
