"""A task's result in plain text, as the terminal, pytest, otter and Gradescope all show it."""

import re
import textwrap

from holdout.grading.verdicts import CheckResult, TaskResult

HIDDEN_REMAIN = "Hidden inputs remain: grading runs every check again on inputs you have not seen."
NOT_MARKED = "We checked only that you gave a letter for each question, not that it is right."
_WAITING = "passed, but earns points only when generated inputs pass too"


def points(amount: float) -> str:
    return f"{round(amount, 2):g}"


def anchor(heading: str) -> str:
    """Return a heading's anchor for links, in the form that GitHub gives it."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")


def advice(task: TaskResult) -> list[str]:
    """Return what to do about a failed task: first its root cause, then its likely mistake."""
    lines = []
    if task.fix_first:
        lines.append(f"Fix {' and '.join(task.fix_first)} first: {task.name} calls it.")
    if found := task.diagnosis:
        see = f' See "{found.see}" in the handout.' if found.see else ""
        kind = "Clue" if found.clue else f"Likely cause ({found.name})"
        lines.append(f"{kind}: {found.hint}{see}")
    return [*lines, *(f"This may or may not matter: {note}" for note in task.notes)]


def section_link(task: TaskResult) -> str:
    """Return the address of the section that the diagnosis cites, if the handout has one."""
    found = task.diagnosis
    return f"{found.handout}#{anchor(found.see)}" if found and found.see and found.handout else ""


def outcome(check: CheckResult) -> str:
    """Return a check's verdict in words. An example whose own input passes is not called wrong."""
    if check.untested:
        return "not tested, since the output has another shape"
    return _WAITING if check.on_generated else check.verdict.value


def heading(check: CheckResult) -> str:
    """Return the line that is shown above a failure's message."""
    return f"{'Generated inputs' if check.on_generated else check.title}: {check.verdict}"


def concept_answers(task: TaskResult) -> list[CheckResult]:
    """Return a quiz's checks if their answers are explained. Right answers are explained too."""
    return task.checks if any(check.explained for check in task.checks) else []


def explain(task: TaskResult) -> str:
    """Return the main failure in full, the others briefly, and what to do."""
    if answers := concept_answers(task):
        return "\n".join(
            f"{check.title}: {check.verdict}\n    {check.message}".rstrip() for check in answers
        )
    if not task.failures:
        return ""
    main = task.main_failure
    if task.untouched:
        # A stub has no message, and a blank question needs none. A missing function has one.
        message = "" if main.unanswered or main.on_hidden else main.message
        return _lines(message, *task.notes)
    others = [
        f"{check.title}: {outcome(check)}"
        for check in task.failures
        if check.on_generated or check is not main
    ]
    shown = _lines(heading(main), textwrap.indent(main.message, "    "))
    help_lines = "\n".join([*advice(task), section_link(task)]).strip()
    return "\n\n".join(filter(None, [shown, "\n".join(others), help_lines]))


def case_failure(task: TaskResult, title: str) -> str:
    """Say why a check earns nothing. Otter needs this, since it scores every passed case."""
    check = next(check for check in task.checks if check.title == title)
    if check not in task.failures:
        return f"passed, with no points. {check.message}" if check.score < check.points else ""
    if check is not task.main_failure:
        return outcome(check)
    return _lines(outcome(check), check.message, *advice(task), section_link(task))


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))
