"""The parts of the gate. Each returns a finding: what it showed, and what must be fixed."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from holdout.answer_key.key import AnswerKey
from holdout.answer_key.recording import Recorder
from holdout.answer_key.reproduction import reproduce
from holdout.answer_key.sources import course_traceback
from holdout.errors import HoldoutError, count
from holdout.grading.judge import Judge
from holdout.grading.verdicts import TaskResult, Verdict
from holdout.release.attachments import Attachments
from holdout.release.gate.cheats import paid_cheats
from holdout.release.gate.files import disagreements
from holdout.release.gate.labs import loosened, run_lab
from holdout.release.gate.mistakes import faulty_mistakes
from holdout.release.gate.survivors import try_mutants
from holdout.sandbox.host.launchers import UnconfinedLauncher
from holdout.sandbox.host.runners import InProcess, Worker
from holdout.submission.choose import Submission

SEEDS = 20
MUTANTS_CAUGHT = 0.95
QUICK = ("files", "reference", "cheats", "mistakes")
FULL = (*QUICK, "seeds", "published", "lab", "second_lab")
PARTS = (*FULL, "mutants")


@dataclass
class GateFinding:
    summary: str
    problems: list[str]
    notes: list[str] = field(default_factory=list)  # worth knowing, though no fault


class Gate:
    """Tries one assignment on seeds of its own, or on the seed about to be released."""

    def __init__(self, recorder: Recorder, seed: str = "gate") -> None:
        self.recorder, self.seed = recorder, seed

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.recorder.record(self.seed))

    @property
    def _alternative(self) -> Path:
        return self.recorder.assignment.secret / "alternative.py"

    def run(self, part: str) -> GateFinding:
        method: Callable[[], GateFinding] = getattr(self, f"_{part}")
        try:
            return method()
        except HoldoutError as error:
            return GateFinding("it could not run", [str(error)])
        except Exception:  # the author's code can raise anything
            folders = f"{self.recorder.public_folder}/ or {self.recorder.secret_folder}/"
            return GateFinding(
                "it could not run", [f"Correct this error, in {folders}:\n{course_traceback()}"]
            )

    def _grade(self, source: str, judge: Judge) -> list[TaskResult]:
        submission = Submission.of(f"{self.recorder.assignment.id}.py", source)
        return judge.judge(submission, InProcess(), reveal=True).tasks

    def _grade_in_worker(self, source: str) -> list[TaskResult]:
        """Only a worker holds code to the declared libraries."""
        submission = Submission.of(f"{self.recorder.assignment.id}.py", source)
        with UnconfinedLauncher(self.judge.key.memory_mb) as launcher:
            return self.judge.judge(submission, Worker(launcher), reveal=True).tasks

    def _files(self) -> GateFinding:
        problems = list(disagreements(self.recorder))
        notes = [
            f"Students are GIVEN the model answer of {task}, with its helpers: {user} needs it."
            for task, user in self.recorder.edition.given.items()
        ]
        if left_out := ", ".join(Attachments(self.recorder.edition).left_out()):
            notes.append(f"Not handed out, as no handout or lab refers to it: {left_out}")
        return GateFinding("stub, solution, hints and handout agree", problems, notes)

    def _reference(self) -> GateFinding:
        key = self.judge.key
        edition = self.recorder.edition
        answer = edition.completed_stub if edition.given else self.recorder.solution
        problems = list(_faults(key)) or [
            f"{self.recorder.secret_folder}/solution.py: {loss}"
            for loss in _losses(self._grade_in_worker(answer))
        ]
        for task in self._grade(self.recorder.stub, self.judge):
            if task.verdict is Verdict.GRADER_FAULT:
                continue
            if task.score or task.verdict is not Verdict.NOT_STARTED:
                problems.append(
                    f"assignments/{key.assignment}/{key.assignment}.py, {task.name}: the stub must "
                    "read 'not started', and earn 0. Take the answer out of it."
                )
        checks = count(sum(len(task.checks) for task in key.tasks), "check")
        size = sum(map(len, key.blobs)) / 2**20
        return GateFinding(
            f"{key.max_score:g} points over {checks} ({size:.1f} MB); the stub earns 0", problems
        )

    def _cheats(self) -> GateFinding:
        problems = [
            f"{self.recorder.public_folder}/checks.py, {fault}"
            for fault in paid_cheats(self.judge.key)
        ]
        return GateFinding("replayed, constant, NaN and echoed answers earn 0", problems)

    def _mistakes(self) -> GateFinding:
        problems = list(faulty_mistakes(self.recorder, self.judge))
        named = count(len(self.recorder.mistakes), "named mistake")
        return GateFinding(f"{named}: each loses points and gets its own hint", problems)

    def _seeds(self) -> GateFinding:
        others = self.recorder.assignment.alternatives
        answers = {"reference": self.recorder.solution}
        answers |= {path.stem: path.read_text(encoding="utf-8") for path in others}
        problems = []
        for seed in range(SEEDS):
            judge = (
                Judge(self.recorder.record(f"gate {seed}", public=False)) if seed else self.judge
            )
            problems += [f"seed {seed}, {fault}" for fault in _faults(judge.key)]
            for name, source in answers.items():
                problems += [
                    f"seed {seed}, {name}, {loss}" for loss in _losses(self._grade(source, judge))
                ]
            if len(problems) > 5:
                break
        if not (path := self._alternative).exists():
            problems.append(f"{path} is missing. Add a second right answer, in another style.")
        answered = f"the reference and {count(len(others), 'alternative')}"
        return GateFinding(f"{answered} earn full marks on {SEEDS} seeds", problems)

    def _published(self) -> GateFinding:
        rows = reproduce(self.recorder)
        problems = [
            f"{self.recorder.public_folder}/published.yml, {row.label}: printed {row.published}, "
            f"obtained {row.obtained}, with no reason. Correct the value, or add a `reason`."
            for row in rows
            if row.status == "not reproduced" and not row.reason
        ]
        statuses = [row.status for row in rows]
        tally = ", ".join(f"{statuses.count(status)} {status}" for status in sorted(set(statuses)))
        return GateFinding(tally or "no numbers", problems)

    def _second_lab(self) -> GateFinding:
        if not self._alternative.exists():
            return GateFinding("there is no second solution", [])
        tasks = [self.recorder.tasks[name] for name in self.recorder.edition.tasks]
        return self._lab(self._alternative, loosened(tasks))

    def _lab(self, answer: Path | None = None, then: str = "") -> GateFinding:
        with tempfile.TemporaryDirectory() as folder:
            lab = run_lab(self.recorder.assignment, self.recorder.data, Path(folder), answer, then)
        plots = count(len(lab.plots), "plot")
        summary = f"it runs in {lab.cpu_seconds:.0f} CPU seconds and draws {plots}"
        return GateFinding(summary, [lab.error] if lab.error else [])

    def _mutants(self) -> GateFinding:
        tried, survivors = try_mutants(self.recorder, self.judge.key)
        caught = tried - len(survivors)
        enough = caught >= MUTANTS_CAUGHT * tried
        summary = f"{caught} of {tried} lose points ({caught / max(tried, 1):.1%})"
        checks = f"{self.recorder.public_folder}/checks.py"
        problem = f"At least {MUTANTS_CAUGHT:.0%} must. Add checks for these to {checks}:"
        return GateFinding(summary, [] if enough else [problem], survivors)


def _faults(key: AnswerKey) -> Iterator[str]:
    for task in key.tasks:
        where = f"assignments/{key.assignment}/checks.py, {task.name}"
        if not task.checks:
            yield (
                f"{where}: no check can run on this data. Add one, list its data sets under "
                "`data` in grading.yml, or see `holdout data status`."
            )
        for check in task.checks:
            if check.fault:
                yield f"{where}, '{check.title}': correct it, or solution.py.\n{check.fault}"


def _losses(tasks: list[TaskResult]) -> Iterator[str]:
    for task in tasks:
        if task.failures:
            first = task.failures[0]
            yield f"{task.name} fails '{first.title}'. Correct it, or checks.py.\n{first.message}"
        elif task.points and not task.score:
            yield f"{task.name} has no check of values, so earns nothing. Add one to checks.py."
