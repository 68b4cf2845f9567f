"""What has been won and lost: one player's statement, and everyone's standings."""

from typing import BinaryIO

from gamehouse.cli.dialogues.account import identify
from gamehouse.cli.text import columns
from gamehouse.cli.visit import Visit
from gamehouse.protocol.money import dollars
from gamehouse.sdk import Movement

_MOVEMENTS = {
    "opening": "Opening balance",
    "credit": "Credit from the host",
    "buy_in": "Wallet to seat",
    "seat_returned": "Seat to wallet",
    "winnings": "Paid by the table",
    "extra_loss": "Loss beyond the stake",
}


async def show_statement(visit: Visit, nic: str | None) -> None:
    say, player = visit.console.say, await identify(visit, nic)
    rows = [_row(movement) async for movement in visit.client.statement()]
    say(f"Statement for {player.name}, at {visit.house.name}", "heading")
    headings = ("Time", "Movement", "Where", ">Change", ">Balance")
    for line in columns(headings, rows) if rows else ["No money has moved yet."]:
        say(line)


async def export_statement(visit: Visit, nic: str | None, file: BinaryIO) -> None:
    await identify(visit, nic)
    file.write((await visit.client.statement_csv()).encode())


async def show_standings(visit: Visit) -> None:
    rows = [(one.rank, _signed(one.net_cents), one.name) for one in await visit.client.standings()]
    for line in columns((">Rank", ">Winnings", "Player"), rows) if rows else ["Nobody has signed up yet."]:
        visit.console.say(line)


def _row(movement: Movement) -> tuple[str, ...]:
    what = _MOVEMENTS.get(movement.kind) or movement.kind.replace("_", " ").capitalize()
    change = _signed(movement.change_cents)
    if not movement.change_cents:
        what, change = f"{what}: {dollars(movement.amount_cents)}", ""
    places = {"table": movement.table_id, "round": movement.round, "payout": movement.payout_id}
    where = ", ".join(f"{name} {number}" for name, number in places.items() if number)
    return f"{movement.at.astimezone():%Y-%m-%d %H:%M}", what, where, change, dollars(movement.balance_cents)


def _signed(cents: int) -> str:
    return ("+" if cents > 0 else "") + dollars(cents)
