"""Grading a class: many submissions, in parallel."""

from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait

from holdout.answer_key.key import AnswerKey
from holdout.errors import Unreadable
from holdout.grading.grader import Conditions, unreadable_result
from holdout.grading.pools import open_pool
from holdout.grading.result import Result
from holdout.parallel import cores
from holdout.submission.files import Files


def grade_each(
    key: AnswerKey,
    submissions: Mapping[str, Callable[[], Files]],
    conditions: Conditions,
    on_result: Callable[[Result], None],
    *,
    earlier: Callable[[str], Result | None] = lambda name: None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Grade in parallel, and pass each result on as it comes.

    `submissions` has a function that reads each one, by the name that its result will carry.
    `earlier` gives, by that name, a result of which some tasks may be kept.
    """
    running: set[Future[Result]] = set()

    def collect(at_most: int) -> None:
        while len(running) > at_most:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                running.remove(future)
                on_result(future.result())

    if not submissions:
        return
    with open_pool(key, conditions, min(jobs or cores(), len(submissions)), scheduler) as pool:
        for name, read in submissions.items():
            try:
                files = read()
            except Unreadable as problem:
                on_result(unreadable_result(key, name, problem))
                continue
            running.add(pool.submit(name, files, earlier(name)))
            collect(at_most=pool.backlog)
        collect(at_most=0)
