"""Requests that meet one another, on both databases."""

from functools import partial

import pytest

from tests.support.callers import Callers, answer, at_once, new_key, refusal
from tests.support.houses import house_in_thread


@pytest.fixture(scope="module")
def house(tmp_path_factory, module_database_url):
    with house_in_thread(tmp_path_factory.mktemp("house"), database_url=module_database_url) as house:
        yield house


@pytest.fixture
def callers(house):
    with Callers(house) as callers:
        yield callers
    assert house.audit() == []


def test_one_of_thirty_gets_the_last_seat_and_the_rest_keep_their_wallets(callers):
    table_id = callers.party(2, seat_count=3)[0].table_id
    rivals = [callers.player(10_00) for _ in range(30)]
    responses = at_once(partial(rival.try_sit, table_id=table_id) for rival in rivals)
    assert sum(response.is_success for response in responses) == 1
    for rival, response in zip(rivals, responses, strict=True):
        if response.is_error:
            refusal(response, 409, "table_full")
        assert rival.me()["wallet_cents"] == (10_00 if response.is_error else 0)


def test_two_devices_make_one_bet_and_logging_out_ends_only_one_of_them(callers):
    phone = callers.player(nic="two devices", password="open sesame")
    login = callers.stranger.post("/v1/logins", {"nic": "two devices", "password": "open sesame"})
    laptop = callers.logged_in(answer(login, 201))
    laptop.place = phone.sit(table_id=callers.party(1, turn_seconds=300)[0].table_id)
    sockets = [phone.socket(), laptop.socket()]
    for number, socket in enumerate(sockets, 1):
        socket.send("bet", round=1, number=number, amount_cents=10_00, salt="own", id=number)
    for socket in sockets:
        while "id" not in socket.next():
            pass
    assert {socket.seen[-1].get("code") for socket in sockets} == {None, "already_bet"}
    assert (len(phone.events("bet_placed", salt="own")), phone.me()["balance_cents"]) == (1, 990_00)

    phone.delete("/v1/logins/current")
    assert sockets[0].close_code() == 4401
    refusal(phone.get("/v1/me"), 401, "unauthenticated")
    sockets[1].send("bet", round=1, number=3, amount_cents=10_00, id="again")
    assert sockets[1].until("error", id="again")["code"] == "already_bet"


def test_a_wallet_goes_to_one_of_two_tables_or_to_the_cashier(callers):
    host = callers.player()
    for _ in range(3):
        player = callers.player(500_00)
        sits = [partial(player.try_sit, table_id=host.host()["id"]) for _ in range(2)]
        responses = at_once([partial(player.post, "/v1/payouts", {"method": "cheque"}), *sits])
        assert sorted(response.status_code for response in responses) == [201, 409, 409]
        assert player.me()["balance_cents"] == (0 if responses[0].is_success else 500_00)


def test_a_keyed_payout_is_paid_and_taxed_once_across_a_race_and_a_restart(callers):
    player = callers.player()
    send = partial(player.post, "/v1/payouts", {"method": "cheque", "amount_cents": 100_00}, new_key())
    responses = at_once([send] * 10)
    callers.house.restart()
    responses += at_once([send] * 10)
    assert [answer(response, 201) for response in responses] == [responses[0].json()] * 20
    assert (responses[0].json()["tax_cents"], player.me()["wallet_cents"]) == (5_00, 900_00)


def test_six_bets_at_once_are_all_answered_and_a_late_one_lands_in_no_round(callers):
    players = callers.party(6, bots=False)
    late = players[0]
    at_once(partial(player.bet, 1, 2, 5_00) for player in players)
    balance_cents = late.me()["balance_cents"]
    assert refusal(late.try_bet(1, 3, 7_00), 409, "wrong_round")["round"] == 2
    assert [(bet["round"], bet["amount_cents"]) for bet in late.events("bet_placed")] == [(1, 5_00)] * 6
    assert late.me()["balance_cents"] == balance_cents
