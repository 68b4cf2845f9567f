from functools import partial
from typing import Annotated

import typer

from gamehouse.cli.options import Invite, Server
from gamehouse.cli.venue import open_venue


def watch(
    table: Annotated[int, typer.Argument(metavar="ID", min=1, help="The table's number.")],
    server: Server = None,
    invite: Invite = None,
) -> None:
    """Follow a table without playing."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.spectator import spectate
        from gamehouse.cli.visit import run

        run(venue, partial(spectate, table_id=table, invite=invite))
