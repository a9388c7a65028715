"""Reading the YAML files that people write, with errors that name the key and the fix."""

import difflib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML, SafeConstructor, ScalarNode, YAMLError

from holdout.errors import HoldoutError
from holdout.files import write_atomically

T = TypeVar("T")
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class Schema(BaseModel):
    """A part of a YAML file. A key that it does not know is a typo, and so an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class _KeepsZeros(SafeConstructor):
    """Leaves 00123 as text: it is a student's id, and 123 may be another's."""

    def construct_yaml_int(self, node: ScalarNode) -> Any:
        padded = node.value.isdigit() and node.value != str(int(node.value))
        return node.value if padded else super().construct_yaml_int(node)

    yaml_constructors = SafeConstructor.yaml_constructors | {
        "tag:yaml.org,2002:int": construct_yaml_int
    }


def read_text(path: Path) -> str:
    """Read one of the course's pages or programs."""
    _require_readable(path)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise HoldoutError(f"{path} is not UTF-8 text. Save it with that encoding.") from None


def conflict_line(path: Path) -> int | None:
    """Return the number of the first line that git wrote to mark a conflict."""
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if line.startswith((b"<<<<<<< ", b">>>>>>> ")):
            return number
    return None


def _require_readable(path: Path) -> None:
    if not path.is_file():
        raise HoldoutError(f"{path} is missing.")
    if line := conflict_line(path):
        raise HoldoutError(
            f"{path}, line {line}: a merge has left two versions here. Keep the one that you want, "
            "delete the lines with <<<<<<<, ======= and >>>>>>>, and run `holdout upgrade` again."
        )


def read_yaml(path: Path, schema: type[T]) -> T:
    """Read `path`, and validate it against `schema`."""
    _require_readable(path)
    try:
        content = _parsed(path, path.read_bytes())
    except (YAMLError, ValueError, RecursionError) as error:
        raise HoldoutError(f"{path} is not valid YAML: {error}") from None
    adapter = TypeAdapter(schema)
    try:
        return adapter.validate_python({} if content is None else content)
    except ValidationError as error:
        keys = sorted(set(_keys(adapter.json_schema())))
        problems = "".join(f"\n  {_explain(problem, keys)}" for problem in error.errors())
        raise HoldoutError(f"{path} needs fixing:{problems}") from None


@lru_cache(maxsize=256)
def _parsed(path: Path, content: bytes) -> Any:
    """Parse a file once for as long as it is unchanged. Validation copies the result."""
    yaml = YAML(typ="safe", pure=True)  # the C parser knows only YAML 1.1
    yaml.Constructor = _KeepsZeros
    stream = io.BytesIO(content)
    stream.name = str(path)  # errors quote it
    return yaml.load(stream)


@contextmanager
def editing(path: Path) -> Iterator[Any]:
    """Give a YAML file's content, and write it back with its comments and its order."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1000
    content = yaml.load(path)
    yield content
    yaml.dump(content, written := io.StringIO())
    write_atomically(path, written.getvalue())


def _keys(json_schema: dict[str, Any]) -> Iterator[str]:
    for model in (json_schema, *json_schema.get("$defs", {}).values()):
        yield from model.get("properties", ())


def _explain(problem: ErrorDetails, keys: list[str]) -> str:
    where = ".".join(map(str, problem["loc"])) or "top level"
    if problem["type"] == "missing":
        return f"{where}: this key is required. Add it."
    if problem["type"] == "extra_forbidden":
        near = difflib.get_close_matches(str(problem["loc"][-1]).lower(), keys, n=1)
        return f"{where}: unknown key. " + (f"Did you mean '{near[0]}'?" if near else "Remove it.")
    if problem["type"] == "string_type" and isinstance(problem["input"], dict):
        return f"{where}: this must be text. Put it in quotes if it has a colon."
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    if isinstance(problem["input"], dict | list):
        return f"{where}: {message}."
    return f"{where}: {message}. It is now {problem['input']!r}."
