"""Which upload is graded next, and which must give way.

A new upload is *fresh* for its first turn, which is enough for most. After that it is *slow*: it
goes on, but it yields the CPU to fresh ones and no longer keeps one from starting. If too many are
slow, one is interrupted, and later graded from the beginning. The one that started first is never
interrupted, so all of them end. A regrade is slow from the start.
"""

import bisect
import itertools
import statistics
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass

from holdout.gradebook.facts import Received
from holdout.server.pacing import INTERRUPT, LOWEST_PRIORITY

SHORTEST_TURN, LONGEST_TURN = 1.0, 10.0  # seconds
TURN_OVER_USUAL = 1.5  # a turn, over the median time of the assignment's latest uploads
NICENESS_PER_TURN = 4
BUSY_SECONDS = 2.0  # after one fresh job, more are expected for this long
REGRADE_SECONDS = 10.0  # a regrade is ranked as if it had already run for this long
# A slow job gives way to one that waits only when it has run this many times as long. That limits
# the work that is lost.
LONGER_BY = 4


@dataclass(eq=False)
class Job:
    upload: Received
    seconds_before: float = 0.0  # its longest run so far
    seconds: float = 0.0  # of CPU time and sleep, in this run
    is_slow: bool = False
    is_asked_again: bool = False  # while it was running, as after a release

    @property
    def longest(self) -> float:
        return max(self.seconds_before, self.seconds)


class GradingQueue:
    """It is kept in memory alone: after a restart it is every receipt with no current result."""

    def __init__(self, places: int, clock: Callable[[], float] = time.monotonic) -> None:
        """Up to `places` fresh jobs run at once. Slow ones may bring that to twice as many."""
        self.places, self.most_running, self._clock = places, 2 * places, clock
        self._changed = threading.Condition()
        self._jobs: dict[str, Job] = {}  # by receipt: all that wait or run
        self._fresh: dict[str, deque[Job]] = {}  # by student, in the order of their turns
        self._slow: list[Job] = []  # those that have run least come first
        self._running: list[Job] = []  # the oldest first
        # By assignment. The zeros keep the first few times from setting the median.
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque([0.0] * 3, maxlen=21))
        self._busy_until, self._closed = 0.0, False

    def add(self, upload: Received, *, regrade: bool = False) -> None:
        with self._changed:
            if job := self._jobs.get(upload.receipt):
                job.is_asked_again = job in self._running
            elif regrade:
                self._add_slow(upload, REGRADE_SECONDS)
            else:
                job = self._jobs[upload.receipt] = Job(upload)
                self._fresh.setdefault(upload.student, deque()).append(job)
                self._changed.notify_all()

    def take(self, *, wait: bool = True) -> Job | None:
        """Wait for a job that may start. Return None once the queue is closed."""
        with self._changed:
            while not self._closed:
                if job := self._next():
                    self._running.append(job)
                    return job
                if not wait:
                    break
                self._changed.wait()
            return None

    def pace(self, job: Job, seconds: float) -> int:
        """Return the niceness of a job that has now run for `seconds`, or else `INTERRUPT`."""
        with self._changed:
            job.seconds = seconds
            turns = job.longest / self._turn(job.upload.assignment)
            if turns >= 1 and not job.is_slow:
                job.is_slow = True
                self._changed.notify_all()
            if job is self._in_the_way():
                return INTERRUPT
            # A low priority yields to other programs too, so it is kept for when it is needed.
            if not (job.is_slow and self.is_busy()):
                return 0
            return min(int(NICENESS_PER_TURN * turns), LOWEST_PRIORITY)

    def done(self, job: Job) -> None:
        with self._changed:
            if not job.is_slow:
                self._busy_until = self._clock() + BUSY_SECONDS
            if job.seconds_before < REGRADE_SECONDS:
                self._times[job.upload.assignment].append(job.seconds)
            self._remove(job)
            if job.is_asked_again:
                self._add_slow(job.upload, REGRADE_SECONDS)

    def put_back(self, job: Job) -> None:
        with self._changed:
            self._remove(job)
            self._add_slow(job.upload, max(job.longest, SHORTEST_TURN))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def is_busy(self) -> bool:
        """Say whether fresh work is being graded, or has just been."""
        with self._changed:
            has_fresh = not all(job.is_slow for job in self._running)
            return has_fresh or self._clock() < self._busy_until

    def running(self) -> list[Received]:
        with self._changed:
            return [job.upload for job in self._running]

    def waiting(self) -> list[Received]:
        """Return those that wait, in about the order that they will be taken."""
        with self._changed:
            rounds = itertools.zip_longest(*self._fresh.values())
            return [job.upload for job in itertools.chain(*rounds, self._slow) if job]

    def _turn(self, assignment: str) -> float:
        usual = statistics.median(self._times[assignment])
        return min(max(TURN_OVER_USUAL * usual, SHORTEST_TURN), LONGEST_TURN)

    def _next(self) -> Job | None:
        """Slow work starts only on a core that would otherwise be idle."""
        if len(self._running) < self.most_running and (student := self._next_student()):
            own = self._fresh.pop(student)
            job = own.popleft()
            if own:
                self._fresh[student] = own
            return job
        return self._slow.pop(0) if self._slow and len(self._running) < self.places else None

    def _next_student(self) -> str | None:
        """Return who may have a place for fresh work now. A student has one at most."""
        placed = {job.upload.student for job in self._running if not job.is_slow}
        if len(placed) >= self.places:
            return None
        return next((student for student in self._fresh if student not in placed), None)

    def _in_the_way(self) -> Job | None:
        """Return the job that must be interrupted for one that waits, if any."""
        slow = [job for job in self._running if job.is_slow]
        if (job := max(slow[1:], key=lambda job: job.longest, default=None)) is None:
            return None
        if len(self._running) == self.most_running and self._next_student():
            return job
        shorter_waits = self._slow and job.seconds > LONGER_BY * self._slow[0].seconds_before
        return job if shorter_waits and len(slow) >= self.places else None

    def _add_slow(self, upload: Received, seconds_before: float) -> None:
        job = self._jobs[upload.receipt] = Job(upload, seconds_before, is_slow=True)
        bisect.insort(self._slow, job, key=lambda job: job.seconds_before)
        self._changed.notify_all()

    def _remove(self, job: Job) -> None:
        self._running.remove(job)
        del self._jobs[job.upload.receipt]
        self._changed.notify_all()
