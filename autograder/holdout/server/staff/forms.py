"""Reading a form's fields, and refusing a form."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.datastructures import FormData

from holdout.errors import HoldoutError, NeedsOption
from holdout.gradebook.edits import Outdated
from holdout.server.guards import Refused


def text(form: FormData, field: str) -> str:
    return str(form.get(field, "")).replace("\r\n", "\n").strip()


def number(form: FormData, field: str) -> float | None:
    """Return a field's number, with a point or a comma for its decimals, or None if it is empty."""
    if not (typed := text(form, field)):
        return None
    try:
        value = float(typed.replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise Refused(422, f"'{typed[:40]}' is not a number of points.")
    return value


@contextmanager
def refusing() -> Iterator[None]:
    """Turn what the gradebook refuses into a message for the form."""
    try:
        yield
    except Refused:
        raise
    except NeedsOption as error:
        raise Refused(422, error.problem) from None
    except HoldoutError as error:
        raise Refused(409 if isinstance(error, Outdated) else 422, str(error)) from None
