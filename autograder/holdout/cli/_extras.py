"""Commands that need more than the default install."""

from holdout.errors import HoldoutError


def require_extra(name: str) -> None:
    """Stop unless an extra of pyproject.toml is installed.

    The advice names the libraries themselves, since no package index has holdout-course[name].
    """
    from packaging.requirements import Requirement

    from holdout.environment import install_command, installed_version
    from holdout.release.archives import requirements_of

    missing = [
        line for line in requirements_of(name) if not installed_version(Requirement(line).name)
    ]
    if missing:
        raise HoldoutError(
            f"This needs the `{name}` extra. Install it, and run this again:\n"
            f"    {install_command(*missing)}"
        )
