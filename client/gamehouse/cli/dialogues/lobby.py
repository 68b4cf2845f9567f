"""Finding a table, and telling friends how to find yours."""

import re
import shlex
from urllib.parse import urlsplit

from gamehouse.cli.qr import qr_lines
from gamehouse.cli.text import columns, counted
from gamehouse.cli.visit import Visit
from gamehouse.protocol.money import dollars
from gamehouse.sdk import Table

_HEADINGS = ("Table", "Game", "People", "Smallest bet", "State", "Players")
_THIS_MACHINE = re.compile(r"127\.[0-9.]+|0\.0\.0\.0|::1?|(.*\.)?localhost")


async def list_tables(visit: Visit) -> None:
    say, tables = visit.console.say, await visit.client.tables()
    if not tables:
        say("No public table is open. `gamehouse play` opens one.")
        return
    for line in columns(_HEADINGS, map(_row, tables)):
        say(line)


def invite_friends(visit: Visit, table: Table) -> None:
    say, server = visit.console.say, visit.client.server
    bots = "bots in the empty ones" if table.bots else "no bots"
    say(
        f"Table No {table.id} is open: {table.seat_count} seats, {bots}, {table.turn_seconds:g} s a turn.",
        "heading",
    )
    if table.min_players > 1:
        say(f"The first round waits for {counted(table.min_players, 'player')}.")
    if table.invite:
        say(f"Invite: {table.invite}")
    way_in = ["--invite", table.invite] if table.invite else ["--table", str(table.id)]
    say("To sit down, you and your friends type:")
    say("  " + shlex.join(["gamehouse", "play", "--server", server, *way_in]), "win")
    link = f"{server}/#/table/{table.id}" + (f"/{table.invite}" if table.invite else "")
    if _THIS_MACHINE.fullmatch(urlsplit(server).hostname or ""):
        say(f"Or, in a browser on this machine: {link}")
        say("Friends cannot use that address. For a link and a QR code that they can, give --server the")
        say("network address that `gamehouse-server serve --host 0.0.0.0` prints.")
        return
    say("Or, on a phone, scan this code or open the link:")
    for line in ("", *qr_lines(link), ""):
        say(line)
    say(f"  {link}", "win")


def _row(table: Table) -> tuple[str, ...]:
    players = [seat.name for seat in table.seats if not seat.bot]
    people = len(players)
    if bots := len(table.seats) - people:
        players.append(counted(bots, "bot"))
    return (
        str(table.id),
        table.game + (" (hosted)" if table.hosted else ""),
        f"{people}/{table.seat_count}",
        dollars(table.min_bet_cents),
        f"round {table.round}" if table.phase == "betting" else table.phase,
        ", ".join(players),
    )
