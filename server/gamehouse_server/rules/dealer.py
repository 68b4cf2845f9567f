"""The table state machine: everything that happens at a table without being asked for."""

from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import TypeVar

from gamehouse.protocol import events
from gamehouse.protocol.events import AnyEvent
from gamehouse.protocol.fairness import commitment_to
from gamehouse_server.rules.chance import Chance
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.history import apply
from gamehouse_server.rules.limits import Guard
from gamehouse_server.rules.state import SeatState, TableState
from gamehouse_server.rules.transfers import Transfer, change_in_balance

MAX_MISSES = 3
HOLD = timedelta(seconds=10)  # how long a seat, or a new house table, waits for someone on their way to it
_BOT_BUY_IN_CENTS = 1000_00
_BOT_MIN_BETS = 20  # where the smallest bet is high, a bot buys in for this many

Emitted = TypeVar("Emitted", bound=AnyEvent)


@dataclass(slots=True)
class Changes:
    """What has been decided and must be stored, all or nothing."""

    events: list[AnyEvent] = field(default_factory=list)
    ledger: list[Transfer] = field(default_factory=list)
    # By seq: who sent a bet, and its amount as sent, by which a repeat is known.
    senders: dict[int, tuple[int, int | None]] = field(default_factory=dict)
    tickets: list[int] = field(default_factory=list)
    # Players who gave up their seats. One who is broke moves no money, so the ledger cannot tell.
    departed: list[int] = field(default_factory=list)
    needs_snapshot: bool = False

    def __bool__(self) -> bool:
        return self.needs_snapshot or bool(self.events)


