"""The YAML files of one assignment: published numbers, hints, explanations and the rubric."""

from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Literal, Self, TypeVar

from pydantic import Field, PositiveFloat, model_validator

from holdout.course.documents import Schema, read_yaml
from holdout.course.layout import Assignment

T = TypeVar("T")


class Published(Schema):
    """One number that a source prints. `value` is text, since its last digit is its precision."""

    label: str
    value: str
    section: str
    needs: list[str] = Field(default_factory=list)
    within: PositiveFloat | None = None
    reason: str = ""
    stand_in: bool = False

    @model_validator(mode="after")
    def _departures_have_reasons(self) -> Self:
        if (self.within or self.stand_in) and not self.reason:
            raise ValueError("a number with `within` or `stand_in` needs a `reason`")
        return self

    @property
    def rounding(self) -> float | None:
        """Half a unit of the last printed digit; None if the value is not a number."""
        try:
            return 0.5 * 10.0 ** int(Decimal(self.value).as_tuple().exponent) * (1 + 1e-9)
        except (InvalidOperation, ValueError):
            return None

    @property
    def margin(self) -> float | None:
        """How far from the printed value a result may lie and still be graded right."""
        return self.within or self.rounding

    def status(self, obtained: float | str | None) -> Literal["exact", "close", "not reproduced"]:
        """Say how well `obtained` matches the printed value."""
        if self.stand_in or obtained is None:
            return "not reproduced"
        if isinstance(obtained, str) or self.rounding is None:
            return "exact" if obtained == self.value else "not reproduced"
        gap = abs(obtained - float(self.value))
        if gap <= self.rounding:
            return "exact"
        return "close" if self.within and gap <= self.within else "not reproduced"


class Criterion(Schema):
    points: PositiveFloat
    earned_by: str


class Rubric(Schema):
    """How a person marks one written question."""

    criteria: list[Criterion] = Field(min_length=1)
    model_answer: str

    @property
    def points(self) -> float:
        return sum(criterion.points for criterion in self.criteria)


def published_numbers(assignment: Assignment) -> dict[str, Published]:
    return _read(assignment.public / "published.yml", dict[str, Published])


def hints(assignment: Assignment) -> dict[str, list[str]]:
    return _read(assignment.public / "hints.yml", dict[str, list[str]])


def explanations(assignment: Assignment) -> dict[str, dict[str, str]]:
    """Return why each option of each concept question is right or wrong."""
    return _read(assignment.secret / "concepts.yml", dict[str, dict[str, str]])


def rubrics(assignment: Assignment) -> dict[str, Rubric]:
    return _read(assignment.secret / "rubric.yml", dict[str, Rubric])


def _read(path: Path, schema: type[dict[str, T]]) -> dict[str, T]:
    """Read a file of this kind. A missing file counts as an empty one."""
    return read_yaml(path, schema) if path.exists() else {}
