"""What a house says about itself."""

from typing import Literal

from pydantic import Field

from gamehouse.protocol.fields import Answer, GameName


class Odds(Answer):
    """What a way of betting gives back on average, stake included. Above 100% it favours the player."""

    bet: str
    exact: str = Field(description="A fraction of the stake, such as `5/6`.")
    percent: float


class GameInfo(Answer):
    name: GameName
    rules: str
    min_seats: int
    max_seats: int
    lowest_draw: int
    highest_draw: int
    min_bet_cents: int
    buy_in_cents: int | None = Field(description="Where the game fixes the buy-in.")
    lock_rounds: int
    odds: list[Odds]


class HouseInfo(Answer):
    name: str
    version: str
    seeded: bool = Field(description="A seeded house is predictable.")
    tax_percent: int | float
    sign_ups_open: bool
    starting_balance_cents: int | None = Field(description="Where it is fixed, deposits are off.")
    limits: dict[str, int | float]
    games: list[GameInfo] = Field(description="The games on offer.")


class Health(Answer):
    status: Literal["ok"]
