"""What a node asks PostgreSQL now and then, in case NATS has lost the message that would have told it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from gamehouse_server.store.schema import events, logins, players, tables


def _latest(column: sa.Column[int]) -> sa.ColumnElement[int]:
    return sa.func.coalesce(
        sa.select(sa.func.max(column)).where(events.c.table_id == tables.c.id).scalar_subquery(), 0
    )


_PROGRESS = sa.select(
    tables.c.id, _latest(events.c.seq), _latest(events.c.settled_round), ~tables.c.open
).where(tables.c.id == sa.any_(sa.bindparam("ids", type_=ARRAY(sa.Integer))))
_GOOD_LOGINS = (
    sa.select(logins.c.token_hash)
    .join(players)
    .where(~players.c.banned, logins.c.token_hash == sa.any_(sa.bindparam("hashes", type_=ARRAY(sa.Text))))
)


class Progress(NamedTuple):
    table_id: int
    seq: int
    settled_round: int
    closed: bool


def progress(db: sa.Connection, table_ids: Sequence[int]) -> list[Progress]:
    return [Progress(*row) for row in db.execute(_PROGRESS, {"ids": table_ids})]


def ended_logins(db: sa.Connection, token_hashes: Collection[str]) -> set[str]:
    return set(token_hashes) - set(db.scalars(_GOOD_LOGINS, {"hashes": list(token_hashes)}))
