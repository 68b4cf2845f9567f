"""What a game must say about itself for the table state machine to run it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from gamehouse.protocol.events import Match
from gamehouse.protocol.fields import GameName
from gamehouse.protocol.money import dollars
from gamehouse_server.rules.refusal import Refusal, invalid


class Outcome(NamedTuple):
    """`net_cents` counts the stake, so losing just the stake is minus the stake."""

    won: bool
    net_cents: int
    match: Match | None = None
    prize_cents: int | None = None


@dataclass(frozen=True, kw_only=True)
class Game:
    name: GameName
    rules: str
    seat_counts: range
    numbers: range
    min_bet_cents: int
    # (number, amount as sent, smallest bet, seat's balance) -> the stake, or a refusal
    stake: Callable[[int, int | None, int, int], int]
    # (number, stake, draw, seat's balance before the bet)
    settle: Callable[[int, int, int, int], Outcome]
    # Names the numbers that share their odds.
    kind_of_bet: Callable[[int], str] = lambda number: "any number"
    buy_in_cents: int | None = None
    takes_whole_wallet: bool = False
    earns_ticket: bool = False
    spends_ticket: bool = False
    lock_rounds: int = 0

    @property
    def single_player(self) -> bool:
        return self.seat_counts[-1] == 1

    def worst_loss_cents(self, number: int, stake_cents: int, balance_cents: int) -> int:
        return max(-self.settle(number, stake_cents, draw, balance_cents).net_cents for draw in self.numbers)

    def least_at_risk_cents(self, min_bet_cents: int) -> int:
        """What sitting down to play commits a player to."""
        return max(1, self.lock_rounds) * min_bet_cents

    def buy_in(self, asked_cents: int | None, min_bet_cents: int, wallet_cents: int) -> int:
        """What a player with this wallet sits down with, or a refusal."""
        fixed_cents = wallet_cents if self.takes_whole_wallet else self.buy_in_cents
        if fixed_cents is not None and asked_cents not in (None, fixed_cents):
            raise invalid("buy_in_cents", f"this game's buy-in is {dollars(fixed_cents)}")
        cents = fixed_cents or asked_cents or wallet_cents
        if cents > wallet_cents:
            detail = f"The buy-in is {dollars(cents)}, and you have {dollars(wallet_cents)}."
            raise Refusal("insufficient_funds", detail)
        if cents < min_bet_cents:
            raise Refusal("insufficient_funds", f"You need at least {dollars(min_bet_cents)} to sit here.")
        return cents


def require_number(number: int, numbers: range) -> None:
    if number not in numbers:
        raise invalid("number", f"must be from {numbers[0]} to {numbers[-1]}")
