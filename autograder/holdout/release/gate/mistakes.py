"""That each named mistake loses points, and gets its own hint."""

from collections.abc import Iterator

from holdout.answer_key.recording import Recorder
from holdout.checks.mistakes import Mistake
from holdout.grading.judge import Judge
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.sandbox.host.runners import InProcess
from holdout.submission.choose import Submission


def faulty_mistakes(recorder: Recorder, judge: Judge) -> Iterator[str]:
    """Grade each mistake as a submission, and yield what is wrong with it."""
    for mistake in recorder.mistakes:
        source = mistake.apply(recorder.solution)
        submission = Submission.of(f"{recorder.assignment.id}.py", source)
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
