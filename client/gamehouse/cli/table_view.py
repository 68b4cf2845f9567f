"""A table as this client knows it: a snapshot, kept up to date by events."""

import math
from datetime import UTC, datetime, timedelta

from gamehouse.protocol import events
from gamehouse.sdk import Seat, Table

_FEWEST_SEATS = 3  # that a round of dice needs occupied


class TableView:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.seats = {seat.seat: seat for seat in table.seats}
        # How far our clock is ahead of the house's. The event that came fastest tells it best.
        self._skew: timedelta | None = None

    def apply(self, event: events.AnyEvent) -> None:
        table = self.table
        table.seq = event.seq
        age = datetime.now(UTC) - event.at
        self._skew = age if self._skew is None else min(self._skew, age)
        match event:
            case events.SeatTaken():
                self.seats[event.seat] = Seat(**event.model_dump(), leaving=False, bet=None)
            case events.SeatLeft():
                del self.seats[event.seat]
            case events.RoundStarted():
                table.phase, table.round = "betting", event.round
            case events.BetPlaced():
                seat = self.seats[event.seat]
                seat.bet = event
                seat.balance_cents -= event.amount_cents
                seat.rounds_left = max(0, seat.rounds_left - 1)
            case events.ClockStarted():
                table.deadline = event.deadline
            case events.RoundSettled():
                table.phase, table.deadline = "waiting", None
                for result in event.results:
                    self.seats[result.seat].balance_cents = result.balance_cents
                    self.seats[result.seat].bet = None
            case events.TableWaiting():
                table.phase = "waiting"
            case events.TableClosed():
                table.phase = "closed"

    def in_order(self) -> list[Seat]:
        return [self.seats[number] for number in sorted(self.seats)]

    def seconds_left(self) -> int | None:
        if self.table.deadline is None:
            return None
        left = self.table.deadline - datetime.now(UTC) + (self._skew or timedelta())
        return math.ceil(min(max(left.total_seconds(), 0), self.table.turn_seconds))

    def players_needed(self) -> int:
        """How many more people must sit before a round can open."""
        people = sum(not seat.bot for seat in self.seats.values())
        wanted = 1 if self.table.round else self.table.min_players
        return max(1, wanted - people, 0 if self.table.bots else _FEWEST_SEATS - len(self.seats))
