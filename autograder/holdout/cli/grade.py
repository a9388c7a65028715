from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._options import course_option, open_course, optional_course
from holdout.cli._progress import Progress
from holdout.cli._term import (
    FILE,
    last_out,
    out_option,
    printable,
    table_options,
    tell,
)
from holdout.errors import HoldoutError

if TYPE_CHECKING:
    from holdout.checks.key import Key
    from holdout.course import Assignment
    from holdout.grading.grader import Conditions
    from holdout.results.record import Result
    from holdout.term import Ledger


@click.command("grade")
@click.argument("target", metavar="ID")
@click.argument("path", required=False, type=click.Path(path_type=Path))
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
    from holdout.worker.launchers import Zygote

    click.get_current_context().with_resource(Zygote.head_start())

    from holdout.grading import collect
    from holdout.grading.batch import grade_class
    from holdout.grading.grader import Conditions
    from holdout.grading.ledgers import find_ledger
    from holdout.grading.publish import publish, read_back
    from holdout.term import Term

    tables = collect.Tables(roster, gradebook, column, times)
    if path and not path.exists():
        raise HoldoutError(f"There is no {path}.")
    if path and not out:
        raise click.UsageError("Say where the results go, with --out DIR.")
    if reveal and not student:
        raise click.UsageError("--reveal is for one student's appeal: add --student ID.")
    if student and (path or tables):
        raise click.UsageError("--student reruns work that is already graded: give only ID.")
    key, assignment = open_key(target, course_folder)
    course = assignment.course if assignment else optional_course(course_folder)
    if path and out:
        ledger = collect.choose_ledger(course, key, path, out, tables)
    else:
        ledger = find_ledger(course, key.assignment, out)
    out = out or last_out(ledger)
    out.mkdir(parents=True, exist_ok=True, mode=0o700)
    secrets = [out, *(course_secrets(assignment) if assignment else [Path(target)])]
    secrets += filter(None, [path, ledger.term.store])
    conditions = Conditions(confined=not unconfined, secrets=tuple(it.resolve() for it in secrets))
    if student:
        rerun(key, ledger, student, out, replace(conditions, reveal=reveal))
        return

    notes = collect.take_in(ledger, key, path, out, tables)
    if course and ledger.term.apart and Term.of(course).roster():
        notes.append("Nobody here is on the roster, so this work is kept apart from the term.")
    entries = collect.entries_of(ledger)
    progress, anew = Progress("Graded", len(entries)), []

    def on_result(result: "Result", fresh: bool) -> None:
        anew.append(fresh)
        progress.advance()

    results = grade_class(
        key, entries, out, conditions, jobs=jobs, scheduler=scheduler, on_result=on_result
    )
    with ledger.term.lock:
        collect.keep_results(ledger, key, results)
        notes += read_back(ledger, out)  # someone may have gone on marking meanwhile
        done = publish(ledger, out, whole=bool(gradebook), partial=partial)
    summarise(key, results, len(results) - sum(anew))
    tell(done, ledger, out, notes)
    require_no_fault(key, results)


def rerun(key: "Key", ledger: "Ledger", name: str, out: Path, conditions: "Conditions") -> None:
    """Grade the attempt that counts for one student into a folder of its own, and keep nothing."""
    from holdout.grading.batch import Entry, grade_class
    from holdout.judge.wording import explain, points
    from holdout.lms.roster import Roster
    from holdout.term.ledger import safe_name

    grades = ledger.term.standing(ledger.id).grades
    student = Roster(it.student for it in grades.values()).one(name, "--student", own_id_first=True)
    grade = grades[student.id]
    if grade.attempt is None:
        raise HoldoutError(f"{student.label} has handed in nothing for {ledger.id}.")
    folder = out / "appeals" / safe_name(student.id)
    (folder / "results.json").unlink(missing_ok=True)
    entry = Entry(folder.name, ledger.reader(grade.attempt))
    (result,) = grade_class(key, [entry], folder.parent, conditions, jobs=1)
    for task in (it for it in result.tasks if it.failures and not it.untouched):
        click.echo(f"{task.name}: {task.verdict}\n{printable(explain(task))}\n")
    now, before = (
        "no score" if it is None or it.score is None else points(it.score)
        for it in (result, grade.result)
    )
    click.echo(f"{student.label}: {now} in this run, and {before} on record, which stands.")
    shown = ", with hidden inputs" if conditions.reveal else ""
    click.echo(f"The report{shown}: {folder / 'report.html'}")


def open_key(target: str, course_folder: Path | None) -> "tuple[Key, Assignment | None]":
    """Return the key that ID stands for and, unless ID is a zip, its assignment."""
    from holdout.release.autograder import read_key

    if target.lower().endswith(".zip"):
        return read_key(Path(target)), None
    from holdout.release.releases import Lock, grading_key

    assignment = open_course(course_folder).assignment(target)
    key, lock = grading_key(assignment), Lock(assignment)
    if lock.autograder.exists() and lock.is_behind(key):
        click.echo(
            f"{target} has changed since its release, and the release is what counts. "
            f"To grade with the changes, run `holdout release {target}` again first.",
            err=True,
        )
    return key, assignment


def course_secrets(assignment: "Assignment") -> list[Path]:
    return [assignment.secret, assignment.secret.parent, assignment.course.state]


def summarise(key: "Key", results: "list[Result]", unchanged: int) -> None:
    for name, source in key.data.items():
        click.echo(f"Data {name}: {source}")
    tally = Counter(result.status for result in results)
    counts = ", ".join(f"{total} {status}" for status, total in tally.items())
    click.echo(f"Submissions: {counts}{f' ({unchanged} unchanged)' if unchanged else ''}.")


def require_no_fault(key: "Key", results: "list[Result]") -> None:
    if any(result.status == "held" for result in results):
        faults = [
            f"\n{task.name}, '{check.title}':\n{check.fault}"
            for task in key.tasks
            for check in task.checks
            if check.fault
        ]
        raise HoldoutError(
            "Some grades are held back by a fault of the grader's." + "".join(faults)
        )
