"""`results.json`: Gradescope's schema, with the whole result record under `extra_data`."""

from typing import Any

from msgspec.structs import replace

from holdout.grading.result import Result
from holdout.grading.verdicts import ANSWERED, CheckResult, TaskResult, Verdict
from holdout.grading.wording import explain

FILE = "results.json"


def gradescope_results(result: Result, hidden_results: str = "visible") -> dict[str, Any]:
    """Return the contents of `results.json`. Ungraded work has no score, which is not a zero."""
    tests, score = [], result.score
    if hidden_results != "visible":
        for task in public_side(result).tasks:
            tests.append(_test(task, f"{task.name}: public checks", "visible"))
    for task in result.tasks if score is not None else ():
        scored = {"score": round(task.score, 4), "max_score": task.points}
        tests.append(_test(task, task.name, hidden_results) | scored)
    return {
        **({} if score is None else {"score": score}),
        "output": "\n".join(filter(None, [result.reason, *result.notes])),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
        "extra_data": {"holdout": replace(result, bases={})},
    }


def _test(task: TaskResult, name: str, visibility: str) -> dict[str, Any]:
    """Return one of Gradescope's tests. An unmarked answer gets no status, so it has no colour."""
    status = "passed" if task.verdict is Verdict.PASSED else "failed"
    return {
        "name": name,
        **({} if task.label == ANSWERED else {"status": status}),
        "output": explain(task) or task.label,
        "visibility": visibility,
    }


def public_side(result: Result) -> Result:
    """Return what may be shown while hidden results are not: the public verdicts, unscored."""
    failed = {task.name for task in result.tasks if any(not c.on_hidden for c in task.failures)}
    tasks = [
        TaskResult(
            task.name,
            task.points,
            [_public_check(check) for check in task.checks if not check.hidden_only],
            task.diagnosis if task.name in failed else None,
            [name for name in task.fix_first if name in failed and task.name in failed],
            task.notes if task.name in failed else [],
        )
        for task in result.tasks
    ]
    return replace(result, tasks=tasks, bases={})


def _public_check(check: CheckResult) -> CheckResult:
    if check.on_hidden or check.verdict is Verdict.PASSED:
        return CheckResult(check.title, Verdict.PASSED, check.points, form_only=check.is_question)
    return check
