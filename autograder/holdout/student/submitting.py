"""`holdout submit` on the screen, when the course has a server: token, receipt and verdict."""

import contextlib
import os
from pathlib import Path

import click

from holdout.bundle_layout import SERVER
from holdout.errors import HoldoutError
from holdout.files import write_atomically
from holdout.grading.wording import points
from holdout.student import sending
from holdout.student.assignment_folder import AssignmentFolder
from holdout.student.sending import Feedback, Receipt, Server
from holdout.student.terminal import show_failure, show_task


def send(
    assignment: AssignmentFolder, address: str, path: Path, names: list[str], *, wait: bool
) -> None:
    """Send the zip at `path`, which holds `names`."""
    try:
        server = _connect(sending.address_of(address), assignment.key.assignment)
        write_atomically(assignment.folder.parent / SERVER, f"{server.address}\n")
        click.echo(f"Sending {', '.join(names)} to {server.address}")
        receipt = server.send(assignment.key.assignment, path.read_bytes())
    except HoldoutError as error:
        raise HoldoutError(
            f"{error}\nThere is no receipt, so take it that this is NOT handed in. "
            f"Your work is in {path}."
        ) from None
    _show_receipt(receipt, server.address)
    if wait:
        _await_verdict(server, receipt)


def _connect(address: str, assignment: str) -> Server:
    """Return the server, with a token that it has just accepted. A pasted token is saved."""
    given = os.environ.get("HOLDOUT_TOKEN")
    if (server := Server(address, given or sending.saved_token(address))).token:
        try:
            server.greet(assignment)
            return server
        except sending.WrongToken:
            if given:
                raise
            click.echo("Your saved token no longer works.")
    try:
        token = click.prompt(f"Paste your token for {address} (it won't show)", hide_input=True)
    except click.Abort:
        raise HoldoutError("No token was given. A script can set HOLDOUT_TOKEN.") from None
    server = Server(address, token)
    server.greet(assignment)
    with contextlib.suppress(OSError):  # a read-only home folder must not stop the submission
        sending.save_token(address, server.token)
        click.echo(f"The token is saved in {sending.token_file(address)}")
    return server


def _show_receipt(receipt: Receipt, address: str) -> None:
    if not receipt.new:
        click.echo("These very files are already your latest attempt, so none was used.")
    click.secho(f"Handed in. Receipt {receipt.id}", fg="green", bold=True)
    click.echo(f"  {receipt.student}, {receipt.assignment}, attempt {receipt.number}")
    click.echo(f"  {', '.join(filter(None, [receipt.received, receipt.timing]))}")
    click.echo(f"  Attempts left today: {receipt.attempts_left}")
    click.echo(f"  {address}/attempts/{receipt.id}")


def _await_verdict(server: Server, receipt: Receipt) -> None:
    try:
        for number, feedback in enumerate(server.follow(receipt)):
            if feedback.done:
                _show_verdict(feedback)
            elif number == 0:
                click.echo(f"{feedback.note} You can stop waiting with Ctrl-C.")
    except (HoldoutError, KeyboardInterrupt) as error:
        said = f"{error} Your work is handed in, and its verdict will be at the address above."
        click.echo(f"\n{said.strip()}")


def _show_verdict(feedback: Feedback) -> None:
    click.echo()
    for task in feedback.tasks:
        show_task(task, scored=feedback.score is not None)
    if failed := [task for task in feedback.tasks if task.failures and not task.untouched]:
        show_failure(failed[0])
    if feedback.score is not None:
        total = sum(task.points for task in feedback.tasks)
        click.echo(f"\n{points(feedback.score)} of {points(total)} automatic points.")
    elif feedback.tasks:
        passed = sum(not task.failures for task in feedback.tasks)
        click.echo(f"\n{passed} of {len(feedback.tasks)} tasks pass the public checks.")
    if feedback.note:
        click.echo(feedback.note)
