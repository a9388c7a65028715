import textwrap
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._options import course_option, open_course, open_recorder
from holdout.cli._progress import Progress
from holdout.errors import HoldoutError

if TYPE_CHECKING:
    from holdout.course import Assignment
    from holdout.release.gate.parts import GateFinding


@click.command("verify")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--quick", is_flag=True, help="Only the part that `release` requires.")
@click.option("--mutants", is_flag=True, help="Also grade mechanical mutants of the reference.")
@click.option("--only", multiple=True, metavar="PART", help="Only this part, by its printed name.")
@course_option
def command(
    ids: tuple[str, ...],
    quick: bool,
    mutants: bool,
    only: tuple[str, ...],
    course_folder: Path | None,
) -> None:
    """Show that the checks are fair and hard to fool: the release gate."""
    from holdout.parallel import in_parallel
    from holdout.release.gate.parts import FULL, PARTS, QUICK

    if unknown := set(only) - set(PARTS):
        raise HoldoutError(f"There is no part '{unknown.pop()}'. Choose from: {', '.join(PARTS)}.")
    parts = only or (*(QUICK if quick else FULL), *(["mutants"] if mutants else []))
    assignments = open_course(course_folder).assignments(ids)
    trials = [(assignment, parts) for assignment in assignments]
    if len(trials) == 1 and not only:  # the cores share its slow parts
        slow = [(part,) for part in parts if part not in QUICK]
        trials = [(assignments[0], group) for group in (QUICK, *slow)]
    progress, failed, shown = Progress("Done", len(trials)), [], None
    with closing(in_parallel(_try, trials, progress.advance)) as in_other_processes:
        # A single trial runs in this process, where a debugger works.
        reports = in_other_processes if len(trials) > 1 else map(_try, trials)
        for (assignment, _), (sources, findings) in zip(trials, reports, strict=True):
            progress.clear()
            if assignment != shown:
                click.echo(click.style(assignment.id, bold=True) + (sources and f" ({sources})"))
                shown = assignment
            for part, finding in findings.items():
                _show(part, finding)
            failed += [f"{assignment.id} ({part})" for part in findings if findings[part].problems]
            if len(assignments) == 1 and "files" in findings and findings["files"].problems:
                break
    if failed:
        raise HoldoutError(f"The gate is not passed: {', '.join(failed)}.")


def _try(trial: "tuple[Assignment, Sequence[str]]") -> "tuple[str, dict[str, GateFinding]]":
    """Run some parts of the gate. Return the sources of the data, and each part's finding."""
    from holdout.release.gate.parts import Gate, GateFinding

    assignment, parts = trial
    try:
        gate = Gate(open_recorder(assignment))
    except HoldoutError as error:  # the other assignments are still worth a verdict
        return "", {"files": GateFinding("they do not load", [str(error)])}
    findings = {}
    for part in parts:
        findings[part] = gate.run(part)
        if part == "files" and findings[part].problems:
            break  # the other parts would only repeat these faults, less clearly
    sources = gate.recorder.data.sources().items()
    return "; ".join(f"{name}: {source}" for name, source in sources), findings


def _show(part: str, finding: "GateFinding") -> None:
    mark = click.style("FAIL", fg="red") if finding.problems else click.style("ok  ", fg="green")
    click.echo(f"  {mark} {part}: {finding.summary}")
    for line in finding.problems + finding.notes:
        click.echo(textwrap.indent(line, " " * 9))
