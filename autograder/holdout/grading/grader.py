"""Grading one student's files: choosing the answer, judging it, and making the result."""

import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from holdout.answer_key.key import AnswerKey
from holdout.answer_key.versions import require_versions, versions
from holdout.errors import NotConfined, Unreadable
from holdout.grading.judge import Judge
from holdout.grading.regrade import Regrader
from holdout.grading.result import Provenance, Result, Status
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.sandbox.host.launchers import Launcher, UnconfinedLauncher, Zygote
from holdout.sandbox.host.meter import OnWait
from holdout.sandbox.host.runners import Worker
from holdout.submission.choose import choose, fingerprint
from holdout.submission.written import find_written

HELD = "The grader failed, through no fault of this submission. The grade is held back."
# Each of these loads most of `scipy.stats`, which takes longer than all of a submission's calls.
_SLOW_IMPORT = re.compile(
    r"^[ \t]*(from|import) .{0,99}\b(sklearn|statsmodels|scipy.{1,99}(stats|optimize|signal))\b",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Conditions:
    """How students' code is run."""

    confined: bool = True
    secrets: tuple[Path, ...] = ()  # a trial worker must fail to read these
    reveal: bool = False  # show hidden failures in full


class Grader:
    """Grades one submission at a time. It tests the confinement before it first uses a worker."""

    def __init__(self, key: AnswerKey, conditions: Conditions) -> None:
        require_versions(key)
        self.key, self.conditions = key, conditions
        self.judge = Judge(key)
        self._regrader = Regrader(self.judge)
        self._launcher: Launcher | None = None

    def launcher(self, code: str = "") -> Launcher:
        """Return a launcher that has preloaded the libraries for `code`.

        The choice depends on this code alone, so that other submissions cannot affect the result.
        """
        self._launcher = self._launcher or self._launch()
        return self._launcher.with_packages(["scipy"] if _SLOW_IMPORT.search(code) else [])

    def warm_up(self) -> None:
        """Start now every zygote that a submission could need. The last has the plots."""
        _ = self.launcher().with_packages(["matplotlib"]).layers

    def _launch(self) -> Launcher:
        key, conditions = self.key, self.conditions
        if sys.platform != "linux":
            if conditions.confined:
                raise NotConfined("this is not Linux")
            return UnconfinedLauncher(key.memory_mb)
        launcher = Zygote.take()
        try:
            launcher.set_up(
                key.memory_mb,
                preload=key.libraries,
                calls=self.judge.public_requests(),
                secrets=conditions.secrets,
                confined=conditions.confined,
                environment=key.environment,
            )
            if conditions.confined:
                Worker(launcher).prove_confined(conditions.secrets)
        except BaseException:
            launcher.close()
            raise
        return launcher

    def grade(
        self,
        student: str,
        files: dict[str, bytes],
        on_task: Callable[[TaskResult], None] | None = None,
        earlier: Result | None = None,
        on_wait: OnWait | None = None,
    ) -> Result:
        """Return a result whatever the files hold. Only a lack of confinement is an error.

        What still holds of an `earlier` result for these files is kept, and not judged again.
        """
        result = blank_result(self.key, student, files)
        try:
            submission = choose(files, self.key)
            result.graded_file = submission.file
            _add_written(result, files, self.key)
            launcher = self.launcher(submission.own_code)
            result.provenance.confinement = launcher.layers
            worker = partial(Worker, launcher, on_wait)
            self._regrader.fill_in(
                result, earlier, submission, worker, reveal=self.conditions.reveal, on_task=on_task
            )
        except Unreadable as problem:
            result.status, result.reason = Status.REVIEW, str(problem)
            _add_written(result, files, self.key)
            return result
        except NotConfined:
            raise
        except Exception:
            print(f"Grader fault on {student!r}:\n{traceback.format_exc()}", file=sys.stderr)
            self.close()
            return result
        if all(task.verdict is not Verdict.GRADER_FAULT for task in result.tasks):
            result.status, result.reason = Status.GRADED, ""
        return result

    def close(self) -> None:
        launcher, self._launcher = self._launcher, None
        if launcher:
            launcher.close()


def _add_written(result: Result, files: dict[str, bytes], key: AnswerKey) -> None:
    found = find_written(files, key, result.graded_file)
    result.written, result.images = found.for_marker, found.images
    result.written_files = found.files


def unreadable_result(key: AnswerKey, student: str, problem: Unreadable) -> Result:
    """Return the result for a submission that could not be opened: for review, with no score."""
    result = blank_result(key, student, {})
    result.status, result.reason = Status.REVIEW, str(problem)
    return result


def blank_result(key: AnswerKey, student: str, files: dict[str, bytes]) -> Result:
    """Return the result that applies until grading has succeeded: held, with no score."""
    return Result(
        assignment=key.assignment,
        title=key.title,
        student=student,
        status=Status.HELD,
        reason=HELD,
        max_score=key.max_score,
        provenance=Provenance(fingerprint(files), key.fingerprint, key.data, versions(), []),
    )
