import sys
from contextlib import redirect_stdout
from functools import partial
from typing import Annotated

import typer

from gamehouse.cli.options import Nic, Server
from gamehouse.cli.venue import open_venue


def statement(
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, with cents and UTC times.")] = False,
    server: Server = None,
    nic: Nic = None,
) -> None:
    """Show every movement of your money, with a running balance."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.records import export_statement, show_statement
        from gamehouse.cli.visit import run

        if csv:
            export = partial(export_statement, nic=nic, file=sys.stdout.buffer)
            with redirect_stdout(sys.stderr):  # so that a login's questions stay out of the file
                run(venue, export, interactive=False)
        else:
            run(venue, partial(show_statement, nic=nic), interactive=False)
