"""These walk the OpenAPI document, so that a new route is held to them too."""

import re
import stat

import pytest

from tests.support.callers import Caller, answer, refusal
from tests.support.office import operator_of


@pytest.fixture
def routes(callers):
    paths = answer(callers.stranger.get("/openapi.json"))["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def filled(path, number):
    return re.sub(r"\{\w+\}", str(number), path)


def test_no_player_or_stranger_reaches_any_admin_route(callers, routes):
    player = callers.seated("dice")
    admin_routes = [(method, filled(path, player.id)) for method, path in routes if "/admin" in path]
    assert len(admin_routes) >= 11
    for method, path in admin_routes:
        refusal(player.request(method, path, {"amount_cents": 1}), 403, "forbidden")
        refusal(callers.stranger.request(method, path, {"amount_cents": 1}), 401, "unauthenticated")
    assert player.me()["place"]["balance_cents"] == player.me()["balance_cents"] == 1000_00


def test_no_route_shows_anothers_payout_or_private_table(callers, routes):
    owner, other = callers.player(), callers.player()
    payout = answer(owner.post("/v1/payouts", {"method": "cheque"}), 201)
    numbers = {"/v1/payouts/": payout["id"], "/v1/tables/": owner.host(private=True)["id"]}
    theirs = [
        filled(path, number)
        for method, path in routes
        for start, number in numbers.items()
        if method == "GET" and path.startswith(start)
    ]
    assert len(theirs) >= 4
    for path in theirs:
        assert owner.get(path).status_code == 200
        refusal(other.get(path), 404, "not_found")
        assert callers.stranger.get(path).status_code in (401, 404)


def test_no_list_shows_anothers_money_or_particulars(callers, routes):
    owner, other = callers.player(7654_321, nic="nic-of-mine", address="Secret Street"), callers.player()
    answer(owner.post("/v1/payouts", {"method": "bank_transfer", "account": "ACC777888"}), 201)
    assert "7654321" in owner.get("/v1/me/statement").text
    for path in [path for method, path in routes if method == "GET" and path.startswith("/v1")]:
        shown = other.get(filled(path, owner.id)).text
        assert not re.search("7654321|nic-of-mine|Secret Street|7888", shown), path


def test_the_admin_token_is_no_players_login(callers):
    refusal(operator_of(callers).get("/v1/me"), 401, "unauthenticated")


def test_the_admin_token_is_made_once_for_the_owner_alone_unless_one_is_set(own_house):
    callers = own_house()
    operator = operator_of(callers)
    assert stat.S_IMODE((callers.house.data_dir / "admin-token").stat().st_mode) == 0o600
    callers.house.restart()
    answer(operator.get("/v1/admin/report"))
    callers.house.restart(admin_token="chosen-by-the-host")
    refusal(operator.get("/v1/admin/report"), 403, "forbidden")
    answer(Caller(callers, "chosen-by-the-host").get("/v1/admin/report"))
