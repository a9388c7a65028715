"""What the commands that work on a term share."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from holdout.cli._options import optional_course

if TYPE_CHECKING:
    from holdout.grading.publish import Published
    from holdout.term import Ledger

Command = TypeVar("Command", bound=Callable[..., object])
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
MOST_LINES = 10

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The assignment's folder of results. By default, the one last used.",
)


def table_options(command: Command) -> Command:
    """Add the options for the LMS's tables, and for what goes back to it."""
    for option in (
        click.option("--partial", is_flag=True, help="Export totals that have unmarked parts too."),
        click.option("--times", type=FILE, help="A table of ids and when each handed in."),
        click.option("--column", metavar="NAME", help="The gradebook's column, if not found."),
        click.option("--gradebook", type=FILE, help="The LMS's export: roster, and file to fill."),
    ):
        command = option(command)
    return command


def graded_ledger(assignment: str, out: Path | None, folder: Path | None) -> tuple["Ledger", Path]:
    """Return the ledger of an assignment that has been graded, and its folder of results."""
    from holdout.grading.ledgers import find_ledger

    ledger = find_ledger(optional_course(folder), assignment, out)
    return ledger, out or last_out(ledger)


def last_out(ledger: "Ledger") -> Path:
    if not ledger.notes().out:
        raise click.UsageError("Say where the results go, with --out DIR.")
    out = Path(ledger.notes().out)
    return out.relative_to(Path.cwd()) if out.is_relative_to(Path.cwd()) else out


def tell(done: "Published", ledger: "Ledger", out: Path, notes: list[str]) -> None:
    """Say where the class stands, and what to do next."""
    from holdout.term import State
    from holdout.term.explain import count

    standing = done.standing
    states = Counter(grade.state for grade in standing.grades.values())
    tally = ", ".join(f"{states[state]} {state}" for state in State if states[state])
    click.echo(f"{standing.assignment}, {count(len(standing.grades), 'student')}: {tally}.")
    looks = [f"{one.attempt.sender}: {one.reason}" for one in standing.unplaced]
    for state in (State.HELD, State.REVIEW, State.MISSING):
        grades = [grade for grade in standing.grades.values() if grade.state is state]
        looks += [f"{grade.student.id}: {' '.join(grade.problems)}" for grade in grades]
    _list("Needs a look", looks, "class.html")
    gains = Counter((one.gain > 0) - (one.gain < 0) for one in done.changes)
    _list(
        f"Since the last export, {gains[1]} gained and {gains[-1]} lost",
        [
            f"{one.student.id}: {one.before:g} to {'?' if one.after is None else f'{one.after:g}'}"
            f" ({'; '.join(one.reasons)})"
            for one in done.changes
        ],
        "changes.csv",
    )
    _list("Notes", [*notes, *done.notes], None)
    click.echo(f"Class report: {out / 'class.html'}")
    click.echo(f"Grades: {out / 'grades.csv'} (automatic), {out / 'totals.csv'} (totals)")
    export = f"holdout export {ledger.id}" + f" --out {out}" * ledger.term.apart
    if done.gradebook:
        click.echo(f"To upload: {done.gradebook} ({count(done.filled, 'grade')} filled in)")
    if done.feedback:
        click.echo(f"To upload: {done.feedback}")
    if done.withheld:
        click.echo(f"The regrade changed grades, so nothing was exported. To agree: {export}")
    if by_name := sum(one.by_name for one in standing.unplaced):
        click.echo(f"{by_name} match by name alone. See review.csv; then: {export} --accept-names")
    if states[State.UNMARKED]:
        click.echo(f"Mark the written answers in {out / 'marks.csv'}; then: {export}")
        if done.gradebook and not done.filled:
            click.echo(f"To post the totals before that: {export} --partial")


def _list(heading: str, lines: list[str], rest_in: str | None) -> None:
    if lines:
        click.echo(f"{heading}:")
        shown = lines[:MOST_LINES] if rest_in else lines
        for line in shown:
            click.echo("  " + printable(line.replace("\n", " ")))
        if len(lines) > len(shown):
            click.echo(f"  ... and {len(lines) - len(shown)} more, in {rest_in}")


def printable(text: str) -> str:
    """Keep a student's text, such as a file's name, from steering the terminal."""
    return "".join(it if it.isprintable() or it == "\n" else " " for it in text)
