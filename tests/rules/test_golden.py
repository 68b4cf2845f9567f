"""The ticket and the three-round lock."""

from gamehouse_server.rules import moves
from tests.support.felt import IDLE_SECONDS, TURN_SECONDS, Felt, refused


def test_only_a_persons_win_at_dice_earns_a_ticket():
    dice, golden = Felt().sit(1, 2), Felt("golden").sit(1)
    dice.bet(1, 6), dice.bet(2, 5), golden.bet(1, 6)
    assert (dice.dealer.changes.tickets, golden.dealer.changes.tickets) == ([1], [])


def test_nobody_leaves_before_their_third_bet_has_settled():
    felt = Felt("golden").sit(1, 2)
    for rounds_left in (3, 2, 1):
        assert refused("golden_lock", felt.leave, 1).rounds_left == rounds_left
        refused("golden_lock", moves.vacate, felt.dealer, 1, 0)
        felt.bet(1)
        if rounds_left == 1:
            assert felt.leave(1) == "leaving"
        felt.bet(2)
    assert felt.balance_of("wallet:1") == -300_00


def test_a_balance_below_the_smallest_bet_is_the_one_early_release():
    felt = Felt("golden").sit(1, cents=149_99)
    felt.bet(1)
    assert felt.events("seat_left", seat=1, reason="broke")[0].balance_cents == 49_99


def test_a_locked_seat_that_misses_is_bet_for_and_keeps_its_seat():
    felt = Felt("golden").sit(1, 2)
    for _ in range(5):
        felt.bet(1)
        felt.wait(TURN_SECONDS)
    assert [bet.round for bet in felt.events("bet_placed", seat=2, auto=True, amount_cents=50_00)] == [
        1,
        2,
        3,
    ]
    assert felt.table.seat_of(2).balance_cents == 850_00


def test_walking_away_plays_the_remaining_rounds_first():
    felt = Felt("golden").sit(1)
    felt.bet(1)
    assert felt.leave(1, autoplay=True) == "left"
    assert [bet.round for bet in felt.events("bet_placed", auto=True)] == [2, 3]
    assert felt.balance_of("wallet:1") == -200_00


def test_an_auto_bet_starts_the_clock_for_the_others():
    felt = Felt("golden").sit(1, 2)
    assert felt.leave(1, autoplay=True) == "leaving"
    felt.wait(3 * TURN_SECONDS)
    assert felt.events("seat_left", seat=1, reason="left")[0].balance_cents == 850_00


def test_idling_is_no_way_out():
    felt = Felt("golden").sit(1)
    felt.wait(IDLE_SECONDS)
    assert felt.events("seat_left", seat=1, reason="idle")[0].balance_cents == 850_00


def test_the_operator_can_lift_the_lock_but_not_void_a_bet():
    felt = Felt("golden").sit(1, 2)
    felt.bet(1)
    assert moves.remove(felt.dealer, 1).status == "leaving"
    felt.bet(2)
    assert felt.events("seat_left", seat=1, reason="removed")[0].balance_cents == 900_00
