"""Every player's balance and net winnings, at a cost that does not grow with the history.

Winnings are what a player has, less what they were funded with. A seat's balance is on its latest entry.
"""

import sqlalchemy as sa

from gamehouse.protocol.admin import PlayerRecord
from gamehouse.protocol.cashier import Standing
from gamehouse_server.store.schema import events, from_ms, ledger, players, seats

_latest = ledger.alias("latest")
_latest_id = (
    sa.select(ledger.c.id)
    .where(ledger.c.player_id == seats.c.player_id, ledger.c.seat_cents.is_not(None))
    .order_by(ledger.c.id.desc())
    .limit(1)
    .correlate(seats)
    .scalar_subquery()
)
_WITH_SEATS = players.outerjoin(seats).outerjoin(_latest, _latest.c.id == _latest_id)

_settled = sa.exists().where(
    events.c.table_id == _latest.c.table_id, events.c.settled_round == _latest.c.round
)
_in_play = sa.case((sa.and_(_latest.c.kind == "stake", ~_settled), _latest.c.amount_cents), else_=0)
_BALANCE = (players.c.wallet_cents + sa.func.coalesce(_latest.c.seat_cents, 0)).label("balance_cents")
_NET = (_BALANCE + _in_play - players.c.funded_cents).label("net_cents")
_SIGNED_UP = players.c.nic_key.is_not(None)


def standings(db: sa.Connection, skip: int, limit: int) -> list[Standing]:
    nets = sa.select(players.c.id, players.c.name, _NET).select_from(_WITH_SEATS).where(_SIGNED_UP).subquery()
    rank = sa.func.rank().over(order_by=nets.c.net_cents.desc()).label("rank")
    rows = db.execute(sa.select(nets, rank).order_by(rank, nets.c.id).offset(skip).limit(limit))
    return [Standing(rank=row.rank, player_id=row.id, name=row.name, net_cents=row.net_cents) for row in rows]


def roster(db: sa.Connection, after_id: int, limit: int) -> list[PlayerRecord]:
    """For the operator. It has no NICs or addresses, since a terminal's output ends up in logs."""
    everyone = sa.select(players, seats.c.table_id, _BALANCE, _NET).select_from(_WITH_SEATS)
    return [
        PlayerRecord(
            id=row.id,
            name=row.name,
            guest=row.nic_key is None,
            banned=row.banned,
            balance_cents=row.balance_cents,
            net_cents=row.net_cents,
            table_id=row.table_id,
            created_at=from_ms(row.created_ms),
        )
        for row in db.execute(everyone.where(players.c.id > after_id).order_by(players.c.id).limit(limit))
    ]
