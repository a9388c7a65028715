"""`holdout check` on the screen: each task as it is judged, then the first failure in full."""

import textwrap
from collections.abc import Sequence

import click

from holdout.answer_key.versions import version_warning
from holdout.grading.verdicts import ANSWERED, TaskResult, Verdict
from holdout.grading.wording import HIDDEN_REMAIN, NOT_MARKED, explain, points
from holdout.student.assignment_folder import AssignmentFolder

_COLOURS = {
    ANSWERED: None,
    Verdict.PASSED: "green",
    Verdict.NOT_STARTED: None,
    Verdict.GRADER_FAULT: "yellow",
}
NOTES_SHOWN = 5


def show_task(task: TaskResult, *, scored: bool = True) -> None:
    verdict = click.style(f"{task.label:12}", fg=_COLOURS.get(task.label, "red"))
    score = f"  {points(task.score)}/{points(task.points)}" if scored else ""
    click.echo(f"  {verdict} {task.name}{score}")


def show_failure(task: TaskResult) -> None:
    click.secho(f"\n{task.name}", bold=True)
    click.echo(textwrap.indent(explain(task), "  "))


def show_summary(
    assignment: AssignmentFolder, tasks: Sequence[TaskResult], notes: Sequence[str]
) -> None:
    if notes:
        click.echo("\n" + "\n".join(notes[:NOTES_SHOWN]))
    if len(notes) > NOTES_SHOWN:
        click.echo(f"and {len(notes) - NOTES_SHOWN} more")
    explained = [task for task in tasks if task.failures and explain(task)]
    if explained:
        first = min(explained, key=lambda task: (task.untouched, bool(task.fix_first)))
        show_failure(first)
    click.echo("\n" + "\n".join(closing_lines(assignment, tasks)))
    if failed := [task for task in tasks if task.failures]:
        following = (first if explained else failed[0]).name
        hint = f" For a hint: holdout hint {following}" if assignment.task(following).hints else ""
        click.echo(f"Next: {following}.{hint}")


def closing_lines(assignment: AssignmentFolder, tasks: Sequence[TaskResult]) -> list[str]:
    earned, total = sum(task.score for task in tasks), sum(task.points for task in tasks)
    side = "public and hidden" if assignment.has_hidden else "public"
    lines = [*assignment.notes, f"{points(earned)} of {points(total)} points on the {side} checks."]
    if earned and not assignment.has_hidden:
        lines.append(HIDDEN_REMAIN)
        if any(check.form_only for task in tasks for check in task.checks):
            lines.append(NOT_MARKED)
    if assignment.key.data and not (assignment.folder / "data").exists():
        lines.append("The data folder is missing, so any checks on real data were left out.")
    if warning := version_warning(assignment.key):
        lines.append(warning)
    return lines
