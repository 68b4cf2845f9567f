from functools import partial
from typing import Annotated

import typer

from gamehouse.cli.options import Nic, Server
from gamehouse.cli.venue import open_venue


def limits(
    daily_loss: Annotated[
        str | None, typer.Option(metavar="DOLLARS", help="The most that you may lose in a day, or `none`.")
    ] = None,
    shut_out_until: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Such as 2030-01-31, '31 Jan' or '2 weeks'; or `none`."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Shut yourself out without being asked.")] = False,
    server: Server = None,
    nic: Nic = None,
) -> None:
    """Show or set your own limits. Tightening applies at once; loosening waits 24 hours."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.own_limits import see_to_limits
        from gamehouse.cli.visit import run

        run(venue, partial(see_to_limits, nic=nic, daily_loss=daily_loss, until=shut_out_until, sure=yes))
