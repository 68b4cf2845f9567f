"""Readers who stop reading hold neither the table, nor memory, nor a shutdown."""

import asyncio
import resource
import time
from contextlib import ExitStack, aclosing

import pytest

from gamehouse import Client
from tests.support import raw
from tests.support.callers import Callers, answer
from tests.support.gauges import memory_bytes, metric, wait_for_sockets
from tests.support.houses import HouseProcess

SOCKETS = 2000


def at_a_full_table(callers):
    player = callers.player(100_000_00)
    player.sit(table_id=player.host(seat_count=6)["id"])
    return player


def play(socket, rounds):
    for round in rounds:
        socket.send("bet", round=round, number=1, amount_cents=1_00)
        socket.until("round_settled", round=round)


def test_stalled_and_reset_spectators_are_dropped_while_the_table_plays_on(callers):
    player = at_a_full_table(callers)
    socket, path = player.socket(), f"{player.table_path}/ws"
    with raw.mute_socket(callers.house, path) as stalled, raw.mute_socket(callers.house, path) as broken:
        wait_for_sockets(callers, 3)
        broken.sendall(b"\x81\xfe\x01\x00mask{")  # the start of a frame of 256 bytes
        raw.reset(broken)
        play(socket, range(1, 401))
        assert metric(callers, "gamehouse_sockets") == 1
        kept_for_it = raw.read_to_end(stalled, until=b"Too slow")
    assert b"Too slow" in kept_for_it
    assert len(kept_for_it) < 512 * 1024


@pytest.mark.long
def test_thousands_of_sockets_leave_no_memory_behind(callers):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    opening = raw.handshake(f"{callers.seated('dice').table_path}/ws")
    files, peaks = metric(callers, "process_open_fds"), []
    for _ in range(3):
        with ExitStack() as stack:
            for _ in range(SOCKETS // 100):
                batch = [stack.enter_context(raw.dial(callers.house, opening)) for _ in range(100)]
                assert not any("sec-websocket-extensions" in raw.response_on(tcp).headers for tcp in batch)
            wait_for_sockets(callers, SOCKETS)
            peaks.append(memory_bytes(callers))
        wait_for_sockets(callers, 0)
    assert metric(callers, "process_open_fds") < files + 20  # the readers may have opened the database
    assert peaks[2] - peaks[1] < SOCKETS * 1024, peaks  # an open socket holds many times that


async def test_sigterm_waits_for_nobody_and_loses_no_stake(tmp_path):
    with HouseProcess(tmp_path / "house") as house, Callers(house) as callers:
        player, other = at_a_full_table(callers), callers.player()
        play(player.socket(), range(1, 301))
        other.sit(table_id=player.table_id)
        receipt, table = player.bet(301, 1, 10_00), player.table()
        poll = raw.request("GET", f"{player.table_path}/events?after={table['seq']}&wait=60")
        stalled = callers.enter_context(raw.mute_socket(house, f"{player.table_path}/ws?after=0"))
        polling = callers.enter_context(raw.dial(house, poll))
        callers.enter_context(raw.dial(house, raw.request("POST", "/v1/guests", body=b"{}")[:-1]))
        async with Client(house.url) as client, aclosing(client.watch(player.table_id)) as stream:
            await anext(stream)
            assert stalled.recv(1)
            started = time.monotonic()
            assert await asyncio.to_thread(house.stop) == 0
            assert time.monotonic() - started < 5
            assert answer(raw.response_on(polling))["items"] == []
            house.start()
            assert (await anext(stream)).type == "clock_started"
        settlement = other.bet(301, 1, 1_00)["settlement"]
        assert answer(player.try_bet(301, 1, 10_00)) == receipt | {"settlement": settlement}
    assert "traceback" not in house.log
