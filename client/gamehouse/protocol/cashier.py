"""Payouts and statements."""

from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from pydantic import Field

from gamehouse.protocol.fields import Answer, Code, Request, WalletCents

MIN_PAYOUT_CENTS = 1_00

PayoutMethod = Literal["bank_transfer", "cheque"]
PayoutStatus = Literal["pending", "paid", "rejected"]


def tax_on(gross_cents: int, percent: float) -> int:
    """The tax in cents, half a cent rounding up. Clients quote it before the player commits."""
    return int((gross_cents * Decimal(str(percent)) / 100).to_integral_value(ROUND_HALF_UP))


class CashOut(Request):
    method: PayoutMethod
    amount_cents: WalletCents | None = Field(default=None, description="Before tax. Default: the wallet.")
    account: Code | None = Field(
        default=None, repr=False, description="For a transfer: an IBAN, or 4 to 34 letters and digits."
    )


class Payout(Answer):
    id: int
    reference: str
    method: PayoutMethod
    account: str | None = Field(description="Masked.")
    gross_cents: int
    tax_cents: int
    net_cents: int
    status: PayoutStatus
    created_at: datetime


class Movement(Answer):
    """One line of a statement."""

    id: int
    at: datetime
    kind: str
    amount_cents: int = Field(description="How much moved.")
    change_cents: int = Field(description="Its effect on the balance: 0 between wallet and seat.")
    balance_cents: int = Field(description="The wallet plus the seat, afterwards.")
    table_id: int | None
    round: int | None
    payout_id: int | None


class Standing(Answer):
    """Equal winnings share a rank."""

    rank: int
    player_id: int
    name: str
    net_cents: int = Field(description="Won less lost, in settled rounds. Deposits and tax do not count.")
