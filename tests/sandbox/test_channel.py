"""The judge's end of the socket, against a stand-in for the worker."""

import contextlib
import os
import socket
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdout.sandbox import protocol
from holdout.sandbox.host.channel import Channel, HungUp
from holdout.sandbox.host.meter import Meter, WorkerLost
from holdout.sandbox.protocol import CallOutcome, CallRequest, frame


@contextlib.contextmanager
def connected():
    ours, theirs = socket.socketpair()
    with theirs, contextlib.closing(Channel(ours)) as channel:
        yield channel, theirs


def reply(channel, folder, max_bytes=2**24):
    return channel.reply(CallOutcome, Meter(os.getpid(), folder, 60), max_bytes)


def test_large_requests_and_large_replies_do_not_block_each_other(tmp_path):
    def echo():
        for request in protocol.requests(theirs):
            theirs.sendall(frame(CallOutcome("returned", bytes(request.arguments["x"]))))

    sent = [bytes([n]) * size for n, size in enumerate([3, 2**21, 2**21, 0, 5, 2**20])]
    with connected() as (channel, theirs):
        worker = threading.Thread(target=echo)
        worker.start()
        channel.ask(
            CallRequest("f", n, {"x": memoryview(message)}, 1, False, 0)
            for n, message in enumerate(sent)
        )
        assert [reply(channel, tmp_path).output for _ in sent] == sent
        channel.close()
        worker.join()


@pytest.mark.parametrize("begun", [0, 3, 20])
def test_replies_from_before_a_death_still_count(tmp_path, begun):
    with connected() as (channel, theirs):
        channel.ask(["first"])
        theirs.sendall(frame(CallOutcome("returned", b"1")))
        assert reply(channel, tmp_path).output == b"1"
        theirs.sendall(
            frame(CallOutcome("returned", b"2")) + frame(CallOutcome("returned"))[:begun]
        )
        theirs.close()  # with a request unread
        channel.ask(["second", "third"])
        assert reply(channel, tmp_path).output == b"2"
        with pytest.raises(HungUp):
            reply(channel, tmp_path)


@given(st.binary(max_size=60), st.integers(0, 2**32 - 1) | st.integers(0, 60), st.booleans())
def test_any_bytes_give_an_outcome_or_a_loss(tmp_path_factory, noise, size, framed):
    with connected() as (channel, theirs):
        theirs.sendall((protocol.MAGIC + size.to_bytes(4, "big") if framed else b"") + noise)
        theirs.close()
        with contextlib.suppress(WorkerLost):
            assert isinstance(reply(channel, tmp_path_factory.getbasetemp(), 1000), CallOutcome)
        assert len(channel.received) <= protocol.HEADER_BYTES + len(noise)


def test_a_meter_that_runs_out_after_the_reply_has_come_blames_nobody():
    """As when the grader is paused with Ctrl-Z, while the worker goes on to later calls."""

    class Late:
        on_wait = None

        def check(self):
            theirs.sendall(frame(CallOutcome("returned", bytes(100_000))))
            raise WorkerLost("too slow", timed_out=True)

    with connected() as (channel, theirs):
        channel.ask(["first"])
        assert channel.reply(CallOutcome, Late(), 2**20).kind == "returned"
