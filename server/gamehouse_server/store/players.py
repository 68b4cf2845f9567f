"""Accounts and their logins."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from gamehouse.protocol.fields import plain_code
from gamehouse.protocol.players import Player
from gamehouse_server.rules.refusal import Refusal, not_found
from gamehouse_server.rules.state import SeatState, TableState
from gamehouse_server.rules.views import place_view
from gamehouse_server.store import tables
from gamehouse_server.store.schema import logins, players, seats, to_ms

MAX_LOGINS = 50  # a player's; the oldest makes way


class Account(NamedTuple):
    id: int
    name: str
    guest: bool
    wallet_cents: int
    golden_ticket: bool
    banned: bool
    password_hash: str | None
    table_id: int | None


_ACCOUNT = sa.select(
    players.c.id,
    players.c.name,
    players.c.nic_key.is_(None),
    players.c.wallet_cents,
    players.c.golden_ticket,
    players.c.banned,
    players.c.password_hash,
    seats.c.table_id,
).select_from(players.outerjoin(seats))
_BY_ID = _ACCOUNT.where(players.c.id == sa.bindparam("player"))
_BY_TOKEN = _ACCOUNT.join(logins).where(logins.c.token_hash == sa.bindparam("token_hash"))
_CREATE = sa.insert(players).returning(players.c.id)
_LOCK = sa.select(players.c.id).where(players.c.id == sa.bindparam("player")).with_for_update(key_share=True)
_LOGINS_TO_MAKE_WAY = (
    sa.select(logins.c.token_hash)
    .where(logins.c.player_id == sa.bindparam("player"))
    .order_by(logins.c.created_ms.desc())
    .offset(MAX_LOGINS - 1)
)


def create(
    db: sa.Connection,
    now: datetime,
    name: str,
    nic: str | None,
    address: str | None,
    password_hash: str | None,
) -> int:
    row = {"name": name, "nic": nic, "address": address, "password_hash": password_hash}
    row["nic_key"] = nic and plain_code(nic)
    empty = {"wallet_cents": 0, "funded_cents": 0, "golden_ticket": False, "banned": False}
    try:
        added = db.execute(_CREATE, {**row, **empty, "created_ms": to_ms(now)})
    except sa.exc.IntegrityError:
        raise Refusal("nic_taken", "That NIC already has an account. Log in instead.") from None
    return int(added.scalar_one())


def by_id(db: sa.Connection, player_id: int) -> Account:
    row = db.execute(_BY_ID, {"player": player_id}).first()
    if row is None:
        raise not_found("player")
    return Account(*row)


def locked(db: sa.Connection, player_id: int) -> Account:
    """Holds the account still until the transaction ends. SQLite's one writer does that anyway."""
    if db.dialect.name == "postgresql":
        db.execute(_LOCK, {"player": player_id})
    return by_id(db, player_id)


def by_token(db: sa.Connection, token_hash: str) -> Account | None:
    row = db.execute(_BY_TOKEN, {"token_hash": token_hash}).first()
    return Account(*row) if row else None


def by_nic(db: sa.Connection, nic: str) -> Account | None:
    row = db.execute(_ACCOUNT.where(players.c.nic_key == plain_code(nic))).first()
    return Account(*row) if row else None


def require_welcome(account: Account) -> Account:
    if account.banned:
        raise Refusal("forbidden", "The host has banned this account.")
    return account


def seat_of(db: sa.Connection, account: Account) -> tuple[TableState, SeatState] | None:
    if account.table_id is None:
        return None
    table = tables.load(db, account.table_id).state
    seat = table.seat_of(account.id)
    return (table, seat) if seat else None


def view(db: sa.Connection, player_id: int) -> Player:
    account = by_id(db, player_id)
    seated = seat_of(db, account)
    place = place_view(*seated) if seated else None
    return Player(
        id=account.id,
        name=account.name,
        guest=account.guest,
        wallet_cents=account.wallet_cents,
        balance_cents=account.wallet_cents + (place.balance_cents if place else 0),
        golden_ticket=account.golden_ticket,
        place=place,
    )


def update(db: sa.Connection, player_id: int, **values: object) -> None:
    db.execute(sa.update(players).filter_by(id=player_id).values(values))


def add_login(db: sa.Connection, player_id: int, token_hash: str, now: datetime) -> None:
    for oldest in db.scalars(_LOGINS_TO_MAKE_WAY, {"player": player_id}).all():
        end_login(db, oldest)
    db.execute(
        sa.insert(logins), {"token_hash": token_hash, "player_id": player_id, "created_ms": to_ms(now)}
    )


def end_login(db: sa.Connection, token_hash: str) -> None:
    db.execute(sa.delete(logins).filter_by(token_hash=token_hash))


def end_logins(db: sa.Connection, player_id: int, keep: str = "") -> None:
    db.execute(sa.delete(logins).filter_by(player_id=player_id).where(logins.c.token_hash != keep))
