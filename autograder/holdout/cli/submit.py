"""`holdout submit`: write the zip and, if the course has a server, send it."""

from pathlib import Path

import click


@click.command("submit")
@click.argument("assignment_id", required=False, metavar="[ASSIGNMENT]")
@click.option("--file", default="", help="The file to be graded, if more than one holds work.")
@click.option("--out", type=click.Path(path_type=Path), help="Where to write the zip.")
@click.option("--server", metavar="URL", help="The course's server. It is remembered.")
@click.option("--no-send", is_flag=True, help="Only write the zip, even if there is a server.")
@click.option("--no-wait", is_flag=True, help="Stop at the receipt, and not at the verdict.")
def command(
    assignment_id: str | None,
    file: str,
    out: Path | None,
    server: str | None,
    no_send: bool,
    no_wait: bool,
) -> None:
    """Write the zip to hand in and, if your course has a server, send it there.

    The server's token is asked for once, or read from HOLDOUT_TOKEN.
    """
    from holdout.bundle_layout import SERVER
    from holdout.student.assignment_folder import one_assignment
    from holdout.student.handin import best_of, summary, write_zip

    assignment, _ = one_assignment([assignment_id] if assignment_id else [])
    if not server and (noted := assignment.folder.parent / SERVER).exists():
        server = noted.read_text(encoding="utf-8-sig")
    server = None if no_send else server
    candidates = assignment.candidates(file)
    # With a server, the deadline may be near. So check only if the score must choose the file.
    must_check = not server or len(candidates) > 1
    file, tasks = best_of(assignment, candidates) if must_check else (candidates[0].file, [])
    name = f"{assignment.key.assignment}-submission.zip"
    path = out / name if out and out.is_dir() else out or assignment.folder / name
    names = write_zip(assignment, file, path)
    click.echo("\n".join(summary(assignment, file, tasks)))
    if server:
        from holdout.student.submitting import send

        send(assignment, server, path, names, wait=not no_wait)
    else:
        click.echo(f"Hand in {path}. It holds {', '.join(names)}.")
