"""`holdout marks`: take in mark sheets."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._options import course_option, term_option
from holdout.cli._term import (
    FILE,
    advice_on_conflicts,
    by_option,
    graded_records,
    out_option,
    prefer_option,
    tell,
)

if TYPE_CHECKING:
    from holdout.gradebook.merge import Prefer


@click.command()
@click.argument("assignment", metavar="ID")
@click.argument("sheets", metavar="SHEET...", nargs=-1, required=True, type=FILE)
@prefer_option
@by_option
@out_option
@term_option
@course_option
def command(
    assignment: str,
    sheets: tuple[Path, ...],
    prefer: "Prefer",
    author: str,
    out: Path | None,
    course_folder: Path | None,
) -> None:
    """Take marks, comments and overrides from copies of marks.csv.

    A sheet of your own will do too, with the columns student, part, points and comment. For an
    exam, so will one with a row for each student and a column for each part.
    """
    from holdout.gradebook.folder import ResultsFolder
    from holdout.gradebook.intake import GivenFiles
    from holdout.report.export import export

    records, out = graded_records(assignment, out, course_folder)
    inputs = GivenFiles(sheets={records.name_of(sheet): sheet for sheet in sheets}, prefer=prefer)
    with advice_on_conflicts("this"):
        done = export(ResultsFolder(records, out), inputs, author=author)
    tell(done, records, out)
