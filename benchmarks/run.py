"""`make bench`: every benchmark, or the parts named. docs/performance.md holds the figures."""

import subprocess
import sys
from pathlib import Path

import click

PARTS = ("grading", "release", "regrade", "scaling", "student", "install", "term", "pages", "rush")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    failed = []
    for part in parts or PARTS:
        click.echo(f"\n== {part} ==")
        if subprocess.run([sys.executable, Path(__file__).with_name(f"{part}.py")]).returncode:
            failed.append(part)
    if failed:
        raise click.ClickException(f"These parts failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
