"""The four dialogues, line for line, and the turns that they can take."""

import re
from pathlib import Path

import pytest

from tests.support.terminal import gamehouse, signing_up

DIALOGUES = Path(__file__).with_name("dialogues")


def replay(name, *arguments, prompts):
    expected = (DIALOGUES / name).read_text()
    answers = re.findall(rf"(?m)^(?:{prompts})(.*)$", expected)
    run = gamehouse("play", *arguments, answers=answers)
    assert (run.stdout, run.stderr, run.returncode) == (expected, "", 0)


@pytest.mark.parametrize(("name", "draws"), [("simple-1.txt", [5, 4, 7]), ("simple-2.txt", [2, 2])])
def test_the_simple_dialogues(house, script, name, draws):
    script.table(1, draws=draws)
    replay(name, "simple", prompts=r"Please.*\): \$|Guess a.*: ")


def test_the_lottery_dialogue(house, script):
    script.table(1, draws=[76, 30, 12, 9])
    replay("lottery.txt", "lottery", prompts=r"How.*\? \$|Pick.*: |Play again.*\? ")


def test_the_dice_dialogue(house, script, friend, tmp_path):
    host = friend()
    host.post("tables"), host.post("tables")
    bots = {1: [(4, 50_00), (2, 80_00)], 3: [(6, 70_00), (1, 30_00)]}
    script.table(3, seats=[2], draws=[2, 4], bots=bots)
    bots = {1: [(3, 70_00), (6, 60_00), (1, 120_00)], 2: [(5, 55_00), (6, 90_00), (4, 75_00)]}
    script.table(4, seats=[3], draws=[1, 6, 3], bots=bots)
    answers = ["Y", "XYZ", 123, "ABC", 1000, 3, 100, "Y", 4, 100, "Y", 1, 200, 2, 50, 5, 100, "N", "C"]

    run = gamehouse("play", answers=answers)

    assert (run.stdout, run.stderr, run.returncode) == ((DIALOGUES / "dice.txt").read_text(), "", 0)
    assert "XYZ" in (tmp_path / "cheque-1.html").read_text()


def test_a_simple_bet_that_is_no_number_is_the_whole_balance_but_an_unclear_one_is_asked_again(house):
    run = gamehouse("play", "simple", "--author", "Sana", "--no-pause", answers=["", "1.000", "lots", "x", 5])
    assert run.stdout.splitlines()[1:] == [
        "Written by Sana",
        "Please enter your bet (up to $100.00): $",
        "Please enter an amount.",
        "Please enter your bet (up to $100.00): $1.000",
        "1.000 is unclear: use two decimals at most, and no dot for thousands.",
        "Please enter your bet (up to $100.00): $lots",
        "Your bet is $100.00",
        "Guess a number between 1 and 10: x",
        "Please enter a whole number.",
        "Guess a number between 1 and 10: 5",
        "Wrong! The computer chose: 6",
        "You lose $20.00",
        "Your new balance is $80.00",
        "Please enter your bet (up to $80.00): $",
        "You leave with $80.00",
        "Thank you for playing!",
    ]


def test_the_lottery_ends_when_the_price_of_a_play_is_gone(house):
    assert gamehouse("play", "lottery", answers=[150, 77]).stdout.endswith(
        "Your new balance is $50.00\nYou need $100.00 to play again.\nYou leave with $50.00\n"
        "Thank you for playing!\n"
    )


def test_a_player_with_nothing_left_is_offered_a_deposit_next_time(house):
    assert gamehouse("play", answers=[*signing_up("Ali"), 1, 1000]).stdout.endswith(
        "Your Remaining Balance is 0...\nYou have no money left...\nThank you for playing...\n"
    )
    again = gamehouse("play", answers=["N", " a-l-i ", "Y", "20.5"]).stdout
    assert "Your wallet is empty...\nWant to make a deposit[Y/N]? Y\nDeposit: 20.5\nYou will be" in again
    assert "Your Balance of 20.50 is kept in your wallet..." in again


def test_a_transfer_can_be_corrected_or_backed_out_of(house):
    answers = [*signing_up("Ali"), 1, 100, "N", "B", "", "b", "12", "GB82 WEST 1234 5698 7654 32"]
    output = gamehouse("play", answers=answers).stdout
    assert output.count("Take 855 by [B]ank transfer") == 2
    assert output.count("Bank account: ") == 3
    assert re.search(r"Your transfer of 855 to .*5432 has the reference", output)
    assert "your balance is $0.00" in gamehouse("balance").stdout


def test_a_cheque_never_overwrites_a_file(house, tmp_path):
    (tmp_path / "cheque-1.html").write_text("an older cheque")
    output = gamehouse("play", answers=[*signing_up("Ali"), 1, 100, "N", "C"]).stdout
    assert "is saved as cheque-1-2.html..." in output
    assert (tmp_path / "cheque-1.html").read_text() == "an older cheque"


@pytest.mark.parametrize(
    "settings",
    [{"house_name": "Sana's Den", "tax_percent": 2.5, "starting_balance_cents": 300_00, "games": ["dice"]}],
)
def test_the_dialogue_follows_the_houses_settings(house):
    output = gamehouse("play", answers=[*signing_up("Ali")[:-1], 6, 50, "N", "K"]).stdout
    assert output.startswith("--------Welcome to Sana's Den--------\n")
    assert "Initial Balance" not in output
    assert "Congratulations" in output and "GOLDEN" not in output
    assert "Tax (2.5%) on your Remaining Balance of 400 is 10..." in output
    assert gamehouse("play", "lottery").stderr == "Sana's Den does not offer lottery. It offers: dice.\n"


@pytest.mark.parametrize("settings", [{"sign_ups_open": False}])
def test_closed_sign_ups_are_announced_before_any_details_are_asked(house):
    output = gamehouse("play", answers=["Y"]).stdout
    assert "not taking new players" in output and "Enter Name" not in output
