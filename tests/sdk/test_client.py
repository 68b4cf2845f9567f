import secrets
import socket
import subprocess
import sys

import pytest

import gamehouse
from gamehouse import (
    Client,
    Invalid,
    NicTaken,
    Refusal,
    Unauthenticated,
    UnexpectedAnswer,
    Unreachable,
    WrongRound,
)


async def sign_up(client, **details):
    details = {
        "name": "Ali",
        "nic": secrets.token_hex(),
        "address": "A",
        "initial_balance_cents": 500_00,
    } | details
    return await client.sign_up(**details)


def canned(status, body="", retry_after=0):
    head = f"HTTP/1.1 {status} No\r\nRetry-After: {retry_after}\r\nConnection: close\r\n\r\n"
    return (head + body).encode()


async def test_a_round_is_played_and_cashed_out(house):
    async with Client(house.url) as client:
        await sign_up(client)
        place = await client.sit("dice")
        assert place.table_id in [table.id for table in await client.tables()]
        receipt = await client.bet(
            place.table_id, round=place.round, number=3, amount_cents=100_00, wait_seconds=5
        )
        assert receipt.settlement in [event async for event in client.events(place.table_id)]
        assert (await client.leave(place.table_id)).status == "left"
        payout = await client.cash_out("cheque")
        assert payout.gross_cents == (700_00 if receipt.settlement.draw == 3 else 400_00)
        assert await client.payout(payout.id) == payout
        assert "Ali" in await client.cheque(payout.id)


async def test_refusals_are_typed_and_carry_their_facts(house):
    async with Client(house.url) as client:
        await sign_up(client, nic="77")
        with pytest.raises(NicTaken):
            await sign_up(client, nic="7-7")
        table = await client.host(private=True)
        await client.sit(invite=table.invite)
        with pytest.raises(WrongRound) as late:
            await client.bet(table.id, round=9, number=1, amount_cents=1_00)
        with pytest.raises(Invalid) as fractional:
            await client.deposit(1.5)
    assert (late.value.round, fractional.value.field) == (1, "amount_cents")


async def test_a_password_outlives_a_logout(house):
    async with Client(house.url) as client:
        player = await sign_up(client, nic="88")
        await client.set_password("open sesame")
        token = client.token
        await client.log_out()
        client.token = token
        with pytest.raises(Unauthenticated):
            await client.me()
        assert await client.log_in("88", "open sesame") == player


async def test_a_request_whose_answer_is_lost_takes_effect_once(relay):
    async def twice_lost(request):
        relay.answers_to_lose = 2
        return await request

    changes = []
    async with Client(relay.url, on_connection=changes.append) as client:
        await client.house()
        await twice_lost(sign_up(client))
        assert (await twice_lost(client.deposit(100_00))).wallet_cents == 600_00
        place = await twice_lost(client.sit("lottery"))
        receipt = await twice_lost(client.bet(place.table_id, round=1, number=7))
        player = await client.me()
    assert (player.place.round, player.balance_cents) == (2, receipt.settlement.results[0].balance_cents)
    assert changes == [False, True] * 4


async def test_a_busy_house_or_proxy_is_asked_again(relay):
    async with Client(relay.url) as client:
        await sign_up(client)
        relay.canned = [
            canned(503, '{"code": "unavailable", "detail": "Busy."}'),
            canned(429, '{"code": "rate_limited", "detail": "Slow down."}'),
            canned(502),
        ]
        assert (await client.deposit(1_00)).wallet_cents == 501_00
    assert len(relay.requests) == 5 and len(set(relay.requests[1:])) == 1


@pytest.mark.parametrize(
    ("status", "code"), [(429, "rate_limited"), (503, "unavailable"), (409, "brand_new")]
)
async def test_no_retry_comes_sooner_than_retry_after(relay, status, code):
    relay.canned = [canned(status, f'{{"code": "{code}", "detail": "Later."}}', retry_after=600)]
    async with Client(relay.url) as client:
        with pytest.raises(Refusal, match="Later") as refused:
            await client.house()
    assert (refused.value.code, refused.value.retry_after_seconds, len(relay.requests)) == (code, 600, 1)


async def test_retries_end_with_the_patience(relay):
    async with Client(relay.url, retry_seconds=0.2) as client:
        await client.house()
        relay.answers_to_lose = 100
        with pytest.raises(Unreachable):
            await client.house()


@pytest.mark.parametrize("status", [200, 404])
async def test_some_other_server_is_named_as_such(relay, status):
    relay.canned = [canned(status, "<h1>Router</h1>")]
    async with Client(relay.url) as client:
        with pytest.raises(UnexpectedAnswer, match="does not answer like a Game House"):
            await client.house()


async def test_loopback_never_goes_through_a_proxy(house, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "https_proxy", "ws_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{unheard.getsockname()[1]}")
        async with Client(house.url, retry_seconds=0) as client:
            await sign_up(client)
            stream = client.watch((await client.host()).id)
            assert (await anext(stream)).type == "snapshot"
            await stream.aclose()


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (" 127.0.0.1:8000/ ", "http://127.0.0.1:8000"),
        ("HTTP://LocalHost:80", "http://localhost"),
        ("https://localhost/games/house//#top", "https://localhost/games/house"),
        ("[::1]:8000", "http://[::1]:8000"),
    ],
)
async def test_a_server_has_one_spelling(typed, server):
    async with Client(typed) as client:
        assert client.server == server


@pytest.mark.parametrize(
    "typed", ["", "my house", "127..1", "localhost:port", "localhost:99999", "ftp://localhost"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Invalid, match="not a server's address"):
        Client(typed)


def test_every_public_name_comes_from_the_one_import():
    assert "Client" in gamehouse.__all__
    assert all(getattr(gamehouse, name) for name in gamehouse.__all__)


def test_the_protocol_loads_none_of_the_clients_libraries():
    code = (
        "import sys; from gamehouse import protocol; from gamehouse.protocol import socket, players;"
        "print({'httpx', 'websockets', 'typer', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
