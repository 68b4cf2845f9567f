"""The operator's API. Every route takes the admin token, and no player's."""

from datetime import datetime

from pydantic import Field

from gamehouse.protocol.cashier import Payout
from gamehouse.protocol.fields import Answer, GameName


class PlayerRecord(Answer):
    id: int
    name: str
    guest: bool
    banned: bool
    balance_cents: int = Field(description="The wallet plus the seat.")
    net_cents: int = Field(description="Net winnings.")
    table_id: int | None
    created_at: datetime


class PayoutRecord(Payout):
    player_id: int
    name: str
    account: str | None = Field(description="In full.")


class NewPassword(Answer):
    """Shown once. The player's other logins have ended."""

    password: str = Field(repr=False)


class Closing(Answer):
    tables_closed: int


class GameResult(Answer):
    game: GameName
    bets: int
    staked_cents: int
    house_cents: int = Field(description="What players lost, less what they won. It counts stakes in play.")


class Report(Answer):
    """Money in equals the other five totals added up."""

    money_in_cents: int = Field(description="Opening balances, deposits and credits.")
    money_out_cents: int = Field(description="Payouts marked paid, after tax.")
    payouts_pending_cents: int
    tax_cents: int
    players_hold_cents: int
    house_cents: int
    games: list[GameResult]
