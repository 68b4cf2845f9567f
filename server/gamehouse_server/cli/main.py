"""The entry point."""

import sys

import typer

from gamehouse_server.cli import records, serve
from gamehouse_server.errors import OperatorError

app = typer.Typer(
    help="Run a Game House, and look after it. All its money is play money.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # which would print local variables, secrets among them
    rich_markup_mode=None,
)
for command in (serve.serve, records.audit):
    app.command()(command)


def main() -> None:
    try:
        app(prog_name="gamehouse-server")
    except OperatorError as error:
        sys.exit(str(error))
