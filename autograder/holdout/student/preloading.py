"""Importing slow libraries once, in the process that a student's workers are forked from.

Otherwise each worker imports them again: on every save, in every `grader.check`, and once more
whenever a task fails and the whole file is run.
"""

from holdout.sandbox.guest.reading import Reading
from holdout.sandbox.host.launchers import UnconfinedLauncher
from holdout.sandbox.host.runners import Worker
from holdout.sandbox.protocol import CodeOutline, LoadRequest

# Other libraries may start threads, and then a fork is not safe.
_SLOW = ("matplotlib", "scipy", "seaborn", "sklearn", "statsmodels")


class PreloadingWorker(Worker):
    """A worker whose slow imports are made in this process, just before it would make them."""

    launcher: UnconfinedLauncher

    def open(self, load: LoadRequest, statement_seconds: float) -> CodeOutline:
        self.preload(load)
        return super().open(load, statement_seconds)

    def preload(self, load: LoadRequest) -> None:
        own = [*(cell.code for cell in load.cells if not cell.lab), *load.helpers.values()]
        text = "".join([*own, *load.preload])  # searching it is quicker than parsing it
        # A spawned worker inherits nothing.
        if self.launcher.method == "fork" and any(name in text for name in _SLOW):
            Reading(load).import_libraries(only=_SLOW)
