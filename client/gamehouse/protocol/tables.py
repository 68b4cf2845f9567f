"""Tables, seats and bets."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gamehouse.protocol.events import BetPlaced, RoundSettled
from gamehouse.protocol.fields import (
    MAX_AMOUNT_CENTS,
    MAX_GUESS,
    MAX_ID,
    Answer,
    Code,
    Flag,
    GameName,
    Id,
    Request,
    Salt,
    WalletCents,
)
from gamehouse.protocol.problems import is_absent

INVITE_HEADER = "Gamehouse-Invite"

Phase = Literal["waiting", "betting", "closed"]


class Seat(Answer):
    """An occupied seat. Its balance leaves out a stake in play."""

    seat: int
    player_id: int | None = Field(description="Null for a bot.")
    name: str
    bot: bool
    balance_cents: int
    rounds_left: int
    leaving: bool
    bet: BetPlaced | None


class Table(Answer):
    """A table as it stood after event `seq`."""

    id: int
    game: GameName
    seq: int
    round: int = Field(description="0 before the first.")
    phase: Phase
    seat_count: int
    min_players: int
    min_bet_cents: int
    turn_seconds: int | float
    deadline: datetime | None
    commitment: str | None
    next_commitment: str | None
    salt: str | None
    table_balance_cents: int
    seats: list[Seat]
    hosted: bool = Field(description="A player opened it, rather than the house.")
    private: bool
    bots: bool
    invite: str | None = Field(
        default=None, exclude_if=is_absent, description="Only in the answer that opens a private table."
    )


class Place(Answer):
    """Where a player sits."""

    table_id: int
    game: GameName
    seat: int
    balance_cents: int
    round: int = Field(description="The next round that the player can bet on.")
    seq: int = Field(description="The table's latest event.")
    min_bet_cents: int
    rounds_left: int = Field(description="The bets that a Golden lock still demands.")


class HostTable(Request):
    """Opens a dice table, and seats nobody."""

    game: Literal["dice"] = "dice"
    seat_count: Annotated[int, Field(strict=True, ge=3, le=6)] = 6
    bots: Flag = True
    min_players: Annotated[int, Field(strict=True, ge=1, le=6)] = 1
    private: Flag = False
    turn_seconds: Annotated[int, Field(strict=True, ge=5, le=300)] | None = None


class TakeSeat(Request):
    """Names exactly one of `game` (quick-join), `table_id` and `invite`."""

    game: GameName | None = None
    table_id: Id | None = None
    invite: Code | None = None
    buy_in_cents: WalletCents | None = None
    move: Flag = Field(default=False, description="Give up the present seat, if the new one is granted.")

    @model_validator(mode="after")
    def _one_destination(self) -> Self:
        if sum(choice is not None for choice in (self.game, self.table_id, self.invite)) != 1:
            raise ValueError("give exactly one of game, table_id and invite")
        return self


class Departure(Answer):
    """`leaving` means that the seat is given up once its bets have settled."""

    status: Literal["left", "leaving"]


class PlaceBet(Request):
    """One seat's turn. The lottery takes no amount."""

    round: Annotated[int, Field(strict=True, ge=0, le=MAX_ID)]
    number: Annotated[int, Field(strict=True, ge=-MAX_GUESS, le=MAX_GUESS)]
    amount_cents: Annotated[int, Field(strict=True, ge=-MAX_AMOUNT_CENTS, le=MAX_AMOUNT_CENTS)] | None = None
    salt: Salt | None = Field(default=None, description="Mixed into the next round's draw.")


class BetReceipt(Answer):
    """`settlement` is null while others have yet to bet."""

    bet: BetPlaced
    settlement: RoundSettled | None
