from collections import Counter
from dataclasses import replace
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
from holdout.errors import HoldoutError, count, first_few

if TYPE_CHECKING:
    from holdout.answer_key.key import AnswerKey
    from holdout.course import Assignment
    from holdout.gradebook.grading_run import GradingRun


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
    graded anew. With no PATH, regrade the work that came in before. A task whose checks are
    unchanged keeps its result.
    """
    if path and not path.exists():
        raise HoldoutError(f"There is no {path}.")
    if path and not out:
        raise click.UsageError("Say where the results go, with --out DIR.")
    if reveal and not student:
        raise click.UsageError("--reveal is for one student's appeal: add --student ID.")
    if student and any([path, roster, gradebook, times]):
        raise click.UsageError("--student reruns work that is already graded: give only ID.")

    from holdout.sandbox.host.launchers import Zygote

    # The zygote loads its libraries on another core, while this process loads its own.
    until_exit = click.get_current_context().with_resource
    until_exit(Zygote.head_start())
    key, assignment = _open_key(target, course_folder)
    Zygote.preload_spare(key.libraries, key.environment)

    from holdout.course.privacy import make_private_folder
    from holdout.gradebook.folder import ResultsFolder
    from holdout.gradebook.grading_run import GradingRun, receive
    from holdout.gradebook.intake import GivenFiles
    from holdout.gradebook.locate import term_for_work
    from holdout.grading.grader import Conditions
    from holdout.lms.download import open_download
    from holdout.report.export import export

    inputs = GivenFiles(None, roster, gradebook, column, times)
    if path and out:
        course = assignment.course if assignment else optional_course(course_folder)
        work = until_exit(open_download(path, out))
        inputs = replace(inputs, work=work)
        term = term_for_work(course, key.assignment, work, out, has_tables=inputs.has_tables)
        records = until_exit(term).records(key.assignment)
    else:
        records, out = graded_records(key.assignment, out, course_folder)
    folder = ResultsFolder(records, out)
    make_private_folder(out)
    secrets = [out, *(assignment.secrets if assignment else [Path(target)])]
    secrets += filter(None, [path, records.database.path])
    conditions = Conditions(not unconfined, tuple(map(Path.resolve, secrets)), reveal)
    run = GradingRun(key, records, conditions)
    if student:
        _appeal(run, student, out)
        return

    with advice_on_conflicts(f"`holdout export {records.id}`"):
        # These are shown now, because they are recorded even if grading is stopped.
        for note in receive(folder, key, target, inputs):
            click.echo(printable(note))
        run.grade_waiting(lambda total: Progress("Graded", total).advance, jobs, scheduler)
        # Someone may have gone on marking meanwhile, so this reads the sheets again.
        done = export(folder, GivenFiles(), whole=bool(gradebook), partial=partial)
    _summarise(run)
    tell(done, records, out)
    run.require_no_fault()


def _appeal(run: "GradingRun", name: str, out: Path) -> None:
    from holdout.gradebook.attempts import safe_name
    from holdout.grading.wording import explain, points
    from holdout.report import results_folder
    from holdout.report.student import render

    student = run.records.ownership().roster.one(name, "--student", own_id_first=True)
    grade = run.records.grades(only=[student.id]).grades[student.id]
    folder = out / "appeals" / safe_name(student.id)
    result = run.rerun(grade, folder.name)
    results_folder.save(result, render(result), folder)
    for task in (task for task in result.tasks if task.failures and not task.untouched):
        click.echo(f"{task.name}: {task.verdict}\n{printable(explain(task))}\n")
    now, before = (
        "no score" if it is None or it.score is None else points(it.score)
        for it in (result, grade.result)
    )
    click.echo(
        f"{printable(student.label)}: {now} in this run, and {before} on record, which stands."
    )
    shown = ", with hidden inputs" if run.conditions.reveal else ""
    click.echo(f"The report{shown}: {folder / 'report.html'}")


def _open_key(target: str, course_folder: Path | None) -> "tuple[AnswerKey, Assignment | None]":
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


def _summarise(run: "GradingRun") -> None:
    for name, source in run.key.data.items():
        click.echo(f"Data {name}: {source}")
    tally = Counter(result.status for result in run.records.results().stored.values())
    counts = ", ".join(f"{total} {status}" for status, total in tally.items())
    unchanged = tally.total() - run.statuses.total()
    click.echo(f"Submissions: {counts}{f' ({unchanged} unchanged)' if unchanged > 0 else ''}.")
    if run.kept:
        again = [f"{task} ({times:,})" for task, times in run.judged_again.most_common()]
        click.echo(
            f"Kept {count(run.kept, 'result')} of tasks whose checks are unchanged. "
            f"Judged again: {first_few(again, 5) or 'none'}."
        )
