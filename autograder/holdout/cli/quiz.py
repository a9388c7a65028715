"""`holdout quiz`: a paper for each student on their own code, and the key."""

import secrets
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli import printable
from holdout.cli._options import course_option, open_course
from holdout.cli._progress import Progress
from holdout.cli._term import graded_records
from holdout.errors import HoldoutError, count

if TYPE_CHECKING:
    from holdout.course import Course
    from holdout.quiz.whole_class import ClassQuiz

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("assignment_id", metavar="ID")
@click.option("--out", type=FOLDER, metavar="DIR", required=True, help="Where the quiz goes.")
@click.option(
    "--student", "names", metavar="ID", multiple=True, help="Only this student. May be repeated."
)
@click.option("--seed", metavar="TEXT", help="Make a quiz again, from the seed on its key.")
@click.option(
    "--results", type=FOLDER, metavar="DIR", help="The results of work graded outside the term."
)
@click.option("--unconfined", is_flag=True, help="Let students' code do all that you can.")
@course_option
def command(
    assignment_id: str,
    out: Path,
    names: tuple[str, ...],
    seed: str | None,
    results: Path | None,
    unconfined: bool,
    course_folder: Path | None,
) -> None:
    """Write a ten-minute paper for each student, on the code that they handed in.

    It also writes the marker's key and a mark sheet. Each run asks new questions.
    """
    from holdout.answer_key.lock import grading_key
    from holdout.course.privacy import make_private_folder
    from holdout.grading.grader import Conditions, Grader
    from holdout.lms.roster import Roster
    from holdout.quiz.pages import require_no_quiz, write_quiz
    from holdout.quiz.whole_class import set_quiz

    require_no_quiz(out)
    assignment = open_course(course_folder).assignment(assignment_id)
    records, _ = graded_records(assignment.id, results or out, course_folder)
    class_grades = records.grades()
    grades = class_grades.grades
    if names:
        roster = Roster(grade.student for grade in grades.values())
        chosen = (roster.one(name, "--student", own_id_first=True).id for name in names)
        grades = {student: grades[student] for student in chosen}
    else:
        for one in class_grades.unplaced:
            click.echo(printable(f"No paper for the work of {one.attempt.sender}: {one.reason}"))
    hidden = [*assignment.secrets, records.database.path]
    conditions = Conditions(not unconfined, tuple(path.resolve() for path in hidden))
    progress, seed = Progress("Set", len(grades)), seed or secrets.token_hex(6)
    with closing(Grader(grading_key(assignment), conditions)) as grader:
        quiz = set_quiz(assignment, records, list(grades.values()), grader, seed, progress.advance)
    for student, reason in quiz.without:
        click.echo(printable(f"No paper for {student.label}: {reason}"))
    if not quiz.papers:
        raise HoldoutError("Nobody has a paper, so nothing was written.")
    make_private_folder(out)
    write_quiz(quiz, out)
    tell(quiz, assignment.course, out)


def tell(quiz: "ClassQuiz", course: "Course", out: Path) -> None:
    from holdout.quiz.pages import KEY, PAPERS, SHEET
    from holdout.quiz.papers import POINTS, QUESTIONS

    for paper in quiz.papers:
        if len(paper.questions) < QUESTIONS:
            asked = count(len(paper.questions), "question")
            click.echo(printable(f"Only {asked} for {paper.student.label}, still out of {POINTS}."))
    click.echo(f"{count(len(quiz.papers), 'paper')}, to print on one side: {out / PAPERS}")
    click.echo(f"The key, for the marker only: {out / KEY}")
    name = f"{quiz.assignment}_quiz"
    entry = course.settings.assignments.get(name)
    if not entry or list(entry.points.values()) != [POINTS]:
        click.echo(f"In grading.yml, under `assignments`, put: {name}: {{points: {POINTS}}}")
    click.echo(f"Type the points into the sheet; then: holdout marks {name} {out / SHEET}")
