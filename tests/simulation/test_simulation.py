"""Short runs of the simulator, and proof that it notices when the house is wrong."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from gamehouse_server.house.feed import News
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.runner import Runner
from gamehouse_server.rules import dice, moves
from gamehouse_server.rules.dealer import Dealer
from gamehouse_server.rules.games import GAMES
from gamehouse_server.store import event_log, requests
from tests.simulation.model import Violation
from tests.simulation.world import simulate

STEPS = 1000


def test_the_house_keeps_its_promises(tmp_path_factory):
    seen = sum((simulate(seed, STEPS, tmp_path_factory.mktemp("run")) for seed in (1, 2)), Counter())
    wanted = ["crashes", "commits failed", "commits stored but reported as failed", "repeats", "auto bets"]
    assert all(seen[what] for what in [*wanted, "refused: golden_lock", "granted: cash out"]), seen


def test_a_seed_repeats_exactly(tmp_path_factory):
    first, second = (simulate(4, 300, tmp_path_factory.mktemp("run")) for _ in range(2))
    assert first == second


def golden_pays_three_times(patch):
    patch.setitem(GAMES, "golden", replace(GAMES["golden"], settle=partial(dice.pay_times, 3)))


def a_locked_seat_can_walk_out(patch):
    def leave(dealer, player_id, autoplay):
        if (seat := dealer.table.seat_of(player_id)) and not seat.bet:
            dealer.unseat(seat, "left")
            dealer.advance()
        return real(dealer, player_id, autoplay)

    real = moves.leave
    patch.setattr(moves, "leave", leave)


def a_seat_can_bet_twice(patch):
    def bet(dealer, player_id, sent):
        if (seat := dealer.table.seat_of(player_id)) and sent.round == dealer.table.round:
            seat.bet = None
        return real(dealer, player_id, sent)

    real = moves.bet
    patch.setattr(moves, "bet", bet)


def events_are_sent_before_the_commit(patch):
    def prepare(runner, now):
        share = real(runner, now)
        if runner._work:
            runner._publish(News.of(runner._dealer.table, runner._work.bodies))
        return share

    real = Runner.prepare
    patch.setattr(Runner, "prepare", prepare)


def a_failed_commit_is_taken_as_stored(patch):
    real = Runner.failed
    patch.setattr(Runner, "failed", lambda self, why: self.committed(None) if self._work else real(self, why))


def a_repeated_bet_is_not_recognised(patch):
    patch.setattr(event_log, "earlier_copy", lambda *_: None)


def a_payouts_key_is_forgotten(patch):
    real = requests.remember
    patch.setattr(
        requests,
        "remember",
        lambda db, once, answer, now: hasattr(answer, "tax_cents") or real(db, once, answer, now),
    )


def a_restart_keeps_the_old_deadline(patch):
    real = Dealer._start_clock
    patch.setattr(Dealer, "_start_clock", lambda dealer: dealer.table.deadline or real(dealer))


def tables_are_not_woken_after_a_fault(patch):
    async def nothing(floor):
        pass

    patch.setattr(Floor, "_wake_tables", nothing)


@pytest.mark.parametrize(
    ("plant", "broken_promise"),
    [
        (golden_pays_three_times, "bets pay right"),
        (a_locked_seat_can_walk_out, "the Golden lock holds"),
        (a_seat_can_bet_twice, "each seat has one turn a round"),
        (events_are_sent_before_the_commit, "nothing is shown before it is stored"),
        (a_failed_commit_is_taken_as_stored, "is stored|one history"),
        (a_repeated_bet_is_not_recognised, "a repeat gets the first answer|a refused bet costs nothing"),
        (a_payouts_key_is_forgotten, "a repeat gets the first answer|a wallet holds"),
        (a_restart_keeps_the_old_deadline, "a restart gives everyone a whole turn"),
        (tables_are_not_woken_after_a_fault, "no table is stuck"),
    ],
)
@pytest.mark.long
def test_a_planted_bug_is_caught_and_its_seed_named(plant, broken_promise, monkeypatch, tmp_path):
    plant(monkeypatch)
    with pytest.raises(Violation, match=broken_promise) as caught:
        simulate(1, STEPS, tmp_path)
    assert "--first 1 " in caught.value.__notes__[0]
