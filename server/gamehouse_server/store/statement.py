"""A player's movements, with a running balance."""

from typing import NamedTuple

import sqlalchemy as sa

from gamehouse.protocol.cashier import Movement
from gamehouse_server.rules.transfers import change_in_balance
from gamehouse_server.store import players
from gamehouse_server.store.schema import from_ms, ledger


class Bookmark(NamedTuple):
    """Where a page ended. It carries the balance there, so that no page adds up the ones before it."""

    entry_id: int
    balance_cents: int


def page(
    db: sa.Connection, player_id: int, start: Bookmark | None, limit: int, newest_first: bool
) -> tuple[list[Movement], Bookmark | None]:
    entries = sa.select(ledger).filter_by(player_id=player_id)
    if start:
        entries = entries.where(
            ledger.c.id < start.entry_id if newest_first else ledger.c.id > start.entry_id
        )
        balance_cents = start.balance_cents
    else:
        balance_cents = players.view(db, player_id).balance_cents if newest_first else 0
    rows = db.execute(
        entries.order_by(ledger.c.id.desc() if newest_first else ledger.c.id).limit(limit + 1)
    ).all()

    movements = []
    for row in rows[:limit]:
        change_cents = change_in_balance(row.kind, row.amount_cents)
        after_cents = balance_cents if newest_first else balance_cents + change_cents
        balance_cents += -change_cents if newest_first else change_cents
        movements.append(
            Movement(
                id=row.id,
                at=from_ms(row.at_ms),
                kind=row.kind,
                amount_cents=row.amount_cents,
                change_cents=change_cents,
                balance_cents=after_cents,
                table_id=row.table_id,
                round=row.round,
                payout_id=row.payout_id,
            )
        )
    return movements, Bookmark(movements[-1].id, balance_cents) if len(rows) > limit else None
