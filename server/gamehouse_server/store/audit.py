"""Works out every round and every balance again from what is stored.

It reads one moment of the database, in a few ordered streams, and holds one table or one player at a time.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import Any

import sqlalchemy as sa

from gamehouse.protocol.cashier import PayoutStatus
from gamehouse.protocol.money import dollars
from gamehouse.protocol.verification import Discrepancy, Verifier
from gamehouse_server.rules import transfers
from gamehouse_server.rules.history import apply
from gamehouse_server.rules.payouts import entries_for
from gamehouse_server.rules.state import TableState
from gamehouse_server.rules.transfers import Transfer
from gamehouse_server.store.event_log import EVENT
from gamehouse_server.store.schema import events, ledger, payouts, players, seats, tables
from gamehouse_server.store.work import SNAPSHOT

MAX_DIFFERENCES_NAMED = 100
_ROWS_A_FETCH = 1000
_ENTRIES = sa.select(ledger.c.id, *(ledger.c[name] for name in Transfer._fields))
_FROM_OUTSIDE = ("opening", "deposit", "credit")


@dataclass
class Audit:
    differences: list[str] = field(default_factory=list)
    difference_count: int = 0
    checked: Counter[str] = field(default_factory=lambda: Counter(players=0, tables=0, rounds=0, payouts=0))

    @property
    def summary(self) -> str:
        return ", ".join(f"{what}: {count:,}" for what, count in self.checked.items())

    def differs(self, where: str, how: object) -> None:
        self.difference_count += 1
        if len(self.differences) < MAX_DIFFERENCES_NAMED:
            self.differences.append(f"{where}: {how}")


def audit(engine: sa.Engine, draws: bool = True) -> Audit:
    """`draws` is off only for tests that script them."""
    with engine.begin() as db:
        return audit_within(db, draws)


def audit_within(db: sa.Connection, draws: bool = True) -> Audit:
    found = Audit()
    _audit_tables(db, found, draws)
    _audit_payouts(db, found)
    _audit_wallets(db, found)
    return found


class _Groups:
    """Rows sorted by an owner's id, handed out owner by owner. A row that has no owner is a difference."""

    def __init__(self, db: sa.Connection, query: sa.Select[*tuple[Any, ...]], key: str, found: Audit) -> None:
        self._groups = groupby(_stream(db, query), lambda row: int(getattr(row, key)))
        self._next = next(self._groups, None)
        self._taken = False
        self._key = key
        self._found = found

    def of(self, owner_id: float) -> Iterator[Any]:
        while self._next and (self._taken or self._next[0] < owner_id):
            if not self._taken:
                self._found.differs(f"{self._key} {self._next[0]}", "rows name it, but it does not exist")
            self._next, self._taken = next(self._groups, None), False
        if self._next and self._next[0] == owner_id:
            self._taken = True
            return self._next[1]
        return iter(())

    def finish(self) -> None:
        self.of(float("inf"))


def _stream(db: sa.Connection, query: sa.Select[*tuple[Any, ...]]) -> Iterator[Any]:
    return iter(db.execute(query.execution_options(yield_per=_ROWS_A_FETCH)))


def _entries_by(db: sa.Connection, key: str, found: Audit) -> _Groups:
    owner = ledger.c[key]
    return _Groups(db, _ENTRIES.where(owner.is_not(None)).order_by(owner, ledger.c.id), key, found)


def _audit_tables(db: sa.Connection, found: Audit, draws: bool) -> None:
    logs = _Groups(db, sa.select(events).order_by(events.c.table_id, events.c.seq), "table_id", found)
    seated = _Groups(db, sa.select(seats).order_by(seats.c.table_id), "table_id", found)
    entries = _entries_by(db, "table_id", found)
    for row in _stream(db, sa.select(tables).order_by(tables.c.id)):
        found.checked["tables"] += 1
        log, stored, holders = (
            logs.of(row.id),
            entries.of(row.id),
            {seat.player_id for seat in seated.of(row.id)},
        )
        try:
            snapshot = SNAPSHOT.validate_json(row.snapshot)
            table = TableState(row.id, snapshot.setup)
            _compare(
                _replay(table, snapshot, log, Verifier(row.id, snapshot.setup.game, draws), found), stored
            )
            if holders != {seat.player_id for seat in table.people()} or row.open == (
                table.phase == "closed"
            ):
                raise Discrepancy("its record of who is seated, or of being open, is not what its events say")
        except Discrepancy as discrepancy:
            found.differs(f"table {row.id}", discrepancy)
        except (ValueError, KeyError) as error:
            found.differs(f"table {row.id}", f"its history cannot be read ({type(error).__name__})")
    for groups in (logs, seated, entries):
        groups.finish()


