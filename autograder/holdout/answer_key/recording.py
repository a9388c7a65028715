"""Loading an assignment's checks, reference and data, and recording answer keys from them."""

import ast
import sys
import warnings
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from holdout.answer_key.draws import Draws
from holdout.answer_key.key import AnswerKey, TaskKey
from holdout.answer_key.sources import Sources, course_traceback, gather
from holdout.answer_key.task_recording import Blobs, TaskRecorder
from holdout.answer_key.versions import versions
from holdout.checks.mistakes import Mistake
from holdout.course import Assignment, authored, handout
from holdout.course.edition import Edition
from holdout.course.scripts import Script
from holdout.data.frozen import Frozen
from holdout.environment import PYTHON, declare, declared_versions
from holdout.errors import HoldoutError
from holdout.files import digest

# This part of a submission's time is shared equally among the tasks. The rest is shared in
# proportion to the time that the reference takes.
_EQUAL_SHARE = 0.7


class Recorder:
    def __init__(self, assignment: Assignment, data: Frozen) -> None:
        self.assignment, self.data = assignment, data
        self.public_folder = f"assignments/{assignment.id}"
        self.secret_folder = f"reference/{assignment.id}"
        self.check_paths = (f"{self.public_folder}/checks.py", f"{self.secret_folder}/hidden.py")
        secret = [
            f"{self.secret_folder}/{name}.py" for name in ("solution", "mistakes", "reproduce")
        ]
        self.edition = Edition(assignment)
        try:
            self.sources = Sources(gather(assignment.course.root, *self.check_paths, *secret))
            self.tasks = self.sources.tasks(assignment.id)
            self.reference = self.sources.load(secret[0])
            mistakes: list[Mistake] = self.listed("mistakes.py", "MISTAKES")
            self.mistakes = [
                mistake for mistake in mistakes if mistake.task not in self.edition.skipped_tasks
            ]
        except Exception:
            raise HoldoutError(
                f"The code of {assignment.id} does not load. Correct this:\n{course_traceback()}"
            ) from None
        self.solution = self.sources.texts[secret[0]]
        self.stub = self.edition.stub
        self.draws = Draws(assignment, data, self.reference, self.sources.hidden(assignment.id))
        if odd := set(self.tasks) ^ set(assignment.settings.tasks):
            raise HoldoutError(
                f"grading.yml and {self.check_paths[0]} must name the same tasks. "
                f"Only one of them has: {', '.join(sorted(odd))}. To drop a task, keep it in both, "
                f"and add `skip: [{min(odd)}]` to {assignment.id} in grading.yml."
            )

    def listed(self, file: str, name: str) -> list[Any]:
        """Return a list that an optional secret module defines."""
        path = f"{self.secret_folder}/{file}"
        return getattr(self.sources.load(path), name) if path in self.sources.texts else []

    @cached_property
    def stubs(self) -> dict[str, ast.FunctionDef]:
        return Script(self.stub).functions

    @cached_property
    def published(self) -> dict[str, authored.Published]:
        return authored.published_numbers(self.assignment)

    @cached_property
    def hints(self) -> dict[str, list[str]]:
        return authored.hints(self.assignment)

    @cached_property
    def explanations(self) -> dict[str, dict[str, str]]:
        return authored.explanations(self.assignment)

    def _own_files(self) -> list[Path]:
        """Return all that `draw.file` may read, if the checks use it."""
        is_used = any(".file(" in text for text in self.sources.texts.values())
        return self.draws.data_files() if is_used else []

    def fingerprint(self, seed: str) -> str:
        """Return a hash of all that a key made with `seed` depends on."""
        settings = self.assignment.settings.model_dump_json(include={"tasks", "skip"})
        documents = [
            *self.assignment.public.glob("published.yml"),
            *self.assignment.secret.glob("rubric.yml"),
            *self.assignment.secret.glob("concepts.yml"),
            *self._own_files(),
        ]
        return digest(
            seed,
            self.stub,
            *self.sources.texts.values(),
            *(path.read_bytes() for path in documents),
            settings,
            self.assignment.course.settings.limits.model_dump_json(),
            repr((self.data.sources(), versions())),
            repr((PYTHON, declared_versions(self.assignment.libraries))),
        )

    def record(self, seed: str, *, public: bool = True) -> AnswerKey:
        """Make the key. A key without its `public` side is only for testing another secret seed."""
        blobs = Blobs()
        with warnings.catch_warnings(action="ignore"):
            tasks = [
                TaskRecorder(self, self.tasks[name], blobs).record(seed, public=public)
                for name in self.edition.tasks
            ]
        _share_time(tasks, self.assignment.course.settings.limits.submission_seconds)
        return AnswerKey(
            assignment=self.assignment.id,
            title=self.assignment.title,
            handout=self.assignment.address,
            fingerprint=self.fingerprint(seed),
            stub=self.stub,
            sources=gather(self.assignment.course.root, *self.check_paths),
            tasks=tasks,
            written={name: rubric.points for name, rubric in self.edition.rubrics.items()},
            prompts=handout.prompts(self.edition.handout),
            skipped_questions=self.edition.skipped_questions,
            blobs=blobs.contents,
            memory_mb=self.assignment.course.settings.limits.memory_mb,
            libraries=sorted(set(_libraries(self.solution + "\n" + self.stub))),
            data=self.data.sources(),
            versions=versions(),
            environment=declare(self.assignment.libraries),
        )


def _share_time(tasks: list[TaskKey], seconds: float) -> None:
    """Replace the reference's time for each task by that task's part of a submission's time."""
    reference = sum(task.seconds for task in tasks) or 1.0
    for task in tasks:
        share = _EQUAL_SHARE / len(tasks) + (1 - _EQUAL_SHARE) * task.seconds / reference
        task.seconds = round(seconds * share, 1)


def _libraries(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name for name in inner if name in sys.modules)
