"""Grading the reference's mutants, to find those that lose no points."""

import importlib

from msgspec.structs import replace

from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.answer_key.recording import Recorder
from holdout.grading.judge import Judge
from holdout.grading.verdicts import Verdict
from holdout.release.gate.mutants import mutants
from holdout.sandbox.host.launchers import UnconfinedLauncher
from holdout.sandbox.host.runners import Worker
from holdout.submission.choose import Submission
from holdout.submission.code.dependencies import ParsedSubmission


def try_mutants(recorder: Recorder, key: AnswerKey) -> tuple[int, list[str]]:
    """Return how many mutants were graded, and a line for each that earns full marks."""
    name, tasks = f"{key.assignment}.py", [task.name for task in key.tasks]
    judge = Judge(replace(key, tasks=list(map(_impatient, key.tasks))), explains=False)
    parsed = ParsedSubmission(Submission.of(name, recorder.solution).cells, {}, tasks)
    uses = {
        task: {bound for statement in parsed.dependencies(task).own for bound in statement.binds}
        for task in tasks
    }
    for library in key.libraries:  # or else every worker would import it
        importlib.import_module(library)
    tried, survivors = list(mutants(recorder.solution)), []
    if recorder.edition.skipped_tasks:
        graded = set().union(*uses.values()) - recorder.edition.skip
        tried = [mutant for mutant in tried if mutant.function in graded]
    with UnconfinedLauncher(key.memory_mb) as launcher:
        for mutant in tried:
            touched = [task for task in tasks if mutant.function in uses[task]]
            submission = Submission.of(name, mutant.source)
            verdicts = (
                judge.judge(submission, Worker(launcher), tasks=[task], until_failure=True)
                for task in sorted(touched, key=lambda task: task != mutant.function)
            )
            if all(found.tasks[0].verdict is Verdict.PASSED for found in verdicts):
                survivors.append(f"line {mutant.line}, {mutant.function}: {mutant.change}")
    return len(tried), survivors


def _impatient(task: TaskKey) -> TaskKey:
    """A mutant that is not an endless loop runs about as fast as the reference."""
    calls = [replace(call, cpu_seconds=max(1, call.cpu_seconds / 10)) for call in task.calls]
    return replace(task, calls=calls)
