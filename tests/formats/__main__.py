"""Keeps a small house in this version's format, for every later version to open: `python -m tests.formats`.

Run it when you add a migration. A fixture that is already here is a promise, and is never made again.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from gamehouse_server.store.backup import back_up
from gamehouse_server.store.migrate import REVISIONS
from tests.support.callers import Callers, answer
from tests.support.houses import house_in_thread

PASSWORD, KEY = "open sesame", "a-payouts-key"


def win_a_ticket(player):
    place = player.sit(game="dice", buy_in_cents=100_00)
    round = place["round"]
    while not player.play(round, 6, 1_00, salt=f"salt-{round}")["won"]:
        round += 1
    player.leave()


def fill(callers):
    """Two players in the second round of a Golden Table, of whom one has bet; and a pending payout."""
    has_bet, has_not, payee = (
        callers.player(name="عائشہ"),
        callers.player(),
        callers.player(nic="123", password=PASSWORD),
    )
    for step in (win_a_ticket, lambda player: player.sit(game="golden")):
        step(has_bet), step(has_not)
    has_bet.bet(1, 1, 50_00, salt="first"), has_not.play(1, 2, 60_00)
    bet = has_bet.bet(2, 3, 70_00)["bet"]
    answer(has_not.request("PATCH", "/v1/me/limits", {"daily_loss_cents": 900_00}))
    request = {"method": "bank_transfer", "account": "GB82 WEST 1234 5698 7654 32", "amount_cents": 100_00}
    payout = answer(payee.post("/v1/payouts", request, {"Idempotency-Key": KEY}), 201)
    private = payee.host(private=True)
    people = {"has_bet": has_bet, "has_not": has_not, "payee": payee}
    return {
        "logins": {role: {"token": player.token, "player": player.me()} for role, player in people.items()},
        "password": {"nic": "123", "password": PASSWORD},
        "table": has_bet.table(),
        "events": has_bet.events(),
        "bet": bet,
        "payout": payout,
        "private": {"id": private["id"], "invite": private["invite"]},
    }


kept = Path(__file__).with_name(f"{REVISIONS[-1]}.db")
with (
    TemporaryDirectory() as folder,
    house_in_thread(folder, turn_seconds=300) as house,
    Callers(house) as callers,
):
    facts = fill(callers)
    back_up(Path(folder) / "house.db", kept)
kept.with_suffix(".json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")
