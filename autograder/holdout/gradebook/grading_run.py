"""One run of the grader over an assignment's attempts, with each result recorded as it comes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from holdout.answer_key.key import AnswerKey
from holdout.errors import HoldoutError
from holdout.gradebook.folder import ResultsFolder
from holdout.gradebook.grades import Grade
from holdout.gradebook.intake import GivenFiles, take_in
from holdout.gradebook.locate import roster_of
from holdout.gradebook.records import AssignmentRecords
from holdout.grading.batch import grade_each
from holdout.grading.grader import Conditions
from holdout.grading.result import Result, Status


def receive(folder: ResultsFolder, key: AnswerKey, key_name: str, inputs: GivenFiles) -> list[str]:
    """Record the release and `inputs`, both or neither. Return what to note."""
    records, term = folder.records, folder.records.term
    with records.database.lock:
        with term.change():
            records.adopt(key, key_name)
            notes = take_in(folder, inputs)
        if folder.has_sheets():  # they may name people by ids that a new roster has replaced
            notes += folder.write_sheets(records.grades())
    if term.course and term.standalone and roster_of(term.course):
        notes.append("Nobody here is on the roster, so this work is kept apart from the term.")
    return notes


@dataclass
class GradingRun:
    key: AnswerKey
    records: AssignmentRecords
    conditions: Conditions
    statuses: Counter[Status] = field(default_factory=Counter)  # of the results that it has made
    kept: int = 0  # how many tasks' results it took over from earlier results
    judged_again: Counter[str] = field(default_factory=Counter)  # by task, for graded attempts

    def grade_waiting(
        self,
        progress: Callable[[int], Callable[[], None]] = lambda total: lambda: None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        """Grade each attempt that has no current result.

        `progress` is given their number, and returns what to call after each.
        """
        records, attempts = self.records, self.records.attempts()
        results = records.results(attempts.values())
        waiting = {
            name: partial(records.files, attempt)
            for name, attempt in attempts.items()
            if results.needs_grading(name, confined=self.conditions.confined)
        }
        advance = progress(len(waiting))

        def record(result: Result) -> None:
            records.record_result(attempts[result.student], result)
            self.statuses[result.status] += 1
            if result.student in results.stored:
                kept = {name for name, basis in result.bases.items() if basis.kept}
                self.kept += len(kept)
                self.judged_again.update(it.name for it in result.tasks if it.name not in kept)
            advance()

        grade_each(
            self.key,
            waiting,
            self.conditions,
            record,
            earlier=results.last_graded,
            jobs=jobs,
            scheduler=scheduler,
        )

    def rerun(self, grade: Grade, name: str) -> Result:
        """Grade the attempt that counts for a student in full, and record nothing."""
        if grade.attempt is None:
            raise HoldoutError(
                f"{grade.student.label} has handed in nothing for {self.records.id}."
            )
        results: list[Result] = []
        submission = {name: partial(self.records.files, grade.attempt)}
        grade_each(self.key, submission, self.conditions, results.append, jobs=1)
        return results[0]

    def require_no_fault(self) -> None:
        if self.statuses[Status.HELD]:
            faults = "".join(
                f"\n{task.name}, '{check.title}':\n{check.fault}"
                for task in self.key.tasks
                for check in task.checks
                if check.fault
            )
            raise HoldoutError(f"Some grades are held back by a fault of the grader's.{faults}")
