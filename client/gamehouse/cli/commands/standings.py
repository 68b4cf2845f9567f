from gamehouse.cli.options import Server
from gamehouse.cli.venue import open_venue


def standings(server: Server = None) -> None:
    """List the players by net winnings."""
    with open_venue(server) as venue:
        from gamehouse.cli.dialogues.records import show_standings
        from gamehouse.cli.visit import run

        run(venue, show_standings, interactive=False)
