from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from gamehouse.cli.failure import Failure
from gamehouse.cli.options import Invite, Server
from gamehouse.cli.venue import open_venue


class Game(StrEnum):
    DICE = "dice"
    SIMPLE = "simple"
    LOTTERY = "lottery"


def play(
    game: Annotated[Game, typer.Argument(case_sensitive=False, help="The game to play.")] = Game.DICE,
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
    if game != Game.DICE and (table or invite):
        raise Failure(f"--table and --invite are for dice: {game} is played alone.")
    with open_venue(server, seed) as venue:
        from gamehouse.cli.dialogues import dice, lottery, simple
        from gamehouse.cli.visit import run

        match game:
            case Game.DICE:
                run(venue, partial(dice.play, table_id=table, invite=invite))
            case Game.SIMPLE:
                run(venue, partial(simple.play, author=author, pause=not no_pause))
            case Game.LOTTERY:
                run(venue, lottery.play)
