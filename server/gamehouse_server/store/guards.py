"""Players' own limits, and the day's losses that they are held against."""

from datetime import datetime

import sqlalchemy as sa
from pydantic import TypeAdapter

from gamehouse_server.rules.limits import Guard, OwnLimits
from gamehouse_server.rules.transfers import GAINS, LOSSES, change_in_balance
from gamehouse_server.store.schema import ledger, players, to_ms

_LIMITS = TypeAdapter(OwnLimits)
_STORED = sa.select(players.c.own_limits).where(players.c.id == sa.bindparam("player"))


def limits_of(db: sa.Connection, player_id: int) -> OwnLimits:
    stored = db.scalar(_STORED, {"player": player_id})
    return _LIMITS.validate_json(stored) if stored else OwnLimits()


def save_limits(db: sa.Connection, player_id: int, limits: OwnLimits) -> None:
    db.execute(
        sa.update(players).filter_by(id=player_id).values(own_limits=_LIMITS.dump_json(limits).decode())
    )


def guard_of(db: sa.Connection, player_id: int, now: datetime) -> Guard | None:
    """None for the many players who have set no limit."""
    limits = limits_of(db, player_id).at(now)
    return None if limits == OwnLimits() else Guard(limits, now.date(), lost_today(db, player_id, now))


def lost_today(db: sa.Connection, player_id: int, now: datetime) -> int:
    """Net of winnings, so it may be negative. Reads back only as far as midnight, UTC."""
    midnight_ms = to_ms(now.replace(hour=0, minute=0, second=0, microsecond=0))
    own = ledger.c.player_id == player_id
    last_before = sa.select(ledger.c.id).where(own, ledger.c.at_ms < midnight_ms).order_by(ledger.c.id.desc())
    today = ledger.c.id > (db.scalar(last_before.limit(1)) or 0)
    totals = sa.select(ledger.c.kind, sa.func.sum(ledger.c.amount_cents)).group_by(ledger.c.kind)
    played = totals.where(own, today, ledger.c.kind.in_(GAINS + LOSSES))
    return -sum(change_in_balance(kind, int(cents)) for kind, cents in db.execute(played))
