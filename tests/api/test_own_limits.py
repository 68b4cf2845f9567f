from datetime import UTC, datetime, timedelta

import pytest

from tests.support.callers import answer, invalid, refusal
from tests.support.waiting import wait_for

NEXT_CENTURY = "2100-01-01T00:00:00Z"


def try_limit(player, **changes):
    return player.request("PATCH", "/v1/me/limits", changes)


def limit(player, **changes):
    return answer(try_limit(player, **changes))


def is_a_day_away(time):
    return abs(datetime.fromisoformat(time) - datetime.now(UTC) - timedelta(days=1)) < timedelta(minutes=5)


def golden_player(callers):
    """Locked in with 1002, having won 2 today."""
    player = callers.seated("dice")
    player.play(1, 6, 1_00)
    player.sit(game="golden", move=True)
    return player


def test_a_limit_applies_at_once_to_a_seated_player_and_counts_earlier_losses(callers):
    player = callers.seated("dice")
    player.play(1, 1, 30_00)
    assert limit(player, daily_loss_cents=50_00)["lost_today_cents"] == 30_00
    assert "$20.00" in refusal(player.try_bet(2, 1, 20_01), 409, "loss_limit")["detail"]
    player.play(2, 1, 20_00)
    refusal(player.try_bet(3, 1, 1_00), 409, "loss_limit")


def test_winnings_make_room_under_a_limit(callers):
    player = callers.seated("dice")
    limit(player, daily_loss_cents=10_00)
    player.play(1, 6, 10_00)
    refusal(player.try_bet(2, 1, 30_01), 409, "loss_limit")
    player.play(2, 1, 30_00)


def test_the_simple_game_is_held_to_what_a_guess_could_lose(callers):
    player = callers.seated("simple")
    limit(player, daily_loss_cents=10_00)
    refusal(player.try_bet(1, 1, 10_00), 409, "loss_limit")
    player.play(1, 5, 10_00)


@pytest.mark.parametrize("looser_cents", [500_00, None])
def test_loosening_waits_a_day_and_tightening_cancels_it(callers, looser_cents):
    player = callers.seated("dice")
    limit(player, daily_loss_cents=10_00)
    waiting = limit(player, daily_loss_cents=looser_cents)
    assert (waiting["daily_loss_cents"], waiting["next_daily_loss_cents"]) == (10_00, looser_cents)
    assert is_a_day_away(waiting["next_from"])
    refusal(player.try_bet(1, 1, 11_00), 409, "loss_limit")
    assert limit(player, daily_loss_cents=5_00)["next_from"] is None


def test_a_limit_that_is_used_up_traps_no_money(callers):
    player = callers.seated("dice")
    limit(player, daily_loss_cents=0)
    assert player.leave() == "left"
    refusal(player.try_sit(game="dice"), 409, "loss_limit")
    assert answer(player.post("/v1/payouts", {"method": "cheque"}), 201)["gross_cents"] == 1000_00


def test_shutting_out_unseats_and_bars_play_but_not_the_cashier(callers):
    player = callers.seated("dice")
    assert limit(player, shut_out_until="2100-01-01T05:00:00+05:00")["shut_out_until"] == NEXT_CENTURY
    for game in ("dice", "simple", "lottery"):
        refusal(player.try_sit(game=game), 403, "shut_out")
    assert answer(player.post("/v1/payouts", {"method": "cheque"}), 201)["gross_cents"] == 1000_00


def test_a_shut_out_is_cut_short_to_a_day_and_no_less(callers):
    player = callers.player()
    limit(player, shut_out_until=NEXT_CENTURY)
    assert limit(player, daily_loss_cents=1)["shut_out_until"] == NEXT_CENTURY
    assert is_a_day_away(limit(player, shut_out_until=None)["shut_out_until"])
    refusal(player.try_sit(game="dice"), 403, "shut_out")


@pytest.mark.parametrize(
    "until", ["2001-01-01T00:00:00Z", "2100-01-01T00:00", 5, "9999-12-31T23:59:59-12:00"]
)
def test_a_shut_out_needs_a_clear_time_to_come(callers, until):
    player = callers.player()
    invalid(try_limit(player, daily_loss_cents=5, shut_out_until=until), "shut_out_until")
    assert answer(player.get("/v1/me/limits"))["daily_loss_cents"] is None


def test_a_loss_limit_neither_opens_a_golden_lock_nor_jams_it(callers):
    player = golden_player(callers)
    limit(player, daily_loss_cents=0)
    refusal(player.try_leave(), 409, "golden_lock")
    refusal(player.try_bet(1, 1, 50_01), 409, "loss_limit")
    for round in (1, 2, 3):
        player.play(round, 1, 50_00)
    refusal(player.try_bet(4, 1, 50_00), 409, "loss_limit")
    assert player.leave() == "left"


def test_shutting_out_plays_a_golden_lock_to_its_end(callers):
    player = golden_player(callers)
    limit(player, shut_out_until=NEXT_CENTURY)
    wait_for(lambda: player.me()["place"] is None)
    assert len(player.events("bet_placed", seat=player.seat, auto=True, amount_cents=50_00)) == 3


def test_limits_and_the_days_losses_outlast_a_restart(own_house):
    callers = own_house()
    careful, absent = callers.seated("dice"), callers.player()
    careful.play(1, 1, 30_00)
    limit(careful, daily_loss_cents=40_00)
    before = limit(careful, daily_loss_cents=None)
    limit(absent, shut_out_until=NEXT_CENTURY)
    callers.house.restart()
    assert answer(careful.get("/v1/me/limits")) == before
    refusal(careful.try_bet(2, 1, 10_01), 409, "loss_limit")
    refusal(absent.try_sit(game="dice"), 403, "shut_out")
