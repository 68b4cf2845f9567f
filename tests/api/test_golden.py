import pytest

from tests.support.callers import answer, invalid, refusal
from tests.support.scripted import Script
from tests.support.waiting import SHORT_CLOCK_SECONDS


def winner(callers, balance_cents=1100_00, **sign_up):
    """A player who has won at dice and left, with a ticket and that balance."""
    player = callers.player(balance_cents - 2_00, **sign_up)
    player.sit(table_id=player.host()["id"])
    player.play(1, 6, 1_00)
    player.leave()
    return player


def locked(callers, balance_cents=1100_00, **sign_up):
    player = winner(callers, balance_cents, **sign_up)
    player.sit(game="golden")
    return player


def rounds_left(player):
    return refusal(player.try_leave(), 409, "golden_lock")["rounds_left"]


def own_bets(player):
    """Each as (amount, whether the house placed it)."""
    (seated,) = player.events("seat_taken", player_id=player.id)
    bets = [bet for bet in player.events("bet_placed", seat=player.seat) if bet["seq"] > seated["seq"]]
    left = [
        event["seq"] for event in player.events("seat_left", seat=player.seat) if event["seq"] > seated["seq"]
    ]
    return [(bet["amount_cents"], bet["auto"]) for bet in bets if not left or bet["seq"] < left[0]]


def test_only_a_win_at_dice_earns_a_ticket(callers):
    golden_table_id = locked(callers).table_id
    player = callers.player()
    player.sit(game="dice")
    player.play(1, 5, 1_00)
    assert not player.me()["golden_ticket"]
    refusal(player.try_sit(game="golden", move=True), 403, "no_golden_ticket")
    refusal(player.try_sit(table_id=golden_table_id, move=True), 403, "no_golden_ticket")
    player.play(2, 6, 1_00)
    assert player.me()["golden_ticket"]


def test_sitting_spends_the_one_ticket_and_a_golden_win_earns_no_other(callers):
    player = callers.seated("dice")
    player.play(1, 6, 1_00)
    player.play(2, 6, 1_00)
    player.sit(game="golden", move=True)
    for round in (1, 2, 3):
        player.play(round, 6, 50_00)
    player.leave()
    refusal(player.try_sit(game="golden"), 403, "no_golden_ticket")


def test_the_seat_takes_the_whole_wallet(callers):
    player = winner(callers)
    invalid(player.try_sit(game="golden", buy_in_cents=100_00), "buy_in_cents")
    place = player.sit(game="golden")
    assert (place["balance_cents"], place["min_bet_cents"], place["rounds_left"]) == (1100_00, 50_00, 3)
    assert (player.me()["wallet_cents"], player.me()["golden_ticket"]) == (0, False)


def test_a_winner_who_cannot_afford_the_table_keeps_the_ticket(callers):
    player = winner(callers, 49_99)
    refusal(player.try_sit(game="golden"), 409, "insufficient_funds")
    assert player.me()["golden_ticket"]


def test_bets_start_at_50_and_a_win_pays_four_times_the_stake(callers):
    player = locked(callers, 1100_00)
    invalid(player.try_bet(1, 6, 49_99), "amount_cents")
    assert player.play(1, 6, 200_00)["balance_cents"] == 1900_00


def test_winners_from_different_tables_meet(callers):
    assert locked(callers).table_id == locked(callers).table_id


def test_nobody_leaves_before_three_rounds(callers):
    player = locked(callers)
    for round in (1, 2, 3):
        assert rounds_left(player) == player.me()["place"]["rounds_left"] == 4 - round
        player.play(round, 1, 50_00)
    assert player.leave() == "left"
    assert player.me()["wallet_cents"] == 950_00


def test_leaving_after_the_third_bet_takes_effect_when_it_settles(callers):
    player, other = locked(callers), locked(callers)
    for round in (1, 2):
        player.bet(round, 1, 50_00)
        assert rounds_left(player) == 3 - round
        other.play(round, 1, 50_00)
    player.bet(3, 6, 50_00)
    assert player.leave() == "leaving"
    other.play(3, 1, 50_00)
    assert (player.me()["place"], player.me()["wallet_cents"]) == (None, 1200_00)


