"""What a class got right and wrong, task by task and check by check."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from statistics import fmean, median

import msgspec

from holdout.grading.result import Result
from holdout.grading.verdicts import Diagnosis, TaskResult, Verdict

BINS = 10
# A check is suspect if at most this share of students pass it, and enough have tried.
SUSPECT_SHARE, SUSPECT_TRIED = 0.15, 5


class CheckSummary(msgspec.Struct):
    task: str
    title: str
    passed: int = 0
    tried: int = 0
    failed_only_hidden: int = 0

    @property
    def suspect(self) -> bool:
        return self.tried >= SUSPECT_TRIED and self.passed <= SUSPECT_SHARE * self.tried


class TaskSummary(msgspec.Struct, frozen=True):
    name: str
    points: float
    mean: float
    verdicts: Counter[Verdict]
    checks: list[CheckSummary]


class MistakeGroup(msgspec.Struct, frozen=True):
    task: str
    diagnosis: Diagnosis
    students: list[str]


class Summary(msgspec.Struct, frozen=True):
    graded: int
    max_score: float
    median: float
    mean: float
    histogram: list[int]  # by tenth of the points; full marks are in the last
    tasks: list[TaskSummary]
    mistakes: list[MistakeGroup]  # the commonest first

    @property
    def suspects(self) -> list[CheckSummary]:
        return [check for task in self.tasks for check in task.checks if check.suspect]


def summarise(results: Mapping[str, Result]) -> Summary | None:
    """Sum up each student's result, of those that have a score. With none, return None."""
    scores = {key: score for key, result in results.items() if (score := result.score) is not None}
    if not scores:
        return None
    tasks: dict[str, list[TaskResult]] = defaultdict(list)
    mistakes: dict[tuple[str, str], MistakeGroup] = {}
    for student in scores:
        for task in results[student].tasks:
            tasks[task.name].append(task)
            if found := task.diagnosis:
                group = MistakeGroup(task.name, found, [])
                mistakes.setdefault((task.name, found.name), group).students.append(student)
    most = max(results[student].max_score for student in scores)
    bins = Counter(
        min(int(BINS * score / (most or 1) + 1e-9), BINS - 1) for score in scores.values()
    )
    return Summary(
        len(scores),
        most,
        median(scores.values()),
        fmean(scores.values()),
        [bins[number] for number in range(BINS)],
        [_task(name, found) for name, found in tasks.items()],
        sorted(mistakes.values(), key=lambda group: -len(group.students)),
    )


def _task(name: str, results: list[TaskResult]) -> TaskSummary:
    outcomes = Counter(
        (place, check.title, check.verdict, check.on_hidden)
        for task in results
        for place, check in enumerate(task.checks)
    )
    checks: dict[tuple[int, str], CheckSummary] = {}
    for (place, title, verdict, on_hidden), students in outcomes.items():
        check = checks.setdefault((place, title), CheckSummary(name, title))
        check.passed += students if verdict is Verdict.PASSED else 0
        check.tried += students if verdict is not Verdict.NOT_STARTED else 0
        check.failed_only_hidden += students if on_hidden else 0
    return TaskSummary(
        name,
        results[0].points,
        fmean(task.score for task in results),
        Counter(task.verdict for task in results),
        list(checks.values()),
    )
