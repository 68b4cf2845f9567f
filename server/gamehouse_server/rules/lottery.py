"""The lottery: two digits, a fixed price and three prizes."""

from gamehouse.protocol.events import Match
from gamehouse.protocol.money import dollars
from gamehouse_server.rules.game import Game, Outcome, require_number
from gamehouse_server.rules.refusal import invalid

_NUMBERS = range(100)
_PRICE_CENTS = 100_00
_PRIZE_CENTS: dict[Match, int] = {"exact": 5000_00, "reversed": 2000_00, "digit": 500_00, "none": 0}


def _stake(number: int, amount_cents: int | None, min_bet_cents: int, balance_cents: int) -> int:
    require_number(number, _NUMBERS)
    if amount_cents not in (None, _PRICE_CENTS):
        raise invalid("amount_cents", f"leave it out; each play costs {dollars(_PRICE_CENTS)}")
    return _PRICE_CENTS


def _match(number: int, draw: int) -> Match:
    guessed, drawn = divmod(number, 10), divmod(draw, 10)
    if guessed == drawn:
        return "exact"
    if guessed == drawn[::-1]:
        return "reversed"
    return "none" if set(guessed).isdisjoint(drawn) else "digit"


def _settle(number: int, stake_cents: int, draw: int, balance_cents: int) -> Outcome:
    match = _match(number, draw)
    return Outcome(match != "none", _PRIZE_CENTS[match] - stake_cents, match, _PRIZE_CENTS[match])


LOTTERY = Game(
    name="lottery",
    rules=(
        "Pick a number from 0 to 99 for $100. The same number pays $5000, its digits reversed $2000, "
        "and any one digit in either place $500."
    ),
    seat_counts=range(1, 2),
    numbers=_NUMBERS,
    min_bet_cents=_PRICE_CENTS,
    stake=_stake,
    settle=_settle,
    kind_of_bet=lambda number: "two different digits" if number % 11 else "a double",
)
