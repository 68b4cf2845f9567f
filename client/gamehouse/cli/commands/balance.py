from functools import partial

from gamehouse.cli.options import Nic, Server
from gamehouse.cli.venue import open_venue


def balance(server: Server = None, nic: Nic = None) -> None:
    """Show your money, and where it is."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.cashier import show_balance
        from gamehouse.cli.visit import run

        run(venue, partial(show_balance, nic=nic))
