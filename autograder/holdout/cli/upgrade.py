"""`holdout upgrade`: merge the installed version's course into an instructor's own copy."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli import printable
from holdout.cli._options import course_option, open_course
from holdout.errors import HoldoutError, count, first_few

if TYPE_CHECKING:
    from holdout.course import Course

MOST_NAMED = 10


@click.command("upgrade")
@click.option(
    "--from",
    "original",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="An unedited copy of the version that you began with, if your git history has lost it.",
)
@click.option("--undo", metavar="ID", help="Put one assignment back as it was before the upgrade.")
@course_option
def command(original: Path | None, undo: str | None, course_folder: Path | None) -> None:
    """Merge in the installed version's course, and keep your edits.

    Your edits are committed first. If there are conflicts, settle them and run this again.
    """
    from holdout.course import Course
    from holdout.course.originals import Original
    from holdout.course.repository import Repository
    from holdout.gradebook.extensions import move_from_policy

    course = open_course(course_folder)
    if (course.root / "autograder/holdout").is_dir() or course.root == Course.installed().root:
        raise HoldoutError(
            "This is Holdout's own source, which `git pull` brings up to date. `holdout upgrade` "
            "is for a course that `holdout init` made."
        )
    repository = Repository(course.root)
    if not repository.is_merging() and (moved := move_from_policy(course)):
        click.echo(f"Moved {count(moved, 'extension')} from grading.yml to the gradebook.")
    if undo:
        commit = repository.undo(course.assignment(undo).id)
        click.echo(f"{undo} is as it was before the upgrade. After the term: git revert {commit}")
        return
    merge = repository.upgrade(Original.in_folder(original) if original else None)
    if not merge.is_new:
        click.echo(f"The course is up to date with Holdout {merge.version}.")
        return
    changed = repository.changed_files()
    if not merge.conflicts:
        click.echo(f"Upgraded to Holdout {merge.version}: {count(len(changed), 'file')} changed.")
    _list("You had deleted these, and they stay deleted", merge.still_deleted)
    _list("Not in git yet. Add those that are not private", repository.untracked_files())
    if not _tell_of_releases(Course(course.root), changed) and not merge.conflicts:
        click.echo("Nothing that you have released this term has changed.")
    if merge.conflicts:
        raise HoldoutError(_advice_on(merge.conflicts, course, merge.version))


def _list(heading: str, names: list[str]) -> None:
    if names:
        click.echo(printable(f"{heading}: {first_few(names, MOST_NAMED)}"))


def _tell_of_releases(course: "Course", changed: list[str]) -> bool:
    from holdout.release.changes import changed_releases

    if not (releases := changed_releases(course, changed)):
        return False
    click.echo("Released this term, and changed:")
    for release in releases:
        name = release.id
        if release.new_letters:
            said = (
                f"DO NOT release it again this term: the right letter of "
                f"{', '.join(release.new_letters)} is now another. `holdout release {name}` "
                "refuses, and gives the ways forward."
            )
        elif release.new_letters is None:
            said = f"its concept letters cannot be compared until `holdout verify {name}` runs."
        else:
            said = f"to give students the changes, run `holdout release {name}` again."
        click.echo(f"  {name}: {said}")
    click.echo("Until you release again, each is handed out and graded as it was released.")
    return True


def _advice_on(conflicts: list[str], course: "Course", version: str) -> str:
    from holdout.course.documents import conflict_line

    lines = [f"You and Holdout {version} have both changed these. All else is merged."]
    for name in conflicts:
        line = conflict_line(course.root / name) if (course.root / name).is_file() else None
        lines.append(f"  {name}, line {line}" if line else f"  {name} (yours is kept as it is)")
    lines.append(
        "At each place, your text follows <<<<<<< and ours follows =======. Keep what you want, "
        "delete the three lines of marks, and run `holdout upgrade` again. To undo the upgrade: "
        "git merge --abort"
    )
    if any(name.endswith(("/README.md", "/solution.py")) for name in conflicts):
        lines.append(
            "If you keep your own options for a concept question, check its letter in solution.py "
            "and its lines in concepts.yml: ours may have been merged in."
        )
    return "\n".join(lines)
