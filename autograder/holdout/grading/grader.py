"""From one student's files to their result."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from holdout.checks.key import Key
from holdout.checks.versions import mismatch, versions
from holdout.errors import HoldoutError, NotConfined
from holdout.judge.judge import Judge
from holdout.judge.verdicts import TaskResult, Verdict
from holdout.results.record import Provenance, Result, Status
from holdout.submission.choose import choose, fingerprint, written
from holdout.submission.files import Unreadable
from holdout.worker.client import Worker
from holdout.worker.launchers import Launcher, Plain, Zygote

HELD = "The grader failed, through no fault of this submission. The grade is held back."


@dataclass(frozen=True)
class Conditions:
    """How students' code is run."""

    confined: bool = True
    secrets: tuple[Path, ...] = ()  # a trial worker must fail to read these
    warm: bool = True  # build the public inputs once, which pays for several submissions
    reveal: bool = False  # show hidden failures in full


class Grader:
    """Grades one submission at a time. Its first need of a worker proves the confinement."""

    def __init__(self, key: Key, conditions: Conditions) -> None:
        require_versions(key)
        self.key, self.conditions = key, conditions
        self.judge = Judge(key)

    @cached_property
    def launcher(self) -> Launcher:
        key, conditions = self.key, self.conditions
        if sys.platform != "linux":
            if conditions.confined:
                raise NotConfined("this is not Linux")
            return Plain(key.memory_mb)
        launcher = Zygote.take().set_up(
            key.memory_mb, secrets=conditions.secrets, confined=conditions.confined
        )
        try:
            if conditions.confined:
                Worker(launcher).prove_confined(conditions.secrets)
            if conditions.warm:
                launcher.stock(key.libraries, self.judge.public_calls())
        except BaseException:
            launcher.close()
            raise
        return launcher

    def grade(
        self,
        student: str,
        files: dict[str, bytes],
        on_task: Callable[[TaskResult], None] | None = None,
    ) -> Result:
        """Return a result whatever the files hold. Only a lack of confinement is an error."""
        result = blank_result(self.key, student, files)
        try:
            submission = choose(files, self.key)
            result.graded_file = submission.file
            result.written = written(files, self.key, submission.file)
            result.provenance.confinement = self.launcher.layers
            judgement = self.judge.judge(
                submission, Worker(self.launcher), reveal=self.conditions.reveal, on_task=on_task
            )
        except Unreadable as problem:
            result.status, result.reason = Status.REVIEW, str(problem)
            result.written = written(files, self.key, "")
            return result
        except NotConfined:
            raise
        except Exception:
            print(f"Grader fault on {student!r}:\n{traceback.format_exc()}", file=sys.stderr)
            self.close()
            return result
        result.tasks = judgement.tasks
        result.notes = [f"Not run, as no task needs it: {it}" for it in judgement.outline.skipped]
        if all(task.verdict is not Verdict.GRADER_FAULT for task in result.tasks):
            result.status, result.reason = Status.GRADED, ""
        return result

    def close(self) -> None:
        if launcher := vars(self).pop("launcher", None):
            launcher.close()


def require_versions(key: Key) -> None:
    if problem := mismatch(key.versions):
        raise HoldoutError(
            f"Right answers could be marked wrong: {problem}. Install the release's "
            "requirements.txt, or release again."
        )


def blank_result(key: Key, student: str, files: dict[str, bytes]) -> Result:
    """Return the result that stands until grading has succeeded: held, with no score."""
    return Result(
        assignment=key.assignment,
        title=key.title,
        student=student,
        status=Status.HELD,
        reason=HELD,
        max_score=key.max_score,
        provenance=Provenance(fingerprint(files), key.fingerprint, key.data, versions(), []),
    )
