"""`holdout term`: start a new term, or list them."""

from pathlib import Path

import click

from holdout.cli import printable
from holdout.cli._options import course_option, open_course
from holdout.cli._term import advice_on_conflicts


@click.group()
def command() -> None:
    """Start a new term, or list the course's terms."""


@command.command()
@click.argument("name")
@course_option
def new(name: str, course_folder: Path | None) -> None:
    """Start an empty term, with a new secret seed. Earlier terms stay readable."""
    from holdout.gradebook.terms import start_term

    course = open_course(course_folder)
    earlier = course.term
    with advice_on_conflicts("`holdout export ID`"):
        notes = start_term(course, name)
    if any(entry.extensions for entry in course.settings.assignments.values()):
        notes.append("grading.yml still has the last term's `extensions`. Remove them.")
    for note in notes:
        click.echo(printable(note))
    click.echo(
        f"The term is now '{name}'. It has no roster, releases or tokens yet.\n"
        "Next: set its dates in grading.yml, and release again.\n"
        f"To read the one before: holdout gradebook --term {earlier}"
    )


@command.command("list")
@course_option
def list_(course_folder: Path | None) -> None:
    """List the terms, the oldest first."""
    from holdout.course import Course
    from holdout.errors import count
    from holdout.gradebook import Term

    course = open_course(course_folder)
    for name in course.terms():
        with Term.open(Course(course.root, name)) as term:
            facts = [count(len(list(term.roster())), "student")]
            for records in term.by_due_date():
                facts.append(f"{records.id}: {count(len(records.attempts()), 'attempt')}")
        click.echo(f"{name}{'' if term.ended else ' (current)'}: {'; '.join(facts)}")
