"""The simple game: guess 1 to 10, and lose more the further off you are."""

from gamehouse.protocol.fields import MAX_AMOUNT_CENTS
from gamehouse_server.rules.game import Game, Outcome
from gamehouse_server.rules.refusal import invalid


def _stake(number: int, amount_cents: int | None, min_bet_cents: int, balance_cents: int) -> int:
    if not amount_cents:
        raise invalid("amount_cents", "is required, and cannot be 0")
    if 0 < amount_cents <= balance_cents:
        return amount_cents
    return min(balance_cents, MAX_AMOUNT_CENTS)


def _settle(number: int, stake_cents: int, draw: int, balance_cents: int) -> Outcome:
    if number == draw:
        return Outcome(True, stake_cents)
    nearest_cent = (stake_cents * abs(number - draw) + 2) // 5  # fifths never tie
    return Outcome(False, -min(nearest_cent, balance_cents))


SIMPLE = Game(
    name="simple",
    rules=(
        "Guess a number from 1 to 10. A right guess wins the amount of the bet. A wrong one loses a fifth "
        "of the bet for each step that it is off, up to the whole balance."
    ),
    seat_counts=range(1, 2),
    numbers=range(1, 11),
    min_bet_cents=1,
    stake=_stake,
    settle=_settle,
    kind_of_bet=lambda number: f"{min(number, 11 - number)} or {max(number, 11 - number)}",
    buy_in_cents=100_00,
)
