"""Copies a whole SQLite house into an empty PostgreSQL database, in one transaction."""

from pathlib import Path

import sqlalchemy as sa

from gamehouse_server.errors import OperatorError
from gamehouse_server.settings import name_of
from gamehouse_server.store import bulk, health, schema
from gamehouse_server.store.audit import Audit, audit_within
from gamehouse_server.store.database import explained, writing_engine
from gamehouse_server.store.migrate import migrate

_ROWS_A_COPY = 5000


def move_to_postgres(house: Path, url: str) -> Audit:
    """The folder's lock must be held. Nothing is committed unless the copy passes an audit."""
    if not house.exists():
        raise OperatorError(f"There is no house in {house.parent}. Name its folder with --data-dir.")
    source, target = writing_engine(house), writing_engine(url)
    try:
        with explained(house):
            migrate(source)
        with explained(url):
            health.keep_out_other_servers(target, in_cluster=False)
            migrate(target)
            with source.begin() as old, target.begin() as new:
                if new.scalar(sa.select(schema.players.c.id).limit(1)):
                    raise OperatorError(f"{name_of(url)} already holds a house. Name an empty database.")
                for table in schema.metadata.sorted_tables:
                    _copy(table, old, new)
                found = audit_within(new)
                if found.differences:
                    raise OperatorError(
                        f"The house fails the audit, so it was not moved. {found.differences[0]}"
                    )
        return found
    finally:
        source.dispose()
        target.dispose()


def _copy(table: sa.Table, old: sa.Connection, new: sa.Connection) -> None:
    for rows in old.execute(sa.select(table).execution_options(yield_per=_ROWS_A_COPY)).partitions():
        bulk.append(new, table, tuple(table.c.keys()), [tuple(row) for row in rows])
    if (counter := table.autoincrement_column) is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, counter.name)
        new.execute(sa.select(sa.func.setval(sequence, sa.func.coalesce(sa.func.max(counter), 0) + 1, False)))
    new.exec_driver_sql(f"ANALYZE {table.name}")
