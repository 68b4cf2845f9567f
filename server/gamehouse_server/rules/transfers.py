"""The ledger's vocabulary. An entry takes an amount from one account and gives it to another."""

from typing import Literal, NamedTuple

OUTSIDE = "outside"
RESERVE = "reserve"
TAX = "tax"
PAYOUTS_DUE = "payouts"

Kind = Literal[
    # between a wallet and the world
    "opening",
    "deposit",
    "credit",
    "payout",
    "tax",
    "payout_returned",
    "tax_returned",
    "payout_paid",
    # between a seat and its wallet, or for a bot the reserve
    "buy_in",
    "seat_returned",
    # between a seat and its table
    "stake",
    "winnings",
    "stake_returned",
    "extra_loss",
    # between a table and the reserve
    "top_up",
    "table_closed",
]
# What each kind does to "your balance", which is the wallet plus the seat.
GAINS: tuple[Kind, ...] = ("winnings", "stake_returned")
LOSSES: tuple[Kind, ...] = ("stake", "extra_loss")
PAID_IN: tuple[Kind, ...] = ("opening", "deposit", "credit", "payout_returned", "tax_returned")
PAID_OUT: tuple[Kind, ...] = ("payout", "tax")


class Transfer(NamedTuple):
    kind: Kind
    source: str
    target: str
    amount_cents: int
    player_id: int | None = None
    table_id: int | None = None
    round: int | None = None
    seat_cents: int | None = None  # the seat's balance afterwards
    payout_id: int | None = None


def wallet_account(player_id: int) -> str:
    return f"wallet:{player_id}"


def seat_account(table_id: int, seat: int) -> str:
    return f"seat:{table_id}:{seat}"


def table_account(table_id: int) -> str:
    return f"table:{table_id}"


def change_in_balance(kind: str, amount_cents: int) -> int:
    if kind in GAINS or kind in PAID_IN:
        return amount_cents
    return -amount_cents if kind in LOSSES or kind in PAID_OUT else 0
