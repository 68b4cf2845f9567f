"""What a table remembers. Snapshots store these fields by name, so a change here needs a migration."""

from dataclasses import dataclass, field
from datetime import datetime

from gamehouse.protocol.events import BetPlaced, LeaveReason
from gamehouse.protocol.fields import GameName
from gamehouse.protocol.tables import Phase


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """Fixed when the table opens."""

    game: GameName
    seat_count: int
    min_bet_cents: int
    turn_seconds: int | float
    bots: bool
    min_players: int = 1
    host_id: int | None = None
    private: bool = False


@dataclass(slots=True)
class SeatState:
    number: int
    player_id: int | None  # None for a bot
    name: str
    balance_cents: int
    rounds_left: int
    excused: bool  # sat down while the clock was running, so this round is no miss
    misses: int = 0
    bet: BetPlaced | None = None
    # The one field that no event records. While `rounds_left` is above 0, the house plays for the seat.
    leaving: LeaveReason | None = None


@dataclass(slots=True)
class TableState:
    id: int
    setup: Setup
    seq: int = 0
    phase: Phase = "waiting"
    round: int = 0
    settled: bool = True  # whether `round` is over
    commitment: str | None = None
    next_commitment: str | None = None
    salt: str | None = None
    next_salt: str = ""
    deadline: datetime | None = None  # set from a round's first bet by a person
    balance_cents: int = 0
    seats: dict[int, SeatState] = field(default_factory=dict)  # in seat order

    def people(self) -> list[SeatState]:
        return [seat for seat in self.seats.values() if seat.player_id is not None]

    def seat_of(self, player_id: int) -> SeatState | None:
        for seat in self.seats.values():
            if seat.player_id == player_id:
                return seat
        return None

    def awaits_a_bet(self) -> bool:
        for seat in self.seats.values():  # noqa: SIM110 (a generator costs three times as much, on every bet)
            if seat.bet is None and seat.player_id is not None:
                return True
        return False

    def next_round_for(self, seat: SeatState) -> int:
        return self.round + 1 if self.settled or seat.bet else self.round
