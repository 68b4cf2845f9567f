"""What a person sees on a real terminal."""

import re

from tests.support.terminal import Terminal, gamehouse
from tests.support.waiting import SHORT_CLOCK_SECONDS

HOSTILE = "[/b]<b>&{0}\\033[2J"


def seconds_left(terminal):
    shown = re.match(r"(\d+) s left", terminal.lines[-1])
    return int(shown[1]) if shown else None


def test_others_bets_and_the_countdown_appear_around_a_half_typed_answer(house, friend):
    with Terminal("play") as ali:
        ali.sign_up("Ali", password="open sesame")
        ali.reply("Password again: ", "open sesame")
        ali.reply("Number for Player-1: ", 3)
        ali.type("12")
        other = friend(HOSTILE)
        other.post("seats", game="dice")
        other.bet(1)

        first = ali.until(lambda: seconds_left(ali), "the countdown")
        ali.until(lambda: (seconds_left(ali) or first) < first, "the countdown to move")
        above_the_clock = [
            f"Player-2, {HOSTILE}, sits down",
            f"Number for Player-2: 2  ({HOSTILE})",
            "Betting Amount for Player-2: 75",
            "Betting Amount for Player-1: 12",
        ]
        ali.until(lambda: (ali.lines[-5:-1], ali.cursor_line) == (above_the_clock, above_the_clock[-1]))

        ali.type("5\r")
        ali.expect("Your Remaining Balance is 875...")
        ali.type("\x03")
        assert ali.wait() == 0
    assert ali.lines[-2:] == ["Your Balance of 875 is kept in your wallet...", "Thank you for playing..."]
    assert ali.colours()
    assert "Password:" in ali.lines and not any("sesame" in line or "s left" in line for line in ali.lines)


def test_no_color_is_honoured_and_the_last_line_waits_for_a_key(house):
    with Terminal("play", "simple", NO_COLOR="1") as guest:
        guest.reply("): $", "50\r6\r0")  # typed ahead of the questions
        guest.expect("Press any key to continue . . .")
        assert guest.child.isalive()
        guest.type("x")
        assert guest.wait() == 0
    assert not guest.colours()
    assert guest.lines == gamehouse("play", "simple", answers=[50, 6, 0]).stdout.splitlines()


def test_what_was_typed_for_a_missed_round_is_dropped(house, friend):
    house.restart(turn_seconds=SHORT_CLOCK_SECONDS)
    with Terminal("play") as ali:
        ali.sign_up("Ali")
        ali.expect("Number for Player-1:")
        ali.type("4")
        ali.expect("Number for Player-1: 4")
        other = friend()
        other.post("seats", game="dice")
        other.bet(1)
        ali.expect("You missed that round")
        ali.reply("Do you want to proceed[Y/N]? ", "y")
        ali.until(lambda: ali.cursor_line == "Number for Player-1: ")
        ali.type("\x04")
        assert ali.wait() == 0
    assert "Your Balance of 1000 is kept in your wallet..." in ali.lines


def test_ctrl_c_is_acknowledged_while_a_bet_is_in_play(house, friend):
    other = friend()
    other.post("seats", game="dice")
    with Terminal("play") as ali:
        ali.sign_up("Ali")
        ali.reply("Number for Player-2: ", 3)
        ali.reply("Amount for Player-2: ", 100)
        ali.until(lambda: seconds_left(ali), "the countdown")
        ali.type("\x03")
        ali.expect("Leaving...")
        ali.expect("Waiting for your bet to settle")
        other.bet(1)
        assert ali.wait() == 0


def test_with_the_house_away_the_countdown_stops_and_the_way_back_names_the_server(house, friend):
    other = friend()
    with Terminal("play") as ali:
        ali.sign_up("Ali")
        ali.expect("Round Begins")
        other.post("seats", game="dice")
        other.bet(1)
        ali.until(lambda: seconds_left(ali), "the countdown")
        house.stop()
        ali.until(lambda: ali.lines[-1] == "Not connected | Ctrl-C leaves")
        ali.type("\x03")
        assert ali.wait() == 1
    assert "Leaving..." in ali.lines
    assert f"`gamehouse play --server {house.url}`" in "".join(ali.screen.display)
