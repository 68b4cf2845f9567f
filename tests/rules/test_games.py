"""Each game's payments, against calculations that share nothing with the rules."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from itertools import product

import pytest

from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.odds import favours_the_player, odds_of
from tests.support.felt import Felt, refused


def printed_prize(guess, draw):
    """As someone would judge a paper ticket."""
    ticket, board = str(guess).zfill(2), str(draw).zfill(2)
    if ticket == board:
        return "exact", 5000
    if sorted(ticket) == sorted(board):
        return "reversed", 2000
    return ("digit", 500) if any(digit in board for digit in ticket) else ("none", 0)


def test_all_ten_thousand_lottery_pairs_pay_the_printed_prize():
    matches = Counter()
    for guess in range(100):
        felt = Felt("lottery", draws=list(range(100))).sit(1, cents=10_000_00)
        for _ in range(100):
            felt.bet(1, guess, cents=None)
        for settled in felt.events("round_settled"):
            (result,), (match, prize) = settled.results, printed_prize(guess, settled.draw)
            assert (result.match, result.prize_cents, result.net_cents) == (
                match,
                prize * 100,
                (prize - 100) * 100,
            )
            matches[match] += 1
    assert matches == {"exact": 100, "reversed": 90, "digit": 3240, "none": 6570}


def test_the_simple_games_losses_are_fifths_to_the_nearest_cent_up_to_the_balance():
    guesses = [*range(-2, 14), 10**9, -(10**9)]
    for guess, draw, bet in product(guesses, range(1, 11), [1, 2, 3, 4, 7, 10_50, 33_33, 80_00, 100_00]):
        felt = Felt("simple", draws=draw).sit(1, cents=100_00)
        felt.bet(1, guess, bet)
        loss = (Decimal(bet) * abs(guess - draw) / 5).quantize(Decimal(1), ROUND_HALF_UP)
        expected = bet if guess == draw else -min(loss, 100_00)
        (result,) = felt.events("round_settled")[0].results
        assert (result.won, result.net_cents) == (guess == draw, expected)
        assert felt.balance_of("seat:1:1") + felt.balance_of("wallet:1") == expected


@pytest.mark.parametrize("sent", [-1, 100_01])
def test_a_simple_bet_out_of_range_becomes_the_whole_balance(sent):
    bet = Felt("simple").sit(1, cents=100_00).bet(1, 5, sent)
    assert (bet.amount_cents, bet.adjusted) == (100_00, True)


@pytest.mark.parametrize("game", GAMES)
def test_a_bet_of_nothing_is_invalid_in_every_game(game):
    assert refused("invalid", Felt(game).sit(1).bet, 1, 1, 0).field == "amount_cents"


@pytest.mark.parametrize(
    ("game", "before", "bet", "after"), [("dice", 900, 100, 1100), ("golden", 1100, 200, 1900)]
)
def test_a_win_returns_the_stake_and_its_multiple(game, before, bet, after):
    felt = Felt(game).sit(1, cents=before * 100)
    felt.bet(1, 6, bet * 100)
    assert felt.table.seat_of(1).balance_cents == after * 100


def test_the_odds_are_exact():
    exact = {name: {odds.bet: odds.exact for odds in odds_of(game)} for name, game in GAMES.items()}
    assert exact["dice"] == {"any number": "1/2"}
    assert exact["golden"] == {"any number": "5/6"}
    assert exact["lottery"] == {"two different digits": "12/5", "a double": "7/5"}
    assert (exact["simple"]["5 or 6"], exact["simple"]["1 or 10"]) == ("3/5", "1/5")
    assert [name for name, game in GAMES.items() if favours_the_player(game)] == ["lottery"]
