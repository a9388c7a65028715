from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._options import course_option, open_course
from holdout.cli._progress import Progress

if TYPE_CHECKING:
    from holdout.release.class_release import Released


@click.command("release")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the release goes.",
)
@click.option("--new-seed", is_flag=True, help="Draw other hidden inputs.")
@click.option("--new-data", is_flag=True, help="Take the data as it is now, not as last released.")
@click.option(
    "--new-letters", is_flag=True, help="Let released concept questions change their key."
)
@click.option("--force", is_flag=True, help="Build again even what has not changed.")
@click.option("--solutions", is_flag=True, help="Write only the model answers, to DIR/solutions.")
@course_option
def command(
    ids: tuple[str, ...], out: Path, solutions: bool, course_folder: Path | None, **options: bool
) -> None:
    """Write the students' bundle and, for each assignment, a zip of it and an autograder zip."""
    from filelock import FileLock, Timeout

    from holdout.gradebook import Term
    from holdout.release.class_release import ReleaseOptions, release_to_class

    course = open_course(course_folder)
    assignments = course.assignments(ids)
    if solutions:
        from holdout.release.solutions import write_model_answers

        write_model_answers(assignments, out / "solutions")
        click.echo(f"Model answers, for after the deadline: {out / 'solutions'}")
        return
    turn = FileLock(course.open_state() / "release.lock")
    try:
        held = turn.acquire(blocking=False)
    except Timeout:
        click.echo("Waiting for another release of this course to finish.", err=True)
        held = turn.acquire()
    with held:
        progress = Progress("Built", len(assignments))
        for done in release_to_class(assignments, out, ReleaseOptions(**options), progress.advance):
            _show(done)
    with Term.open(course) as term:
        for assignment in assignments:
            records = term.records(assignment.id)
            results = records.results()  # this records the release, with its rubric as it is now
            if outdated := sum(not results.is_current(key) for key in results.stored):
                click.echo(
                    f"{assignment.id}: no grade is final until its attempts ({outdated}) are "
                    f"graded again, by the server or by `holdout grade {assignment.id}`."
                )
    click.echo(f"For students: {out / 'student'}, or a zip for each assignment in {out / 'zips'}")
    click.echo(f"For staff only: {out / 'autograder'}")


def _show(released: "Released") -> None:
    if released.moved:
        click.echo(f"The earlier bundle had been worked in. It is now {released.moved}.")
    build, note = released.build, "" if released.is_new else " (already built)"
    worth = f"{len(build.points)} tasks, {round(sum(build.points), 4):g} automatic points"
    click.echo(f"{released.assignment.id}: {worth}{note}")
    for remark in build.remarks:
        click.echo(f"  {remark}")
    for name, source in build.record.data.items():
        click.echo(f"  Data {name}: {source}")
