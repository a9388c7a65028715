"""`holdout history`: who did what to a grade, and when."""

from pathlib import Path

import click

from holdout.cli import printable
from holdout.cli._options import course_option, term_option
from holdout.cli._term import graded_records, out_option


@click.command()
@click.argument("assignment", metavar="ID")
@click.argument("student", required=False)
@out_option
@term_option
@course_option
def command(
    assignment: str, student: str | None, out: Path | None, course_folder: Path | None
) -> None:
    """List every attempt, result, mark and decision: when, by whom, and what it replaced."""
    from holdout.gradebook.history import history
    from holdout.lms.students import Roster

    records, _ = graded_records(assignment, out, course_folder)
    if student:
        everyone = records.term.roster().students | records.ownership().students
        student = Roster(everyone.values()).one(student, "holdout history", own_id_first=True).id
    for event in history(records, student):
        whose = f"{' '.join(event.students)}: " if event.students and not student else ""
        line = f"{event.time:%Y-%m-%d %H:%M}  {event.author}  {whose}{event.text}"
        click.echo(printable(line.replace("\n", "\n    ")))
