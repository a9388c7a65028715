"""`holdout demo`: a term in small, with a class of samples."""

import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._extras import require_extra
from holdout.cli._options import course_option, open_recorder, optional_course
from holdout.errors import NotConfined

if TYPE_CHECKING:
    from holdout.course import Course
    from holdout.gradebook import ClassGrades


@click.command("demo")
@click.argument("assignment_id", metavar="[ID]", required=False)
@click.option(
    "--out",
    default="demo",
    show_default=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the sample term goes.",
)
@click.option("--open", "opens", is_flag=True, help="Then open the class's pages in a browser.")
@course_option
def command(assignment_id: str | None, out: Path, opens: bool, course_folder: Path | None) -> None:
    """Release an assignment, grade a sample class, and show the published numbers."""
    from holdout.sandbox.host.launchers import Zygote

    click.get_current_context().with_resource(Zygote.head_start())

    from holdout.answer_key.reproduction import reproduce
    from holdout.cli.reproduce import show
    from holdout.course import Course
    from holdout.gradebook import Term
    from holdout.gradebook.folder import ResultsFolder
    from holdout.gradebook.grading_run import GradingRun
    from holdout.gradebook.intake import GivenFiles
    from holdout.grading.grader import Conditions
    from holdout.release.archives import engine_wheel
    from holdout.release.demo import copy_course, hand_in_samples
    from holdout.release.releases import Release
    from holdout.report.export import export

    if opens:
        require_extra("server")
    if (course := optional_course(course_folder)) is None:
        course = Course.installed()
        os.environ.setdefault("HOLDOUT_DATA", str((out / "data").resolve()))
    name = assignment_id or course.settings.demo or course.assignments()[0].id
    recorder = open_recorder(course.assignment(name))

    click.secho(f"Releasing {name}", bold=True)
    release = Release.make(recorder.assignment, "demo", recorder.data)
    Zygote.preload_spare(release.key.libraries, release.key.environment)
    sample_course = copy_course(course, name, out / "course")
    release = replace(release, assignment=sample_course.assignment(name))
    release.write(out / "release", engine_wheel(), lock=True)

    click.secho("\nGrading a class of sample submissions", bold=True)
    graded, confined = out / "graded" / name, True
    shutil.rmtree(graded, ignore_errors=True)  # its sheets are those of the last demo's class
    with Term.open(sample_course) as term:
        records = term.records(name)
        hand_in_samples(records, recorder, out / "submissions" / name)
        try:
            GradingRun(release.key, records, Conditions()).grade_waiting(jobs=1)
        except NotConfined:  # the samples are the course's own code
            print("  (unconfined, which real grading would refuse here)", file=sys.stderr)
            confined = False
            GradingRun(release.key, records, Conditions(confined)).grade_waiting(jobs=1)
        _show_scores(export(ResultsFolder(records, graded), GivenFiles()).class_grades)

    click.secho("\nThe published numbers beside ours", bold=True)
    rows = reproduce(recorder)
    show([row for row in rows if row.status != "needs data"], release.key.data)
    if waiting := sum(row.status == "needs data" for row in rows):
        click.echo(f"  {waiting} more need other data: see `holdout data status`.\n")
    click.echo(f"The students' bundle: {out / 'release' / 'student'}")
    click.echo(f"Grades: {graded / 'grades.csv'}")
    click.echo(f"A report to open: {graded / 'sample_partly_right' / 'report.html'}")
    click.echo(f"To mark this class in a browser: holdout serve --open --course {out / 'course'}")
    if opens:
        _serve(sample_course, confined=confined)


def _show_scores(class_grades: "ClassGrades") -> None:
    from holdout.grading.wording import points

    for student, grade in class_grades.grades.items():
        if result := grade.result:
            score = result.status if result.score is None else points(result.score)
            click.echo(f"  {student:20} {score:>6} of {points(result.max_score)}")
            for task in (task for task in result.tasks if task.failures and not task.untouched):
                cause = f" ({task.diagnosis.name})" if task.diagnosis else ""
                cause = f" (fix {task.fix_first[0]} first)" if task.fix_first else cause
                click.echo(f"      {task.name}: {task.verdict}{cause}")


def _serve(course: "Course", *, confined: bool) -> None:
    from holdout.cli.serve import run
    from holdout.gradebook import Term
    from holdout.server.access import Access, Owner, new_token

    with Term.open(course) as term:
        Access(term.database).grant({Owner("sample_partly_right"): (token := new_token())})
    click.echo(f"\nFor a student's pages, sign in from a private window with {token}")
    run(course, "127.0.0.1", 0, jobs=1, confined=confined, opens=True)
