"""The entry point."""

import sys

import typer

from gamehouse.cli.startup import start_quickly
from gamehouse.cli.text import harmless
from gamehouse_server.cli import books, people, records, serve
from gamehouse_server.errors import OperatorError

app = typer.Typer(
    help="Run a Game House, and look after it. All its money is play money.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # which would print local variables, secrets among them
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve.serve,
    *(people.players, people.credit, people.reset_password, people.kick, people.ban, people.close),
    *(books.payouts, books.report, books.odds),
    *(records.audit, records.backup, records.restore, records.move_to_postgres),
):
    app.command()(command)


def main() -> None:
    start_quickly()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="gamehouse-server")
    except OperatorError as error:
        sys.exit(harmless(str(error)))