def test_sitting_elsewhere_is_no_way_out(callers):
    player = locked(callers)
    answer(player.post("/v1/me/deposits", {"amount_cents": 500_00}), 201)
    hosted, before = player.host(private=True), player.me()
    for destination in (
        {"game": "dice"},
        {"game": "lottery"},
        {"table_id": hosted["id"]},
        {"invite": hosted["invite"]},
    ):
        assert refusal(player.try_sit(move=True, **destination), 409, "golden_lock")["rounds_left"] == 3
        assert player.try_sit(**destination).json()["code"] in ("already_seated", "golden_lock")
    assert answer(player.delete(f"/v1/tables/{hosted['id']}/seat")) == {"status": "left"}
    assert player.me() == before


def test_cashing_out_is_no_way_out(callers):
    player = locked(callers)
    for request in ({}, {"amount_cents": 100_00}):
        refusal(player.post("/v1/payouts", {"method": "cheque"} | request), 409, "insufficient_funds")
    assert (rounds_left(player), player.me()["balance_cents"]) == (3, 1100_00)


def test_disconnecting_and_logging_out_are_no_way_out(callers):
    credentials = {"nic": "locked-in", "password": "let me go"}
    player = locked(callers, **credentials)
    player.socket().connection.close()
    assert player.delete("/v1/logins/current").status_code == 204
    returned = callers.logged_in(answer(callers.stranger.post("/v1/logins", credentials), 201))
    returned.place = returned.me()["place"]
    assert returned.place == player.place
    assert rounds_left(returned) == 3


def test_a_restart_is_no_way_out(own_house):
    callers = own_house()
    player = locked(callers)
    player.play(1, 1, 50_00)
    callers.house.restart()
    assert rounds_left(player) == 2


def test_a_balance_below_the_smallest_bet_is_the_only_early_release(callers):
    player = locked(callers, 100_00)
    player.play(1, 1, 50_01)
    assert player.events("seat_left", seat=player.seat)[0]["reason"] == "broke"
    assert (player.me()["place"], player.me()["wallet_cents"]) == (None, 49_99)


@pytest.mark.parametrize("played", [0, 1, 2])
def test_the_house_plays_the_remaining_rounds_of_one_who_walks_away(callers, played):
    player = locked(callers)
    callers.house.chance.table(player.table_id, auto_numbers=1)
    for round in range(1, played + 1):
        player.play(round, 1, 60_00)
    player.walk_away()
    player.wait_for_event("table_closed")
    assert own_bets(player) == [(60_00, False)] * played + [(50_00, True)] * (3 - played)
    assert player.me()["wallet_cents"] == 1100_00 - 60_00 * played - 50_00 * (3 - played)


def test_an_auto_bet_starts_the_clock_for_the_others(callers):
    player, other = locked(callers), locked(callers)
    assert player.walk_away() == "leaving"
    for round in (1, 2, 3):
        assert other.table()["deadline"]
        assert player.me()["place"]
        other.play(round, 1, 50_00)
    assert (player.me()["place"], own_bets(player)) == (None, [(50_00, True)] * 3)


def test_the_house_bets_for_a_locked_seat_that_misses_and_does_not_unseat_it(own_house):
    callers = own_house(Script(draws=6, auto_numbers=1), turn_seconds=SHORT_CLOCK_SECONDS)
    silent, other = locked(callers), locked(callers)
    for round in (1, 2, 3):
        other.play(round, 1, 50_00)
    assert own_bets(silent) == [(50_00, True)] * 3
    place = silent.me()["place"]
    assert (place["rounds_left"], place["balance_cents"]) == (0, 950_00)


def test_idling_is_no_way_out(own_house):
    callers = own_house(Script(draws=6, auto_numbers=1))
    player = winner(callers)
    callers.house.restart(idle_seconds=SHORT_CLOCK_SECONDS)
    player.sit(game="golden")
    player.wait_for_event("seat_left", seat=player.seat, reason="idle")
    assert own_bets(player) == [(50_00, True)] * 3
    assert player.me()["wallet_cents"] == 950_00


def test_the_smallest_bets_are_settings(own_house):
    callers = own_house(dice_min_bet_cents=50, golden_min_bet_cents=200_00)
    assert callers.seated("dice").play(1, 1, 50)["net_cents"] == -50
    invalid(locked(callers).try_bet(1, 1, 199_99), "amount_cents")
