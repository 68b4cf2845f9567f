"""Cashing out: the accounts that a transfer may name, and the money that each step moves."""

import re

from gamehouse.protocol.cashier import PayoutStatus
from gamehouse.protocol.fields import plain_code
from gamehouse_server.rules.refusal import invalid
from gamehouse_server.rules.transfers import OUTSIDE, PAYOUTS_DUE, TAX, Kind, Transfer, wallet_account

_ACCOUNT = re.compile(r"[A-Z0-9]{4,34}")
# A country, check digits, and at least the shortest country's account. Anything else is a plain number.
_IBAN = re.compile(r"(?:IBAN)?([A-Z]{2}[0-9]{2}[A-Z0-9]{11,30})")


def bank_account(typed: str) -> str:
    """The account in its one stored spelling, or a refusal."""
    from stdnum import iban, numdb  # loads a table of countries, which most runs never need

    account = plain_code(typed).upper()
    if (shaped := _IBAN.fullmatch(account)) and numdb.get("iban").info(shaped[1])[0][1]:
        if not iban.is_valid(shaped[1], check_country=False):
            raise invalid("account", "this IBAN's check digits or length are wrong; look for a typing slip")
        return shaped[1]
    if not _ACCOUNT.fullmatch(account):
        raise invalid("account", "must be an IBAN, or 4 to 34 letters and digits")
    return account


def masked(account: str) -> str:
    """Shows the last four characters, and never more than half."""
    return "****" + account[-min(4, len(account) // 2) :]


def entries_for(
    status: PayoutStatus, payout_id: int, player_id: int, gross_cents: int, tax_cents: int
) -> list[Transfer]:
    """What moves when a payout comes to have this status."""
    wallet, net_cents = wallet_account(player_id), gross_cents - tax_cents
    steps: dict[PayoutStatus, list[tuple[Kind, str, str, int, int | None]]] = {
        "pending": [
            ("payout", wallet, PAYOUTS_DUE, net_cents, player_id),
            ("tax", wallet, TAX, tax_cents, player_id),
        ],
        "paid": [("payout_paid", PAYOUTS_DUE, OUTSIDE, net_cents, None)],
        "rejected": [
            ("payout_returned", PAYOUTS_DUE, wallet, net_cents, player_id),
            ("tax_returned", TAX, wallet, tax_cents, player_id),
        ],
    }
    entries = [Transfer(*step, payout_id=payout_id) for step in steps[status]]
    return [entry for entry in entries if entry.amount_cents]
