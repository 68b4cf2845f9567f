"""Whether this server can write to its database, and whether it is the only one that does."""

from secrets import token_hex
from typing import Any

import sqlalchemy as sa

from gamehouse_server.errors import OperatorError
from gamehouse_server.store.schema import requests

_PROBE_BYTES = 256 * 1024  # more than a busy commit, so that a nearly full disk does not pass
_SERVER_LOCK = 0x6768_0002
_LOCK_WAIT = "2s"  # for PostgreSQL to notice that the last server has died
_LONGEST_PAUSE = "10s"  # within a transaction: frees a paused node's locks if no other node can expel it
_IN_USE = (
    "Another server is already using this database. Two would not hear of each other's tables: "
    "to run several, give every one of them --nats-url."
)


def write_probe(db: sa.Connection) -> None:
    """Stores a request that has long expired, which the next keyed request clears away."""
    db.execute(sa.delete(requests).filter_by(at_ms=0))
    db.execute(
        sa.insert(requests).values(key_hash=token_hex(), fingerprint="", answer="0" * _PROBE_BYTES, at_ms=0)
    )


def keep_out_other_servers(writing: sa.Engine, in_cluster: bool) -> None:
    """On PostgreSQL the writer's connection holds a lock, which only nodes share. SQLite has the folder's."""
    if writing.dialect.name != "postgresql":
        return

    @sa.event.listens_for(writing, "connect")
    def lock(connection: Any, _: object) -> None:
        from psycopg.errors import LockNotAvailable

        try:
            if in_cluster:
                connection.execute(f"SET idle_in_transaction_session_timeout = '{_LONGEST_PAUSE}'")
            connection.execute(f"SET LOCAL lock_timeout = '{_LOCK_WAIT}'")
            connection.execute(f"SELECT pg_advisory_lock{'_shared' if in_cluster else ''}({_SERVER_LOCK})")
        except LockNotAvailable:
            connection.close()
            raise OperatorError(_IN_USE) from None
        connection.commit()
