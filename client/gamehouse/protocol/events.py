"""A table's public history. Everything that happens at a table is one of these events."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from gamehouse.protocol.fields import Answer
from gamehouse.protocol.problems import is_absent

LeaveReason = Literal["left", "broke", "missed", "idle", "replaced", "removed"]
Match = Literal["exact", "reversed", "digit", "none"]


class TableEvent(Answer):
    """What every event has."""

    type: str
    seq: int = Field(description="Counts from 1 at each table.")
    at: datetime


class SeatTaken(TableEvent):
    """A person or a bot sat down, with `balance_cents` as the buy-in."""

    type: Literal["seat_taken"] = "seat_taken"
    seat: int
    player_id: int | None = Field(description="Null for a bot.")
    name: str
    bot: bool
    balance_cents: int
    rounds_left: int


class SeatLeft(TableEvent):
    """A seat was given up. If it had a bet in play, that is void, and `balance_cents` includes the stake."""

    type: Literal["seat_left"] = "seat_left"
    seat: int
    balance_cents: int
    reason: LeaveReason


class RoundStarted(TableEvent):
    """Betting is open. Sent again when a waiting round resumes; the bets already in it stand."""

    type: Literal["round_started"] = "round_started"
    round: int
    commitment: str
    next_commitment: str
    salt: str


class BetPlaced(TableEvent):
    """A stake moved from a seat to the table balance."""

    type: Literal["bet_placed"] = "bet_placed"
    round: int
    seat: int
    number: int
    amount_cents: int
    salt: str | None
    auto: bool = Field(description="The house placed it for a locked seat.")
    adjusted: bool = Field(description="The simple game made it the whole balance.")


class ClockStarted(TableEvent):
    """The round will settle by `deadline`. Sent again when a restart resets the clock."""

    type: Literal["clock_started"] = "clock_started"
    round: int
    deadline: datetime


class Result(Answer):
    """What one seat's bet came to. `net_cents` counts the stake, so a lost bet is negative."""

    seat: int
    won: bool
    net_cents: int
    balance_cents: int
    match: Match | None = Field(default=None, exclude_if=is_absent, description="Lottery only.")
    prize_cents: int | None = Field(default=None, exclude_if=is_absent, description="Lottery only.")


class RoundSettled(TableEvent):
    """The draw, the secret behind it, and a result for each seat that bet."""

    type: Literal["round_settled"] = "round_settled"
    round: int
    draw: int
    secret: str
    table_balance_cents: int
    results: list[Result]


class TableWaiting(TableEvent):
    """No round can be played until more people sit."""

    type: Literal["table_waiting"] = "table_waiting"


class TableClosed(TableEvent):
    """The table's last event."""

    type: Literal["table_closed"] = "table_closed"


AnyEvent = (
    SeatTaken | SeatLeft | RoundStarted | BetPlaced | ClockStarted | RoundSettled | TableWaiting | TableClosed
)
Event = Annotated[AnyEvent, Field(discriminator="type")]
