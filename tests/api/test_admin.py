import csv

import pytest

from tests.support.callers import answer, at_once, new_key, refusal
from tests.support.office import operator_of


@pytest.fixture
def operator(callers):
    return operator_of(callers)


def cash_out(player, **request):
    return answer(player.post("/v1/payouts", {"method": "cheque"} | request), 201)["id"]


def try_decide(operator, payout_id, status):
    return operator.request("PUT", f"/v1/admin/payouts/{payout_id}/{status}")


def test_a_repeated_credit_is_paid_once(callers, operator):
    player, key = callers.player(0), new_key()
    for _ in range(2):
        answer(operator.post(f"/v1/admin/players/{player.id}/credits", {"amount_cents": 5_00}, key), 201)
    assert player.me()["wallet_cents"] == 5_00


def test_a_reset_ends_the_old_password_and_every_login(callers, operator):
    player = callers.player(password="forgotten", nic="reset-1")
    password = answer(operator.delete(f"/v1/admin/players/{player.id}/password"))["password"]
    refusal(player.get("/v1/me"), 401, "unauthenticated")
    refusal(player.post("/v1/logins", {"nic": "reset-1", "password": "forgotten"}), 401, "unauthenticated")
    answer(player.post("/v1/logins", {"nic": "reset-1", "password": password}), 201)


def test_a_kick_lets_a_bet_settle_and_the_player_come_back(callers, operator):
    nuisance, friend = callers.party(2)
    nuisance.bet(1, 6, 10_00)
    assert answer(operator.delete(f"/v1/admin/players/{nuisance.id}/seat"))["status"] == "leaving"
    friend.play(1, 1, 1_00)
    assert (nuisance.me()["wallet_cents"], nuisance.me()["place"]) == (1020_00, None)
    nuisance.sit(table_id=friend.table_id)


def test_a_ban_shuts_every_door_and_lifting_it_gives_everything_back(callers, operator):
    nuisance = callers.seated("dice")
    socket, ban = nuisance.socket(), f"/v1/admin/players/{nuisance.id}/ban"
    socket.until("snapshot")
    answer(operator.request("PUT", ban))
    assert socket.close_code() == 4401
    refusal(nuisance.try_sit(game="dice"), 403, "forbidden")
    refusal(nuisance.post("/v1/payouts", {"method": "cheque"}), 403, "forbidden")
    assert operator.delete(ban).status_code == 204
    assert (nuisance.me()["wallet_cents"], nuisance.me()["place"]) == (1000_00, None)


def test_paying_and_rejecting_are_final_and_a_rejection_returns_the_tax(callers, operator):
    player = callers.player(100_00)
    paid, rejected = cash_out(player, amount_cents=40_00), cash_out(player)
    at_once([lambda: answer(try_decide(operator, rejected, "rejected"))] * 4)
    answer(try_decide(operator, paid, "paid"))
    refusal(try_decide(operator, paid, "rejected"), 409, "payout_decided")
    refusal(try_decide(operator, rejected, "paid"), 409, "payout_decided")
    assert player.me()["wallet_cents"] == 60_00
    assert [one["status"] for one in answer(player.get("/v1/payouts"))["items"]] == ["paid", "rejected"]
    pending = answer(operator.get("/v1/admin/payouts", status="pending"))["items"]
    assert not {paid, rejected} & {one["id"] for one in pending}


def test_what_does_not_exist_is_not_found(operator):
    for method, path in [
        *(("DELETE", f"players/999999/{part}") for part in ("password", "seat", "ban")),
        *(("PUT", path) for path in ("players/999999/ban", "payouts/999999/paid", "payouts/999999/rejected")),
    ]:
        refusal(operator.request(method, f"/v1/admin/{path}"), 404, "not_found")
    refusal(operator.post("/v1/admin/players/999999/credits", {"amount_cents": 1}), 404, "not_found")


def test_closing_settles_open_rounds_lifts_locks_and_empties_every_seat(callers, operator):
    locked = callers.seated("dice")
    locked.play(1, 6, 1_00)
    locked.sit(game="golden", move=True)
    (bettor, dawdler), alone = callers.party(2), callers.seated("lottery")
    bettor.bet(1, 6, 10_00)
    assert answer(operator.delete("/v1/admin/tables"))["tables_closed"] >= 3
    wallets = [player.me()["wallet_cents"] for player in (locked, bettor, dawdler, alone)]
    assert wallets == [1002_00, 1020_00, 1000_00, 1000_00]
    assert answer(callers.stranger.get("/v1/tables"))["items"] == []


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", "<b>", 'a",=1;=2'])
def test_a_name_stays_text_in_every_csv(callers, operator, name):
    cash_out(callers.player(name=name))
    for path in ("players", "payouts"):
        *_, last = csv.DictReader(operator.get(f"/v1/admin/{path}", format="csv").text.splitlines())
        assert last["name"] == (name if name[0] in "<a" else f"'{name}")


def test_the_report_accounts_for_every_cent(own_house):
    callers = own_house()
    operator, dicer, guesser = operator_of(callers), callers.seated("dice"), callers.seated("simple")
    dicer.play(1, 1, 100_00)
    dicer.play(2, 6, 10_00)
    guesser.play(1, 16, 10_00)
    guesser.post("/v1/me/deposits", {"amount_cents": 50_00})
    operator.post(f"/v1/admin/players/{guesser.id}/credits", {"amount_cents": 5_00})
    paid, rejected, _ = [cash_out(guesser, amount_cents=cents) for cents in (100_00, 300_00, 200_00)]
    try_decide(operator, paid, "paid")
    try_decide(operator, rejected, "rejected")

    report = answer(operator.get("/v1/admin/report"))

    games = {game.pop("game"): tuple(game.values()) for game in report.pop("games")}
    assert games == {
        "dice": (2, 110_00, 80_00),
        "simple": (1, 10_00, 20_00),
        "golden": (0, 0, 0),
        "lottery": (0, 0, 0),
    }
    assert report.pop("money_in_cents") == 2055_00 == sum(report.values())
    assert report == {
        "money_out_cents": 95_00,
        "payouts_pending_cents": 190_00,
        "tax_cents": 15_00,
        "players_hold_cents": dicer.me()["balance_cents"] + guesser.me()["balance_cents"],
        "house_cents": 100_00,
    }
