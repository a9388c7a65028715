"""`holdout serve`: a place for students to hand work in, and for staff to mark it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from holdout.cli._extras import require_extra
from holdout.cli._options import course_option, open_course

if TYPE_CHECKING:
    from holdout.course import Course
    from holdout.server.course_state import CourseState


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--url", metavar="URL", help="The https address that students use, behind a proxy.")
@click.option(
    "--jobs", type=click.IntRange(1), help="How many to grade at once. Default: all cores, up to 8."
)
@click.option("--unconfined", is_flag=True, help="Let students' code do all that you can.")
@click.option("--open", "opens", is_flag=True, help="Open the staff's pages, signed in as you.")
@course_option
def command(
    host: str,
    port: int,
    url: str | None,
    jobs: int | None,
    unconfined: bool,
    opens: bool,
    course_folder: Path | None,
) -> None:
    """Serve the students' and the staff's pages, and grade what is handed in, until interrupted.

    To mark work that you graded from an LMS's download, `holdout serve --open` is all you need.
    """
    course = open_course(course_folder)
    require_extra("server")
    run(course, host, port, url=url, jobs=jobs, confined=not unconfined, opens=opens)


def run(
    course: "Course",
    host: str,
    port: int,
    *,
    url: str | None = None,
    jobs: int | None = None,
    confined: bool = True,
    opens: bool = False,
) -> None:
    import os
    import threading
    import webbrowser

    from holdout.gradebook.database import default_author
    from holdout.server.access import Owner
    from holdout.server.app import serve
    from holdout.student.sending import address_of, is_loopback

    public = address_of(url) if url else ""

    def on_ready(course_state: "CourseState", port: int) -> None:
        local = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        also = f", as {public}" if public else ""
        click.echo(f"Serving {course_state.settings.title} at {local}{also}")
        if not (is_loopback(host) or public.startswith("https:")):
            click.echo("Tokens would cross the network unencrypted. Add a TLS proxy, and --url.")
        if opens:
            code = course_state.access.make_link(Owner(default_author(), staff=True))
            link = f"{public or local}/sign-in/once?code={code}"
            click.echo(f"If no browser opens, this link signs you in, once: {link}")
            click.echo("Press Ctrl-C here when you have finished.")
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        else:
            for line in _next_steps(course_state):
                click.echo(line)

    jobs = jobs or min(os.cpu_count() or 1, 8)
    options = {"confined": confined, "for_staff": opens}
    serve(course, (host, port), url=public, jobs=jobs, on_ready=on_ready, **options)


def _next_steps(course_state: "CourseState") -> list[str]:
    owners = course_state.access.owners()
    given = {owner.id for owner in owners if not owner.staff}
    students = {student.id for student in course_state.term.roster()}
    needs = {
        "Nothing is released yet: holdout release ID --out release": not course_state.released(),
        "The roster is empty: holdout roster FILE": not students,
        f"Students with no token, {len(students - given)}: holdout tokens": students - given,
        "To sign in as staff: holdout tokens --staff NAME, or holdout serve --open": not any(
            owner.staff and valid for owner, valid in owners.items()
        ),
    }
    return [line for line, needed in needs.items() if needed]
