"""Migrations, and the guarantees that the database itself gives."""

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from gamehouse_server.store import bulk, schema
from gamehouse_server.store.migrate import REVISIONS, migrate, stored_revision


def test_the_migrations_build_the_schema_that_the_queries_use(engine):
    migrate(engine)  # a second time
    with engine.begin() as db:
        assert stored_revision(db) == REVISIONS[-1]
        assert compare_metadata(MigrationContext.configure(db), schema.metadata) == []


def test_a_commit_is_on_disk_when_it_returns(engine):
    with engine.begin() as db:
        if db.dialect.name == "sqlite":
            assert [
                db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
            ] == ["wal", 2]
        else:
            assert db.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_a_seat_needs_a_player_and_a_table(engine):
    with pytest.raises(sa.exc.IntegrityError), engine.begin() as db:
        db.execute(sa.insert(schema.seats), {"player_id": 1, "table_id": 1})


@pytest.mark.parametrize("count", [1, 7, 1300])
def test_bulk_rows_arrive_whole_and_as_text(engine, count):
    rows = [(1, seq, f"'); --\t\\N \\ %s ? عائشہ\n{seq}", None if seq % 2 else 2**53) for seq in range(count)]
    columns = ("table_id", "seq", "body", "sent_cents")
    with engine.begin() as db:
        bulk.append(db, schema.events, columns, rows)
    with engine.begin() as db:
        assert db.execute(sa.select(*schema.events.c[columns]).order_by("seq")).all() == rows


def test_bulk_rows_are_undone_with_their_transaction(engine):
    with pytest.raises(ZeroDivisionError), engine.begin() as db:
        bulk.append(db, schema.events, ("table_id", "seq", "body"), [(1, 1, "{}")])
        raise ZeroDivisionError
    with engine.begin() as db:
        assert db.execute(sa.select(schema.events)).all() == []
