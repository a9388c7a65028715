"""An assignment's current attempts, computed from their deliveries and staff decisions."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

import msgspec
from msgspec.structs import replace

from holdout.course.policy import Policy
from holdout.gradebook.facts import Decision, Delivery, Intake, Received
from holdout.lms.owners import deanonymized, provisional_ids
from holdout.lms.records import Attempt
from holdout.submission.files import unpack

SERVER = "server"  # the "system" of work that is handed in to `holdout serve`


@dataclass
class Attempts:
    listed: dict[str, Attempt] = field(default_factory=dict)  # by key
    deliveries: dict[str, Delivery] = field(default_factory=dict)  # by key: the latest
    arrivals: dict[str, Delivery] = field(default_factory=dict)  # by key: the latest new one
    numbers: dict[str, int] = field(default_factory=dict)  # by key: the number of its receipt
    allowed: set[str] = field(default_factory=set)  # the keys of those that staff say count
    aliases: dict[str, list[str]] = field(default_factory=dict)  # by key: its anonymous senders
    places: dict[str, int] = field(default_factory=dict)  # the order of intakes and server uploads

    def deliver(self, delivery: Delivery) -> Attempt:
        """Take in the next delivery, and return its attempt as that now stands."""
        place = self.places.setdefault(delivery.intake or delivery.attempt, len(self.places) + 1)
        key, earlier = delivery.attempt, self.listed.get(delivery.attempt)
        attempt = replace(delivery.details, key=key, arrived=place)
        if earlier and earlier.files == attempt.files:
            attempt.submitted = attempt.submitted or earlier.submitted
        if earlier and not delivery.is_new:
            attempt.arrived = earlier.arrived
        else:
            self.arrivals[key] = delivery
        self.listed[key], self.deliveries[key] = attempt, delivery
        return attempt


def attempts_from(
    deliveries: list[Delivery],
    intakes: list[Intake],
    receipts: list[Received],
    decisions: list[Decision],
) -> Attempts:
    found = Attempts()
    for delivery in deliveries:
        found.deliver(delivery)
    for received in with_sound_times(receipts):
        if received.key in found.listed:
            found.listed[received.key].submitted = received.time
            found.numbers[received.key] = received.number
    _apply(decisions, found)
    first = max((found.places.get(each.name, 0) for each in intakes if each.replaces), default=0)
    found.listed = {
        key: kept for key, kept in sorted(found.listed.items()) if kept.arrived >= first
    }
    for anonymous, named in deanonymized(list(found.listed.values())):
        found.listed.pop(anonymous.key, None)
        found.aliases.setdefault(named.key, []).extend(provisional_ids(anonymous))
    return found


def _apply(decisions: list[Decision], found: Attempts) -> None:
    latest: dict[str, dict[str, Decision]] = defaultdict(dict)
    for decision in decisions:
        attempt = found.listed.get(decision.attempt)
        if attempt and (decision.kind == "owner" or decision.files == attempt.files):
            latest[decision.attempt][decision.kind] = decision
    for key, by_kind in latest.items():
        attempt = found.listed[key]
        if reported := by_kind.get("reported time"):
            attempt.submitted = reported.submitted
        if (time := by_kind.get("time")) and time.submitted:
            attempt.submitted, attempt.by_hand = time.submitted, True
        if (owner := by_kind.get("owner")) and owner.students is not None:
            attempt.students, attempt.by_hand = owner.students, True
        if (counts := by_kind.get("counts")) and counts.counts:
            found.allowed.add(key)
            attempt.by_hand = True


def with_sound_times(receipts: list[Received]) -> list[Received]:
    """Return one assignment's receipts, none of them later than the same student's next.

    If one seems to be, the server's clock was ahead. The order of receipts is what we are sure of.
    """
    next_time: dict[str, datetime] = {}
    sound = []
    for received in reversed(receipts):
        time = min(received.time, next_time.get(received.student, received.time))
        next_time[received.student] = time
        sound.append(received if time == received.time else replace(received, time=time))
    return sound[::-1]


def in_order(attempts: list[Attempt], policy: Policy) -> list[Attempt]:
    """Sort by the time handed in, if each has one."""
    attempts = in_order_of_arrival(attempts)
    times = {a.key: policy.local(a.submitted).timestamp() for a in attempts if a.submitted}
    if len(times) < len(attempts):
        return attempts
    return sorted(attempts, key=lambda attempt: times[attempt.key])


def in_order_of_arrival(attempts: list[Attempt]) -> list[Attempt]:
    """Sort by the LMS's numbers if each has one, and else by when they reached us."""
    if all(attempt.serial for attempt in attempts):
        return sorted(attempts, key=lambda attempt: attempt.serial)
    return sorted(attempts, key=lambda a: (a.arrived, str(a.submitted or "")))


def attempt_key(sender: str, suffix: str) -> str:
    return f"attempts/{safe_name(sender)[:40]}-{suffix}"


def safe_name(text: str) -> str:
    """Return `text` as the name of a file or folder on any system."""
    return re.sub(r"[^\w@+.-]", "_", text).strip(".")[:120] or "_"


def packed(files: Mapping[str, bytes]) -> bytes:
    """Return a submission's files as one value. Its digest is the attempt's `files`."""
    return msgspec.msgpack.encode(files, order="sorted")


def uploaded_files(upload: bytes) -> dict[str, bytes]:
    """Return the files to grade, from a zip that was sent to the server."""
    return unpack("submission.zip", upload)
