"""Trying a task in one load mode after another: which run counts, and whether to try again."""

from enum import IntEnum

from holdout.grading.budget import Budget
from holdout.grading.task_run import TaskRun
from holdout.sandbox.protocol import CodeOutline, LoadMode


class PassLevel(IntEnum):
    FAILS_ON_PUBLIC = 0
    FAILS_ON_HIDDEN = 1
    PASSES = 2


class Tries:
    """One task's runs so far. Its verdict is settled when there is no `next_mode`."""

    best: TaskRun  # the run that counts, once there is one

    def __init__(self, seconds: float) -> None:
        self.runs: list[TaskRun] = []
        self.budget = Budget(seconds)
        self.next_mode: LoadMode | None = LoadMode.QUICK

    @property
    def level(self) -> PassLevel:
        return _level(self.best)

    def add(self, run: TaskRun, outline: CodeOutline) -> None:
        """Take in the run that was made in `next_mode`."""
        if not self.runs or self._is_better(run):
            self.best = run
        self.runs.append(run)
        self.budget = run.budget.again()
        self.next_mode = self._mode_after(run, outline)

    def _is_better(self, run: TaskRun) -> bool:
        """Say whether a new run counts, in place of the best so far.

        The run that fails fewer checks counts. Otherwise the whole file's run does, since its
        messages are the true ones, unless it ran out of time: it was given less than the first run.
        """
        if _level(run) != self.level:
            return _level(run) > self.level
        on_hidden = self.level is PassLevel.FAILS_ON_HIDDEN
        new, old = (
            sum(failure.on_hidden == on_hidden for failure in either.failures.values())
            for either in (run, self.best)
        )
        timed_out = any(outcome.kind == "timed out" for outcome in run.outcomes.values())
        return new < old or (self.next_mode is LoadMode.WHOLE and not timed_out)

    def _mode_after(self, run: TaskRun, outline: CodeOutline) -> LoadMode | None:
        """Return the load mode in which to try again, if any might change the verdict."""
        mode = self.next_mode
        if self.level is PassLevel.PASSES or mode is LoadMode.RUN_ALL or not run.outcomes:
            return None
        asked = run.try_next[False]
        if self.level is PassLevel.FAILS_ON_HIDDEN:
            asked = asked | run.try_next[True]
        if mode is LoadMode.QUICK and (outline.by_task or LoadMode.WHOLE in asked):
            return LoadMode.WHOLE
        return LoadMode.RUN_ALL if LoadMode.RUN_ALL in asked else None


def _level(run: TaskRun) -> PassLevel:
    if not run.failures:
        return PassLevel.PASSES
    only_hidden = all(failure.on_hidden for failure in run.failures.values())
    return PassLevel.FAILS_ON_HIDDEN if only_hidden else PassLevel.FAILS_ON_PUBLIC
