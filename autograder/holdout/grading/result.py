"""The result of grading one submission. The gradebook adds lateness, overrides and totals."""

from enum import StrEnum

import msgspec

from holdout.grading.verdicts import TaskResult

FORMAT = 1


class Status(StrEnum):
    GRADED = "graded"
    HELD = "held"  # the grader failed: fix the cause and grade again
    REVIEW = "review"  # the submission cannot be read, or is ambiguous: a person must look


class Provenance(msgspec.Struct):
    """All that a grade depends on. If none of it has changed, neither would the grade."""

    submission: str
    checks: str  # covers the checks, the reference, the seed, the points and the limits
    data: dict[str, str]  # by data set: its source and hash
    versions: dict[str, str]
    confinement: list[str]


class Basis(msgspec.Struct, array_like=True):
    """What a task's result rests on. While that stays the same, a regrade keeps the result."""

    digest: str  # of the task's checks and its part of the key
    seconds: float  # at least the CPU time of all of its calls together
    longest_call: float
    kept: bool = False  # the task's result comes from an earlier grading


class Result(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    assignment: str
    title: str
    student: str
    status: Status
    reason: str = ""  # why the status is not "graded"
    max_score: float
    tasks: list[TaskResult] = []
    graded_file: str = ""
    notes: list[str] = []  # what the loader skipped, and the like
    written: dict[str, str] = {}  # by question: the answer that a person will mark
    images: dict[str, str] = {}  # data URIs, by the id that stands for each in `written`
    written_files: list[str] = []  # files with prose or pictures that `written` may not show
    provenance: Provenance
    # By task. They are for the gradebook alone: a digest would confirm a guess at a quiz's answers.
    bases: dict[str, Basis] = {}

    @property
    def score(self) -> float | None:
        """The automatic score. There is none, rather than a zero, unless the work was graded."""
        if self.status is not Status.GRADED:
            return None
        return round(sum(task.score for task in self.tasks), 4)
