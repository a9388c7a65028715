"""Importing slow libraries once, in the process that a student's workers are forked from.

Otherwise each worker imports them again: on every save, in every `grader.check`, and once more
whenever a task fails and the whole file is run.
"""

import contextlib
import warnings

from holdout.sandbox.host.launchers import UnconfinedLauncher
from holdout.sandbox.host.runners import Worker
from holdout.sandbox.protocol import CodeOutline, LoadMode, LoadRequest
from holdout.submission.code.dependencies import ParsedSubmission
from holdout.submission.code.plan import LoadPlan

# Other libraries may start threads, and then a fork is not safe.
_SLOW = ("matplotlib", "scipy", "seaborn", "sklearn", "statsmodels")


class PreloadingWorker(Worker):
    """A worker whose slow imports are made in this process, just before it would make them."""

    launcher: UnconfinedLauncher

    def open(self, load: LoadRequest, statement_seconds: float) -> CodeOutline:
        self.preload(load)
        return super().open(load, statement_seconds)

    def preload(self, load: LoadRequest) -> None:
        if self.launcher.method != "fork":  # a spawned worker inherits nothing
            return
        for path in [*load.preload, *_imported_by(load)]:
            module, _, name = path.rpartition(".")
            if path.partition(".")[0] in _SLOW:
                # The worker meets the same error, and reports it with the student's line.
                with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
                    __import__(module or name, fromlist=[name] if module else ())


def _imported_by(load: LoadRequest) -> list[str]:
    code = "".join([*(cell.code for cell in load.cells if not cell.lab), *load.helpers.values()])
    if not any(name in code for name in _SLOW):
        return []  # which saves parsing the code
    parsed = ParsedSubmission(load.cells, load.helpers, load.forbidden)
    statements = parsed.whole.statements
    if load.mode is LoadMode.QUICK:
        statements = [used for task in load.tasks for used in parsed.dependencies(task).statements]
    return LoadPlan(parsed).libraries(statements)
