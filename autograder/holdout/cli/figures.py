from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._options import course_option, open_course
from holdout.files import write_atomically

if TYPE_CHECKING:
    from holdout.course import Assignment


@click.command("figures")
@click.argument("assignment_ids", metavar="[ID]...", nargs=-1)
@click.option(
    "--png",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Also write each figure as DIR/ID/NAME.png, to look at.",
)
@course_option
def command(assignment_ids: tuple[str, ...], png: Path | None, course_folder: Path | None) -> None:
    """Draw the handouts' figures, from reference/ID/figures.py."""
    from holdout.figures import MAX_BYTES
    from holdout.parallel import in_parallel

    assignments = open_course(course_folder).assignments(assignment_ids)
    drawn = in_parallel(partial(_draw, png), assignments)
    for assignment, figures in zip(assignments, drawn, strict=True):
        for name, svg in figures.items():
            path = assignment.public / "figures" / name
            write_atomically(path, svg)
            advice = ": too large, so draw fewer points" if len(svg) > MAX_BYTES else ""
            click.echo(f"{path.relative_to(assignment.course.root)}, {len(svg) // 1000} kB{advice}")


def _draw(png: Path | None, assignment: "Assignment") -> dict[str, bytes]:
    from holdout.figures import draw

    if png:
        for name, picture in draw(assignment, "png"):
            write_atomically(png / assignment.id / name, picture)
    return dict(draw(assignment))
