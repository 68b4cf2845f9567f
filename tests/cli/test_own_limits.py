import pytest

from tests.support.callers import answer
from tests.support.terminal import Piped, gamehouse

BACK = ["N", "Ali"]


def test_a_loss_limit_is_set_at_once_and_lifted_a_day_later(logged_in):
    assert "Daily loss limit: $1,000.50\n" in gamehouse("limits", "--daily-loss", "$1,000.50").stdout
    _, present, coming, *rest = gamehouse("limits", "--daily-loss", "None").stdout.splitlines()
    assert present == "Daily loss limit: $1,000.50"
    assert coming.startswith("From ") and coming.endswith(": none")
    assert rest == ["Lost since midnight UTC: $0.00", "Shut out: no"]


def test_a_shut_out_needs_a_clear_day_and_a_yes(logged_in):
    flags = ["limits", "--daily-loss", 5, "--shut-out-until"]
    assert "3 April 2100 or 4 March 2100" in gamehouse(*flags, "3/4/2100", "--yes").stderr
    assert gamehouse(*flags, "3 Apr 2100", answers=["N"]).stderr == "Nothing was changed.\n"
    assert set(answer(logged_in.get("/v1/me/limits")).values()) == {None, 0}

    run = gamehouse(*flags, "3 Apr 2100", answers=["Y"], TZ="PKT-5")
    assert run.stdout.endswith("Shut out: until 3 April 2100, 00:00 PKT\n")
    assert answer(logged_in.get("/v1/me/limits"))["shut_out_until"] == "2100-04-02T19:00:00Z"


def test_a_bet_past_the_limit_is_explained_and_a_smaller_one_is_taken(logged_in):
    logged_in.request("PATCH", "/v1/me/limits", {"daily_loss_cents": 30_00})
    run = gamehouse("play", answers=[*BACK, 1, 31, "Y", 1, 30, "N", "K"])
    assert "leaves $30.00 today.\nDo you want to proceed" in run.stdout
    assert "Your Balance of 970 is kept" in run.stdout


def test_a_locked_player_at_their_limit_is_told_what_they_may_bet(logged_in):
    logged_in.sit(game="dice")
    logged_in.play(1, 6, 1_00)
    logged_in.sit(game="golden", move=True)
    logged_in.request("PATCH", "/v1/me/limits", {"daily_loss_cents": 0})
    output = gamehouse("play", answers=[*BACK, 1, 60, *[1, 50] * 3, "N", "K"]).stdout
    assert "you may still bet 50..." in output and "Your Balance of 852 is kept" in output


def test_a_player_who_is_shut_out_is_sent_to_the_cashier(logged_in):
    with Piped("play") as ali:
        ali.answer(*BACK)
        ali.expect("Number for Player-1: ")
        logged_in.request("PATCH", "/v1/me/limits", {"shut_out_until": "2100-01-01T00:00:00Z"})
        ali.expect("You gave up this seat from somewhere else...")
        ali.answer("Y", "K")
        ali.expect("You have shut yourself out until 2100-01-01")
        assert ali.wait() == 0
    again = gamehouse("play", answers=[*BACK, "C"])
    assert "You can still cash out.\nTax (5%)" in again.stdout and again.returncode == 0


@pytest.mark.parametrize("game", ["simple", "lottery"])
def test_a_shut_out_covers_the_games_that_are_played_as_a_guest(logged_in, game):
    assert "Thank you for playing!" in gamehouse("play", game).stdout
    logged_in.request("PATCH", "/v1/me/limits", {"shut_out_until": "2100-01-01T00:00:00Z"})
    run = gamehouse("play", game, answers=[100, 5], TZ="UTC")
    assert (run.stdout, run.returncode) == ("", 1) and "shut yourself out until 1 January 2100" in run.stderr
