"""What reading a submission shows, and which of its statements one load mode runs."""

import contextlib
import sys
import warnings
from collections.abc import Container

from holdout.environment import PYTHON, as_numbers
from holdout.sandbox.guest import notes
from holdout.sandbox.protocol import CodeOutline, LoadMode, LoadRequest, sendable
from holdout.submission.code import grammar
from holdout.submission.code.dependencies import Dependencies, ParsedSubmission
from holdout.submission.code.forbidden import first_use
from holdout.submission.code.plan import LoadPlan
from holdout.submission.code.state import may_keep_state
from holdout.submission.code.statements import Statement

_MAX_ITEMS = 200  # in a list of the outline


class Reading:
    """None of the student's code is run here."""

    def __init__(self, load: LoadRequest) -> None:
        self.load = load
        grammar.limit_to(as_numbers(load.libraries.python if load.libraries else PYTHON))
        self.run_all = load.mode is LoadMode.RUN_ALL
        self.parsed = ParsedSubmission(
            load.cells, load.helpers, load.forbidden, with_lab=self.run_all
        )
        self.plan = LoadPlan(self.parsed)
        self.files = {cell.name: cell.code for cell in load.cells} | self.parsed.sources
        self._tasks = load.tasks or list(load.forbidden)
        self._used = [
            it for task in self._tasks for it in self.parsed.dependencies(task).statements
        ]
        quick = load.mode is LoadMode.QUICK
        self.by_task = load.mode is LoadMode.BY_TASK or (quick and self.plan.can_skip_experiments)
        self.skipped_imports = self._unused_imports() if quick and not self.by_task else set()

    def outline(self) -> CodeOutline:
        calls, forbidden_uses = {}, {}
        for task, forbidden in self.load.forbidden.items():
            dependencies = self.parsed.dependencies(task)
            used = dependencies.reads - {task}
            calls[task] = [other for other in self.load.forbidden if other in used]
            if forbidden and (use := first_use(dependencies.statements, forbidden)):
                forbidden_uses[task] = use
        return CodeOutline(
            calls,
            forbidden_uses,
            [sendable(note) for note in notes.about_file(self.parsed)][:_MAX_ITEMS],
            partial=self.by_task or bool(self.skipped_imports),
            by_task=self.by_task,
            load_packages=_unloaded_packages(self._imports()),
            file_packages=_unloaded_packages(self._libraries(self.parsed.whole.statements)),
            may_keep_state=len(self._tasks) == len(calls) or may_keep_state(self.parsed),
        )

    def statements_for(self, task: str) -> Dependencies:
        """Return what is run before a task is called. Unless `by_task`, it is the same for all."""
        if self.by_task:
            return self.parsed.dependencies(task)
        whole = self.parsed.whole
        own = [statement for statement in whole.own if statement not in self.skipped_imports]
        return Dependencies(own, whole.helpers)

    def import_libraries(self, only: Container[str] | None = None) -> None:
        """Import what the code will import, so that the time counts against none of its limits.

        An error is left for the student's own statement to meet.
        """
        for path in self._imports():
            module, _, name = path.rpartition(".")
            if only is None or path.partition(".")[0] in only:
                with (
                    contextlib.suppress(Exception, SystemExit),
                    warnings.catch_warnings(action="ignore"),
                ):
                    __import__(module or name, fromlist=[name] if module else ())

    def _imports(self) -> list[str]:
        """Return the dotted paths that this mode's statements, and the arguments, will import."""
        statements = self._used if self.by_task else self.statements_for("").statements
        return [*self.load.preload, *self._libraries(statements)]

    def _libraries(self, statements: list[Statement]) -> list[str]:
        paths = self.plan.libraries(statements)
        return [path for path in paths if path.partition(".")[0] not in sys.stdlib_module_names]

    def _unused_imports(self) -> set[Statement]:
        """Return the imports that would load a library which none of the tasks names."""
        return {
            statement
            for statement in set(self.parsed.whole.own).difference(self._used)
            if statement.is_import and any(map(_is_unloaded, self._libraries([statement])))
        }


def _unloaded_packages(paths: list[str]) -> list[str]:
    return sorted({path.partition(".")[0] for path in paths} - sys.modules.keys())[:_MAX_ITEMS]


def _is_unloaded(path: str) -> bool:
    module, _, name = path.rpartition(".")
    return path not in sys.modules and name not in vars(sys.modules.get(module, sys))
