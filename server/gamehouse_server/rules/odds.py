"""Each game's exact return, found by settling a bet against every draw."""

from fractions import Fraction
from functools import cache

from gamehouse.protocol.house import Odds
from gamehouse_server.rules.game import Game

_STAKE_CENTS = 100_00  # the lottery's price; the other games scale
_BALANCE_CENTS = 1000_00  # enough that no loss is capped


@cache
def odds_of(game: Game) -> list[Odds]:
    """From the best way to bet to the worst."""
    example_of = {game.kind_of_bet(number): number for number in game.numbers}
    returns = sorted(((_return_on(game, number), bet) for bet, number in example_of.items()), reverse=True)
    return [Odds(bet=bet, exact=str(share), percent=round(float(share) * 100, 2)) for share, bet in returns]


def favours_the_player(game: Game) -> bool:
    return Fraction(odds_of(game)[0].exact) > 1


def _return_on(game: Game, number: int) -> Fraction:
    net = sum(game.settle(number, _STAKE_CENTS, draw, _BALANCE_CENTS).net_cents for draw in game.numbers)
    return 1 + Fraction(net, _STAKE_CENTS * len(game.numbers))
