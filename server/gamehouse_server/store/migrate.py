"""Brings a database up to this version's schema, and refuses one from a later version."""

import pkgutil

import sqlalchemy as sa

from gamehouse_server.errors import OperatorError
from gamehouse_server.store.migrations import versions

# Read from the file names, so that a database that is up to date does not pay for importing Alembic.
REVISIONS = sorted(module.name[1:5] for module in pkgutil.iter_modules(versions.__path__))

_MIGRATION_LOCK = 0x6768_0001  # a PostgreSQL advisory lock: nodes that start together migrate in turn


def stored_revision(db: sa.Connection) -> str | None:
    """None for a database that holds no house."""
    if not sa.inspect(db).has_table("alembic_version"):
        return None
    revision: str | None = db.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise OperatorError(
            f"This database was written by a newer Game House (format {revision}; this one reads up to "
            f"{REVISIONS[-1]}). It has not been changed. Upgrade Game House to open it."
        )
    return revision


def migrate(engine: sa.Engine) -> None:
    with engine.begin() as db:
        if db.dialect.name == "postgresql":
            db.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if stored_revision(db) == REVISIONS[-1]:
            return
        from alembic.command import upgrade
        from alembic.config import Config

        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "gamehouse_server.store:migrations")
        upgrade(config, "head")
