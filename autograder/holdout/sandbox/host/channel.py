"""The judge's end of a worker's socket. It queues requests, and reads the replies in order."""

import contextlib
import selectors
import socket
import time
from collections import deque
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from holdout.sandbox.host.meter import POLL_SECONDS, Meter, WorkerLost
from holdout.sandbox.protocol import HEADER_BYTES, MAGIC, MAX_TEXT, LoadStep, frame

_decoder = cache(msgspec.msgpack.Decoder)
# Waking up for each reply takes longer than most calls do. So the judge pauses, and then reads
# several replies at once.
_PAUSE_FOR_EACH_REPLY = 0.0003
_LONGEST_PAUSE = 0.01


class HungUp(WorkerLost):
    """The worker closed its socket with no reply. This happens when the system kills it."""


class Channel:
    def __init__(self, end: socket.socket) -> None:
        self.received = bytearray()
        self.replies_pending = 0  # replies still to be read
        self._end, self._selector = end, selectors.DefaultSelector()
        self._waiting: deque[object] = deque()
        self._unsent = memoryview(b"")
        end.setblocking(False)
        self._selector.register(end, selectors.EVENT_READ)

    def ask(self, requests: Iterable[object]) -> None:
        for request in requests:
            self._waiting.append(request)
            self.replies_pending += 1

    def reply(self, kind: Any, meter: Meter, max_bytes: int) -> Any:
        """Return the next message. Raise `WorkerLost` if it is not a `kind`, or time runs out."""
        while not (end := self._end_of_reply(max_bytes)):
            self._send()
            self._wait()
            if meter.on_wait:
                meter.on_wait(meter)
            self._listen(max_bytes)
            try:
                if not self._end_of_reply(max_bytes):
                    meter.check()
            except WorkerLost:
                self._listen(max_bytes)
                # Otherwise the reply came in time, and the meter measured a later call.
                if not self._end_of_reply(max_bytes):
                    raise
        try:
            reply = _decoder(kind).decode(memoryview(self.received)[HEADER_BYTES:end])
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise WorkerLost from None
        del self.received[:end]
        if not isinstance(reply, LoadStep):
            self.replies_pending -= 1
        return reply

    def crash_report(self) -> bytes:
        """Return the stack that a worker writes in place of a reply: see `serve`."""
        report, deadline = bytes(self.received[: 10 * MAX_TEXT]), time.monotonic() + 2
        with contextlib.suppress(OSError):
            self._end.settimeout(1)
            while time.monotonic() < deadline and b" in serve\n" not in report:
                if not (more := self._end.recv(MAX_TEXT)) or len(report) > 10 * MAX_TEXT:
                    break
                report += more
        return report

    def close(self) -> None:
        self._selector.close()
        self._end.close()

    def _end_of_reply(self, max_bytes: int) -> int | None:
        if len(self.received) < HEADER_BYTES:
            return None
        size = int.from_bytes(self.received[len(MAGIC) : HEADER_BYTES], "big")
        if not self.received.startswith(MAGIC) or size > max_bytes:
            raise WorkerLost
        return end if len(self.received) >= (end := HEADER_BYTES + size) else None

    def _send(self) -> None:
        try:
            while self._unsent or self._waiting:
                self._unsent = self._unsent or self._next_frames()
                self._unsent = self._unsent[self._end.send(self._unsent) :]
        except BlockingIOError:
            pass
        except ConnectionError:  # it has died, but its replies up to then are still to be read
            self._unsent = memoryview(b"")
            self._waiting.clear()

    def _next_frames(self) -> memoryview:
        frames = frame(self._waiting.popleft())
        while self._waiting and len(frames) < 2**16:
            frames += frame(self._waiting.popleft())
        return memoryview(frames)

    def _wait(self) -> None:
        if self.replies_pending > 1 and not (self._unsent or self.received):
            time.sleep(min(self.replies_pending * _PAUSE_FOR_EACH_REPLY, _LONGEST_PAUSE))
        room = selectors.EVENT_WRITE if self._unsent else 0
        self._selector.modify(self._end, selectors.EVENT_READ | room)
        self._selector.select(POLL_SECONDS)

    def _listen(self, max_bytes: int) -> None:
        """Read the part of the next reply that has arrived."""
        while not self._end_of_reply(max_bytes):
            try:
                more = self._end.recv(2**16)
            except BlockingIOError:
                return
            except ConnectionError:
                more = b""
            if not more:
                raise HungUp
            self.received += more
