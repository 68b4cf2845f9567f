"""A visit to the cashier alone, by dialogue or by flags."""

from contextlib import aclosing
from functools import partial
from typing import NamedTuple

from gamehouse.cli.amounts import cents
from gamehouse.cli.answers import AskAgain, plain, yes_or_no
from gamehouse.cli.dialogues.account import identify
from gamehouse.cli.dialogues.cashier import cash_out, fetch_cheque, pay_by_cheque, pay_by_transfer, quote_tax
from gamehouse.cli.failure import Failure
from gamehouse.cli.options import read_flag
from gamehouse.cli.text import columns, counted
from gamehouse.cli.visit import Visit, undisturbed
from gamehouse.protocol.cashier import MIN_PAYOUT_CENTS
from gamehouse.protocol.money import dollars
from gamehouse.sdk import Payout, Place, SeatLeft

_HEADINGS = ("Reference", "Date", ">Gross", ">Tax", ">Net", "Status", "To")


class Wish(NamedTuple):
    """What the flags have answered already."""

    amount: str | None
    cheque: bool
    account: str | None
    leave: bool

    @property
    def is_complete(self) -> bool:
        return self.cheque or self.account is not None


async def take_money_out(visit: Visit, nic: str | None, wish: Wish) -> None:
    console, player = visit.console, await identify(visit, nic)
    if player.place:
        await _see_to_seat(visit, player.place, wish)
        player = await visit.client.me()
    wallet_cents = gross_cents = player.wallet_cents
    if not wallet_cents:
        raise Failure(f"{player.name}, your wallet is empty, so there is nothing to cash out.")
    console.say(f"{player.name}, your wallet holds {dollars(wallet_cents)}.", "heading")

    reader = partial(_read_part, wallet_cents)
    if wish.amount is not None:
        gross_cents = read_flag("--amount", wish.amount, reader)
    elif not wish.is_complete:
        question = "How much will you cash out (Enter for all)? "
        gross_cents = await console.ask(question, lambda typed: reader(typed.strip() or "all"))
    if not wish.is_complete:
        await cash_out(visit, gross_cents, wallet_cents)
        return
    quote_tax(visit, gross_cents, wallet_cents)
    if wish.account is None:
        await undisturbed(pay_by_cheque(visit, gross_cents))
    else:
        await undisturbed(pay_by_transfer(visit, gross_cents, wish.account))


async def list_payouts(visit: Visit, nic: str | None) -> None:
    await identify(visit, nic)
    payouts = await visit.client.payouts()
    for line in columns(_HEADINGS, map(_row, payouts)) if payouts else ["You have never cashed out."]:
        visit.console.say(line)


async def reprint(visit: Visit, nic: str | None, number: int) -> None:
    await identify(visit, nic)
    await fetch_cheque(visit, await visit.client.payout(number))


async def _see_to_seat(visit: Visit, place: Place, wish: Wish) -> None:
    console = visit.console
    console.say(f"You have {dollars(place.balance_cents)} on your seat at Table No {place.table_id}.")
    if place.rounds_left and not wish.leave:  # with --leave, the house's refusal ends the command
        rounds = counted(place.rounds_left, "more Golden round")
        console.say(f"It stays there for {rounds}. {visit.command('play')} takes you back.", "golden")
    elif wish.is_complete and not wish.leave:
        console.say("That is not in your wallet. To give up the seat and include it, add --leave.", "notice")
    elif wish.leave or await console.ask("Leave the table, and bring it to your wallet[Y/N]? ", yes_or_no):
        await _leave(visit, place)


async def _leave(visit: Visit, place: Place) -> None:
    if (await visit.client.leave(place.table_id)).status == "leaving":
        visit.console.say("Waiting for your bet to settle...")
        async with aclosing(visit.client.watch(place.table_id, after=place.seq)) as events:
            async for event in events:
                if isinstance(event, SeatLeft) and event.seat == place.seat:
                    return


def _read_part(wallet_cents: int, typed: str) -> int:
    gross_cents = wallet_cents if plain(typed) == "all" else cents(typed)
    least_cents = min(MIN_PAYOUT_CENTS, wallet_cents)
    if not least_cents <= gross_cents <= wallet_cents:
        raise AskAgain(f"You can cash out from {dollars(least_cents)} to {dollars(wallet_cents)}.")
    return gross_cents


def _row(payout: Payout) -> tuple[str, ...]:
    figures = map(dollars, (payout.gross_cents, payout.tax_cents, payout.net_cents))
    day = f"{payout.created_at.astimezone():%Y-%m-%d}"
    return payout.reference, day, *figures, payout.status, payout.account or "cheque"
