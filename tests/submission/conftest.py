import textwrap

import pytest

from holdout.checks.codec import decode
from holdout.submission.text import Cell
from holdout.worker.protocol import Load, Run
from holdout.worker.session import Session


@pytest.fixture(scope="session")
def run():
    def run(*cells, helpers=None):
        """Return what f() gives, or the message of its failure."""
        cells = [Cell(f"cell {n}", textwrap.dedent(code)) for n, code in enumerate(cells, 1)]
        session = Session(Load(cells, helpers or {}, {"f": [], "g": []}))
        outcome = session.run(Run("f", 0, {}, 0, False, 1000))
        if outcome.kind == "returned" and not session.problems:
            return decode(outcome.output)
        return "\n".join([outcome.kind, outcome.message, *session.problems])

    return run
