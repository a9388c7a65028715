import logging
from pathlib import Path

import click

from holdout.cli._extras import require_extra
from holdout.cli._options import course_option, open_course
from holdout.cli._progress import Progress


@click.command("site")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the website goes.",
)
@course_option
def command(ids: tuple[str, ...], out: Path, course_folder: Path | None) -> None:
    """Write the course as a static website, with every handout or with those named."""
    course = open_course(course_folder)
    require_extra("site")
    from holdout.release.concept_answers import require_same_letters
    from holdout.release.website import write_site

    for assignment in course.assignments(ids):
        require_same_letters(assignment)  # or students would answer from the wrong list of options

    logging.basicConfig()  # or else a package of the theme's turns on every library's chatter
    for warning in write_site(
        course, course.assignments(ids), out, lambda steps: Progress("Step", steps).advance
    ):
        click.echo(warning, err=True)
    click.echo(
        f"Open {out / 'index.html'}. The site holds nothing secret: any web host can serve it."
    )
