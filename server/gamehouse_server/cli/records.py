"""Commands that work on the records themselves, and need no running server."""

import typer

from gamehouse_server.cli.options import with_settings
from gamehouse_server.settings import Settings


@with_settings("data_dir", "database_url")
def audit(settings: Settings) -> None:
    """Work out every round and every balance again, and name any difference. Safe beside a live server."""
    from gamehouse_server.store import audit as auditor
    from gamehouse_server.store.database import open_for_reading

    with open_for_reading(settings.database) as engine:
        found = auditor.audit(engine)
    for difference in found.differences:
        print(difference)
    checked = ", ".join(f"{what}: {count:,}" for what, count in found.checked.items())
    if found.difference_count:
        print(f"The audit failed. Differences: {found.difference_count:,} ({checked}).")
        raise typer.Exit(1)
    print(f"The audit is clean ({checked}).")