def _replay(
    table: TableState, snapshot: TableState, log: Iterator[Any], verifier: Verifier, found: Audit
) -> Iterator[Transfer]:
    """The entries that a table's events call for, once the verifier has passed each event."""
    for seat in snapshot.seats.values():
        seat.leaving = None  # which no event records
    for row in log:
        event = EVENT.validate_json(row.body)
        verifier.check(event)
        settled_round = event.round if event.type == "round_settled" else None
        if (row.seq, row.settled_round) != (event.seq, settled_round):
            raise Discrepancy(f"event {event.seq} is filed in the wrong place")
        found.checked["rounds"] += settled_round is not None
        moved: list[Transfer] = []
        apply(table, event, moved)
        yield from moved
        if table.seq == snapshot.seq and table != snapshot:
            raise Discrepancy(f"its snapshot is not what its first {table.seq} events add up to")
    if table.seq < snapshot.seq:
        raise Discrepancy(f"its events after {table.seq} are missing")


def _compare(expected: Iterator[Transfer], stored: Iterator[Any]) -> None:
    for should, row in zip_longest(expected, stored):
        if row is None:
            raise Discrepancy(f"the ledger lacks {_describe(should)}")
        if should != row[1:]:
            entry = Transfer(*row[1:])
            raise Discrepancy(
                f"ledger entry {row.id} is {_describe(entry)}, and should be {_describe(should)}"
            )


def _describe(entry: Transfer | None) -> str:
    if entry is None:
        return "absent"
    notes = [f"{name} {value}" for name, value in entry._asdict().items() if value is not None][4:]
    moved = f"{entry.kind} of {dollars(entry.amount_cents)} from {entry.source} to {entry.target}"
    return f"{moved} ({', '.join(notes)})"


def _audit_payouts(db: sa.Connection, found: Audit) -> None:
    entries = _entries_by(db, "payout_id", found)
    for row in _stream(db, sa.select(payouts).order_by(payouts.c.id)):
        found.checked["payouts"] += 1
        figures = row.id, row.player_id, row.gross_cents, row.tax_cents
        try:
            steps: list[PayoutStatus] = ["pending"] if row.status == "pending" else ["pending", row.status]
            _compare((entry for step in steps for entry in entries_for(step, *figures)), entries.of(row.id))
        except (Discrepancy, KeyError) as discrepancy:
            found.differs(f"payout {row.id}", discrepancy)
    entries.finish()


def _audit_wallets(db: sa.Connection, found: Audit) -> None:
    unowned = _ENTRIES.filter_by(player_id=None, table_id=None, payout_id=None)
    for row in _stream(db, unowned):
        found.differs(f"ledger entry {row.id}", "belongs to no player, table or payout")
    entries = _entries_by(db, "player_id", found)
    for player in _stream(db, sa.select(players).order_by(players.c.id)):
        found.checked["players"] += 1
        where, wallet = f"player {player.id}", transfers.wallet_account(player.id)
        wallet_cents = funded_cents = lowest_cents = 0
        for row in entries.of(player.id):
            cents = row.amount_cents * ((row.target == wallet) - (row.source == wallet))
            wallet_cents += cents
            lowest_cents = min(lowest_cents, wallet_cents)
            if row.table_id is None:
                funded_cents += cents
                paid_in = Transfer(row.kind, transfers.OUTSIDE, wallet, row.amount_cents, player.id)
                if row.payout_id is None and (row.kind not in _FROM_OUTSIDE or paid_in != row[1:]):
                    found.differs(where, f"ledger entry {row.id} is {_describe(Transfer(*row[1:]))}")
        if lowest_cents < 0:
            found.differs(where, f"the ledger takes the wallet down to {dollars(lowest_cents)}")
        for what, held, summed in (
            ("wallet", player.wallet_cents, wallet_cents),
            ("funding", player.funded_cents, funded_cents),
        ):
            if held != summed:
                found.differs(where, f"the {what} is {dollars(held)}, and the ledger says {dollars(summed)}")
    entries.finish()
