from functools import partial
from typing import Annotated

import typer

from gamehouse.cli.options import Invite, Nic, Server
from gamehouse.cli.venue import open_venue


def verify(
    table: Annotated[int, typer.Argument(metavar="ID", min=1, help="The table's number.")],
    server: Server = None,
    invite: Invite = None,
    nic: Nic = None,
) -> None:
    """Check every draw and every payment at a table, from its public events alone."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.proof import verify_table
        from gamehouse.cli.visit import run

        run(venue, partial(verify_table, table_id=table, invite=invite, nic=nic), interactive=False)
