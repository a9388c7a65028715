"""Judging a submission against a key. Every command, adapter and server uses this one judge."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from msgspec.structs import replace

from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.answer_key.observation import DecodedAnswers
from holdout.answer_key.sources import Sources
from holdout.checks import recipes
from holdout.checks.language import CheckKind
from holdout.grading.budget import Budget
from holdout.grading.task_run import TaskRun
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.sandbox.host.runners import Runner
from holdout.sandbox.protocol import CallRequest, CodeOutline, LoadMode, LoadRequest
from holdout.submission.choose import Submission


@dataclass
class Judgement:
    """The result of each task, with the runs and the outline that they came from."""

    tasks: list[TaskResult]
    outline: CodeOutline
    runs: dict[str, TaskRun]
    loads: dict[str, LoadRequest]  # by task: how the file was loaded for its verdict
    tries: dict[str, list[tuple[LoadRequest, TaskRun]]]  # by task: its run in each load mode


class Judge:
    def __init__(self, key: AnswerKey, *, explains: bool = True) -> None:
        """Unless it `explains`, it does not look for the cause of a failure."""
        self.key, self.explains = key, explains
        self.tasks = {task.name: task for task in key.tasks}
        self.definitions = Sources(key.sources).tasks(key.assignment)
        self.answers = DecodedAnswers(key.blobs)
        self.requests = {task.name: list(_requests(task, key.blobs)) for task in key.tasks}
        self._sides = (
            (False, True) if any(c.hidden for t in key.tasks for c in t.checks) else (False,)
        )
        self._preload = {name: _libraries(calls) for name, calls in self.requests.items()}
        self.statement_seconds = min(map(self._limit_of_a_call, key.tasks))

    def _limit_of_a_call(self, task: TaskKey) -> float:
        kinds = [check.kind for check in self.definitions[task.name].checks]
        ordinary = (check for check in task.checks if kinds[check.number] is not CheckKind.SCALE)
        limits = (
            task.calls[n].cpu_seconds for check in ordinary for n in check.public + check.hidden
        )
        return min(limits, default=task.seconds)

    def public_requests(self) -> list[CallRequest]:
        return [
            call
            for task in self.key.tasks
            for call, recorded in zip(self.requests[task.name], task.calls, strict=True)
            if not recorded.hidden
        ]

    def load(self, submission: Submission) -> LoadRequest:
        forbidden = {task.name: self.definitions[task.name].forbids for task in self.key.tasks}
        return LoadRequest(submission.cells, submission.helpers, forbidden, self.key.environment)

    def judge(
        self,
        submission: Submission,
        runner: Runner,
        *,
        tasks: Sequence[str] = (),
        failing: Collection[str] = (),
        reveal: bool = False,
        until_failure: bool = False,
        on_task: Callable[[TaskResult], None] | None = None,
    ) -> Judgement:
        """Judge the named tasks, or all. `reveal` shows hidden failures in full, for an appeal.

        A task that fails in the quick load mode is judged again in a mode that runs more of the
        file. `failing` has those of the other tasks that are known to fail on public inputs.
        """
        names = [name for name in self.tasks if not tasks or name in tasks]
        budgets = {name: Budget(self.tasks[name].seconds) for name in names}
        best: dict[str, TaskRun] = {}
        loads: dict[str, LoadRequest] = {}
        tries: dict[str, list[tuple[LoadRequest, TaskRun]]] = defaultdict(list)
        unsettled, failed = set(names), set(failing)
        results: list[TaskResult] = []
        rounds = deque([(LoadMode.QUICK, names)])
        try:
            while rounds:
                mode, names_now = rounds.popleft()
                preload = sorted({module for name in names_now for module in self._preload[name]})
                load = replace(self.load(submission), tasks=names_now, preload=preload, mode=mode)
                outline = runner.open(load, self.statement_seconds)
                if mode is LoadMode.QUICK:
                    first_outline = outline
                # Tasks that fail only on hidden inputs get a separate worker. Otherwise, code whose
                # messages are shown could tell the student which tasks those are.
                again: dict[tuple[LoadMode, _PassLevel], list[str]] = defaultdict(list)
                for task_run in self._run_tasks(names_now, budgets, outline, runner, until_failure):
                    name = task_run.task.name
                    tries[name].append((load, task_run))
                    budgets[name] = task_run.budget.again()
                    if name not in best or _replaces(task_run, best[name], mode):
                        best[name], loads[name] = task_run, load
                    if following := _next_mode(best[name], task_run, mode, outline):
                        again[following, _pass_level(best[name])].append(name)
                    else:
                        unsettled.remove(name)
                        if _pass_level(best[name]) is _PassLevel.FAILS_ON_PUBLIC:
                            failed.add(name)
                    for task in names[len(results) :]:
                        called = first_outline.calls[task]
                        if not unsettled.isdisjoint([task, *called]):
                            break
                        # If a task calls one that fails, the cause is there, and not here.
                        search = failed.isdisjoint(called)
                        results.append(self._result(best[task], submission, reveal, search))
                        if on_task:
                            on_task(results[-1])
                rounds += [(following, group) for (following, _), group in again.items()]
        finally:
            runner.close()
        trace_causes(results, first_outline)
        return Judgement(results, first_outline, best, loads, tries)

    def _result(
        self, task_run: TaskRun, submission: Submission, reveal: bool, search: bool
    ) -> TaskResult:
        result = task_run.result(
            reveal=reveal, cells=submission.cells, search=search, explains=self.explains
        )
        if result.diagnosis and result.diagnosis.see:
            result.diagnosis.handout = self.key.handout
        return result

    def _run_tasks(
        self,
        names: list[str],
        budgets: dict[str, Budget],
        outline: CodeOutline,
        runner: Runner,
        until_failure: bool,
    ) -> Iterator[TaskRun]:
        """Run the tasks' checks in one load mode, and yield each task's run as it finishes."""
        runs = [
            TaskRun(
                self.tasks[name],
                self.definitions[name],
                self.requests[name],
                self.answers,
                runner,
                budgets[name],
            )
            for name in names
        ]
        for task_run in runs:
            if use := outline.forbidden_uses.get(task_run.task.name):
                task_run.fail_all(f"{use}, which this task forbids.")
        # All public calls come before any hidden call. Messages from public calls are shown, so the
        # code must not yet have seen a hidden input that it could print.
        for hidden in self._sides:
            if not until_failure:
                runner.expect(call for run in runs for call in run.plan(hidden=hidden))
            for task_run in runs:
                task_run.run_checks(hidden=hidden, until_failure=until_failure)
                if hidden == self._sides[-1]:
                    yield task_run


class _PassLevel(IntEnum):
    FAILS_ON_PUBLIC = 0
    FAILS_ON_HIDDEN = 1
    PASSES = 2


def _pass_level(task_run: TaskRun) -> _PassLevel:
    if not task_run.failures:
        return _PassLevel.PASSES
    only_hidden = all(failure.on_hidden for failure in task_run.failures.values())
    return _PassLevel.FAILS_ON_HIDDEN if only_hidden else _PassLevel.FAILS_ON_PUBLIC


def _replaces(new: TaskRun, old: TaskRun, mode: LoadMode) -> bool:
    """Say whether a task's new run counts, in place of its best run so far.

    The run that fails fewer checks counts. Otherwise the whole file's run does, since its
    messages are the true ones, unless it ran out of time: it was given less than the first run.
    """
    level = _pass_level(new)
    if level != _pass_level(old):
        return level > _pass_level(old)
    on_hidden = level is _PassLevel.FAILS_ON_HIDDEN

    def failures(task_run: TaskRun) -> int:
        return sum(failure.on_hidden == on_hidden for failure in task_run.failures.values())

    timed_out = any(outcome.kind == "timed out" for outcome in new.outcomes.values())
    return failures(new) < failures(old) or (mode is LoadMode.WHOLE and not timed_out)


def _next_mode(
    best: TaskRun, last: TaskRun, mode: LoadMode, outline: CodeOutline
) -> LoadMode | None:
    """Return the load mode in which to try a task again, if any might change its verdict."""
    level = _pass_level(best)
    if level is _PassLevel.PASSES or mode is LoadMode.RUN_ALL or not last.outcomes:
        return None
    asked = last.try_next[False]
    if level is _PassLevel.FAILS_ON_HIDDEN:
        asked = asked | last.try_next[True]
    if mode is LoadMode.QUICK and (outline.by_task or LoadMode.WHOLE in asked):
        return LoadMode.WHOLE
    return LoadMode.RUN_ALL if LoadMode.RUN_ALL in asked else None


def _libraries(calls: list[CallRequest]) -> set[str]:
    arguments = (argument for call in calls for argument in call.arguments.values())
    return set(filter(None, map(recipes.module_of, arguments)))


def _requests(task: TaskKey, blobs: list[bytes]) -> Iterator[CallRequest]:
    """Yield the request that makes a worker run each of a task's recorded calls."""
    for number, recorded in enumerate(task.calls):
        expected_size = 0 if recorded.answer.blob is None else len(blobs[recorded.answer.blob])
        arguments = {name: memoryview(blobs[blob]) for name, blob in recorded.arguments.items()}
        max_bytes = 2**21 + 8 * expected_size
        yield CallRequest(
            task.name, number, arguments, recorded.positional, recorded.watch_arguments, max_bytes
        )


def trace_causes(results: list[TaskResult], outline: CodeOutline) -> None:
    """Note, on each failed task, the failed tasks that it calls."""
    failed = {result.name for result in results if result.verdict is not Verdict.PASSED}
    for result in results:
        if result.name in failed:
            result.fix_first = [name for name in outline.calls[result.name] if name in failed]
