"""Fourteen friends and their host, through the installed commands. Most friends bet over plain HTTP."""

import csv
import json
import re

from tests.support.callers import Callers, answer
from tests.support.houses import HouseProcess, server_command
from tests.support.terminal import gamehouse

FLAGS = ["--house-name", "Friday Dice", "--starting-balance-cents", "50000", "--seed", "7"]
NAMES = ["Nuisance", "=1+1", "<b>", "عائشہ", *(f"Friend {number}" for number in range(8))]


def succeeded(run):
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    return run.stdout


def test_a_whole_evening_needs_nobody_to_open_the_database(tmp_path, monkeypatch):
    def host(*arguments):
        return succeeded(server_command(*arguments, "--data-dir", tmp_path / "house"))

    def at_home(name, *arguments, **options):
        return succeeded(gamehouse(*arguments, GAMEHOUSE_HOME=str(tmp_path / name), cwd=tmp_path, **options))

    with HouseProcess(tmp_path / "house", FLAGS, turn_seconds=300) as house, Callers(house) as callers:
        monkeypatch.setenv("GAMEHOUSE_SERVER", house.url)

        # Two play from a terminal, and are never asked for a balance.
        for name in ("Ali", "Sara"):
            played = at_home(
                name, "play", answers=["Y", name, name, "Here", 3, 25], GAMEHOUSE_PASSWORD="lost"
            )
            assert "Welcome to Friday Dice" in played and "Number on the Rolling" in played
            assert "Initial Balance" not in played

        # Sara has moved to another laptop, and forgotten her password.
        given = host("reset-password", "sara").split()[-1]
        assert "is changed" in at_home("laptop", "password", answers=["Sara", given, "my own", "my own"])

        friends = [callers.player(name=name) for name in NAMES]
        assert {friend.me()["wallet_cents"] for friend in friends} == {500_00}
        invite = re.search(r"Invite: (\S+)", at_home("Ali", "host", "--no-bots"))[1]
        for friend in friends[:6]:
            friend.sit(invite=invite)
        for friend in friends[6:]:
            friend.sit(game="dice")
        for _ in range(3):
            rounds = [friend.me()["place"]["round"] for friend in friends]
            for index, (friend, round) in enumerate(zip(friends, rounds, strict=True)):
                friend.bet(round, index % 6 + 1, 20_00 + index, salt=f"salt{index}")

        nuisance, formula, markup = friends[:3]
        assert "has left table" in host("kick", "Nuisance")
        nuisance.sit(invite=invite)
        assert "is banned" in host("ban", "Nuisance")
        assert nuisance.try_sit(invite=invite).status_code == 403
        assert "Credited $50.00" in host("credit", "Ali", "$50")

        formula.bet(4, 1, 10_00)
        host("close")
        assert formula.events("round_settled", round=4)
        assert "verified: 4 rounds" in at_home("laptop", "verify", formula.table_id, "--invite", invite)

        everyone = {row["name"]: row for row in csv.DictReader(host("players", "--csv").splitlines())}
        assert len(everyone) == 14 and "'=1+1" in everyone
        assert not any(row["table_id"] for row in everyone.values())
        winnings = {name.lstrip("'"): int(row["balance_cents"]) - 500_00 for name, row in everyone.items()}
        winnings["Ali"] -= 50_00

        assert "cheque-1.html" in at_home("Ali", "cashout", answers=["", "C"])
        assert "Friday Dice" in (tmp_path / "cheque-1.html").read_text()
        assert "****5432" in at_home("laptop", "cashout", "--account", "GB82 WEST 1234 5698 7654 32")
        for friend in friends[1:]:
            answer(friend.post("/v1/payouts", {"method": "cheque"}), 201)
        standings = [line.split(maxsplit=2) for line in at_home("Ali", "standings").splitlines()[1:]]
        assert {name: int(re.sub(r"[$,.]", "", won)) for _, won, name in standings} == winnings

        host("payouts", "reject", "GH-000004")
        host("payouts", "pay", *(number for number in range(1, 14) if number != 4))
        payouts = list(csv.DictReader(host("payouts", "export", "--status", "paid").splitlines()))
        assert (payouts[1]["account"], payouts[2]["name"]) == ("GB82WEST12345698765432", "'=1+1")
        assert markup.me()["wallet_cents"] == 500_00 + winnings["<b>"]

    report = json.loads(host("report", "--json"))
    assert report["money_in_cents"] == 14 * 500_00 + 50_00
    assert report["money_out_cents"] == sum(int(payout["net_cents"]) for payout in payouts)
    assert report["tax_cents"] == sum(int(payout["tax_cents"]) for payout in payouts)
    assert report["house_cents"] == -sum(winnings.values())
    assert host("audit").startswith("The audit is clean")
