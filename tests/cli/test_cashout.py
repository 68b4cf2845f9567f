import csv

import pytest

from tests.support.terminal import Piped, gamehouse, signing_up


def test_flags_alone_cash_out_and_the_cheque_can_be_fetched_again(logged_in, tmp_path):
    assert gamehouse("cashout", "--amount", "$100", "--account", "0012-3456").stdout.splitlines()[1:] == [
        "Tax (5%) on 100 is 5...",
        "Your transfer of 95 to ****3456 has the reference GH-000001...",
    ]
    assert "Your cheque for 855 is saved as cheque-2.html" in gamehouse("cashout", "--cheque").stdout
    gamehouse("cashout", "--reprint", "gh-000002")
    assert (tmp_path / "cheque-2-2.html").read_text() == (tmp_path / "cheque-2.html").read_text()
    last = gamehouse("cashout", "--list").stdout.splitlines()[-1].split()
    assert last[2:] == ["$900.00", "$45.00", "$855.00", "pending", "cheque"]


def test_the_dialogue_asks_again_until_it_can_pay(logged_in):
    run = gamehouse("cashout", answers=[2000, "0.50", "200", "B", "12", "1234 5678"])
    assert run.stdout.count("You can cash out from $1.00 to $1,000.00.") == 2
    assert (run.returncode, logged_in.me()["wallet_cents"]) == (0, 800_00)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--cheque", "--amount", "1.000"], "--amount: 1.000 is unclear"),
        (["--account", "GB83WEST12345698765432"], "check digits"),
        (["--cheque", "--account", "1234"], "not both"),
        (["--amount", "5"], "The input ended"),
    ],
)
def test_a_cashout_that_cannot_be_done_costs_nothing(logged_in, flags, words):
    run = gamehouse("cashout", *flags)
    assert words in run.stderr and run.returncode == 1
    assert logged_in.me()["wallet_cents"] == 1000_00


def test_money_on_a_seat_is_explained_and_comes_once_its_bet_has_settled(logged_in, friend):
    logged_in.sit(game="dice")
    other = friend()
    other.post("seats", game="dice")
    refused = gamehouse("cashout", "--cheque")
    assert "add --leave" in refused.stdout and "wallet is empty" in refused.stderr
    logged_in.bet(1, 6, 100_00)
    with Piped("cashout", "--cheque", "--leave") as ali:
        ali.expect("Waiting for your bet to settle...")
        other.bet(1)
        ali.expect("Your cheque for 1140 ")


def test_the_cashier_is_no_way_out_of_a_golden_lock(logged_in):
    logged_in.sit(game="dice")
    logged_in.play(1, 6, 1_00)
    logged_in.sit(game="golden", move=True)
    assert "It stays there for 3 more Golden rounds." in gamehouse("cashout").stdout
    assert "You must play 3 more rounds" in gamehouse("cashout", "--cheque", "--leave").stderr


def test_the_statement_is_a_table_with_a_running_balance(logged_in):
    logged_in.sit(game="dice")
    logged_in.play(1, 6, 100_00)
    assert [" ".join(line.split()[2:]) for line in gamehouse("statement").stdout.splitlines()[2:]] == [
        "Opening balance +$1,000.00 $1,000.00",
        "Wallet to seat: $1,000.00 table 1 $1,000.00",
        "Stake table 1, round 1 -$100.00 $900.00",
        "Paid by the table table 1, round 1 +$300.00 $1,200.00",
    ]


def test_a_logins_questions_stay_out_of_the_csv(callers):
    callers.player(nic="77", password="sesame")
    run = gamehouse("statement", "--csv", answers=["N", "77", "sesame"])
    [line] = csv.DictReader(run.stdout.splitlines())
    assert (line["kind"], line["balance_cents"]) == ("opening", "100000")
    assert "NIC: 77" in run.stderr


@pytest.mark.parametrize(
    "settings", [{"house_name": "Chez Nous", "games": "dice", "tax_percent": 10, "dice_min_bet_cents": 20_00}]
)
def test_the_dialogues_follow_the_houses_settings(house):
    output = gamehouse("play", answers=[*signing_up("Ali"), 6, 19, 100, "N", "K"]).stdout
    assert "Welcome to Chez Nous" in output and "The bet must be from 20 to 1000." in output
    assert "GOLDEN" not in output and "Tax (10%) on your Remaining Balance of 1200 is 120..." in output
    assert "Chez Nous does not offer lottery" in gamehouse("play", "lottery").stderr
    house.restart(sign_ups_open=False)
    assert "not taking new players" in gamehouse("play", answers=["Y"]).stdout
