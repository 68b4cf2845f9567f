"""How much one address or player may ask for. A proxy on loopback is believed, so a test can be anyone."""

import importlib
import itertools
import re
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from limits import RateLimitItemPerHour

from gamehouse_server.api import gate, limits
from gamehouse_server.house.opening import MAX_HOSTED_TABLES
from tests.support import raw
from tests.support.callers import Callers, answer, at_once, refusal
from tests.support.houses import house_in_thread

ROOT = Path(__file__).parents[2]
GUEST = {"initial_balance_cents": 1}
_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with house_in_thread(tmp_path_factory.mktemp("house"), unlimited_networks="10.0.0.0/8") as house:
        yield house


@pytest.fixture
def callers(house):
    """They share an address that no other test has used."""
    with Callers(house) as callers:
        callers.address = coming_from(f"192.0.2.{next(_numbers)}")
        callers.http.headers.update(callers.address)
        yield callers


def coming_from(address):
    return {"X-Forwarded-For": address}


def limited(response, by_address=True):
    detail = refusal(response, 429, "rate_limited")["detail"]
    assert int(response.headers["Retry-After"]) >= 1
    assert ("GAMEHOUSE_UNLIMITED_NETWORKS" in detail) == by_address


def test_a_party_of_thirty_fits_behind_one_address(callers):
    def evening(nic):
        refusal(callers.stranger.post("/v1/logins", {"nic": nic, "password": "typo"}), 401, "unauthenticated")
        callers.guest()
        player = callers.seated("dice")
        sockets = [player.socket(headers=callers.address) for _ in range(3)]
        assert [socket.next()["type"] for socket in sockets] == ["snapshot"] * 3
        return player

    players = at_once(partial(evening, f"nobody {number}") for number in range(30))
    at_once(partial(player.bet, player.place["round"], 1, 1_00, wait=20) for player in players)


def test_sign_ups_are_limited_for_each_address_and_ipv6_household(callers):
    sign_up = partial(callers.stranger.post, "/v1/guests", GUEST)
    for number in range(limits.SIGN_UPS.item.amount):
        answer(sign_up(coming_from(f"2001:db8::{number:x}")), 201)
    limited(sign_up(coming_from("2001:db8::ffff")))
    answer(sign_up(coming_from("2001:db8:0:1::1")), 201)


@pytest.mark.parametrize(
    ("address", "exempt"),
    [
        ("127.0.0.1", True),
        ("::1", True),
        ("10.1.2.3", True),
        ("::ffff:10.0.0.1", True),
        ("198.51.100.1", False),
    ],
)
def test_requests_are_limited_except_from_loopback_and_unlimited_networks(
    callers, monkeypatch, address, exempt
):
    monkeypatch.setattr(gate, "REQUESTS", limits.Rate("requests", RateLimitItemPerHour(3)))
    *granted, last = [callers.stranger.get("/healthz", coming_from(address)) for _ in range(4)]
    assert all(response.is_success for response in granted)
    (answer if exempt else limited)(last)


def test_failed_logins_are_limited_and_admin_tokens_count_among_them(callers):
    for _ in range(limits.FAILED_LOGINS.item.amount):
        refusal(callers.stranger.get("/v1/admin/report", {"Authorization": "Bearer no"}), 403, "forbidden")
    limited(callers.stranger.post("/v1/logins", {"nic": "anyone", "password": "anything"}))


def test_guesses_sent_together_get_no_more_tries_and_lock_out_nobody_elsewhere(callers):
    callers.player(nic="guessed at", password="right")
    guess = partial(callers.stranger.post, "/v1/logins", {"nic": "guessed at", "password": "wrong"})
    statuses = [response.status_code for response in at_once([guess] * 25)]
    assert sorted(statuses) == [401] * 10 + [429] * 15
    log_in = partial(callers.stranger.post, "/v1/logins", {"nic": "Guessed-At", "password": "right"})
    limited(log_in(), by_address=False)
    answer(log_in(coming_from("198.51.100.2")), 201)


def test_a_player_holds_only_so_many_sockets_and_hosted_tables(callers):
    player = callers.player()
    for _ in range(MAX_HOSTED_TABLES):
        path = f"/v1/tables/{player.host()['id']}/ws"
    limited(player.post("/v1/tables", {"game": "dice"}), by_address=False)
    for _ in range(limits.MAX_SOCKETS_PER_PLAYER):
        callers.enter_context(raw.mute_socket(callers.house, path, player.headers))
    with raw.dial(callers.house, raw.handshake(path, player.headers)) as tcp:
        limited(raw.response_on(tcp), by_address=False)


def test_an_address_holds_only_so_many_sockets_and_long_polls(callers):
    table = f"/v1/tables/{callers.player().host()['id']}"
    with ExitStack() as stack:
        for _ in range(limits.MAX_STREAMS_PER_ADDRESS):
            stack.enter_context(raw.mute_socket(callers.house, f"{table}/ws", callers.address))
        with raw.dial(callers.house, raw.handshake(f"{table}/ws", callers.address)) as tcp:
            limited(raw.response_on(tcp))
        limited(callers.stranger.get(f"{table}/events", wait=1))
        answer(callers.stranger.get(f"{table}/events"))
        stack.enter_context(raw.mute_socket(callers.house, f"{table}/ws"))


def test_the_table_of_limits_has_the_codes_figures_and_every_maximum():
    sources = [*(ROOT / "server").rglob("*.py"), *(ROOT / "client/gamehouse/protocol").glob("*.py")]
    homes = {name: path for path in sources for name in re.findall(r"(?m)^(\w+) = ", path.read_text())}
    rows = re.findall(r"(?m)^\|[^|]+\|([^|]+)\|[^|]*\| `(\w+)` \|$", (ROOT / "docs/limits.md").read_text())
    for figure, name in rows:
        module = homes[name].relative_to(ROOT).with_suffix("").parts[1:]
        value = getattr(importlib.import_module(".".join(module)), name)
        wanted = [value.item.amount, value.item.get_expiry()] if isinstance(value, limits.Rate) else [value]
        assert [int(number) for number in re.findall(r"\d+", figure.replace(",", ""))] == wanted, name
    assert {name for name in homes if name.startswith("MAX_")} <= {name for _, name in rows}
