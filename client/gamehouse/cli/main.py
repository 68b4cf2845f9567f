"""The entry point: the list of commands, and the one place where a failure becomes a line of text."""

import sys

import typer

from gamehouse.cli.commands.balance import balance
from gamehouse.cli.commands.cashout import cashout
from gamehouse.cli.commands.host import host
from gamehouse.cli.commands.limits import limits
from gamehouse.cli.commands.loadtest import loadtest
from gamehouse.cli.commands.password import password
from gamehouse.cli.commands.play import play
from gamehouse.cli.commands.standings import standings
from gamehouse.cli.commands.statement import statement
from gamehouse.cli.commands.tables import tables
from gamehouse.cli.commands.verify import verify
from gamehouse.cli.commands.watch import watch
from gamehouse.cli.failure import Failure
from gamehouse.cli.startup import start_quickly
from gamehouse.cli.text import harmless

app = typer.Typer(
    help="Play number-betting games for play money, alone or with friends. Start with: gamehouse play",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play, tables, host, watch, balance, statement, cashout, standings, verify, limits, password):
    app.command()(command)
app.command()(loadtest)


def main() -> None:
    start_quickly()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="gamehouse")
    except Failure as failure:
        sys.exit(harmless(str(failure)))
