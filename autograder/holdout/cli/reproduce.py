import dataclasses
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from holdout.cli._options import course_option, open_course, open_recorder
from holdout.cli._progress import Progress

if TYPE_CHECKING:
    from holdout.answer_key.reproduction import Reproduction
    from holdout.course import Assignment


@click.command("reproduce")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@course_option
def command(ids: tuple[str, ...], as_json: bool, course_folder: Path | None) -> None:
    """Set each published number beside what the reference obtains."""
    from holdout.parallel import in_parallel

    records, assignments = [], open_course(course_folder).assignments(ids)
    progress = Progress("Done", len(assignments))
    obtained = in_parallel(_reproduce, assignments, progress.advance)
    for assignment, (rows, sources) in zip(assignments, obtained, strict=True):
        records += [dataclasses.asdict(row) | {"data": sources} for row in rows]
        if not as_json:
            progress.clear()
            click.secho(assignment.id, bold=True)
            show(rows, sources)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(records)))


def _reproduce(assignment: "Assignment") -> "tuple[list[Reproduction], dict[str, str]]":
    from holdout.answer_key.reproduction import reproduce

    recorder = open_recorder(assignment)
    return reproduce(recorder), recorder.data.sources()


def show(rows: "list[Reproduction]", sources: dict[str, str]) -> None:
    for name, source in sources.items():
        click.echo(f"  {name}: {source}")
    reasons = list(dict.fromkeys(row.reason for row in rows if row.reason))
    table = [("", "published", "obtained", "status")]
    for row in rows:
        note = f" [{reasons.index(row.reason) + 1}]" if row.reason else ""
        table.append((row.label, row.published, row.shown, row.status + note))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for label, printed, ours, status in table:
        click.echo(f"  {label:{widths[0]}}  {printed:>{widths[1]}}  {ours:>{widths[2]}}  {status}")
    for number, reason in enumerate(reasons, start=1):
        click.echo(click.wrap_text(reason, 98, f"  [{number}] ", "      "))
    tally = Counter(row.status for row in rows)
    click.echo("  " + ", ".join(f"{total} {status}" for status, total in tally.items()) + "\n")
