"""A round's secret is its own, is told to nobody early, and is kept through a crash."""

import json
import time
from datetime import UTC, datetime

from tests.support.callers import Callers, refusal
from tests.support.houses import HouseProcess


def test_tables_and_restarts_share_no_draws_and_nothing_gives_one_away(own_house):
    callers = own_house()
    players, runs, secrets = [callers.seated("lottery", 10_000_00) for _ in range(2)], [], []
    for rounds in (range(1, 7), range(7, 13)):
        for player in players:
            socket, draws = player.socket(after=0), []
            for round in rounds:
                socket.until("round_started", round=round)
                shown = json.dumps([socket.seen, player.table(), player.events(), player.me()])
                settlement = player.bet(round, 7)["settlement"]
                assert settlement["secret"] not in shown
                assert shown.count('"draw"') == 2 * (round - 1)  # earlier rounds', by socket and by REST
                draws.append(settlement["draw"])
                secrets.append(settlement["secret"])
            runs.append(tuple(draws))
        callers.house.restart()
    assert (len(set(runs)), len(set(secrets))) == (4, 24)


def with_a_ticket(callers):
    player, round = callers.player(100_000_00), 1
    player.sit(table_id=player.host()["id"])
    while not player.play(round, 1, 1_00)["won"]:
        round += 1
    return player


def test_a_crash_in_golden_round_two_costs_no_bet_no_turn_and_no_lock(tmp_path):
    with HouseProcess(tmp_path / "house", turn_seconds=2) as house, Callers(house) as callers:
        player, other = with_a_ticket(callers), with_a_ticket(callers)
        for winner in (player, other):
            winner.sit(game="golden", move=True)
        player.bet(1, 1, 50_00)
        other.play(1, 1, 50_00)
        bet, table = player.bet(2, 3, 70_00)["bet"], player.table()
        house.kill()
        time.sleep((datetime.fromisoformat(table["deadline"]) - datetime.now(UTC)).total_seconds())
        house.start()

        clock = {"seq": None, "deadline": None}
        assert player.table() | clock == table | clock
        assert refusal(other.try_leave(), 409, "golden_lock")["rounds_left"] == 2
        settlement = other.bet(2, 1, 50_00)["settlement"]
        assert player.own(settlement["results"])["net_cents"] in (-70_00, 280_00)
        assert player.events("bet_placed", round=2, seat=player.seat) == [bet]
        assert not player.events("bet_placed", auto=True)
