from functools import partial
from typing import Annotated

import typer

from gamehouse.cli.answers import payout_number
from gamehouse.cli.failure import Failure
from gamehouse.cli.options import Nic, Server, read_flag
from gamehouse.cli.venue import open_venue


def cashout(
    amount: Annotated[
        str | None, typer.Option(metavar="DOLLARS", help="How much, before tax. Default: the whole wallet.")
    ] = None,
    cheque: Annotated[bool, typer.Option("--cheque", help="Take a cheque, and ask nothing.")] = False,
    account: Annotated[
        str | None, typer.Option(metavar="NUMBER", help="Transfer to this IBAN or account, and ask nothing.")
    ] = None,
    leave: Annotated[
        bool, typer.Option("--leave", help="First give up your seat, to bring its money to the wallet.")
    ] = False,
    listing: Annotated[bool, typer.Option("--list", help="Only list your payouts.")] = False,
    reprint: Annotated[
        str | None, typer.Option(metavar="PAYOUT", help="Only save an earlier cheque again.")
    ] = None,
    server: Server = None,
    nic: Nic = None,
) -> None:
    """Take money out of your wallet, less tax, by cheque or bank transfer."""
    if cheque and account is not None:
        raise Failure("Choose --cheque or --account, not both.")
    pays = cheque or leave or amount is not None or account is not None
    if pays + listing + (reprint is not None) > 1:
        raise Failure("--list and --reprint pay nothing out, so each is used alone.")
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues import payouts
        from gamehouse.cli.visit import run

        if listing:
            run(venue, partial(payouts.list_payouts, nic=nic))
        elif reprint is not None:
            run(
                venue,
                partial(payouts.reprint, nic=nic, number=read_flag("--reprint", reprint, payout_number)),
            )
        else:
            wish = payouts.Wish(amount, cheque, account, leave)
            run(venue, partial(payouts.take_money_out, nic=nic, wish=wish))
