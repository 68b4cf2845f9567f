import math
import secrets
from typing import Annotated, Literal

import typer

from gamehouse.cli.failure import Failure
from gamehouse.cli.text import harmless
from gamehouse.cli.venue import open_venue

_MAX_TABLES = 10_000  # 60,000 players: one address has no more ports than that
_MAX_SECONDS = 7 * 24 * 3600  # a week's soak
_MAX_THINK_SECONDS = 300  # the longest turn clock that a host may set


def _a_number(seconds: float) -> float:
    if math.isnan(seconds):
        raise typer.BadParameter("nan is not a number of seconds.")
    return seconds


def loadtest(
    server: Annotated[
        str | None,
        typer.Option(envvar="GAMEHOUSE_SERVER", metavar="URL", help="The house. Default: a throwaway."),
    ] = None,
    tables: Annotated[
        int,
        typer.Option(min=1, max=_MAX_TABLES, metavar="N", help="Six players each, or one in a solo game."),
    ] = 10,
    seconds: Annotated[
        float,
        typer.Option(
            min=0.1, max=_MAX_SECONDS, metavar="S", callback=_a_number, help="From when all are seated."
        ),
    ] = 10,
    game: Annotated[
        Literal["dice", "golden", "simple", "lottery"],
        typer.Option(case_sensitive=False, help="For golden, players first win tickets at dice."),
    ] = "dice",
    transport: Annotated[
        Literal["socket", "rest"], typer.Option(case_sensitive=False, help="How bets are sent.")
    ] = "socket",
    think_seconds: Annotated[
        float,
        typer.Option(
            min=0,
            max=_MAX_THINK_SECONDS,
            metavar="S",
            callback=_a_number,
            help="The mean pause before a bet.",
        ),
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as one JSON object.")] = False,
) -> None:
    """Play real rounds with many players, measure the house, and check every balance."""
    server = (server or "").strip()
    with open_venue(server, seed=None if server else secrets.randbits(63)) as venue:
        from gamehouse.loadtest.plan import Halt, Plan
        from gamehouse.loadtest.report import lines_of
        from gamehouse.loadtest.run import run

        try:
            report = run(Plan(game, transport, tables, seconds, think_seconds), venue.wait_for_url())
        except Halt as halt:
            raise Failure(str(halt)) from halt
    print(report.model_dump_json(indent=2) if as_json else "\n".join(map(harmless, lines_of(report))))
    if report.failure:
        raise Failure(report.failure)
    if report.interrupted:
        raise typer.Exit(130)
