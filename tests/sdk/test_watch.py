import json
import secrets
from contextlib import aclosing

import pytest
from websockets.asyncio.server import serve

from gamehouse import Client, NotFound, TableClosed, Unreachable


def address_of(server):
    return f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def seated(client):
    await client.sign_up(name="Ali", nic=secrets.token_hex(), address="A", initial_balance_cents=500_00)
    return (await client.sit("dice")).table_id


async def test_a_stream_resumes_with_no_gap_and_no_repeat(house, relay):
    changes, seen = [], []
    async with Client(house.url) as player, Client(relay.url, on_connection=changes.append) as onlooker:
        table_id = await seated(player)
        stream = onlooker.watch(table_id)
        snapshot = await anext(stream)
        for round in (1, 2, 3):
            relay.cut()
            await player.bet(table_id, round=round, number=1, amount_cents=1_00)
            seq = (await player.table(table_id)).seq
            while not seen or seen[-1].seq < seq:
                seen.append(await anext(stream))
        await player.leave(table_id)
        seen += [event async for event in stream]
        assert seen == [event async for event in player.events(table_id, after=snapshot.seq)]
    assert isinstance(seen[-1], TableClosed)
    assert changes == [False, True] * 3


async def test_a_stream_rides_through_a_restart(house):
    async with Client(house.url) as player:
        table_id = await seated(player)
        async with aclosing(player.watch(table_id)) as stream:
            await anext(stream)
            house.restart()
            receipt = await player.bet(table_id, round=1, number=1, amount_cents=1_00)
            assert await anext(stream) == receipt.bet
        await player.leave(table_id)


async def test_a_socket_caught_half_open_by_a_stopping_house_is_tried_again(house, relay):
    async with Client(house.url) as player, Client(relay.url) as onlooker:
        table_id = await seated(player)
        await onlooker.house()
        relay.canned.append(b"HTTP/1.1 500 Internal Server Error\r\nContent-Length: 0\r\n\r\n")
        async with aclosing(onlooker.watch(table_id)) as stream:
            assert (await anext(stream)).table.id == table_id
        await player.leave(table_id)
    assert not relay.canned


async def test_a_private_table_streams_only_with_its_invite(house):
    async with Client(house.url) as host, Client(house.url) as stranger:
        for client in (host, stranger):
            await client.sign_up(name="A", nic=secrets.token_hex(), address="A", initial_balance_cents=0)
        table = await host.host(private=True)
        async with aclosing(stranger.watch(table.id, invite=table.invite)) as stream:
            assert (await anext(stream)).table.id == table.id
        with pytest.raises(NotFound):
            await anext(stranger.watch(table.id))


async def test_events_from_a_newer_house_are_skipped_but_counted():
    paths, at = [], "2030-01-01T00:00:00Z"

    async def newer_house(socket):
        paths.append(socket.request.path)
        if len(paths) == 1:
            await socket.send(json.dumps([{"type": "fireworks", "seq": 5, "at": at}, {"type": "hello"}]))
            await socket.close(1012)
        else:
            await socket.send(json.dumps([{"type": "table_closed", "seq": 6, "at": at, "why": "late"}]))

    async with serve(newer_house, "127.0.0.1", 0) as server, Client(address_of(server)) as client:
        assert [event.seq async for event in client.watch(1, after=4)] == [6]
    assert paths == ["/v1/tables/1/ws?after=4", "/v1/tables/1/ws?after=5"]


async def test_a_house_that_accepts_and_hangs_up_is_not_hammered():
    tries = []

    async def hang_up(socket):
        tries.append(socket)
        await socket.close(1013)

    async with (
        serve(hang_up, "127.0.0.1", 0) as server,
        Client(address_of(server), retry_seconds=0.5) as client,
    ):
        with pytest.raises(Unreachable):
            await anext(client.watch(1))
    assert 2 <= len(tries) <= 4
