import secrets
import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._options import course_option, open_course
from holdout.files import write_atomically

if TYPE_CHECKING:
    from holdout.course import Assignment
    from holdout.release.archives import Wheel


@click.command("study")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@course_option
def command(folder: Path, ids: tuple[str, ...], course_folder: Path | None) -> None:
    """Set out assignments in DIR for studying alone: hidden checks run, and no answer shows.

    Run it again to add more. Your work in DIR is kept.
    """
    from holdout.parallel import in_parallel
    from holdout.release.archives import engine_wheel
    from holdout.student.update import update

    assignments = open_course(course_folder).assignments(ids)
    with tempfile.TemporaryDirectory() as bundles:
        write = partial(_write_bundle, engine_wheel(), Path(bundles))
        for bundle in in_parallel(write, assignments):
            for line in update(folder, bundle, mention_tools=False):
                click.echo(line)
    click.echo(
        f"\nRead {folder / assignments[0].id / 'handout.html'}, and run `holdout check` there."
    )


def _write_bundle(wheel: "Wheel", parent: Path, assignment: "Assignment") -> Path:
    from holdout.data.store import Store
    from holdout.release.releases import Release

    data = Store(assignment.course).open(assignment.settings.data)
    release = Release.make(assignment, secrets.token_hex(16), data, gate=False)
    for name, content in release.student_files(wheel, hidden=True).items():
        write_atomically(parent / assignment.id / name, content)
    return parent / assignment.id
