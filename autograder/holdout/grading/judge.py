"""Judging a submission against a key. Every command, adapter and server uses this one judge."""

import contextlib
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.answer_key.observation import DecodedAnswers
from holdout.answer_key.sources import Sources
from holdout.checks import recipes
from holdout.checks.language import CheckKind
from holdout.grading.budget import Budget
from holdout.grading.task_run import TaskRun
from holdout.grading.tries import PassLevel, Tries
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.sandbox.host.runners import Runner
from holdout.sandbox.protocol import CallRequest, CodeOutline, LoadMode, LoadRequest
from holdout.submission.choose import Submission


@dataclass
class Judgement:
    """The result of each task, with the runs and the outline that they came from."""

    tasks: list[TaskResult]
    outline: CodeOutline
    tries: dict[str, Tries]  # by task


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
        tries = {name: Tries(self.tasks[name].seconds) for name in names}
        results: list[TaskResult] = []
        with contextlib.closing(runner):
            for outline in self._try_all(tries, submission, runner, until_failure):
                # Results come in order, each as soon as it and the tasks that it calls are settled.
                for name in names[len(results) :]:
                    called = [tries[other] for other in outline.calls[name] if other in tries]
                    if any(task.next_mode for task in [tries[name], *called]):
                        break
                    # If a task calls one that fails, the cause is there, and not here.
                    inherited = any(task.level is PassLevel.FAILS_ON_PUBLIC for task in called)
                    search = not inherited and set(failing).isdisjoint(outline.calls[name])
                    results.append(self._result(tries[name].best, submission, reveal, search))
                    if on_task:
                        on_task(results[-1])
        trace_causes(results, outline)
        return Judgement(results, outline, tries)

    def _result(
        self, task_run: TaskRun, submission: Submission, reveal: bool, search: bool
    ) -> TaskResult:
        result = task_run.result(
            reveal=reveal, cells=submission.cells, search=search, explains=self.explains
        )
        if result.diagnosis and result.diagnosis.see:
            result.diagnosis.handout = self.key.handout
        return result

    def _try_all(
        self, tries: dict[str, Tries], submission: Submission, runner: Runner, until_failure: bool
    ) -> Iterator[CodeOutline]:
        """Run the tasks until all are settled. Yield the first load's outline after each run."""
        rounds, first_outline = deque([(LoadMode.QUICK, list(tries))]), None
        while rounds:
            mode, names = rounds.popleft()
            preload = sorted({module for name in names for module in self._preload[name]})
            load = replace(self.load(submission), tasks=names, preload=preload, mode=mode)
            outline = runner.open(load, self.statement_seconds)
            first_outline = first_outline or outline
            runs = [self._new_run(name, load, runner, tries[name].budget) for name in names]
            # Tasks that fail only on hidden inputs get a separate worker. Otherwise, code whose
            # messages are shown could tell the student which tasks those are.
            again: dict[tuple[LoadMode, PassLevel], list[str]] = defaultdict(list)
            for run in self._run_checks(runs, outline, runner, until_failure):
                task = tries[run.task.name]
                task.add(run, outline)
                if task.next_mode:
                    again[task.next_mode, task.level].append(run.task.name)
                yield first_outline
            rounds += [(next_mode, group) for (next_mode, _), group in again.items()]

    def _new_run(self, name: str, load: LoadRequest, runner: Runner, budget: Budget) -> TaskRun:
        task, definition, calls = self.tasks[name], self.definitions[name], self.requests[name]
        return TaskRun(task, definition, calls, self.answers, runner, load, budget)

    def _run_checks(
        self, runs: list[TaskRun], outline: CodeOutline, runner: Runner, until_failure: bool
    ) -> Iterator[TaskRun]:
        """Run the tasks' checks in one load mode, and yield each task's run as it finishes."""
        for run in runs:
            if use := outline.forbidden_uses.get(run.task.name):
                run.fail_all(f"{use}, which this task forbids.")
        # All public calls come before any hidden call. Messages from public calls are shown, so the
        # code must not yet have seen a hidden input that it could print.
        for hidden in self._sides:
            if not until_failure:
                runner.expect(call for run in runs for call in run.plan(hidden=hidden))
            for run in runs:
                run.run_checks(hidden=hidden, until_failure=until_failure)
                if hidden == self._sides[-1]:
                    yield run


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
