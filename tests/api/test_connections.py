"""Clients that send too much, too slowly, or nothing at all."""

import gc
from contextlib import ExitStack, suppress

import pytest

from gamehouse_server.api import limits
from gamehouse_server.api.connection import Connection
from gamehouse_server.api.wire import Wire
from tests.support import raw
from tests.support.callers import Callers, answer, refusal
from tests.support.gauges import memory_bytes
from tests.support.houses import HouseProcess, house_in_thread
from tests.support.waiting import SHORT_CLOCK_SECONDS, wait_for

HEALTH = raw.request("GET", "/healthz")
CHUNKED = raw.request("POST", "/v1/guests", {"Transfer-Encoding": "chunked"})
FLOOD_BYTES = 32 * 2**20


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with house_in_thread(tmp_path_factory.mktemp("house")) as house:
        yield house


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    """The callers of a house in a process of its own, whose memory is its alone."""
    with HouseProcess(tmp_path_factory.mktemp("house") / "house") as house, Callers(house) as callers:
        yield callers
    assert "traceback" not in house.log


def held_by_the_house(tcp, kind=Connection):
    """Asks the house itself, since a client that does not read cannot tell that it has been dropped."""
    ours = tcp.getsockname()
    return [found for found in gc.get_objects() if type(found) is kind and found.client == ours]


def head_of(size_bytes):
    bare = raw.request("GET", "/healthz", {"Padding": ""})
    return raw.request("GET", "/healthz", {"Padding": "x" * (size_bytes - len(bare))})


def test_a_head_may_reach_its_limit_each_time_but_not_pass_it(house):
    with raw.dial(house) as tcp:
        for _ in range(2):
            tcp.sendall(head_of(limits.MAX_HEAD_BYTES))
            answer(raw.response_on(tcp))
        tcp.sendall(head_of(limits.MAX_HEAD_BYTES + 1))
        assert "headers" in refusal(raw.response_on(tcp), 413, "too_large")["detail"]
        assert raw.read_to_end(tcp) == b""


@pytest.mark.parametrize(
    ("start", "again"),
    [
        pytest.param(b"GET /", b"x", id="address"),
        pytest.param(b"GET / HTTP/1.1\r\nName: ", b"x", id="header"),
        pytest.param(b"GET / HTTP/1.1\r\n", b"Name: x\r\n", id="headers"),
        pytest.param(CHUNKED, b"400\r\n" + b" " * 1024 + b"\r\n", id="body"),
        pytest.param(CHUNKED + b"0\r\n", b"Name: x\r\n", id="trailers"),
        pytest.param(b"", HEALTH, id="pipeline"),
    ],
)
def test_endless_input_is_refused_in_bounded_memory(measured, start, again):
    before = memory_bytes(measured)
    with raw.dial(measured.house, start) as tcp:
        with suppress(ConnectionError):
            tcp.sendall(again * (FLOOD_BYTES // len(again)))
        assert memory_bytes(measured) - before < FLOOD_BYTES / 4


def test_a_reset_with_requests_in_line_is_no_failure(measured):
    poll = raw.request("GET", f"/v1/tables/{measured.player().host()['id']}/events?after=99&wait=0.1")
    for _ in range(5):
        tcp = raw.dial(measured.house, raw.request("GET", "/docs/swagger-ui-bundle.js") * 10)
        assert tcp.recv(1)
        raw.reset(tcp)
    with raw.dial(measured.house, poll) as tcp:
        answer(raw.response_on(tcp))
    assert "traceback" not in measured.house.log


def test_a_few_pipelined_requests_are_answered_and_more_close_the_connection(house):
    with raw.dial(house, HEALTH * 100) as tcp:
        assert raw.read_to_end(tcp).count(b"200 OK") == limits.MAX_PIPELINED_REQUESTS


def test_empty_fragments_of_a_frame_are_not_kept(house):
    with Callers(house) as callers, raw.mute_socket(house, f"{callers.seated('dice').table_path}/ws") as tcp:
        tcp.sendall(b"\x01\x80mask" + b"\x00\x80mask" * 3000 + b"\x89\x84\0\0\0\0ping")
        assert b"ping" in raw.read_to_end(tcp, until=b"\x8a\x04ping")
        (wire,) = held_by_the_house(tcp, Wire)
        assert len(wire.frames) <= limits.MAX_FRAME_BYTES


@pytest.mark.parametrize(
    "sent",
    [
        pytest.param(b"", id="nothing"),
        pytest.param(HEALTH[:-1], id="half a head"),
        pytest.param(raw.request("POST", "/v1/guests", body=b"{}")[:-1], id="half a body"),
        pytest.param(HEALTH + HEALTH[:5], id="half of a second request"),
    ],
)
def test_a_request_that_never_arrives_loses_its_connection(house, monkeypatch, sent):
    monkeypatch.setattr(limits, "STALL_SECONDS", SHORT_CLOCK_SECONDS)
    with raw.dial(house, sent) as tcp:
        assert raw.read_to_end(tcp).count(b"HTTP/1.1") == sent.startswith(HEALTH)


def test_a_drip_of_bytes_does_not_keep_a_connection(house, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", SHORT_CLOCK_SECONDS)
    with raw.dial(house, HEALTH) as tcp, pytest.raises(ConnectionError):
        wait_for(lambda: tcp.sendall(b"\r\n"), "the house to hang up")


def test_an_answer_that_is_never_taken_loses_its_connection(house, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", SHORT_CLOCK_SECONDS)
    with raw.dial(house, raw.request("GET", "/docs/swagger-ui-bundle.js") * 10) as tcp:
        assert tcp.recv(1)
        wait_for(lambda: all(held.transport.is_closing() for held in held_by_the_house(tcp)), "the drop")


def test_a_long_poll_a_socket_and_a_kept_connection_are_not_stalls(house, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", SHORT_CLOCK_SECONDS)
    with Callers(house) as callers, raw.dial(house, HEALTH) as kept:
        answer(raw.response_on(kept))
        player = callers.seated("lottery")
        socket = player.socket()
        assert not answer(player.get(f"{player.table_path}/events", after=99, wait=2 * SHORT_CLOCK_SECONDS))[
            "items"
        ]
        socket.send("bet", round=1, number=1)
        socket.until("round_settled")
        kept.sendall(HEALTH)
        answer(raw.response_on(kept))


def test_one_address_holds_only_so_many_connections(house, monkeypatch):
    """All that a test can connect from is loopback, so one such address is made to count as a stranger."""
    counted_as = limits._counted_as
    monkeypatch.setattr(
        limits, "_counted_as", lambda host, exempt: counted_as(host.replace("127.0.0.2", "192.0.2.1"), exempt)
    )

    def try_one_more():
        with raw.dial(house, source="127.0.0.2") as tcp:
            tcp.sendall(HEALTH)
            return raw.response_on(tcp)

    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 20)
    with ExitStack() as stack:
        for source in ("127.0.0.2", "127.0.0.1") * 20:
            stack.enter_context(raw.dial(house, source=source))
        with raw.dial(house, source="127.0.0.2") as refused:
            problem = refusal(raw.response_on(refused), 429, "rate_limited")
        assert "GAMEHOUSE_UNLIMITED_NETWORKS" in problem["detail"]
        answer(raw.response_on(stack.enter_context(raw.dial(house, HEALTH))))
    wait_for(lambda: try_one_more().is_success, "its places to be given back")
