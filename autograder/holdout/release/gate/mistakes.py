"""That each named mistake loses points, and gets its own hint."""

from collections.abc import Iterator

from msgspec.structs import replace

from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.answer_key.recording import Recorder
from holdout.checks.language import CheckKind, Task
from holdout.checks.mistakes import Mistake
from holdout.grading.judge import Judge
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.sandbox.host.runners import InProcess
from holdout.sandbox.protocol import CallOutcome, CallRequest
from holdout.submission.choose import Submission


def faulty_mistakes(recorder: Recorder, judge: Judge, *, quick: bool) -> Iterator[str]:
    """Grade each mistake as a submission, and yield what is wrong with it.

    If `quick`, a mistake passes on less work where that is enough. A hint rests on the small inputs
    alone, so a mistake that fails those in public and gets its hint is not tried on the large ones.
    Nor are the calls made again that recording the key has just made.
    """
    tasks = [_on_small_inputs(task, judge.definitions[task.name]) for task in judge.key.tasks]
    on_small_inputs = Judge(replace(judge.key, tasks=tasks))
    for mistake in recorder.mistakes:
        source = mistake.apply(recorder.solution)
        submission = Submission.of(f"{recorder.assignment.id}.py", source)
        if quick:
            runner = _Replay(judge.key, mistake, recorder.plain_runs.get(mistake.name, {}))
            (result,) = on_small_inputs.judge(submission, runner, tasks=[mistake.task]).tasks
            in_public = any(not check.on_hidden for check in result.failures)
            if in_public and not _fault(mistake, result):
                continue
        (result,) = judge.judge(submission, InProcess(), tasks=[mistake.task], reveal=True).tasks
        if fault := _fault(mistake, result):
            yield f"{recorder.secret_folder}/mistakes.py: '{mistake.name}' {fault}"


def _fault(mistake: Mistake, result: TaskResult) -> str:
    if result.verdict is Verdict.PASSED:
        return "loses no points. Add a check that it fails, or drop it."
    if mistake.loses and mistake.loses not in [check.title for check in result.failures]:
        return f"does not lose '{mistake.loses}'."
    if result.diagnosis and result.diagnosis.name == mistake.name:
        return ""
    said = f"the hint for '{result.diagnosis.name}'" if result.diagnosis else "no hint"
    return (
        f"gets {said}. It must differ from the reference, and from each other mistake, on "
        f"generated inputs. {result.failures[0].message}"
    )


def _on_small_inputs(task: TaskKey, definition: Task) -> TaskKey:
    """Leave out the checks of scale and those on real data, for which no mistake is recorded."""
    checks = [
        check
        for check in task.checks
        if not (check.real_data or definition.checks[check.number].kind is CheckKind.SCALE)
    ]
    return replace(task, checks=checks)


class _Replay(InProcess):
    """Gives a mistake's recorded outputs, once a real call has shown that they repeat."""

    def __init__(self, key: AnswerKey, mistake: Mistake, plain_runs: dict[int, float]) -> None:
        super().__init__()
        self.key, self.mistake, self.plain_runs = key, mistake, plain_runs
        self.has_repeated = False

    def run(self, request: CallRequest, cpu_seconds: float) -> CallOutcome:
        seconds = self.plain_runs.get(request.number)
        if seconds is None or seconds > cpu_seconds:
            return super().run(request, cpu_seconds)
        task = next(task for task in self.key.tasks if task.name == request.task)
        call = task.calls[request.number]
        answer = (call.mistakes or {}).get(self.mistake.name, call.answer)
        assert answer.blob is not None
        output = self.key.blobs[answer.blob]
        if len(output) <= request.max_bytes and (self.has_repeated or answer == call.answer):
            return CallOutcome("returned", output, seconds=seconds)
        outcome = super().run(request, cpu_seconds)
        self.has_repeated = True
        if outcome.output != output:
            self.plain_runs = {}
        return outcome
