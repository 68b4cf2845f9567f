"""Commands that work on the records themselves, and need no running server."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from gamehouse_server.cli.options import with_settings
from gamehouse_server.errors import OperatorError
from gamehouse_server.folder import Folder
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
    if found.difference_count:
        print(f"The audit failed. Differences: {found.difference_count:,} ({found.summary}).")
        raise typer.Exit(1)
    print(f"The audit is clean ({found.summary}).")


@with_settings("data_dir", "database_url")
def backup(settings: Settings, file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Copy a SQLite house to one file. Safe beside a live server."""
    from gamehouse_server.store.backup import back_up

    back_up(_sqlite_house(settings, "pg_dump"), file)
    print(f"The house is backed up in {file}. It holds NICs, addresses and coming draws, so keep it private.")


@with_settings("data_dir", "database_url")
def restore(settings: Settings, file: Annotated[Path, typer.Argument(help="A file from `backup`.")]) -> None:
    """Replace a stopped SQLite house with a backup. Its open tables close, and return their stakes."""
    from gamehouse_server.store import backup as backups

    house = _sqlite_house(settings, "pg_restore")
    with Folder(settings.data_dir).held():
        restored = backups.restore(file, house, datetime.now(UTC))
    print(f"Restored {file} into {settings.data_dir}. Open tables closed: {restored.tables_closed}.")
    if restored.set_aside:
        print(f"The house that was there is kept as {restored.set_aside}.")
    print(
        "Check `payouts` before paying: any paid since the backup are pending again, and numbers will repeat."
    )


@with_settings("data_dir", "database_url")
def move_to_postgres(settings: Settings) -> None:
    """Copy a stopped SQLite house, whole, from its folder into an empty PostgreSQL database."""
    from gamehouse_server.store import relocation

    if not isinstance(settings.database, str):
        raise OperatorError("Name the PostgreSQL database with --database-url.")
    with Folder(settings.data_dir).held():
        found = relocation.move_to_postgres(settings.sqlite_file, settings.database)
    print(f"The house is in {settings.database_name}, and passes the audit ({found.summary}).")
    print(
        f"Serve it with --database-url from now on. {settings.sqlite_file} is left behind: do not serve both."
    )


def _sqlite_house(settings: Settings, postgres_tool: str) -> Path:
    if isinstance(settings.database, str):
        raise OperatorError(f"This command is for SQLite houses. For PostgreSQL, use {postgres_tool}.")
    return settings.database
