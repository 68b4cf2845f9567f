from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from gamehouse.cli.answers import plain
from gamehouse.cli.failure import Failure
from gamehouse.cli.options import Invite, Server
from gamehouse.cli.venue import open_venue


class Game(StrEnum):
    DICE = "dice"
    GOLDEN = "golden"
    SIMPLE = "simple"
    LOTTERY = "lottery"


def _read_game(typed: str) -> Game:
    """Typer's own refusal is worded for programmers."""
    try:
        return Game(plain(typed))
    except ValueError:
        raise Failure(
            f"There is no game {typed!r}. The games are dice, golden, simple and lottery."
        ) from None


def play(
    name: Annotated[str, typer.Argument(metavar="GAME", help="dice, golden, simple or lottery.")] = "dice",
    server: Server = None,
    table: Annotated[int | None, typer.Option(metavar="ID", min=1, help="Sit at this dice table.")] = None,
    invite: Invite = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Play in a throwaway house whose draws repeat.")
    ] = None,
    author: Annotated[
        str | None, typer.Option(metavar="NAME", help="The name on the simple game's second line.")
    ] = None,
    no_pause: Annotated[
        bool, typer.Option("--no-pause", help="End the simple game without waiting for a key.")
    ] = False,
) -> None:
    """Play dice, the simple guessing game or the lottery."""
    game = _read_game(name)
    if game != Game.DICE and (table or invite):
        reason = "the house picks the Golden Table" if game == Game.GOLDEN else f"{game} is played alone"
        raise Failure(f"--table and --invite are for dice: {reason}.")
    with open_venue(server, seed) as venue:
        from gamehouse.cli.dialogues import dice, lottery, simple
        from gamehouse.cli.visit import run

        match game:
            case Game.DICE | Game.GOLDEN:
                run(venue, partial(dice.play, table_id=table, invite=invite, golden=game == Game.GOLDEN))
            case Game.SIMPLE:
                run(venue, partial(simple.play, author=author, pause=not no_pause))
            case Game.LOTTERY:
                run(venue, lottery.play)
