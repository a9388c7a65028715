"""`holdout export`: totals, reports and uploads, from the policy and the marks as they stand."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._options import course_option, term_option
from holdout.cli._term import (
    advice_on_conflicts,
    by_option,
    graded_records,
    out_option,
    prefer_option,
    table_options,
    tell,
)

if TYPE_CHECKING:
    from holdout.gradebook.merge import Prefer


@click.command()
@click.argument("assignment", metavar="ID")
@table_options
@click.option("--accept-names", is_flag=True, help="Accept each match by name in review.csv.")
@click.option(
    "--keep-higher/--no-keep-higher",
    default=None,
    help="After a regrade, let each student keep the higher score; or undo that.",
)
@prefer_option
@by_option
@out_option
@term_option
@course_option
def command(
    assignment: str,
    gradebook: Path | None,
    column: str | None,
    times: Path | None,
    partial: bool,
    accept_names: bool,
    keep_higher: bool | None,
    prefer: "Prefer",
    author: str,
    out: Path | None,
    course_folder: Path | None,
) -> None:
    """Write the files for the LMS, with no regrade.

    This takes in what you have typed into marks.csv and review.csv, applies the policy in
    grading.yml, and agrees to what a regrade has changed.
    """
    from holdout.gradebook.folder import ResultsFolder
    from holdout.gradebook.intake import GivenFiles
    from holdout.report.export import export

    records, out = graded_records(assignment, out, course_folder)
    inputs = GivenFiles(
        gradebook=gradebook,
        column=column,
        times=times,
        prefer=prefer,
        accept_names=accept_names,
        keep_higher=keep_higher,
    )
    folder, whole = ResultsFolder(records, out), bool(gradebook)
    with advice_on_conflicts("this"):
        done = export(folder, inputs, author=author, agreed=True, whole=whole, partial=partial)
    tell(done, records, out)
