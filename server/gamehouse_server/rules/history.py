"""What each event does to a table and to its money.

Playing, reloading and auditing all go through `apply`, so the events, the state and the ledger cannot drift.
"""

from collections.abc import Callable
from typing import Any

from gamehouse.protocol import events
from gamehouse_server.rules.state import SeatState, TableState
from gamehouse_server.rules.transfers import (
    RESERVE,
    Kind,
    Transfer,
    seat_account,
    table_account,
    wallet_account,
)


def apply(table: TableState, event: events.AnyEvent, ledger: list[Transfer]) -> None:
    """Changes `table`, and appends to `ledger` the money that the event moves."""
    table.seq = event.seq
    _EFFECTS[event.type](table, event, ledger)


def _seat_taken(table: TableState, event: events.SeatTaken, ledger: list[Transfer]) -> None:
    cents, late = event.balance_cents, table.deadline is not None
    seat = SeatState(event.seat, event.player_id, event.name, cents, event.rounds_left, excused=late)
    table.seats = dict(sorted({**table.seats, seat.number: seat}.items()))
    account = seat_account(table.id, seat.number)
    ledger.append(Transfer("buy_in", _funds_of(seat), account, cents, seat.player_id, table.id, None, cents))


def _seat_left(table: TableState, event: events.SeatLeft, ledger: list[Transfer]) -> None:
    seat = table.seats.pop(event.seat)
    if seat.bet:
        ledger.append(_pay_seat(table, seat, "stake_returned", seat.bet.amount_cents))
    if cents := seat.balance_cents:
        account, funds = seat_account(table.id, seat.number), _funds_of(seat)
        ledger.append(Transfer("seat_returned", account, funds, cents, seat.player_id, table.id, None, 0))


def _round_started(table: TableState, event: events.RoundStarted, ledger: list[Transfer]) -> None:
    table.phase, table.round, table.settled = "betting", event.round, False
    table.commitment, table.next_commitment, table.salt = event.commitment, event.next_commitment, event.salt


def _bet_placed(table: TableState, event: events.BetPlaced, ledger: list[Transfer]) -> None:
    seat = table.seats[event.seat]
    seat.bet, seat.misses = event, 0
    if seat.rounds_left:
        seat.rounds_left -= 1
    ledger.append(_pay_seat(table, seat, "stake", -event.amount_cents))


def _clock_started(table: TableState, event: events.ClockStarted, ledger: list[Transfer]) -> None:
    table.deadline = event.deadline


def _round_settled(table: TableState, event: events.RoundSettled, ledger: list[Transfer]) -> None:
    owed = [result.balance_cents - table.seats[result.seat].balance_cents for result in event.results]
    if (short_cents := sum(owed) - table.balance_cents) > 0:
        table.balance_cents += short_cents
        account = table_account(table.id)
        ledger.append(Transfer("top_up", RESERVE, account, short_cents, None, table.id, table.round))
    for result, cents in zip(event.results, owed, strict=True):
        if cents:
            kind: Kind = "winnings" if result.won else "stake_returned" if cents > 0 else "extra_loss"
            ledger.append(_pay_seat(table, table.seats[result.seat], kind, cents))

    salts = []
    for seat in table.seats.values():
        if seat.bet is None:
            seat.misses += not seat.excused and seat.player_id is not None
        elif seat.bet.salt:
            salts.append(seat.bet.salt)
        seat.bet, seat.excused = None, False
    table.settled, table.deadline, table.next_salt = True, None, ",".join(salts)


def _table_waiting(table: TableState, event: events.TableWaiting, ledger: list[Transfer]) -> None:
    table.phase = "waiting"


def _table_closed(table: TableState, event: events.TableClosed, ledger: list[Transfer]) -> None:
    if cents := table.balance_cents:
        ledger.append(Transfer("table_closed", table_account(table.id), RESERVE, cents, None, table.id))
    table.phase, table.balance_cents = "closed", 0


def _funds_of(seat: SeatState) -> str:
    return RESERVE if seat.player_id is None else wallet_account(seat.player_id)


def _pay_seat(table: TableState, seat: SeatState, kind: Kind, cents: int) -> Transfer:
    """Moves money from the table balance to a seat, or the other way if `cents` is negative."""
    table.balance_cents -= cents
    seat.balance_cents += cents
    source, target = table_account(table.id), seat_account(table.id, seat.number)
    if cents < 0:
        source, target, cents = target, source, -cents
    return Transfer(kind, source, target, cents, seat.player_id, table.id, table.round, seat.balance_cents)


_EFFECTS: dict[str, Callable[[TableState, Any, list[Transfer]], None]] = {
    "seat_taken": _seat_taken,
    "seat_left": _seat_left,
    "round_started": _round_started,
    "bet_placed": _bet_placed,
    "clock_started": _clock_started,
    "round_settled": _round_settled,
    "table_waiting": _table_waiting,
    "table_closed": _table_closed,
}
