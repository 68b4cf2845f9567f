"""The operator's commands about money: payouts, the report and the odds."""

from typing import Annotated, Literal

import typer

from gamehouse.cli.answers import AskAgain, payout_number
from gamehouse.protocol.admin import PayoutRecord
from gamehouse.protocol.cashier import PayoutStatus
from gamehouse.protocol.money import dollars
from gamehouse_server.cli.listing import AsCsv, print_csv, print_table
from gamehouse_server.cli.office import Office, ServerUrl, operator_command
from gamehouse_server.cli.options import with_settings
from gamehouse_server.errors import OperatorError
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.odds import odds_of
from gamehouse_server.settings import Settings


@operator_command
def payouts(
    settings: Settings,
    action: Annotated[
        Literal["list", "export", "pay", "reject"], typer.Argument(case_sensitive=False)
    ] = "list",
    which: Annotated[
        list[str] | None,
        typer.Argument(metavar="PAYOUT", help="Numbers or references, to pay or reject."),
    ] = None,
    status: Annotated[
        PayoutStatus | None, typer.Option(case_sensitive=False, help="List only these.")
    ] = None,
    csv: AsCsv = False,
    server: ServerUrl = None,
) -> None:
    """List the payouts, export them as CSV, or pay or reject some. Paying and rejecting are final."""
    office = Office(settings, server)
    if action in ("pay", "reject"):
        if not which:
            raise OperatorError(
                f"Name the payouts to {action}, such as: gamehouse-server payouts {action} 1 2"
            )
        _decide_each(
            office, [_payout_id(typed) for typed in which], "paid" if action == "pay" else "rejected"
        )
    elif which:
        raise OperatorError(f"`payouts {action}` takes no further argument. To save it, add: > payouts.csv")
    elif csv or action == "export":
        print_csv(PayoutRecord, office.payouts(status))
    else:
        headings = (">Payout", "Status", ">Gross", ">Tax", ">Net", "To", "Player")
        print_table(
            headings, [_row(payout) for payout in office.payouts(status)], "There are no such payouts."
        )


@operator_command
def report(
    settings: Settings,
    json: Annotated[bool, typer.Option("--json", help="Print JSON, with amounts in cents.")] = False,
    server: ServerUrl = None,
) -> None:
    """Show money in and out, tax collected, and the house's result by game."""
    books = Office(settings, server).report()
    if json:
        print(books.model_dump_json(indent=2))
        return
    totals = {
        "Money out": books.money_out_cents,
        "Payouts pending": books.payouts_pending_cents,
        "Tax collected": books.tax_cents,
        "Held by players": books.players_hold_cents,
        "House's result": books.house_cents,
    }
    print_table(
        ("Money in", f">{dollars(books.money_in_cents)}"),
        [(f"  {name}", dollars(cents)) for name, cents in totals.items()],
    )
    print()
    rows = [
        (game.game, game.bets, dollars(game.staked_cents), dollars(game.house_cents)) for game in books.games
    ]
    print_table(("Game", ">Bets", ">Staked", ">House's result"), rows)


@with_settings("data_dir", "database_url")
def odds(settings: Settings) -> None:
    """Show each game's exact return: what a stake gives back on average, worked out from the rules."""
    rows = [
        (game.name, odds.bet, odds.exact, f"{odds.percent:.2f}%", "favours the player" * (odds.percent > 100))
        for game in GAMES.values()
        for odds in odds_of(game)
    ]
    print_table(("Game", "Bet", ">Exact", ">Return", ""), rows)
    print("The simple game's figures are for a bet too small for its loss to reach the whole balance.")


def _payout_id(typed: str) -> int:
    try:
        return payout_number(typed)
    except AskAgain as reason:
        raise OperatorError(str(reason)) from None


def _decide_each(office: Office, payout_ids: list[int], status: PayoutStatus) -> None:
    for index, payout_id in enumerate(payout_ids):
        try:
            _decide(office, payout_id, status)
        except OperatorError as error:
            rest = ", ".join(map(str, payout_ids[index + 1 :]))
            untried = f" Not tried: {rest}." if rest else ""
            raise OperatorError(f"Stopped at payout {payout_id}. {error}{untried}") from None


def _decide(office: Office, payout_id: int, status: PayoutStatus) -> None:
    payout = office.ask(PayoutRecord, "PUT", f"payouts/{payout_id}/{status}")
    paid, returned = f"{dollars(payout.net_cents)} to", f"{dollars(payout.gross_cents)} is back with"
    print(f"Payout {payout.id} is {status}: {paid if status == 'paid' else returned} {payout.name}.")


def _row(payout: PayoutRecord) -> tuple[object, ...]:
    figures = map(dollars, (payout.gross_cents, payout.tax_cents, payout.net_cents))
    return payout.id, payout.status, *figures, payout.account or "cheque", payout.name
