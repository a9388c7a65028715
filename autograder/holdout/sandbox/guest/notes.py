"""Notes for the student about the top level of their file, and how it affected a task."""

import builtins
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from holdout.submission.code.dependencies import ParsedSubmission
from holdout.submission.code.plan import LoadPlan
from holdout.submission.code.statements import Statement


@dataclass
class History:
    """What happened as the top level ran, for telling a student why a task fails."""

    errors: dict[Statement, str] = field(default_factory=dict)
    # By name: the statements that gave it a new value, and those that changed its value in place.
    bound: dict[str, list[Statement]] = field(default_factory=lambda: defaultdict(list))
    changed: dict[str, list[Statement]] = field(default_factory=lambda: defaultdict(list))
    # Whether a task may depend on a statement that ran after an error, which Python would have
    # skipped.
    ran_after_error: bool = False


def errors_for(task: str, plan: LoadPlan, history: History) -> list[str]:
    """Return the errors of the top-level statements that a task may have needed."""
    if not history.errors:
        return []
    used_by_tasks = plan.parsed.dependencies(task).statements
    # An unindented line that does not parse may have ended the function above it too early.
    below = {
        (statement.cell.name, statement.number + 1)
        for statement in used_by_tasks
        if statement.is_definition
    }
    names = plan.parsed.dependencies(task).reads & plan.data
    return [
        error
        for statement, error in history.errors.items()
        if statement in used_by_tasks
        or (
            statement.node is None
            and not statement.binds
            and (statement.cell.name, statement.number) in below
        )
        or (statement in plan.data_users and names)
    ]


def changes_for(task: str, plan: LoadPlan, history: History) -> Iterator[str]:
    """Say where each name that a task uses was bound again, or changed."""
    dependencies = plan.parsed.dependencies(task)
    for name in [task, *sorted(dependencies.reads - {task})]:
        bound = [
            statement
            for statement in history.bound.get(name, ())
            if _is_visible(statement, name, plan, task)
        ]
        if len(bound) > 1:
            verb = "defined" if bound[-1].is_definition else "set"
            yield (
                f"`{name}` is {verb} again in {_quoted(bound[-1])}. "
                f"That replaces the one from {bound[-2].place}."
            )
        elif bound and hasattr(builtins, name) and name != task and not bound[0].is_definition:
            yield f"`{name}` is set in {_quoted(bound[0])}. That hides Python's own `{name}`."
        if changed := history.changed.get(name):
            yield f"`{name}` is changed by {_quoted(changed[-1])}."


def _is_visible(statement: Statement, name: str, plan: LoadPlan, task: str) -> bool:
    """Say whether a binding is worth a note. One in a helper is not, nor is `task = task(data)`."""
    program = plan.parsed.program
    in_main = statement.number < len(program.statements)
    in_main = in_main and program.statements[statement.number] is statement
    return in_main and (name not in program.tasks or statement.is_definition)


def about_file(parsed: ParsedSubmission) -> Iterator[str]:
    """Yield what reading the file shows: stubs below their answers, and stray syntax errors."""
    answered: set[str] = set()
    for statement in parsed.program.own:
        tasks = statement.binds & parsed.program.tasks
        if statement.node is None and statement not in parsed.used_by_tasks:
            yield f"{statement.place} cannot run, and is left out: {statement.first_line[:60]}"
        elif not statement.is_stub:
            if statement.is_definition:
                answered |= tasks
        elif tasks & answered:
            yield (
                f"{statement.place} defines {min(tasks)} again, as an untouched stub. Your answer "
                "above it is graded. Delete the stub, or the lab will not run."
            )


def _quoted(statement: Statement) -> str:
    return f"{statement.place} ({statement.first_line[:60]})"
