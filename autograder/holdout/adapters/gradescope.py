"""The program that Gradescope's `run_autograder` starts. results.json is valid at every moment."""

import contextlib
import json
import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Any

from holdout.threads import ONE_THREAD

os.environ.update(ONE_THREAD)

import msgspec

from holdout.answer_key.autograder_zip import KEY, OPTIONS
from holdout.answer_key.key import AnswerKey
from holdout.errors import HoldoutError, Unreadable
from holdout.files import write_atomically
from holdout.grading.grader import HELD, Conditions, Grader, blank_result
from holdout.grading.result import Result, Status
from holdout.grading.results_file import FILE, gradescope_results
from holdout.grading.verdicts import TaskResult
from holdout.submission.files import read_submission

_NOT_A_GRADE = "This is not your grade: tell the course staff."
_UNFINISHED = f"Grading stopped before it was finished. {_NOT_A_GRADE}"
# Gradescope refuses a result without a score. If any test is hidden, the student does not see the
# score of 0.
_HELD_TEST = {
    "name": "HELD: regrade this submission",
    "status": "failed",
    "output": "The grader failed, so this 0 is not a grade. The autograder's output has the cause.",
    "visibility": "hidden",
}


def main(root: Path) -> None:
    source, metadata_file = root / "source", root / "submission_metadata.json"
    key = AnswerKey.loads((source / KEY).read_bytes(), KEY)
    hidden_results = json.loads((source / OPTIONS).read_bytes())["hidden_results"]
    text = metadata_file.read_bytes().strip() if metadata_file.exists() else b""
    metadata = json.loads(text or b"{}")
    student = ", ".join(str(user.get("name", "")) for user in metadata.get("users") or ())

    def write(result: Result, **overrides: Any) -> None:
        results = gradescope_results(result, hidden_results) | overrides
        # Gradescope's visibility settings apply only to the tests, so no verdict may appear
        # anywhere else.
        results["extra_data"] = {"holdout": msgspec.structs.replace(result, tasks=[])}
        results["output"] = "\n".join(filter(None, [results["output"], _lateness(metadata)]))
        write_atomically(root / "results" / FILE, msgspec.json.encode(results))

    so_far = blank_result(key, student, {})
    so_far.status, so_far.reason = Status.GRADED, _UNFINISHED

    def on_task(task: TaskResult) -> None:
        so_far.tasks.append(task)
        write(so_far)

    result = blank_result(key, student, {})
    secrets = (source / "files", root / "submission", root / "results", metadata_file)
    try:
        with contextlib.closing(Grader(key, Conditions(secrets=secrets))) as grader:
            result = grader.grade(student, read_submission(root / "submission"), on_task)
    except Unreadable as problem:
        result.status, result.reason = Status.REVIEW, str(problem)
    except HoldoutError as problem:
        result.reason = f"{HELD}\n{problem}"
    if result.status is Status.REVIEW:
        # The student sees this at once and can fix it. With no score they would see nothing.
        write(result, score=0, output=f"Nothing was graded. {result.reason} Please submit again.")
    elif result.status is Status.HELD:
        print(result.reason, file=sys.stderr)  # which Gradescope shows to staff
        write(result, score=0, tests=[_HELD_TEST], output=f"{result.reason}\n{_NOT_A_GRADE}")
    else:
        write(result)
    if not text:  # otter grade leaves this file empty, and reads a pickle of its own
        from holdout.adapters.otter_run import write_pickle

        write_pickle(result, root)


def _lateness(metadata: dict[str, Any]) -> str:
    """Say how late the work is. Use the time of submission, so that a regrade says the same."""
    own_dates = [user.get("assignment") for user in metadata.get("users") or ()]  # extensions
    dates = [own["due_date"] for own in own_dates if own and own.get("due_date")]
    dates = dates or [(metadata.get("assignment") or {}).get("due_date")]
    if not (dates[0] and metadata.get("created_at")):
        return ""
    late = datetime.fromisoformat(metadata["created_at"]) - max(map(datetime.fromisoformat, dates))
    if (minutes := late.total_seconds() / 60) <= 0:
        return ""
    hours = f"{minutes // 60:.0f} h {minutes % 60 // 1:.0f} min"
    return f"Handed in {hours} after the due date. This score is before any late penalty."


if __name__ == "__main__":
    main(Path(sys.argv[1]))
