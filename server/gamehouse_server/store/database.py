"""Opens SQLite or PostgreSQL so that both give the same guarantees."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from gamehouse_server.errors import OperatorError
from gamehouse_server.settings import name_of
from gamehouse_server.store.leases import connection_name
from gamehouse_server.store.migrate import REVISIONS, stored_revision

READERS = 3  # threads, each with a connection
_POSTGRES_WAIT_SECONDS = 5  # to connect, and for a silent server to be given up

Location = Path | str  # a SQLite file, or a PostgreSQL URL


def writing_engine(location: Location, node: str | None = None) -> sa.Engine:
    """One connection, whose commits are on disk when they return."""
    if isinstance(location, str):
        return _postgres(location, pool_size=1, isolation_level="READ COMMITTED", node=node)
    pragmas = (
        "journal_mode=WAL",
        "synchronous=FULL",
        "foreign_keys=ON",
        "cache_size=-16000",
        "wal_autocheckpoint=4000",
    )
    return _sqlite(
        location, pool_size=1, begin=lambda db: db.exec_driver_sql("BEGIN IMMEDIATE"), pragmas=pragmas
    )


def reading_engine(location: Location) -> sa.Engine:
    """Each transaction sees one moment, however many queries it makes."""
    if isinstance(location, str):
        return _postgres(location, pool_size=READERS, isolation_level="REPEATABLE READ")
    # This BEGIN cannot fail, and through SQLAlchemy it would cost as much as the query that follows.
    return _sqlite(
        location,
        pool_size=READERS,
        begin=lambda db: db.connection.execute("BEGIN"),
        pragmas=("query_only=ON",),
    )


@contextmanager
def open_for_reading(location: Location) -> Iterator[sa.Engine]:
    """For the operator's commands, which may run beside a live server."""
    if isinstance(location, Path) and not location.exists():
        raise OperatorError(f"There is no house in {location.parent}. Name its folder with --data-dir.")
    engine = reading_engine(location)
    try:
        with explained(location):
            with engine.begin() as db:
                revision = stored_revision(db)
            if revision is None:
                raise OperatorError(f"There is no house in {name_of(location)}.")
            if revision != REVISIONS[-1]:
                raise OperatorError("This house is from an older version. Serve it once, to upgrade it.")
            yield engine
    finally:
        engine.dispose()


@contextmanager
def explained(location: Location) -> Iterator[None]:
    """Turns a database's failure into a line for the operator."""
    try:
        yield
    except sa.exc.DBAPIError as error:
        raise OperatorError(f"Cannot use the database {name_of(location)}: {cause_of(error)}") from error


def cause_of(error: BaseException) -> str:
    """The first line only: PostgreSQL's further lines quote the rows, which may hold a NIC."""
    cause = error.orig if isinstance(error, sa.exc.DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def _sqlite(
    path: Path, pool_size: int, begin: Callable[[sa.Connection], object], pragmas: tuple[str, ...]
) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)), pool_size=pool_size, max_overflow=0, hide_parameters=True
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # left to itself, the driver begins too late: after the reads
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    sa.event.listen(engine, "begin", begin)
    return engine


def _postgres(url: str, pool_size: int, isolation_level: str, node: str | None = None) -> sa.Engine:
    try:
        return sa.create_engine(
            sa.make_url(url).set(drivername="postgresql+psycopg"),
            pool_size=pool_size,
            max_overflow=0,
            pool_pre_ping=True,
            isolation_level=isolation_level,
            hide_parameters=True,
            connect_args={
                "connect_timeout": _POSTGRES_WAIT_SECONDS,
                "tcp_user_timeout": _POSTGRES_WAIT_SECONDS * 1000,
                "client_encoding": "utf8",
                "application_name": connection_name(node) if node else "gamehouse",
            },
        )
    except ImportError as error:
        raise OperatorError("PostgreSQL needs the cluster extra: pip install '.[cluster]'") from error
    except (sa.exc.ArgumentError, ValueError) as error:
        raise OperatorError("database_url: must look like postgresql://user:password@host/name") from error
