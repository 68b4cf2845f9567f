"""Dice: every seat calls a face, and one die is rolled for all."""

from functools import partial

from gamehouse.protocol.money import dollars
from gamehouse_server.rules.game import Game, Outcome, require_number
from gamehouse_server.rules.refusal import Refusal, invalid

_FACES = range(1, 7)


def _stake(number: int, amount_cents: int | None, min_bet_cents: int, balance_cents: int) -> int:
    require_number(number, _FACES)
    if amount_cents is None:
        raise invalid("amount_cents", "is required")
    if amount_cents < min_bet_cents:
        raise invalid("amount_cents", f"the smallest bet here is {dollars(min_bet_cents)}")
    if amount_cents > balance_cents:
        raise Refusal("insufficient_funds", f"Your seat has only {dollars(balance_cents)}.")
    return amount_cents


def pay_times(times: int, number: int, stake_cents: int, draw: int, balance_cents: int) -> Outcome:
    return Outcome(True, stake_cents * times) if number == draw else Outcome(False, -stake_cents)


DICE = Game(
    name="dice",
    rules=(
        "Call a number from 1 to 6. If it is rolled you get your stake back, plus twice the stake, "
        "and a ticket to the Golden Table."
    ),
    seat_counts=range(3, 7),
    numbers=_FACES,
    min_bet_cents=1_00,
    stake=_stake,
    settle=partial(pay_times, 2),
    earns_ticket=True,
)
