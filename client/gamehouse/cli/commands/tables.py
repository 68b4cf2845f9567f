from gamehouse.cli.options import Server
from gamehouse.cli.venue import open_venue


def tables(server: Server = None) -> None:
    """List the open public tables."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.lobby import list_tables
        from gamehouse.cli.visit import run

        run(venue, list_tables, interactive=False)
