"""Opening tables, seating players at them, and reading them back."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from gamehouse.protocol.fields import GameName
from gamehouse_server.rules.history import apply
from gamehouse_server.rules.refusal import Refusal, not_found
from gamehouse_server.rules.state import TableState
from gamehouse_server.store import event_log
from gamehouse_server.store.schema import players, seats, tables, visitors
from gamehouse_server.store.work import SNAPSHOT

_QUICK_JOIN_LOCK = 0x6768_0003
_TABLE = sa.select(tables).where(tables.c.id == sa.bindparam("table"))
_INVITED_TO = sa.select(tables).where(tables.c.invite == sa.bindparam("invite"))
_SEAT = sa.select(seats.c.table_id).where(seats.c.player_id == sa.bindparam("player"))
_HAS_SAT = sa.select(visitors.c.player_id).where(
    visitors.c.table_id == sa.bindparam("table"), visitors.c.player_id == sa.bindparam("player")
)


class Viewer(NamedTuple):
    """What a caller has shown, which decides the tables that they may read."""

    player_id: int | None = None
    invite: str | None = None


class StoredTable(NamedTuple):
    state: TableState
    secret_key: bytes
    public: bool
    owner: str | None
    epoch: int


def create(db: sa.Connection, game: GameName, host_id: int | None, invite: str | None, public: bool) -> int:
    """Gives the table its number. Its key and first snapshot must follow in the same transaction."""
    row = {"game": game, "host_id": host_id, "invite": invite, "public": public, "open": True}
    blanks = {"secret_key": b"", "snapshot": "", "snapshot_seq": 0}
    return int(db.execute(sa.insert(tables).returning(tables.c.id), row | blanks).scalar_one())


def set_key(db: sa.Connection, table_id: int, secret_key: bytes) -> None:
    db.execute(sa.update(tables).where(tables.c.id == table_id).values(secret_key=secret_key))


def claim_seat(db: sa.Connection, player_id: int, table_id: int, public: bool, spends_ticket: bool) -> None:
    """The player's row must be locked, so that two claims cannot both find no seat."""
    if db.scalar(_SEAT, {"player": player_id}):
        raise Refusal("already_seated", "You already have a seat. Leave it first, or ask to move.")
    if spends_ticket:
        holder = sa.update(players).where(players.c.id == player_id, players.c.golden_ticket)
        if not db.execute(holder.values(golden_ticket=False)).rowcount:
            raise no_ticket()
    db.execute(sa.insert(seats), {"player_id": player_id, "table_id": table_id})
    if not public and not db.scalar(_HAS_SAT, {"table": table_id, "player": player_id}):
        db.execute(sa.insert(visitors), {"player_id": player_id, "table_id": table_id})


def no_ticket() -> Refusal:
    return Refusal("no_golden_ticket", "The Golden Table is for winners. Win a round of dice first.")


def load(db: sa.Connection, table_id: int) -> StoredTable:
    return _restore(db, _row(db, table_id))


def load_for(db: sa.Connection, table_id: int, viewer: Viewer) -> StoredTable:
    return _restore(db, require_visible(db, table_id, viewer))


def require_visible(db: sa.Connection, table_id: int, viewer: Viewer) -> sa.Row[*tuple[object, ...]]:
    row = _row(db, table_id)
    if row.public or (viewer.invite and viewer.invite == row.invite):
        return row
    player_id = viewer.player_id
    if player_id and (
        player_id == row.host_id or db.scalar(_HAS_SAT, {"table": table_id, "player": player_id})
    ):
        return row
    raise not_found("table")


def is_public(db: sa.Connection, table_id: int) -> bool:
    return bool(_row(db, table_id).public)


def invited_to(db: sa.Connection, invite: str) -> StoredTable:
    row = db.execute(_INVITED_TO, {"invite": invite}).first()
    if row is None:
        raise not_found("invite")
    return _restore(db, row)


def lobby(db: sa.Connection, after_id: int, limit: int) -> list[TableState]:
    listed = sa.select(tables).filter_by(open=True, public=True).where(tables.c.id > after_id)
    return [_restore(db, row).state for row in db.execute(listed.order_by(tables.c.id).limit(limit)).all()]


def with_room(db: sa.Connection, game: GameName, limit: int) -> Sequence[int]:
    return db.scalars(
        sa.select(tables.c.id).filter_by(quick_join=game).order_by(tables.c.id).limit(limit)
    ).all()


def open_ids(db: sa.Connection) -> Sequence[int]:
    return db.scalars(sa.select(tables.c.id).filter_by(open=True).order_by(tables.c.id)).all()


def room_besides(db: sa.Connection, game: GameName, tried: Collection[int]) -> int | None:
    """A table that has opened since quick-join looked. Holds off other nodes until this transaction ends."""
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_QUICK_JOIN_LOCK)))
    newest = db.scalar(sa.select(sa.func.max(tables.c.id)).filter_by(quick_join=game))
    return None if newest in tried else newest


def count_hosted(db: sa.Connection, host_id: int) -> int:
    hosted = sa.select(sa.func.count()).select_from(tables).filter_by(host_id=host_id, open=True)
    return db.execute(hosted).scalar_one()


def _row(db: sa.Connection, table_id: int) -> sa.Row[*tuple[object, ...]]:
    row = db.execute(_TABLE, {"table": table_id}).first()
    if row is None:
        raise not_found("table")
    return row


def _restore(db: sa.Connection, row: sa.Row[*tuple[object, ...]]) -> StoredTable:
    state = SNAPSHOT.validate_json(row.snapshot)
    for body in event_log.after(db, row.id, row.snapshot_seq) if row.open else ():
        apply(state, event_log.EVENT.validate_json(body), [])
    return StoredTable(state, row.secret_key, row.public, row.owner, row.epoch)
