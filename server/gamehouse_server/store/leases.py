"""Which node owns which table. For PostgreSQL only: a house on one node has no leases.

A table's lease is its `owner` and `epoch`, and lasts while that node keeps its row in `nodes` alive. Expiry
only decides when to take a table over. What makes that safe is the fence, which trusts no clock.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, insert

from gamehouse_server.store.schema import nodes, tables

_NOW_MS = sa.cast(sa.extract("epoch", sa.func.clock_timestamp()) * 1000, sa.BigInteger)  # the database's
_AMONG = tables.c.id == sa.any_(sa.bindparam("ids", type_=ARRAY(sa.Integer)))
_FENCE = sa.select(tables.c.id, tables.c.epoch).where(_AMONG).with_for_update(read=True)
_DISCONNECT = sa.text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE application_name = :name AND usename = current_user"
)


class Lease(NamedTuple):
    table_id: int
    epoch: int  # goes up with every change of owner


def connection_name(node: str) -> str:
    return f"gamehouse {node}"


def lost(db: sa.Connection, held: Collection[Lease]) -> set[Lease]:
    """The fence. The leases that are not lost cannot change hands until this transaction ends."""
    if not held:
        return set()
    current = db.execute(_FENCE, {"ids": [lease.table_id for lease in held]})
    return set(held) - {Lease(*row) for row in current}


def renew(db: sa.Connection, node: str, seconds: float) -> None:
    expiry = {"expires_ms": _NOW_MS + round(seconds * 1000)}
    db.execute(
        insert(nodes).values(id=node, **expiry).on_conflict_do_update(index_elements=["id"], set_=expiry)
    )


def resign(db: sa.Connection, node: str) -> None:
    db.execute(sa.delete(nodes).filter_by(id=node))


def expel_expired(db: sa.Connection, besides: str) -> Sequence[str]:
    """Also cuts their connections: a node paused in the middle of a commit would keep its locks."""
    expired = sa.select(nodes.c.id).where(nodes.c.expires_ms < _NOW_MS, nodes.c.id != besides)
    names = db.scalars(expired).all()
    if not names:
        return []
    for node in names:
        db.execute(_DISCONNECT, {"name": connection_name(node)})
    free = expired.where(nodes.c.id.in_(names)).with_for_update(skip_locked=True)
    return db.scalars(sa.delete(nodes).where(nodes.c.id.in_(free)).returning(nodes.c.id)).all()


def held_by(db: sa.Connection, node: str) -> dict[int, Lease]:
    held = sa.select(tables.c.id, tables.c.epoch).filter_by(open=True, owner=node).order_by(tables.c.id)
    return {row.id: Lease(*row) for row in db.execute(held)}


def census(db: sa.Connection) -> tuple[Counter[str], bool]:
    """Each living node's number of open tables, and whether some table has no living owner."""
    owned = sa.select(tables.c.owner, sa.func.count()).filter_by(open=True).group_by(tables.c.owner)
    counts = dict(db.execute(owned).all())
    loads = Counter({node: counts.pop(node, 0) for node in db.scalars(sa.select(nodes.c.id))})
    return loads, bool(counts)


def orphans(db: sa.Connection) -> Sequence[int]:
    """Locks them for `assign`, skipping any that another node is already placing."""
    unowned = ~sa.exists().where(nodes.c.id == tables.c.owner)
    found = sa.select(tables.c.id).where(tables.c.open, unowned).order_by(tables.c.id)
    return db.scalars(found.with_for_update(key_share=True, skip_locked=True)).all()


def assign(db: sa.Connection, table_ids: Sequence[int], node: str) -> None:
    moving = sa.update(tables).where(_AMONG).values(owner=node, epoch=tables.c.epoch + 1)
    db.execute(moving, {"ids": list(table_ids)})


def give(db: sa.Connection, owner: str, heir: str, most: int) -> Sequence[int]:
    """Skips tables with a commit under way, which may be waiting for a paused node that only we can expel."""
    owned = sa.select(tables.c.id).filter_by(open=True, owner=owner).order_by(tables.c.id).limit(most)
    given = db.scalars(owned.with_for_update(key_share=True, skip_locked=True)).all()
    assign(db, given, heir)
    return given


def owner_of(db: sa.Connection, table_id: int, otherwise: str) -> str | None:
    """None until a keeper places a table from before the cluster. A closed or missing one is `otherwise`."""
    row = db.execute(sa.select(tables.c.owner).filter_by(id=table_id, open=True)).first()
    return row.owner if row else otherwise


def house_name(db: sa.Connection) -> str:
    """The same on every node, and different for every database, so that houses can share one NATS."""
    query = "SELECT system_identifier || '-' || oid FROM pg_control_system(), pg_database"
    return str(db.scalar(sa.text(f"{query} WHERE datname = current_database()")))
