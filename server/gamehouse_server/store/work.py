"""Turns what tables have decided into rows, and stores many tables' rows together."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from gamehouse_server.rules.dealer import Changes
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.state import TableState
from gamehouse_server.store import bulk, ledger
from gamehouse_server.store.schema import events, players, seats, tables

SNAPSHOT = TypeAdapter(TableState)
SNAPSHOT_EVERY_EVENTS = 128  # bounds the tail that a reload or a read must replay

_EVENT_COLUMNS = ("table_id", "seq", "body", "sender_id", "sent_cents", "settled_round")
_NO_SENDER = (None, None)
_GRANT_TICKETS = (
    sa.update(players)
    .where(players.c.id.in_(sa.bindparam("winners", expanding=True)), ~players.c.golden_ticket)
    .values(golden_ticket=True)
)
_FREE_SEATS = sa.delete(seats).where(seats.c.player_id.in_(sa.bindparam("departed", expanding=True)))
_SAVE_SNAPSHOT = sa.update(tables).where(tables.c.id == sa.bindparam("table"))


@dataclass(slots=True)
class Work:
    """One table's part of a commit. It shares nothing with the live table, so another thread may store it."""

    changes: Changes
    bodies: list[str]
    event_rows: list[tuple[Any, ...]]
    snapshot: dict[str, Any] | None


def work_of(table: TableState, changes: Changes) -> Work:
    bodies, rows = [], []
    for event in changes.events:
        body = event.__pydantic_serializer__.to_json(event).decode()  # `model_dump_json`, at half the cost
        settled_round = event.round if event.type == "round_settled" else None
        bodies.append(body)
        rows.append((table.id, event.seq, body, *changes.senders.get(event.seq, _NO_SENDER), settled_round))
    due = changes.needs_snapshot or table.seq % SNAPSHOT_EVERY_EVENTS < len(bodies)
    return Work(changes, bodies, rows, _snapshot_of(table) if due else None)


def record(db: sa.Connection, works: Sequence[Work], now: datetime) -> None:
    bulk.append(db, events, _EVENT_COLUMNS, [row for work in works for row in work.event_rows])
    ledger.post(db, [entry for work in works for entry in work.changes.ledger], now)
    if winners := [player_id for work in works for player_id in work.changes.tickets]:
        db.execute(_GRANT_TICKETS, {"winners": winners})
    if departed := [player_id for work in works for player_id in work.changes.departed]:
        db.execute(_FREE_SEATS, {"departed": departed})
    if snapshots := [work.snapshot for work in works if work.snapshot]:
        db.execute(_SAVE_SNAPSHOT, snapshots)


def _snapshot_of(table: TableState) -> dict[str, Any]:
    setup, is_open = table.setup, table.phase != "closed"
    shared = is_open and setup.host_id is None and not GAMES[setup.game].single_player
    return {
        "table": table.id,
        "open": is_open,
        "quick_join": setup.game if shared and len(table.people()) < setup.seat_count else None,
        "snapshot": SNAPSHOT.dump_json(table).decode(),
        "snapshot_seq": table.seq,
    }
