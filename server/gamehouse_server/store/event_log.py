"""Reading a table's events. They come back as the JSON that was first sent."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from gamehouse.protocol.events import AnyEvent, BetPlaced, Event, RoundSettled
from gamehouse.protocol.fields import MAX_PAGE_ITEMS
from gamehouse.protocol.tables import PlaceBet
from gamehouse_server.store.schema import events, tables

EVENT: TypeAdapter[AnyEvent] = TypeAdapter(Event)

_AT_TABLE = events.c.table_id == sa.bindparam("table")
_AFTER = (
    sa.select(events.c.body)
    .where(_AT_TABLE, events.c.seq > sa.bindparam("seq", type_=sa.BigInteger))
    .order_by(events.c.seq)
    .limit(sa.bindparam("limit"))
)
_SETTLEMENT = sa.select(events.c.seq, events.c.body).where(
    _AT_TABLE, events.c.settled_round == sa.bindparam("round")
)
_SENT = sa.select(events.c.body, events.c.sent_cents).where(
    _AT_TABLE, events.c.sender_id == sa.bindparam("player"), events.c.seq > sa.bindparam("opened")
)
_SENT_BEFORE = _SENT.where(events.c.seq < sa.bindparam("closed"))
_IS_OPEN = sa.select(tables.c.open).where(tables.c.id == sa.bindparam("table"))


class Stretch(NamedTuple):
    bodies: Sequence[str]
    more: bool  # further events are already stored
    ended: bool  # there will never be another


def after(db: sa.Connection, table_id: int, seq: int, limit: int = MAX_PAGE_ITEMS) -> Sequence[str]:
    return db.scalars(_AFTER, {"table": table_id, "seq": seq, "limit": limit}).all()


def stretch_after(db: sa.Connection, table_id: int, seq: int, limit: int) -> Stretch:
    bodies = after(db, table_id, seq, limit + 1)
    more = len(bodies) > limit
    return Stretch(bodies[:limit], more, not more and not db.scalar(_IS_OPEN, {"table": table_id}))


def settlement(db: sa.Connection, table_id: int, round: int) -> RoundSettled | None:
    row = db.execute(_SETTLEMENT, {"table": table_id, "round": round}).first()
    return RoundSettled.model_validate_json(row.body) if row else None


def earlier_copy(db: sa.Connection, table_id: int, player_id: int, sent: PlaceBet) -> BetPlaced | None:
    """The stored bet that `sent` repeats, if there is one. It lies between two settlements."""
    opened = db.scalar(_SETTLEMENT, {"table": table_id, "round": sent.round - 1}) if sent.round != 1 else 0
    if opened is None:
        return None
    closed = db.scalar(_SETTLEMENT, {"table": table_id, "round": sent.round})
    between = {"table": table_id, "player": player_id, "opened": opened, "closed": closed}
    row = db.execute(_SENT_BEFORE if closed else _SENT, between).first()
    if row is None:
        return None
    bet = BetPlaced.model_validate_json(row.body)
    return (
        bet if (bet.number, row.sent_cents, bet.salt) == (sent.number, sent.amount_cents, sent.salt) else None
    )
