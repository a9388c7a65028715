"""Where graders run: in this process, on this machine's cores, or on a Dask cluster."""

import contextlib
import multiprocessing
import multiprocessing.util
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from holdout.answer_key.key import AnswerKey
from holdout.answer_key.versions import require_versions
from holdout.environment import install_command
from holdout.errors import HoldoutError
from holdout.grading.grader import Conditions, Grader
from holdout.grading.result import Result
from holdout.parallel import follow_parent, start_method
from holdout.sandbox.host.launchers import Zygote
from holdout.submission.files import Files

_local = threading.local()
_loading = threading.Lock()


@dataclass(frozen=True)
class Pool:
    submit: Callable[[str, Files, Result | None], Future[Result]]
    backlog: int  # how many submissions may wait at once, which limits the memory used


def open_pool(
    key: AnswerKey, conditions: Conditions, jobs: int, scheduler: str | None
) -> AbstractContextManager[Pool]:
    if scheduler:
        return _cluster(key, conditions, scheduler)
    return _processes(key, conditions, jobs) if jobs > 1 else _in_this_process(key, conditions)


@contextlib.contextmanager
def _in_this_process(key: AnswerKey, conditions: Conditions) -> Iterator[Pool]:
    def submit(student: str, files: Files, earlier: Result | None) -> Future[Result]:
        done: Future[Result] = Future()
        done.set_result(grader.grade(student, files, earlier=earlier))
        return done

    with contextlib.closing(Grader(key, conditions)) as grader:
        yield Pool(submit, 0)


@contextlib.contextmanager
def _processes(key: AnswerKey, conditions: Conditions, jobs: int) -> Iterator[Pool]:
    require_versions(key)  # check here, because an error while a process starts is not reported
    Zygote.drop_spare()  # forked graders would all share the spare zygote
    context = multiprocessing.get_context(start_method())
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, start_grader, (key, conditions)) as executor:
        try:
            yield Pool(lambda *work: executor.submit(_grade, *work), 2 * jobs)
        except BaseException as error:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            if isinstance(error, BrokenExecutor):
                raise HoldoutError("A grader was killed. Run the same command to resume.") from None
            raise


def start_grader(key: AnswerKey, conditions: Conditions) -> Grader:
    """Give a new process its grader. The process ends on SIGTERM, or when its parent does."""

    def stop(*cause: object) -> None:
        grader.close()
        os._exit(1)

    grader = _keep_for_this_thread(Grader(key, conditions))
    signal.signal(signal.SIGTERM, stop)
    follow_parent(stop)
    return grader


def _keep_for_this_thread(grader: Grader) -> Grader:
    _local.grader = grader
    multiprocessing.util.Finalize(None, grader.close, exitpriority=0)
    return grader


def _grade(student: str, files: Files, earlier: Result | None) -> Result:
    return _local.grader.grade(student, files, earlier=earlier)


@contextlib.contextmanager
def _cluster(key: AnswerKey, conditions: Conditions, scheduler: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        advice = install_command("dask[distributed]")
        raise HoldoutError(f"--scheduler needs Dask. Install it with: {advice}") from None
    with Client(scheduler, set_as_default=False) as client:
        # Send the key as a Dask task, not as scattered data, so that Dask can rebuild it if a node
        # dies.
        shared = client.submit(bytes, key.dumps())
        executor = client.get_executor(pure=False)
        submit = partial(executor.submit, _grade_remotely, shared, key.fingerprint, conditions)
        yield Pool(submit, 4 * max(4, sum(client.nthreads().values())))


def _grade_remotely(
    key: bytes,
    fingerprint: str,
    conditions: Conditions,
    student: str,
    files: Files,
    earlier: Result | None,
) -> Result:
    grader = getattr(_local, "grader", None)
    if not grader or (grader.key.fingerprint, grader.conditions) != (fingerprint, conditions):
        if grader:
            grader.close()
        with _loading:
            _keep_for_this_thread(Grader(AnswerKey.loads(key, "The key"), conditions))
    return _grade(student, files, earlier)
