from functools import partial

from gamehouse.cli.options import Nic, Server
from gamehouse.cli.venue import open_venue


def password(server: Server = None, nic: Nic = None) -> None:
    """Choose a password, or replace the one that you have or that the host gave you."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.account import change_password
        from gamehouse.cli.visit import run

        run(venue, partial(change_password, nic=nic))
