"""Judging only those tasks whose results may differ from the ones that a submission already has.

A result that is wrongly kept is a wrong grade, so every doubt leads to judging again.
"""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from holdout.answer_key.key import TaskKey
from holdout.answer_key.versions import python_note
from holdout.files import digest
from holdout.grading.budget import Budget
from holdout.grading.judge import Judge, Judgement, trace_causes
from holdout.grading.result import Basis, Result, Status
from holdout.grading.task_digests import task_digests
from holdout.grading.task_run import TaskRun
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.sandbox.host.runners import Runner
from holdout.sandbox.protocol import LoadMode
from holdout.submission.choose import Submission

# Times are rounded up to this, so that two runs of quick code give equal results.
_STEP_SECONDS = 0.25


class Regrader:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        limit = repr(judge.statement_seconds)
        digests = task_digests(judge.key, judge.definitions)
        self.digests = {name: digest(own, limit) for name, own in digests.items()}

    def fill_in(
        self,
        result: Result,
        earlier: Result | None,
        submission: Submission,
        runner: Callable[[], Runner],
        *,
        reveal: bool = False,
        on_task: Callable[[TaskResult], None] | None = None,
    ) -> None:
        """Give `result` its tasks, notes and bases. `on_task` hears only of a full grading."""
        judge = partial(self.judge.judge, submission, reveal=reveal)
        kept = self._unchanged(earlier, result) if earlier and not reveal else {}
        judgement = None
        while earlier and kept and (names := [name for name in self.digests if name not in kept]):
            failing = [name for name, task in kept.items() if _fails_in_public(task)]
            judgement = judge(runner(), tasks=names, failing=failing)
            if not (doubtful := _doubtful(kept, judgement, earlier)):
                break
            kept = {name: task for name, task in kept.items() if name not in doubtful}
        if earlier and kept:
            result.notes = earlier.notes
            result.bases = {name: replace(earlier.bases[name], kept=True) for name in kept}
        else:
            judgement = judge(runner(), on_task=on_task)
        tasks = dict(kept)
        if judgement:
            tasks |= {task.name: task for task in judgement.tasks}
            result.notes = [*judgement.outline.notes, *python_note(self.judge.key)]
            result.bases |= self._bases(judgement)
            trace_causes(list(tasks.values()), judgement.outline)
        result.tasks = [tasks[name] for name in self.digests]

    def _unchanged(self, earlier: Result, result: Result) -> dict[str, TaskResult]:
        """Return copies of the earlier tasks that the same files, checks and machine gave."""
        now = result.provenance
        before = replace(earlier.provenance, checks=now.checks)
        if earlier.status is not Status.GRADED or before != now:
            return {}
        return {
            task.name: replace(task)
            for task in earlier.tasks
            if (basis := earlier.bases.get(task.name))
            and basis.digest == self.digests.get(task.name)
            and _is_in_time(basis, self.judge.tasks[task.name])
        }

    def _bases(self, judgement: Judgement) -> dict[str, Basis]:
        """Return the basis of each task that reached no limit of time or memory, in any try."""
        bases = {}
        for name, tries in judgement.tries.items():
            if not any(map(_met_a_limit, tries.runs)):
                seconds = [0.0, *(it.seconds for run in tries.runs for it in run.outcomes.values())]
                bases[name] = Basis(
                    self.digests[name], _rounded(sum(seconds)), _rounded(max(seconds))
                )
        return bases


def _met_a_limit(task_run: TaskRun) -> bool:
    outcomes, failures = task_run.outcomes.values(), task_run.failures.values()
    return (
        bool(task_run.load.stopped)
        or task_run.load.mode is LoadMode.BY_TASK
        or any(failure.verdict is Verdict.TIMED_OUT for failure in failures)
        or any(it.kind in ("timed out", "died") or "MemoryError" in it.errors for it in outcomes)
    )


def _doubtful(kept: dict[str, TaskResult], judgement: Judgement, earlier: Result) -> set[str]:
    """Return the kept tasks that have to be judged after all, given how the others went."""
    outline = judgement.outline
    failed = any(task.failures for task in judgement.tasks)
    # Which imports are skipped depends on the tasks asked for, and may decide the next load mode.
    if outline.may_keep_state or (failed and outline.partial and not outline.by_task):
        return set(kept)
    # No cause is searched for in a task that calls one that fails in public.
    before = {task.name: _fails_in_public(task) for task in earlier.tasks}
    turned = {task.name for task in judgement.tasks if _fails_in_public(task) != before[task.name]}
    return {
        name for name, task in kept.items() if task.failures and turned & {*outline.calls[name]}
    }


def _is_in_time(basis: Basis, task: TaskKey) -> bool:
    """Limits are measured anew for each release, so say whether the time taken is within these."""
    together = Budget(task.seconds).left(hidden=False, repeated=True)
    each = all(basis.longest_call <= call.cpu_seconds for call in task.calls)
    return each and basis.seconds <= together


def _fails_in_public(task: TaskResult) -> bool:
    return any(not check.on_hidden for check in task.failures)


def _rounded(seconds: float) -> float:
    return (math.floor(seconds / _STEP_SECONDS) + 1) * _STEP_SECONDS
