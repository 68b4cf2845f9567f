"""Finding a table, and telling friends how to find yours."""

import shlex

from gamehouse.cli.text import columns, counted
from gamehouse.cli.visit import Visit
from gamehouse.protocol.money import dollars
from gamehouse.sdk import Table

_HEADINGS = ("Table", "Game", "People", "Smallest bet", "State", "Players")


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
    if server.partition("://")[2].startswith(("127.", "localhost", "[::1]", "0.0.0.0")):
        say("On another machine, use this one's network address instead, as the server printed it.")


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
