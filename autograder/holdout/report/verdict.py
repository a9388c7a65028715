"""One task's verdict, for a notebook's output cell."""

import base64
import io
import re

import numpy as np
import pandas as pd
from markupsafe import Markup

from holdout.checks.forms import conform
from holdout.grading.judge import Judgement
from holdout.grading.task_run import TaskRun
from holdout.grading.verdicts import TaskResult
from holdout.grading.wording import HIDDEN_REMAIN, section_link
from holdout.report.pages import templates


def verdict_html(task: TaskResult, judgement: Judgement, has_hidden: bool) -> str:
    return templates.get_template("verdict.html").render(
        task=task,
        # A page that Jupyter serves may not link to a file by its whole path.
        link=re.sub(r"^file:.*/", "", section_link(task)),
        plot=_plot(judgement.tries[task.name].best),
        reminder="" if has_hidden else HIDDEN_REMAIN,
    )


def _plot(task_run: TaskRun) -> Markup | None:
    """Draw the shown failure's series, or its first wrong column, over the expected one."""
    failure = task_run.shown_failure()
    if (
        failure
        and failure.call_number is not None
        and (pair := _series(task_run, failure.call_number))
    ):
        from matplotlib.figure import Figure

        index, got, expected = pair
        figure = Figure(figsize=(6, 2.2), layout="constrained")
        axes = figure.subplots()
        axes.plot(index, expected, color="#999999", linewidth=3, label="expected")
        axes.plot(index, got, color="#D55E00", linewidth=1, marker=".", markersize=3, label="yours")
        axes.set(xlabel="row", ylabel="value")
        axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
        figure.savefig(image := io.BytesIO(), format="png", dpi=90)
        return Markup(base64.b64encode(image.getvalue()).decode())
    return None


def _series(
    task_run: TaskRun, call_number: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    observation = task_run.observed[call_number]
    if not isinstance(observation.expected, pd.Series | pd.DataFrame | np.ndarray):
        return None
    try:
        got, expected = (
            np.asarray(values, float)
            for values in (conform(observation.got, observation.expected), observation.expected)
        )
    except (TypeError, ValueError):
        return None
    if got.shape != expected.shape or expected.ndim > 2 or len(expected) < 12:
        return None
    got, expected = got.reshape(len(got), -1), expected.reshape(len(got), -1)
    wrong = ~np.isclose(got, expected, equal_nan=True).all(axis=0)
    column = wrong.argmax()
    return (np.arange(len(got)), got[:, column], expected[:, column]) if wrong.any() else None
