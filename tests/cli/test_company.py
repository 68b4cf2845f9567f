"""Several people at one table, the turn clock, and a house that goes away."""

import re
import signal
from contextlib import ExitStack

import pytest

from tests.support.houses import HouseProcess
from tests.support.terminal import Piped, gamehouse, signing_up
from tests.support.waiting import SHORT_CLOCK_SECONDS

short_clock = pytest.mark.parametrize("settings", [{"turn_seconds": SHORT_CLOCK_SECONDS}])


def rounds(output):
    """Each round's lines, in no order, since everyone sees their own bet first."""
    told = re.findall(r"(?s)Round Begins\.\.\.\n(.*?)Round Ends", output)
    return [set(re.findall(r"(?m)^(?:Number|Betting|Player-|Nobody).*[^ \n]$", round)) for round in told]


def test_three_players_and_a_spectator_see_the_same_rounds(house, script):
    script.table(1, draws=[2, 5])
    hosted = gamehouse("host", "--seats", 3, "--no-bots", "--min-players", 3, answers=signing_up("Host"))
    play = re.search(r"gamehouse (play .*--invite .*)", hosted.stdout)[1].split()
    watch = re.search(r"gamehouse (watch 1 .*--invite .*)", hosted.stdout)[1].split()
    with ExitStack() as stack:
        spectator = stack.enter_context(Piped(*watch))
        spectator.expect("Waiting for 3 more players...")
        players = [stack.enter_context(Piped(*play)) for _ in range(3)]
        for number, player in enumerate(players, 1):
            declines_golden = ["N"] if number == 2 else []
            player.answer(
                *signing_up(f"Friend {number}"), number, number * 10, *declines_golden, "Y", 6, 5, "N", "K"
            )
        assert [player.wait() for player in players] == [0, 0, 0]
        spectator.expect("Number on the Rolling: 5\nNobody Wins...\nRound Ends...")
        spectator.process.send_signal(signal.SIGINT)
        assert spectator.wait() == 0

    assert re.findall(r"Waiting for (\d)", spectator.output)[:3] == ["3", "2", "1"]
    seen = rounds(spectator.output)
    assert [len(lines) for lines in seen] == [8, 8]
    assert [rounds(player.output) for player in players] == [seen] * 3


def test_a_waiting_table_says_what_for_and_can_be_left(house, friend):
    friend("=Zoë [/b]").post("seats", table_id=friend().post("tables", bots=False)["id"])
    assert gamehouse("tables").stdout.splitlines() == [
        "Table  Game           People  Smallest bet  State    Players",
        "1      dice (hosted)  1/6     $1.00         waiting  =Zoë [/b]",
    ]
    assert gamehouse("play", "--table", 1, answers=signing_up("Ali")).stdout.endswith(
        "Waiting for 1 more player (Ctrl-C leaves the table)...\n"
        "Your Balance of 1000 is kept in your wallet...\nThank you for playing...\n"
    )


@short_clock
def test_a_missed_round_is_reported_and_its_late_answer_is_not_bet_on_the_next(house, friend):
    with Piped("play") as ali:
        ali.answer(*signing_up("Ali"), 3)
        ali.expect("Betting Amount for Player-1: ")
        other = friend()
        other.post("seats", game="dice")
        other.bet(1)
        ali.expect("You missed that round, and nothing was bet...")
        ali.answer(100)
        ali.expect("Do you want to proceed[Y/N]? 100\nPlease answer Y or N.")
        for round in (2, 3):
            other.bet(round)
            ali.expect("You missed that round")
        ali.expect("your seat was given up")
        ali.answer("Y")
        ali.expect("You will be playing at Table No 1")
        ali.end_input()
    assert "Your Balance of 1000 is kept" in ali.output


@short_clock
def test_a_late_answer_is_not_bet_on_the_next_golden_round(house, friend):
    with Piped("play") as ali:
        ali.answer(*signing_up("Ali"), 6, 100, "Y")
        ali.expect("at Golden Table")
        other = friend()
        other.bet(1, number=6, table_id=other.post("seats", game="dice")["table_id"])
        other.bet(1, table_id=other.post("seats", game="golden", move=True)["table_id"])
        ali.expect("The House bets for you...")
        ali.expect("Your Remaining Balance is 1150...")
        ali.answer(3, "Y")
        ali.expect("Please answer Y or N.")
        ali.expect("Round Begins...\n")
        ali.expect("Number for Player-1: ")
    assert "Number for Player-1: 3" not in ali.output


def test_the_game_goes_on_after_the_server_is_killed(tmp_path):
    with HouseProcess(tmp_path / "house") as house, Piped("play", "--server", house.url) as ali:
        ali.answer(*signing_up("Ali"), 3)
        ali.expect("Sign up successful")
        ali.expect(f"Betting Amount for Player-{seat_of(ali)}: ")
        house.kill()
        ali.expect("The connection to the house was lost")
        ali.answer(100)
        house.start()
        ali.expect("Connected again...")
        ali.expect("Your Remaining Balance is ")
        assert ali.end_input() == 0
    assert re.search("Your Balance of (900|1200) is kept", ali.output)


@short_clock
def test_what_happened_while_the_connection_was_down_is_told_afterwards(house, friend):
    other = friend()
    with Piped("play") as ali:
        ali.answer(*signing_up("Ali"), 1, 100, "Y")
        ali.expect("Your Remaining Balance")  # which came by the socket, so there is a connection to lose
        ali.expect("Number for Player-1: ")
        ali.process.send_signal(signal.SIGSTOP)
        house.restart()
        other.post("seats", game="dice")
        other.post("tables/1/bets?wait=60", round=2, number=6, amount_cents=75_00)
        ali.process.send_signal(signal.SIGCONT)
        for news in ("connection to the house was lost", "Connected again", "Player-2 Wins", "You missed"):
            ali.expect(news)
        ali.expect("Do you want to proceed")


def test_a_terminal_leaves_alone_a_seat_that_another_has_taken(logged_in):
    with Piped("play") as idle:
        idle.answer("N", "Ali", 1, 100)
        idle.expect("Do you want to proceed")
        logged_in.delete("/v1/tables/1/seat")
        idle.expect("You gave up this seat from somewhere else...")
        logged_in.sit(game="dice")
        idle.answer("N")
        idle.expect("You still have a seat at Table No 2, with 900 on it...\nThank you")
    assert idle.output.count("You will be playing") == 1
    assert logged_in.get("/v1/me").json()["place"]["table_id"] == 2


def seat_of(player):
    player.expect("Round Begins")
    return re.search(r"You are Player-(\d)", player.output)[1]
