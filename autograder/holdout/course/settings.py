"""The schema of `grading.yml`. The docstring under each field goes into docs/reference.md."""

import re
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    model_validator,
)

from holdout.course.documents import Name, Schema
from holdout.course.policy import AssignmentPolicy, Policy, in_words


def _library_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]*", name):
        raise ValueError(
            f"'{name}' must be one library's name alone, as in [arch, xgboost]. "
            "A release pins the version that is installed"
        )
    return name


def _address(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s#?]+", address):
        raise ValueError(
            "it must be the address of the site's folder, as in https://example.edu/ml"
        )
    return address.removesuffix("index.html")


def _listed(names: object) -> object:
    """Accept a list of names that is written without brackets."""
    return names.replace(",", " ").split() if isinstance(names, str) else names or []


def _parts(points: object) -> object:
    """A single number is one part, named `mark`."""
    return points if isinstance(points, dict) else {"mark": points}


# A name that pip knows, with no version: a release pins the one that is installed.
Library = Annotated[str, AfterValidator(_library_name)]


class Limits(Schema):
    """What a student's code may use."""

    cpu_seconds: PositiveFloat = 10
    """The CPU time of one call, unless `times_reference` allows more."""
    times_reference: PositiveFloat = 50
    """A call may take this many times as long as the reference does."""
    submission_seconds: PositiveFloat = 200
    """The CPU time that all tasks share. The default fits within Gradescope's default timeout."""
    memory_mb: int = Field(default=400, ge=64)
    """Memory, beyond the loaded libraries. At least 64."""


class AssignmentSettings(AssignmentPolicy):
    source: str = ""
    """The text that it teaches, such as a chapter."""
    data: list[Name] = Field(default_factory=list)
    """The [data sets](data.md) that its release includes."""
    libraries: list[Library] = Field(default_factory=list)
    """Libraries that students may import here, besides the course's."""
    tasks: dict[Name, NonNegativeFloat] = Field(default_factory=dict)
    """The points of each task, by the name of its function."""
    skip: Annotated[list[str], BeforeValidator(_listed)] = Field(default_factory=list)
    """Tasks and questions to leave out. Students get the code of a task that other code needs."""
    title: str = ""
    """The name of an exam or a talk. An assignment with tasks is named by its handout."""
    points: Annotated[dict[Name, PositiveFloat], BeforeValidator(_parts)] = Field(
        default_factory=dict
    )
    """In place of `tasks`, for an exam or a talk that people mark: a number, or one by part."""

    @property
    def is_exam(self) -> bool:
        return bool(self.points)

    @model_validator(mode="after")
    def _has_tasks_or_points(self) -> Self:
        if bool(self.tasks) == self.is_exam:
            raise ValueError(
                "give either `tasks`, each with its points, or, for an exam or a talk that people "
                "mark, `points`, as in `points: 60`"
            )
        if self.tasks and self.title:
            raise ValueError("its title is the first heading of its handout. Remove `title`")
        if taken := self.points.keys() & {"total", "adjustment"}:
            raise ValueError(f"'{min(taken)}' has its own meaning in a mark sheet. Rename the part")
        if self.is_exam and (self.late or self.extensions or self.skip):
            raise ValueError("it has no tasks, so it takes no `late`, `extensions` or `skip`")
        return self


class Settings(Schema):
    title: str = "Course"
    """The course's name, on pages and on the website."""
    website: Annotated[str, AfterValidator(_address)] = ""
    """Where `holdout site` is served from, so that feedback can link to a handout's sections."""
    demo: Name | None = None
    """The assignment that `holdout demo` shows; by default the first."""
    limits: Limits = Limits()
    libraries: list[Library] = Field(default_factory=list)
    """What students may import besides [the defaults](grading.md#python-and-libraries)."""
    policy: Policy = Policy()
    hidden_results: Literal["visible", "after_due_date", "after_published", "hidden"] = (
        "after_due_date"
    )
    """When Gradescope and the server show the score and the results of hidden checks: `visible`,
    `after_due_date`, `after_published` or `hidden`."""
    assignments: dict[Name, AssignmentSettings]
    """Each assignment by its id, in the course's order."""

    @property
    def has_title(self) -> bool:
        return "title" in self.model_fields_set

    def due_in_words(self, assignment: str) -> str:
        due = self.assignments[assignment].due
        return in_words(self.policy.local(due)) if due else ""

    @model_validator(mode="after")
    def _dates_can_be_placed(self) -> Self:
        for name, assignment in self.assignments.items():
            release, due = assignment.release, assignment.due
            if (release or due) and not self.policy.zone:
                raise ValueError(
                    f"{name} has a `{'due' if due else 'release'}` date, so `policy` needs a "
                    "`zone`, such as America/New_York"
                )
            if release and due and self.policy.local(release) > self.policy.local(due):
                raise ValueError(f"{name}'s `release` date comes after its `due` date")
            if assignment.extensions and not assignment.due:
                raise ValueError(f"{name} has `extensions`, so it needs a `due` date")
        return self
