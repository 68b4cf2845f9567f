"""Turns, clocks, bots and the table's money."""

from collections import Counter

from gamehouse_server.rules import moves
from gamehouse_server.rules.chance import Chance, seeded_key
from tests.support.felt import IDLE_SECONDS, TURN_SECONDS, Felt, refused


def hosted(**setup):
    return Felt(host_id=9, bots=False, **{"seat_count": 4} | setup)


def test_a_round_needs_three_seats():
    felt = hosted().sit(1, 2)
    assert refused("wrong_round", felt.bet, 1, round=1).round == 1
    assert felt.sit(3).table.phase == "betting"


def test_only_the_first_round_waits_for_min_players():
    felt = hosted(min_players=4).sit(1, 2, 3)
    assert felt.table.phase == "waiting"
    felt.sit(4).leave(4)
    assert felt.table.phase == "betting"


def test_a_waiting_round_resumes_with_its_number_and_commitment():
    felt = hosted().sit(1, 2, 3)
    felt.leave(3)
    assert felt.table.phase == "waiting"
    first, again = felt.sit(4).events("round_started")
    assert (again.round, again.commitment) == (first.round, first.commitment)


def test_once_a_person_has_bet_the_round_settles_whoever_leaves():
    felt = hosted().sit(1, 2, 3)
    felt.bet(1)
    assert [felt.leave(player) for player in (1, 2, 3)] == ["leaving", "left", "left"]
    assert len(felt.events("round_settled")) == 1
    assert felt.balance_of("wallet:1") == -100_00


def test_a_player_alone_with_bots_is_never_hurried():
    felt = Felt().sit(1)
    felt.wait(IDLE_SECONDS - 1)
    assert (felt.table.round, felt.events("clock_started")) == (1, [])


def test_the_die_rolls_at_the_deadline_and_not_before():
    felt = Felt().sit(1, 2)
    felt.bet(1)
    felt.wait(TURN_SECONDS - 0.001)
    assert not felt.events("round_settled")
    felt.wait(0.001)
    assert [result.seat for result in felt.events("round_settled")[0].results] == [1, 3]


def test_three_misses_in_a_row_give_up_the_seat_at_no_cost():
    felt = Felt().sit(1, 2)
    for plays in (False, False, True, False, False, False):
        assert felt.table.seat_of(2)
        felt.bet(1, cents=1_00)
        felt.bet(2) if plays else felt.wait(TURN_SECONDS)
    assert felt.events("seat_left", reason="missed")[0].balance_cents == 900_00


def test_a_newcomer_to_a_running_clock_moves_no_deadline_and_misses_nothing():
    felt = Felt().sit(1, 2)
    felt.bet(1)
    felt.wait(TURN_SECONDS - 1)
    felt.sit(3).wait(1)
    assert [seat.misses for seat in felt.table.people()] == [0, 1, 0]


def test_an_idle_player_is_unseated_and_the_house_table_closes():
    felt = Felt().sit(1)
    felt.wait(IDLE_SECONDS - 1)
    felt.bet(1)
    felt.wait(IDLE_SECONDS - 1)
    assert felt.table.seat_of(1)
    felt.wait(1)
    assert felt.events("seat_left", reason="idle") and felt.table.phase == "closed"


def test_a_hosted_table_closes_after_standing_empty_for_the_idle_time():
    felt = hosted().sit(1)
    felt.wait(100)
    felt.leave(1)
    felt.wait(IDLE_SECONDS - 1)
    assert felt.table.phase == "waiting"
    felt.wait(1)
    assert felt.table.phase == "closed"


def test_a_replaced_bot_gets_its_stake_back():
    felt = Felt().sit(1, 2)
    (left,) = felt.events("seat_left", reason="replaced")
    assert left.balance_cents == felt.events("seat_taken", seat=2, bot=True)[0].balance_cents
    assert felt.table.balance_cents == felt.events("bet_placed", seat=3)[0].amount_cents


def test_a_bot_seated_during_a_round_waits_for_the_next():
    felt = Felt().sit(1, 2)
    felt.leave(2)
    felt.bet(1)
    assert [result.seat for result in felt.events("round_settled")[0].results] == [1, 3]
    assert felt.events("bet_placed", round=2, seat=2)


def test_broke_bots_are_replaced():
    felt = Felt(draws=None).sit(1)
    for _ in range(200):
        felt.bet(1, cents=1_00)
    assert felt.events("seat_left", reason="broke")
    assert len(felt.table.seats) == 3


def test_the_reserve_tops_up_exactly_what_the_table_lacks_and_gets_the_rest_back():
    felt = hosted().sit(1, 2, 3)
    for player, number in ((1, 6), (2, 6), (3, 1)):
        felt.bet(player, number)
    assert (felt.balance_of("reserve"), felt.table.balance_cents) == (-300_00, 0)
    for player in (1, 2, 3):
        felt.bet(player)
    felt.dealer.close()
    assert (felt.balance_of("reserve"), felt.balance_of("table:1")) == (0, 0)


def test_a_rounds_salt_is_the_last_rounds_salts_in_seat_order():
    felt = hosted().sit(1, 2, 3)
    for player, salt in ((3, "c"), (2, None), (1, "a")):
        felt.bet(player, salt=salt)
    assert [started.salt for started in felt.events("round_started")] == ["", "a,c"]


def test_a_restart_starts_every_clock_afresh():
    felt = Felt().sit(1, 2)
    felt.bet(1)
    felt.restart(after_seconds=10 * IDLE_SECONDS)
    felt.wait(TURN_SECONDS - 1)
    assert len(felt.events("clock_started", round=1)) == 2
    assert felt.bet(2).round == 1


def test_a_held_seat_is_kept_for_its_holder_and_not_for_long():
    felt = Felt().sit(1, 2)
    moves.hold(felt.dealer, 3, 1000_00)
    refused("table_full", felt.sit, 4)
    felt.wait(10)
    assert felt.sit(4).table.seat_of(4)


def test_a_fork_is_untouched_by_what_follows():
    felt = Felt().sit(1)
    twin, seq = felt.dealer.fork(), felt.table.seq
    felt.sit(2).bet(1)
    assert (twin.table.seq, twin.table.seat_of(1).bet, twin.table.seat_of(2)) == (seq, None, None)
    assert not twin.changes


def test_a_bots_number_says_nothing_about_the_draw():
    chance, faces = Chance(seeded_key(1, 1), 1), range(1, 7)
    pairs = Counter(
        (chance.bot_bet(round, 1, faces, 1_00, 1000_00)[0], chance.draw(round, "", faces))
        for round in range(7200)
    )
    chi_squared = sum((count - 200) ** 2 / 200 for count in pairs.values())
    assert len(pairs) == 36 and chi_squared < 66.6  # the 99.9th percentile, with 35 degrees of freedom
