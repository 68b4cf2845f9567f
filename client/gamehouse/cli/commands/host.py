import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from gamehouse.cli.failure import Failure
from gamehouse.cli.options import Nic, Server
from gamehouse.cli.venue import open_venue

if TYPE_CHECKING:
    from gamehouse.cli.visit import Visit


def host(
    server: Server = None,
    seats: Annotated[int, typer.Option(min=3, max=6, metavar="N", help="The table's size.")] = 6,
    bots: Annotated[bool, typer.Option(help="Whether bots play the empty seats.")] = True,
    min_players: Annotated[
        int, typer.Option(min=1, max=6, metavar="N", help="The first round waits for this many people.")
    ] = 1,
    private: Annotated[
        bool, typer.Option("--private/--public", help="By invite only, or listed for anyone.")
    ] = True,
    turn_seconds: Annotated[
        int | None, typer.Option(min=5, max=300, metavar="S", help="The turn clock. Default: the house's.")
    ] = None,
    nic: Nic = None,
) -> None:
    """Open a dice table for friends, and print what they should type."""
    if not server:
        raise Failure(
            "Friends cannot reach your local house. Start one with `gamehouse-server serve --host 0.0.0.0`, "
            "then run `gamehouse host --server URL` with the address that it prints."
        )
    if min_players > seats:
        raise Failure(f"--min-players cannot be more than the table's {seats} seats.")

    from gamehouse.cli.dialogues.account import identify
    from gamehouse.cli.dialogues.lobby import invite_friends
    from gamehouse.cli.visit import run

    async def open_table(visit: "Visit") -> None:
        visit.game("dice")
        await identify(visit, nic)
        table = await visit.client.host(
            seat_count=seats, bots=bots, min_players=min_players, private=private, turn_seconds=turn_seconds
        )
        invite_friends(visit, table)
        way_in = ["--server", visit.client.server, *(["--invite", table.invite] if table.invite else [])]
        visit.console.say("To look on without playing:")
        visit.console.say("  " + shlex.join(["gamehouse", "watch", str(table.id), *way_in]))

    with open_venue(server) as venue:
        run(venue, open_table)
