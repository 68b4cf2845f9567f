from datetime import datetime

from tests.support.callers import Callers, answer, new_key, refusal
from tests.support.houses import HouseProcess
from tests.support.waiting import SHORT_CLOCK_SECONDS, wait_for


def without_the_clock(table):
    return table | {"seq": None, "deadline": None}


def test_an_open_round_comes_back_with_its_bets_and_a_fresh_clock(own_house):
    callers = own_house()
    player, other = callers.seated("dice"), callers.seated("dice")
    receipt = player.bet(1, 6, 10_00)
    table, events = player.table(), player.events()
    callers.house.restart()
    assert without_the_clock(player.table()) == without_the_clock(table)
    *history, clock = player.events()
    assert (history, clock["type"]) == (events, "clock_started")
    assert datetime.fromisoformat(clock["deadline"]) > datetime.fromisoformat(table["deadline"])
    assert answer(player.try_bet(1, 6, 10_00)) == receipt
    other.play(1, 1, 1_00)
    assert (player.me()["balance_cents"], player.me()["golden_ticket"]) == (1020_00, True)


def test_the_lobby_and_invites_come_back_and_closed_tables_stay_closed(own_house):
    callers = own_house()
    gone = callers.seated("dice")
    receipt = gone.bet(1, 1, 1_00)
    gone.leave()
    player, private = callers.seated("dice"), gone.host(private=True)
    lobby = answer(player.get("/v1/tables"))
    callers.house.restart()
    assert answer(player.get("/v1/tables")) == lobby
    assert callers.seated("dice").table_id == player.table_id
    refusal(player.get(f"/v1/tables/{private['id']}"), 404, "not_found")
    assert callers.player().sit(invite=private["invite"])["table_id"] == private["id"]
    assert (gone.table()["phase"], answer(gone.try_bet(1, 1, 1_00))) == ("closed", receipt)
    assert player.host()["id"] > private["id"]


def test_a_table_runs_on_though_nobody_comes_back_to_it(own_house):
    callers = own_house()
    player = callers.seated("dice")
    callers.house.restart(idle_seconds=SHORT_CLOCK_SECONDS)
    wait_for(lambda: answer(callers.stranger.get("/v1/tables"))["items"] == [], "the table to close")
    assert player.me()["wallet_cents"] == 1000_00


def test_a_key_outlasts_a_restart(own_house):
    callers = own_house()
    player, request = (
        callers.player(),
        ("/v1/payouts", {"method": "cheque", "amount_cents": 100_00}, new_key()),
    )
    payout = answer(player.post(*request), 201)
    callers.house.restart()
    assert answer(player.post(*request), 201) == payout
    assert player.me()["wallet_cents"] == 900_00


def test_a_restart_closes_sockets_with_1012_and_after_resumes_them(own_house):
    callers = own_house()
    player = callers.seated("dice")
    socket = player.socket()
    seq = socket.next()["seq"]
    callers.house.restart()
    assert socket.close_code() == 1012
    receipt = player.bet(1, 1, 1_00)
    assert player.socket(after=seq).next() == receipt["bet"]


def test_an_accepted_bet_survives_a_kill(tmp_path, database_url):
    with HouseProcess(tmp_path / "house", database_url=database_url) as house, Callers(house) as callers:
        player, other = callers.party(2, turn_seconds=300)
        receipt, table = player.bet(1, 3, 10_00), player.table()
        house.kill()
        house.start()
        assert without_the_clock(player.table()) == without_the_clock(table)
        settlement = other.bet(1, 1, 1_00)["settlement"]
        assert answer(player.try_bet(1, 3, 10_00)) == receipt | {"settlement": settlement}
