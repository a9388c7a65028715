from collections import Counter
from dataclasses import replace
from functools import partial as bind
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli import printable
from holdout.cli._options import PrivateInput, course_option, open_course, optional_course
from holdout.cli._progress import Progress
from holdout.cli._term import (
    FILE,
    advice_on_conflicts,
    graded_records,
    out_option,
    table_options,
    tell,
)
from holdout.errors import HoldoutError

if TYPE_CHECKING:
    from holdout.answer_key.key import AnswerKey
    from holdout.course import Assignment
    from holdout.gradebook import AssignmentRecords
    from holdout.grading.grader import Conditions
    from holdout.grading.result import Result, Status


@click.command("grade")
@click.argument("target", metavar="ID")
@click.argument("path", required=False, type=PrivateInput(path_type=Path))
@out_option
@click.option("--roster", type=FILE, help="A table of students, if there is no --gradebook.")
@table_options
@click.option("--student", metavar="ID", help="Rerun one student's work, and change no grade.")
@click.option("--reveal", is_flag=True, help="With --student, show the hidden inputs.")
@click.option(
    "--jobs", type=click.IntRange(1), help="How many to grade at once. Default: all cores."
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--unconfined", is_flag=True, help="Let students' code do all that you can.")
@course_option
def command(
    target: str,
    path: Path | None,
    out: Path | None,
    roster: Path | None,
    gradebook: Path | None,
    column: str | None,
    times: Path | None,
    partial: bool,
    student: str | None,
    reveal: bool,
    jobs: int | None,
    scheduler: str | None,
    unconfined: bool,
    course_folder: Path | None,
) -> None:
    """Grade PATH: an LMS's download, or a folder of submissions.

    ID is an assignment, or its autograder zip. Run it again to resume: only what has changed is
    graded anew. With no PATH, regrade the work that came in before.
    """
    from holdout.sandbox.host.launchers import Zygote

    click.get_current_context().with_resource(Zygote.head_start())

    from holdout.course.privacy import make_private_folder
    from holdout.gradebook.folder import ResultsFolder
    from holdout.gradebook.intake import Inputs, take_in
    from holdout.gradebook.locate import roster_of, term_for_work
    from holdout.grading.grader import Conditions
    from holdout.lms.download import open_download
    from holdout.report.export import export

    inputs = Inputs(None, roster, gradebook, column, times)
    if path and not path.exists():
        raise HoldoutError(f"There is no {path}.")
    if path and not out:
        raise click.UsageError("Say where the results go, with --out DIR.")
    if reveal and not student:
        raise click.UsageError("--reveal is for one student's appeal: add --student ID.")
    if student and (path or inputs.has_tables):
        raise click.UsageError("--student reruns work that is already graded: give only ID.")
    key, assignment = open_key(target, course_folder)
    course = assignment.course if assignment else optional_course(course_folder)
    if path and out:
        work = click.get_current_context().with_resource(open_download(path, out))
        inputs = replace(inputs, work=work)
        term = term_for_work(course, key.assignment, work, out, has_tables=inputs.has_tables)
        records = click.get_current_context().with_resource(term).records(key.assignment)
    else:
        records, out = graded_records(key.assignment, out, course_folder)
    folder = ResultsFolder(records, out)
    make_private_folder(out)
    secrets = [out, *(course_secrets(assignment) if assignment else [Path(target)])]
    secrets += filter(None, [path, records.database.path])
    conditions = Conditions(
        confined=not unconfined, secrets=tuple(secret.resolve() for secret in secrets)
    )
    if student:
        rerun(key, records, student, out, replace(conditions, reveal=reveal))
        return

    with advice_on_conflicts(f"`holdout export {records.id}`"):
        with records.database.lock:
            with records.term.change():
                records.adopt(key, target)
                notes = take_in(folder, inputs)
            if folder.has_sheets():  # they may name people by ids that a new roster has replaced
                notes += folder.write_sheets(records.grades())
        if course and records.term.standalone and roster_of(course):
            notes.append("Nobody here is on the roster, so this work is kept apart from the term.")
        for line in notes:  # shown now, because it is recorded even if grading is stopped
            click.echo(printable(line))
        graded = grade_waiting(key, records, conditions, jobs, scheduler)
        # Someone may have gone on marking meanwhile, so this reads the sheets again.
        done = export(folder, Inputs(), whole=bool(gradebook), partial=partial)
    summarise(key, records, graded)
    tell(done, records, out)
    require_no_fault(key, graded)


def grade_waiting(
    key: "AnswerKey",
    records: "AssignmentRecords",
    conditions: "Conditions",
    jobs: int | None,
    scheduler: str | None,
) -> "list[Status]":
    """Grade each attempt that has no current result, and record each result as it comes."""
    from holdout.grading.batch import grade_each

    attempts = records.attempts()
    results = records.results(attempts.values())
    entries = {
        name: bind(records.files, attempt)
        for name, attempt in attempts.items()
        if results.needs_grading(name, confined=conditions.confined)
    }
    progress, statuses = Progress("Graded", len(entries)), []

    def record(result: "Result") -> None:
        records.record_result(attempts[result.student], result)
        statuses.append(result.status)
        progress.advance()

    grade_each(
        key,
        entries,
        conditions,
        record,
        earlier=results.last_graded,
        jobs=jobs,
        scheduler=scheduler,
    )
    return statuses


def rerun(
    key: "AnswerKey", records: "AssignmentRecords", name: str, out: Path, conditions: "Conditions"
) -> None:
    """Grade the attempt that counts for one student into a folder of its own, and keep nothing."""
    from holdout.gradebook.attempts import safe_name
    from holdout.grading.batch import grade_each
    from holdout.grading.wording import explain, points
    from holdout.report import results_folder
    from holdout.report.student import render

    students = records.ownership().roster
    student = students.one(name, "--student", own_id_first=True)
    grade = records.grades(only=[student.id]).grades[student.id]
    if grade.attempt is None:
        raise HoldoutError(f"{student.label} has handed in nothing for {records.id}.")
    folder = out / "appeals" / safe_name(student.id)
    submission = {folder.name: bind(records.files, grade.attempt)}
    results: list[Result] = []
    grade_each(key, submission, conditions, results.append, jobs=1)
    (result,) = results
    results_folder.save(result, render(result), folder)
    for task in (task for task in result.tasks if task.failures and not task.untouched):
        click.echo(f"{task.name}: {task.verdict}\n{printable(explain(task))}\n")
    now, before = (
        "no score" if run is None or run.score is None else points(run.score)
        for run in (result, grade.result)
    )
    click.echo(
        f"{printable(student.label)}: {now} in this run, and {before} on record, which stands."
    )
    shown = ", with hidden inputs" if conditions.reveal else ""
    click.echo(f"The report{shown}: {folder / 'report.html'}")


def open_key(target: str, course_folder: Path | None) -> "tuple[AnswerKey, Assignment | None]":
    """Return the key that ID stands for and, unless ID is a zip, its assignment."""
    from holdout.answer_key.autograder_zip import read_key

    if target.lower().endswith(".zip"):
        return read_key(Path(target)), None
    from holdout.answer_key.lock import ReleaseLock, grading_key

    assignment = open_course(course_folder).assignment(target)
    key, lock = grading_key(assignment), ReleaseLock(assignment)
    if lock.autograder.exists() and lock.is_behind(key):
        click.echo(
            f"{target} has changed since its release, and the release is what counts. "
            f"To grade with the changes, run `holdout release {target}` again first.",
            err=True,
        )
    return key, assignment


def course_secrets(assignment: "Assignment") -> list[Path]:
    return [assignment.secret, assignment.secret.parent, assignment.course.state]


def summarise(key: "AnswerKey", records: "AssignmentRecords", graded: "list[Status]") -> None:
    for name, source in key.data.items():
        click.echo(f"Data {name}: {source}")
    tally = Counter(result.status for result in records.results().stored.values())
    counts = ", ".join(f"{total} {status}" for status, total in tally.items())
    unchanged = tally.total() - len(graded)
    click.echo(f"Submissions: {counts}{f' ({unchanged} unchanged)' if unchanged > 0 else ''}.")


def require_no_fault(key: "AnswerKey", graded: "list[Status]") -> None:
    if "held" in graded:
        faults = [
            f"\n{task.name}, '{check.title}':\n{check.fault}"
            for task in key.tasks
            for check in task.checks
            if check.fault
        ]
        raise HoldoutError(
            "Some grades are held back by a fault of the grader's." + "".join(faults)
        )
