"""`holdout extend`: give a student a later deadline."""

from pathlib import Path

import click

from holdout.cli import printable
from holdout.cli._options import course_option, open_course
from holdout.cli._term import by_option, open_term
from holdout.errors import HoldoutError, count


@click.command("extend")
@click.argument("assignment", metavar="[ID]", required=False)
@click.argument("student", required=False)
@click.argument("words", metavar="[UNTIL]", nargs=-1)
@click.option("--reason", default="", help="Why, for the history.")
@click.option("--withdraw", is_flag=True, help="End the student's extension.")
@click.option("--from-policy", is_flag=True, help="Move those in grading.yml to the gradebook.")
@by_option
@course_option
def command(
    assignment: str | None,
    student: str | None,
    words: tuple[str, ...],
    reason: str,
    withdraw: bool,
    from_policy: bool,
    author: str,
    course_folder: Path | None,
) -> None:
    """Give a student an extension. UNTIL is a length, as 2 days, or a date and time.

    It is kept in the gradebook, and so stays out of git.
    """
    from holdout.course.policy import in_words, read_extension
    from holdout.gradebook.extensions import (
        find_student,
        give_extension,
        move_from_policy,
        new_deadline,
    )

    if from_policy and not assignment:
        moved = move_from_policy(open_course(course_folder))
        click.echo(f"Moved {count(moved, 'extension')} from grading.yml to the gradebook.")
        return
    if from_policy or not (assignment and student) or bool(words) == withdraw:
        raise click.UsageError("Give ID STUDENT UNTIL, ID STUDENT --withdraw, or --from-policy.")
    records = open_term(course_folder).records(assignment)
    if records.settings.is_exam:
        raise HoldoutError(f"Nothing is handed in for {assignment}, so nothing is ever late.")
    found, typed = find_student(records, student, "holdout extend"), " ".join(words)
    try:
        until = None if withdraw else new_deadline(records, read_extension(typed))
    except ValueError as error:
        raise HoldoutError(f"'{typed}' is not understood: {error}.") from None
    with records.term.change(author):
        give_extension(records, found.id, until, reopens=False, reason=reason)
    said = f"due {in_words(until)}" if until else "no extension in the gradebook"
    click.echo(printable(f"{found.label}, {assignment}: {said}."))
    if records.has_work():
        click.echo(f"To bring the reports up to date: holdout export {assignment}")
