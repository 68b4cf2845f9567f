"""The limits that players set on themselves."""

from datetime import timedelta

from gamehouse_server.rules.limits import Guard, OwnLimits
from tests.support.felt import START, Felt, refused

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def limited(game, daily_loss_cents, cents=1000_00, **script):
    felt = Felt(game, **script).sit(1, cents=cents)
    felt.dealer.guards[1] = Guard(OwnLimits(daily_loss_cents), START.date(), 0)
    return felt


def test_a_tighter_limit_applies_at_once_and_cancels_a_looser_one():
    limits = OwnLimits().with_daily_loss(100, START).with_daily_loss(None, START).with_daily_loss(50, START)
    assert limits.at(START) == limits.at(START + 2 * DAY) == OwnLimits(50)


def test_a_looser_limit_waits_a_day_and_asking_again_does_not_restart_the_wait():
    limits = OwnLimits(100).with_daily_loss(500, START).with_daily_loss(500, START + HOUR)
    assert limits.at(START + DAY - timedelta(seconds=1)).daily_loss_cents == 100
    assert limits.at(START + DAY) == OwnLimits(500)


def test_a_waiting_change_cannot_be_swapped_for_a_looser_one_at_the_last_moment():
    limits = OwnLimits(100).with_daily_loss(101, START).with_daily_loss(None, START + 23 * HOUR)
    assert limits.at(START + 46 * HOUR).daily_loss_cents == 100


def test_a_shut_out_lengthens_at_once_and_shortens_to_no_less_than_a_day():
    week = OwnLimits().with_shut_out(START + 7 * DAY, START)
    assert week.with_shut_out(START + 9 * DAY, START).shut_out_until == START + 9 * DAY
    assert week.with_shut_out(START + 3 * DAY, START).shut_out_until == START + 3 * DAY
    assert week.with_shut_out(START + HOUR, START).shut_out_until == START + DAY
    assert week.with_shut_out(None, START).shut_out_until == START + DAY
    assert week.with_shut_out(None, START + 6.5 * DAY).shut_out_until == START + 7 * DAY


def test_a_bet_that_could_pass_the_limit_is_refused_and_winnings_make_room():
    felt = limited("dice", 150_00)
    felt.bet(1, 1, 100_00)
    refused("loss_limit", felt.bet, 1, 6, 50_01)
    felt.bet(1, 6, 50_00)
    assert felt.bet(1, 1, 150_00)


def test_the_simple_game_is_held_to_its_worst_loss_which_can_exceed_the_bet():
    felt = limited("simple", 50_00, cents=100_00)
    refused("loss_limit", felt.bet, 1, 1, 30_00)  # nine steps off would lose 54
    assert felt.bet(1, 5, 50_00)


def test_the_days_losses_start_again_at_midnight():
    felt = limited("lottery", 100_00, draws=99)
    felt.bet(1, 1)
    refused("loss_limit", felt.bet, 1, 1)
    felt.dealer.now += 4 * HOUR
    assert felt.bet(1, 1)


def test_a_limit_neither_opens_the_golden_lock_nor_traps_a_player_in_it():
    felt = limited("golden", 0)
    for _ in range(3):
        refused("golden_lock", felt.leave, 1)
        refused("loss_limit", felt.bet, 1, 1, 50_01)
        felt.bet(1, 1, 50_00)
    refused("loss_limit", felt.bet, 1, 1, 50_00)
    assert felt.leave(1) == "left"
