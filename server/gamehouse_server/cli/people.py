"""The operator's commands about players."""

from typing import Annotated

import typer

from gamehouse.cli.amounts import cents_between
from gamehouse.cli.answers import AskAgain, plain
from gamehouse.protocol.admin import Closing, NewPassword, PlayerRecord
from gamehouse.protocol.money import dollars
from gamehouse.protocol.players import Player
from gamehouse.protocol.tables import Departure
from gamehouse_server.cli.listing import AsCsv, print_csv, print_table
from gamehouse_server.cli.office import Office, ServerUrl, operator_command
from gamehouse_server.errors import OperatorError
from gamehouse_server.settings import Settings

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="Their number in `players`, or their name.")]


@operator_command
def players(settings: Settings, csv: AsCsv = False, server: ServerUrl = None) -> None:
    """List the players, with their balances and winnings."""
    everyone = Office(settings, server).players()
    if csv:
        print_csv(PlayerRecord, everyone)
        return
    rows = [
        (player.id, dollars(player.balance_cents), dollars(player.net_cents), _state(player), player.name)
        for player in everyone
    ]
    print_table((">Player", ">Balance", ">Winnings", "State", "Name"), rows, "Nobody has signed up yet.")


@operator_command
def credit(
    settings: Settings,
    who: Who,
    amount: Annotated[str, typer.Argument(help="In dollars, such as 50 or 12.50.")],
    server: ServerUrl = None,
) -> None:
    """Add money to a player's wallet. It does not count as winnings."""
    try:
        cents = cents_between(amount, least_cents=1)
    except AskAgain as reason:
        raise OperatorError(f"AMOUNT: {reason}") from None
    office = Office(settings, server)
    player = _find(office, who)
    after = office.ask(Player, "POST", f"players/{player.id}/credits", json={"amount_cents": cents})
    print(f"Credited {dollars(cents)} to {_named(player)}, who now has {dollars(after.balance_cents)}.")


@operator_command
def reset_password(settings: Settings, who: Who, server: ServerUrl = None) -> None:
    """Give a player a new password, and end their logins."""
    office = Office(settings, server)
    player = _find(office, who)
    new = office.ask(NewPassword, "DELETE", f"players/{player.id}/password")
    print(f"The new password for {_named(player)} is: {new.password}")


@operator_command
def kick(settings: Settings, who: Who, server: ServerUrl = None) -> None:
    """Unseat a player, even from a Golden lock. They keep their money, and may sit again."""
    office = Office(settings, server)
    player = _find(office, who)
    departure = office.ask(Departure, "DELETE", f"players/{player.id}/seat")
    print(f"{_named(player)} {_gone(player, departure)}.")


@operator_command
def ban(
    settings: Settings,
    who: Who,
    lift: Annotated[bool, typer.Option("--lift", help="Let them back in.")] = False,
    server: ServerUrl = None,
) -> None:
    """Unseat a player and keep them out. Their money stays in their wallet."""
    office = Office(settings, server)
    player = _find(office, who)
    if lift:
        office.send("DELETE", f"players/{player.id}/ban")
        print(f"{_named(player)} may play again.")
    else:
        departure = office.ask(Departure, "PUT", f"players/{player.id}/ban")
        print(f"{_named(player)} is banned, and {_gone(player, departure)}.")


@operator_command
def close(settings: Settings, server: ServerUrl = None) -> None:
    """End the night: open rounds settle, locks lift, and every seat returns to its wallet."""
    closing = Office(settings, server).ask(Closing, "DELETE", "tables")
    print(f"Tables closed: {closing.tables_closed}. Everyone's money is in their wallet, ready to cash out.")


def _find(office: Office, who: str) -> PlayerRecord:
    """A number comes first, so that nobody can shield a friend by taking their number as a name."""
    everyone, wanted = office.players(), plain(who).split()
    found = [player for player in everyone if [str(player.id)] == wanted]
    found = found or [player for player in everyone if plain(player.name).split() == wanted]
    if len(found) > 1:
        numbers = ", ".join(str(player.id) for player in found[:10])
        raise OperatorError(f"{len(found)} players are called {who}. Give a number instead: {numbers}.")
    if not found:
        raise OperatorError(f"There is no player {who}. `gamehouse-server players` lists them.")
    return found[0]


def _named(player: PlayerRecord) -> str:
    return f"{player.name} (player {player.id})"


def _state(player: PlayerRecord) -> str:
    marks = {"guest": player.guest, "banned": player.banned, f"table {player.table_id}": player.table_id}
    return ", ".join(mark for mark, applies in marks.items() if applies)


def _gone(player: PlayerRecord, departure: Departure) -> str:
    if departure.status == "leaving":
        return "leaves once their bet has settled"
    return f"has left table {player.table_id}" if player.table_id else "was not seated"
