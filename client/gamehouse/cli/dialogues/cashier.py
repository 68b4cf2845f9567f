"""Money in and out of the wallet."""

from functools import partial
from itertools import count
from pathlib import Path

from gamehouse.cli.amounts import cents_between
from gamehouse.cli.answers import one_of, yes_or_no
from gamehouse.cli.dialogues.account import identify
from gamehouse.cli.failure import Failure
from gamehouse.cli.home import home
from gamehouse.cli.refusals import in_words
from gamehouse.cli.text import counted
from gamehouse.cli.visit import Visit, undisturbed
from gamehouse.protocol.cashier import tax_on
from gamehouse.protocol.money import dollars, short_figures
from gamehouse.sdk import Invalid, Payout, Player

_CHOICES = {
    **dict.fromkeys(("b", "bank", "bank transfer", "transfer"), "bank_transfer"),
    **dict.fromkeys(("c", "cheque", "check"), "cheque"),
    **dict.fromkeys(("k", "keep", "keep it", "keep it all"), "keep"),
}


async def show_balance(visit: Visit, nic: str | None) -> None:
    say, player = visit.console.say, await identify(visit, nic)
    say(f"{player.name}, your balance is {dollars(player.balance_cents)}.", "heading")
    if place := player.place:
        say(f"In your wallet: {dollars(player.wallet_cents)}")
        say(f"At Table No {place.table_id}, as Player-{place.seat}: {dollars(place.balance_cents)}")
        if place.rounds_left:
            say(f"You have {counted(place.rounds_left, 'round')} to play at the Golden Table.", "golden")
    if player.golden_ticket:
        say(f"You hold a ticket to the Golden Table. {visit.command('play')} offers you a seat.", "golden")


async def offer_deposit(visit: Visit, player: Player, needed_cents: int) -> Player:
    """For a wallet that cannot cover `needed_cents`."""
    console = visit.console
    if visit.house.starting_balance_cents is not None:
        return player
    held = f"holds only {short_figures(player.wallet_cents)}" if player.wallet_cents else "is empty"
    console.say(f"Your wallet {held}...")
    if not await console.ask("Want to make a deposit[Y/N]? ", yes_or_no):
        return player
    reader = partial(cents_between, least_cents=needed_cents - player.wallet_cents)
    return await undisturbed(visit.client.deposit(await console.ask("Deposit: ", reader)))


async def cash_out(visit: Visit, gross_cents: int, wallet_cents: int) -> None:
    """Quotes the tax on this much of the wallet, and pays it out as the player chooses, or not at all."""
    console, net = visit.console, short_figures(quote_tax(visit, gross_cents, wallet_cents))
    question = f"Take {net} by [B]ank transfer or [C]heque, or [K]eep it all in the House? "
    while True:
        match await console.ask(question, lambda typed: one_of(typed, _CHOICES, "Please answer B, C or K.")):
            case "keep":
                say_kept(visit, wallet_cents)
                return
            case "cheque":
                await undisturbed(pay_by_cheque(visit, gross_cents))
                return
            case "bank_transfer":
                while account := await console.ask("Bank account: ", str.strip):
                    try:
                        await undisturbed(pay_by_transfer(visit, gross_cents, account))
                        return
                    except Invalid as refusal:
                        console.say(in_words(refusal), "notice")


def quote_tax(visit: Visit, gross_cents: int, wallet_cents: int) -> int:
    """Returns what is left after it."""
    percent = visit.house.tax_percent
    tax_cents = tax_on(gross_cents, percent)
    taxed = ("your Remaining Balance of " if gross_cents == wallet_cents else "") + short_figures(gross_cents)
    visit.console.say(f"Tax ({percent:g}%) on {taxed} is {short_figures(tax_cents)}...")
    return gross_cents - tax_cents


def say_kept(visit: Visit, wallet_cents: int) -> None:
    say, balance = visit.console.say, short_figures(wallet_cents)
    if visit.venue.throwaway and visit.console.live:  # piped, a seeded game reads like any other
        say(f"You end with {balance}. This house was a throwaway, so nothing is kept...")
    else:
        say(f"Your Balance of {balance} is kept in your wallet...")


async def pay_by_transfer(visit: Visit, gross_cents: int, account: str) -> None:
    payout = await visit.client.cash_out("bank_transfer", amount_cents=gross_cents, account=account)
    net = short_figures(payout.net_cents)
    visit.console.say(
        f"Your transfer of {net} to {payout.account} has the reference {payout.reference}...", "win"
    )


async def pay_by_cheque(visit: Visit, gross_cents: int) -> None:
    await fetch_cheque(visit, await visit.client.cash_out("cheque", amount_cents=gross_cents))


async def fetch_cheque(visit: Visit, payout: Payout) -> None:
    file = _save_cheque(visit, payout, await visit.client.cheque(payout.id))
    visit.console.say(f"Your cheque for {short_figures(payout.net_cents)} is saved as {file}...", "win")


def _save_cheque(visit: Visit, payout: Payout, page: str) -> Path:
    """The money has left the wallet by now, so a folder that cannot be written must not lose the cheque."""
    for folder in (Path(), home()):
        for copy in count(1):
            file = folder / f"cheque-{payout.id}{f'-{copy}' if copy > 1 else ''}.html"
            try:
                with file.open("x", encoding="utf-8") as stream:
                    stream.write(page)
                return file
            except FileExistsError:
                continue
            except OSError as error:
                reason = error.strerror
                break
    raise Failure(
        f"The house has recorded your cheque as {payout.reference}, but it cannot be saved: {reason}. "
        f"{visit.command('cashout', '--reprint', str(payout.id))} fetches it again."
    )
