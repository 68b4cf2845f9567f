"""A winner goes to the Golden Table, and the command gives no early way out."""

import signal

from tests.support.terminal import Piped, gamehouse, signing_up

GO_GOLDEN = [*signing_up("Ali"), 6, 100, "Y"]  # and arrives with 1200


def test_the_end_of_input_has_the_house_play_the_remaining_rounds(house):
    run = gamehouse("play", answers=[*GO_GOLDEN, 1, 100])
    farewell = run.stdout.partition("You walk away, so the House plays your 2 remaining rounds...")[2]
    assert farewell.count("The House bets for you...") == farewell.count("Number on the Rolling") == 2
    assert farewell.endswith("Your Balance of 1000 is kept in your wallet...\nThank you for playing...\n")
    assert (run.stderr, run.returncode) == ("", 0)


def test_ctrl_c_has_the_house_play_all_three(house):
    with Piped("play") as ali:
        ali.answer(*GO_GOLDEN)
        ali.expect("at Golden Table")
        ali.expect("Number for Player-1: ")
        ali.process.send_signal(signal.SIGINT)
        assert ali.wait() == 0
    assert ali.output.count("The House bets for you...") == 3
    assert "Your Balance of 1050 is kept" in ali.output


def test_playing_again_after_a_kill_returns_to_the_lock(house, friend):
    elsewhere = friend().post("tables")["id"]
    with Piped("play") as ali:
        ali.answer(*GO_GOLDEN, 1, 100)
        ali.expect("Your Remaining Balance is 1100...")
    assert "You have 2 rounds to play at the Golden Table." in gamehouse("balance").stdout

    output = gamehouse("play", "--table", elsewhere, answers=["N", "Ali", 1, 50, 1, 50, "N", "K"]).stdout

    assert "You must play 2 more rounds" in output and "at Golden Table" in output
    assert output.partition("Do you want to proceed")[0].count("Round Ends...") == 2


def test_a_winner_who_cannot_afford_it_is_not_offered_the_golden_table(house):
    output = gamehouse("play", answers=[*signing_up("Ali", balance=10), 6, 10, "N", "K"]).stdout
    assert "Your Remaining Balance is 30...\nDo you want to proceed[Y/N]? N" in output


def test_a_player_from_a_hosted_table_is_offered_the_way_back(house, friend):
    invite = friend().post("tables", private=True, seat_count=3)["invite"]
    output = gamehouse("play", "--invite", invite, answers=[*GO_GOLDEN, *[1, 50] * 3, "N", "Y"]).stdout
    assert "Go back to Table No 1[Y/N]? Y\nYou will be playing at Table No 1 with 2 players..." in output


def test_a_ticket_from_an_earlier_run_is_offered_on_return(house):
    first = gamehouse("play", "golden", answers=[*signing_up("Ali"), 6, 100]).stdout
    assert "The Golden Table needs a ticket" in first
    again = gamehouse("play", answers=["N", "Ali", "Y"]).stdout
    assert "GOLDEN Table[Y/N]? Y\nYou will be playing at Golden Table" in again
