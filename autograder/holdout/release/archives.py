"""The engine alone, as the wheel that goes into each bundle and autograder zip."""

import tempfile
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from holdout import __version__
from holdout.course import Course
from holdout.files import ENGINE, digest

DISTRIBUTION = "holdout_engine"


@dataclass(frozen=True)
class Wheel:
    version: str
    content: bytes

    @property
    def name(self) -> str:
        return f"{DISTRIBUTION}-{self.version}-py3-none-any.whl"

    @property
    def requirement(self) -> str:
        return f"{DISTRIBUTION}=={self.version}"


def requirements_of(group: str) -> list[str]:
    """Return one group of the dependencies that pyproject.toml declares."""
    return project_table()["optional-dependencies"][group]


@cache
def engine_wheel() -> Wheel:
    """Build the running engine, without the course. The same code gives the same bytes."""
    from hatchling.builders.wheel import WheelBuilder

    files = (path for path in sorted(ENGINE.rglob("*")) if "__pycache__" not in path.parts)
    named = {path.relative_to(ENGINE).as_posix(): path for path in files if path.is_file()}
    code = digest(*named, *(path.read_bytes() for path in named.values()))
    # No index can hold a version with a local part, so pip can find this wheel and no other.
    version = f"{__version__}+h{code[:8]}"
    project = {name: project_table()[name] for name in ("requires-python", "scripts")}
    project |= {
        "name": DISTRIBUTION,
        "version": version,
        "dependencies": requirements_of("student"),
    }
    build: dict[str, Any] = {"force-include": {str(ENGINE): ENGINE.name}, "bypass-selection": True}
    build["core-metadata-version"] = "2.1"  # a host may have an old pip
    config = {"project": project, "tool": {"hatch": {"build": {"targets": {"wheel": build}}}}}
    with tempfile.TemporaryDirectory() as folder:
        (built,) = WheelBuilder(folder, config=config).build(
            directory=folder, versions=["standard"]
        )
        return Wheel(version, Path(built).read_bytes())


def project_table() -> dict[str, Any]:
    """Return what pyproject.toml says of the project."""
    return tomllib.loads((Course.installed().root / "pyproject.toml").read_text("utf-8"))["project"]