class Dealer:
    """Runs one table. Its clocks are not stored, so a new dealer starts them all afresh."""

    def __init__(self, table: TableState, chance: Chance, idle_seconds: float, now: datetime) -> None:
        self.table = table
        self.game = GAMES[table.setup.game]
        self.chance = chance
        self.now = now
        self.changes = Changes()
        self.holds: dict[int, datetime] = {}  # until when a seat is kept, by player
        self.guards: dict[int | None, Guard] = {}  # by player, for those who have set themselves limits
        self._ticketed: frozenset[int] = frozenset()  # nobody can spend a ticket while they sit here
        self._idle = timedelta(seconds=idle_seconds)
        self._idle_at = {seat.number: now + self._idle for seat in table.people()}
        self._close_at = now + (HOLD if table.setup.host_id is None else self._idle)  # if nobody sits
        if table.deadline:
            self._start_clock()

    def fork(self) -> "Dealer":
        """A twin to go back to, should the store refuse what this one decides next. The two share holds."""
        twin = copy(self)
        twin.table = replace(
            self.table, seats={number: copy(seat) for number, seat in self.table.seats.items()}
        )
        twin.guards = {player_id: copy(guard) for player_id, guard in self.guards.items()}
        twin.changes, twin._idle_at = Changes(), dict(self._idle_at)
        return twin

    def take_changes(self) -> Changes:
        changes, self.changes = self.changes, Changes()
        return changes

    def advance(self) -> None:
        """Does all that is due by `now`, until the table must wait for a person or for a clock."""
        table = self.table
        while table.phase != "closed":
            self._release_seats()
            people = table.people()
            if not people and self.now >= self._closing_time():
                self.close()
                return
            if table.setup.bots and (people or table.setup.host_id is not None):
                self._seat_bots()
            if not self._can_play(len(people)):
                if table.phase == "betting":
                    self._emit(events.TableWaiting)
                return
            if table.settled or table.phase == "waiting":
                self._open_round()
            if not self._betting_is_over(people):
                return
            self._settle()

    def next_wake(self) -> datetime | None:
        """When `advance` may next have something to do. Only a new deadline or seat brings that closer."""
        table = self.table
        if table.phase == "closed":
            return None
        if not self._idle_at:
            return self._closing_time()
        # A seat that is past its idle time has a bet in play, and goes when that settles.
        times = [at for number, at in self._idle_at.items() if at > self.now or not table.seats[number].bet]
        if table.deadline:
            times.append(table.deadline)
        return min(times)

    def seat(self, number: int, player_id: int | None, name: str, buy_in_cents: int) -> SeatState:
        self._emit(
            events.SeatTaken,
            seat=number,
            player_id=player_id,
            name=name,
            bot=player_id is None,
            balance_cents=buy_in_cents,
            rounds_left=0 if player_id is None else self.game.lock_rounds,
        )
        if player_id is not None:
            self._idle_at[number] = self.now + self._idle
            self.changes.needs_snapshot = True
        return self.table.seats[number]

    def unseat(self, seat: SeatState, reason: events.LeaveReason) -> None:
        cents = seat.balance_cents + (seat.bet.amount_cents if seat.bet else 0)
        self._emit(events.SeatLeft, seat=seat.number, balance_cents=cents, reason=reason)
        if seat.player_id is not None:
            del self._idle_at[seat.number]
            self.guards.pop(seat.player_id, None)
            self._ticketed -= {seat.player_id}
            self._close_at = self.now if self.table.setup.host_id is None else self.now + self._idle
            self.changes.departed.append(seat.player_id)
            self.changes.needs_snapshot = True

    def mark_leaving(self, seat: SeatState, reason: events.LeaveReason) -> None:
        seat.leaving = reason
        self.changes.needs_snapshot = True

    def place(
        self,
        seat: SeatState,
        number: int,
        stake_cents: int,
        salt: str | None = None,
        *,
        auto: bool = False,
        adjusted: bool = False,
    ) -> events.BetPlaced:
        bet = self._emit(
            events.BetPlaced,
            round=self.table.round,
            seat=seat.number,
            number=number,
            amount_cents=stake_cents,
            salt=salt,
            auto=auto,
            adjusted=adjusted,
        )
        if seat.player_id is not None:
            if not auto:
                self._idle_at[seat.number] = self.now + self._idle
            if self.table.deadline is None:
                self._start_clock()
        return bet

    def close(self, *, draw_is_secret: bool = True) -> None:
        """Ends the table, locks and all. A round that a person has bet on settles, if it can be trusted."""
        if self.table.deadline and draw_is_secret:
            self._settle()
        for seat in list(self.table.seats.values()):
            self.unseat(seat, "replaced" if seat.player_id is None and seat.bet else "removed")
        self._emit(events.TableClosed)
        self.changes.needs_snapshot = True

    def _emit(self, kind: type[Emitted], **fields: object) -> Emitted:
        fields["seq"], fields["at"] = self.table.seq + 1, self.now
        event: Emitted = kind.__pydantic_validator__.validate_python(fields)  # `kind(**fields)`, but quicker
        ledger = self.changes.ledger
        already = len(ledger)
        apply(self.table, event, ledger)
        self.changes.events.append(event)
        if self.guards:
            for entry in ledger[already:]:
                if guard := self.guards.get(entry.player_id):
                    guard.count(change_in_balance(entry.kind, entry.amount_cents), self.now)
        return event

    def _closing_time(self) -> datetime:
        return max([self._close_at, *self.holds.values()])

    def _release_seats(self) -> None:
        """A seat with a bet in play is never given up."""
        for seat in [seat for seat in self.table.seats.values() if seat.bet is None]:
            if seat.balance_cents < self.table.setup.min_bet_cents:
                self.unseat(seat, "broke")
            elif seat.player_id is not None:
                if not seat.leaving and self.now >= self._idle_at[seat.number]:
                    self.mark_leaving(seat, "idle")
                if seat.leaving and (not seat.rounds_left or seat.leaving == "removed"):
                    self.unseat(seat, seat.leaving)
                elif seat.misses >= MAX_MISSES:  # never a locked seat, whose turns are all taken for it
                    self.unseat(seat, "missed")

    def _seat_bots(self) -> None:
        setup = self.table.setup
        for number in range(1, setup.seat_count + 1):
            if number not in self.table.seats:
                buy_in_cents = max(_BOT_BUY_IN_CENTS, _BOT_MIN_BETS * setup.min_bet_cents)
                self.seat(number, None, f"Bot {number}", buy_in_cents)

    def _can_play(self, people: int) -> bool:
        table = self.table
        if table.deadline:
            return True
        needed = 1 if table.round else table.setup.min_players
        return people >= needed and len(table.seats) >= self.game.seat_counts[0]

    def _open_round(self) -> None:
        table, resuming = self.table, not self.table.settled
        round, promised = (
            (table.round, table.commitment) if resuming else (table.round + 1, table.next_commitment)
        )
        self._emit(
            events.RoundStarted,
            round=round,
            commitment=promised or commitment_to(self.chance.secret(round)),
            next_commitment=commitment_to(self.chance.secret(round + 1)),
            salt=table.next_salt,
        )
        if resuming:
            return
        numbers, min_bet_cents = self.game.numbers, table.setup.min_bet_cents
        for seat in table.seats.values():
            if seat.player_id is None:
                bet = self.chance.bot_bet(round, seat.number, numbers, min_bet_cents, seat.balance_cents)
                self.place(seat, *bet)

    def _start_clock(self) -> None:
        table = self.table
        deadline = self.now + timedelta(seconds=table.setup.turn_seconds)
        self._emit(events.ClockStarted, round=table.round, deadline=deadline)

    def _betting_is_over(self, people: list[SeatState]) -> bool:
        """First takes the turn of each locked seat that has walked away, or that the clock has beaten."""
        table = self.table
        late = table.deadline is not None and self.now >= table.deadline
        all_have_bet = True
        for seat in people:
            if seat.bet:
                continue
            if seat.rounds_left and (seat.leaving or (late and not seat.excused)):
                number = self.chance.auto_number(table.round, seat.number, self.game.numbers)
                self.place(seat, number, table.setup.min_bet_cents, auto=True)
            else:
                all_have_bet = False
        return late or all_have_bet

    def _settle(self) -> None:
        table, game = self.table, self.game
        draw = self.chance.draw(table.round, table.next_salt, game.numbers)
        results, owed_cents = [], 0
        for seat in table.seats.values():
            if bet := seat.bet:
                before_cents = seat.balance_cents + bet.amount_cents
                won, net_cents, match, prize = game.settle(bet.number, bet.amount_cents, draw, before_cents)
                owed_cents += bet.amount_cents + net_cents
                results.append(
                    {
                        "seat": seat.number,
                        "won": won,
                        "net_cents": net_cents,
                        "balance_cents": before_cents + net_cents,
                        "match": match,
                        "prize_cents": prize,
                    }
                )
                if won and game.earns_ticket and seat.player_id and seat.player_id not in self._ticketed:
                    self._ticketed |= {seat.player_id}
                    self.changes.tickets.append(seat.player_id)
        self._emit(
            events.RoundSettled,
            round=table.round,
            draw=draw,
            secret=self.chance.secret(table.round).hex(),
            table_balance_cents=max(0, table.balance_cents - owed_cents),
            results=results,
        )
