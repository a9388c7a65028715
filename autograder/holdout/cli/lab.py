from pathlib import Path

import click

from holdout.cli._options import course_option, open_course
from holdout.errors import HoldoutError


@click.command("lab")
@click.argument("assignment_id", metavar="ID")
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Where plots go."
)
@course_option
def command(assignment_id: str, out: Path, course_folder: Path | None) -> None:
    """Run an assignment's lab with the reference, and save its plots."""
    from holdout.data.store import Store
    from holdout.release.gate.labs import run_lab

    assignment = open_course(course_folder).assignment(assignment_id)
    click.echo(f"Running the lab of {assignment.id}. What it prints is shown at its end.", err=True)
    lab = run_lab(assignment, Store(assignment.course).open(assignment.settings.data), out)
    click.echo(lab.printed)
    if lab.error:
        raise HoldoutError("The lab failed.")
    sheet = f", all on {out / 'sheet.png'}" if lab.plots else ""
    click.echo(f"{lab.cpu_seconds:.0f} CPU seconds. Plots: {len(lab.plots)}{sheet}")
