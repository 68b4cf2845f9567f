"""Payouts, and the entries that go with each step of one."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from gamehouse.protocol.admin import PayoutRecord
from gamehouse.protocol.cashier import Payout, PayoutMethod, PayoutStatus
from gamehouse_server.rules.payouts import entries_for, masked
from gamehouse_server.rules.refusal import Refusal, not_found
from gamehouse_server.store import ledger
from gamehouse_server.store.schema import from_ms, payouts, players, to_ms

_WITH_PAYEE = sa.select(payouts, players.c.name).join(players).order_by(payouts.c.id)


def create(
    db: sa.Connection,
    now: datetime,
    player_id: int,
    method: PayoutMethod,
    account: str | None,
    gross_cents: int,
    tax_cents: int,
) -> Payout:
    row = {"player_id": player_id, "method": method, "account": account, "status": "pending"}
    figures = {"gross_cents": gross_cents, "tax_cents": tax_cents, "created_ms": to_ms(now)}
    payout_id = db.execute(sa.insert(payouts).returning(payouts.c.id), row | figures).scalar_one()
    ledger.post(db, entries_for("pending", payout_id, player_id, gross_cents, tax_cents), now)
    return of_player(db, player_id, payout_id)


def decide(db: sa.Connection, payout_id: int, status: PayoutStatus, now: datetime) -> PayoutRecord:
    """Pays or rejects a pending payout. Repeating the same decision changes nothing."""
    pending = sa.update(payouts).filter_by(id=payout_id, status="pending")
    changed = db.execute(pending.values(status=status)).rowcount
    row = db.execute(_WITH_PAYEE.where(payouts.c.id == payout_id)).first()
    if row is None:
        raise not_found("payout")
    if row.status != status:
        raise Refusal("payout_decided", f"Payout {payout_id} is already {row.status}, and that is final.")
    if changed:
        ledger.post(db, entries_for(status, row.id, row.player_id, row.gross_cents, row.tax_cents), now)
    return _record(row)


def of_player(db: sa.Connection, player_id: int, payout_id: int) -> Payout:
    row = db.execute(sa.select(payouts).filter_by(id=payout_id, player_id=player_id)).first()
    if row is None:
        raise not_found("payout")
    return _receipt(row)


def page_of_player(db: sa.Connection, player_id: int, after_id: int, limit: int) -> list[Payout]:
    own = sa.select(payouts).filter_by(player_id=player_id).where(payouts.c.id > after_id)
    return [_receipt(row) for row in db.execute(own.order_by(payouts.c.id).limit(limit))]


def page(db: sa.Connection, status: PayoutStatus | None, after_id: int, limit: int) -> list[PayoutRecord]:
    chosen = _WITH_PAYEE.where(payouts.c.status == status) if status else _WITH_PAYEE
    return [_record(row) for row in db.execute(chosen.where(payouts.c.id > after_id).limit(limit))]


def _receipt(row: Any) -> Payout:
    return Payout(**_facts(row), account=row.account and masked(row.account))


def _record(row: Any) -> PayoutRecord:
    return PayoutRecord(**_facts(row), account=row.account, player_id=row.player_id, name=row.name)


def _facts(row: Any) -> dict[str, Any]:
    return {
        "id": row.id,
        "reference": f"GH-{row.id:06}",
        "method": row.method,
        "gross_cents": row.gross_cents,
        "tax_cents": row.tax_cents,
        "net_cents": row.gross_cents - row.tax_cents,
        "status": row.status,
        "created_at": from_ms(row.created_ms),
    }
