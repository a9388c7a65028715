"""A key's checks as plain function calls, with no worker, codec or diagnosis.

This is the floor, and it is also what the peers run, so that all grade with the same checks.
"""

import copy
import time
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from holdout.answer_key.key import AnswerKey
from holdout.answer_key.observation import DecodedAnswers, ObservedCall
from holdout.answer_key.sources import Sources
from holdout.checks.standard_checks import snapshots


class PlainChecks:
    def __init__(self, key: AnswerKey) -> None:
        self.tasks = {task.name: task for task in key.tasks}
        self.language = Sources(key.sources).tasks(key.assignment)
        answers = DecodedAnswers(key.blobs)
        self.recorded = {
            task.name: [ObservedCall(call, answers, None) for call in task.calls]
            for task in key.tasks
        }
        self.in_student_code = 0.0

    def passes(self, task: str, function: Any) -> bool:
        """Run each check until it fails. A call that two checks share is made once."""

        @cache
        def observe(number: int) -> Any:
            observation = self.recorded[task][number]
            arguments = copy.deepcopy(observation.arguments)
            before = snapshots(arguments) if observation.call.watch_arguments else {}
            start = time.process_time()
            try:
                got = function(**arguments)
            except Exception as error:
                if type(error).__name__ != observation.call.answer.error:
                    raise
                got = None
            self.in_student_code += time.process_time() - start
            after = snapshots(arguments) if before else {}
            known = {
                "changed": [name for name, was in before.items() if after[name] != was],
                "given": observation.given,
                "truth": observation.truth,
                "expected": observation.expected,
            }
            return SimpleNamespace(**known, got=got, identical=False, is_reference=False)

        failures = 0
        for check in self.tasks[task].checks:
            check_definition = self.language[task].checks[check.number]
            sides = (
                (check_definition.public, check.public),
                (check_definition.hidden, check.generated),
                (check_definition.hidden, check.hidden),
            )
            try:
                for side, numbers in sides:
                    if side and numbers:
                        side.examine(list(map(observe, numbers)))
            except Exception:
                failures += 1
        return not failures


@cache
def checks_in(path: str) -> PlainChecks:
    return PlainChecks(AnswerKey.loads(Path(path).read_bytes(), path))
