"""What a player sees when the operator kicks, bans, resets a password or ends the night."""

import pytest

from tests.support.office import operator_of
from tests.support.terminal import Piped, gamehouse


@pytest.fixture
def operator(callers):
    return operator_of(callers)


@pytest.fixture
def ali(logged_in):
    """At a dice table, and being asked for a number."""
    with Piped("play") as ali:
        ali.answer("N", "Ali")
        ali.expect("Number for Player-1: ")
        yield ali


def test_a_kicked_player_is_told_and_may_sit_again(ali, operator):
    operator.delete("/v1/admin/players/1/seat")
    ali.expect("The House has closed your seat...")
    ali.answer("Y")
    ali.expect("You will be playing at Table No 2")


def test_a_banned_player_is_told_once_and_can_still_verify(ali, operator):
    operator.request("PUT", "/v1/admin/players/1/ban")
    assert ali.wait() == 1
    assert ali.output.endswith("Number for Player-1: \nThe host has banned this account.\n")
    assert gamehouse("play", answers=["N", "Ali", "N", "Ali"]).stderr == "The host has banned this account.\n"
    assert gamehouse("verify", 1).returncode == 0


def test_a_reset_password_ends_the_game_in_words(ali, operator):
    operator.delete("/v1/admin/players/1/password")
    assert ali.wait() == 1
    assert "Your login has ended" in ali.output.splitlines()[-1]


def test_the_nights_close_settles_the_bet_and_leads_to_the_cashier(ali, operator, friend):
    friend().post("seats", game="dice")
    ali.answer(6, 100)
    ali.expect("Betting Amount for Player-3")
    operator.delete("/v1/admin/tables")
    ali.expect("Your Remaining Balance is 1200...")
    ali.answer("N", "C")
    assert ali.wait() == 0
    assert "GOLDEN" not in ali.output and "Your cheque for 1140" in ali.output


@pytest.mark.parametrize(
    ("game", "amount", "question"), [("simple", 10, "Guess a"), ("lottery", 100, "Pick a")]
)
def test_the_nights_close_ends_a_game_for_one(operator, game, amount, question):
    with Piped("play", game) as guest:
        guest.answer(amount)
        guest.expect(question)
        operator.delete("/v1/admin/tables")
        guest.answer(5)
        guest.expect("so nothing was bet.\nYou leave with $100.00\nThank you for playing!")
        assert guest.end_input() == 0
