"""Money into wallets, and out of them."""

from typing import Literal

import sqlalchemy as sa

from gamehouse.protocol.admin import PayoutRecord
from gamehouse.protocol.cashier import MIN_PAYOUT_CENTS, CashOut, Payout, PayoutStatus, tax_on
from gamehouse.protocol.money import dollars
from gamehouse.protocol.players import Player
from gamehouse_server.house.accounts import require_signed_up
from gamehouse_server.house.services import Services
from gamehouse_server.rules.payouts import bank_account
from gamehouse_server.rules.refusal import Refusal, invalid
from gamehouse_server.rules.transfers import OUTSIDE, Transfer, wallet_account
from gamehouse_server.store import ledger, payouts, players, requests
from gamehouse_server.store.requests import Once

MAX_FUNDED_WALLET_CENTS = 10**14  # a trillion dollars: far below 2**53, so JavaScript still counts every cent


class Cashier:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def pay_in(
        self, kind: Literal["deposit", "credit"], player_id: int, amount_cents: int, once: Once | None
    ) -> Player:
        """A player's own deposit, or a credit from the operator."""
        services = self._services

        def job(db: sa.Connection) -> Player:
            now = services.clock()
            if kind == "deposit" and services.settings.starting_balance_cents:
                raise Refusal("forbidden", "Everyone here starts with the same money, so deposits are off.")
            if players.locked(db, player_id).wallet_cents + amount_cents > MAX_FUNDED_WALLET_CENTS:
                raise invalid(
                    "amount_cents", f"would take the wallet past {dollars(MAX_FUNDED_WALLET_CENTS)}"
                )
            ledger.post(
                db, [Transfer(kind, OUTSIDE, wallet_account(player_id), amount_cents, player_id)], now
            )
            player = players.view(db, player_id)
            requests.remember(db, once, player, now)
            return player

        return await services.at_most_once(once, Player, lambda: services.writer.write(job))

    async def cash_out(self, player_id: int, request: CashOut, once: Once | None) -> Payout:
        services = self._services

        def job(db: sa.Connection) -> Payout:
            now, payee = services.clock(), players.locked(db, player_id)
            require_signed_up(payee, "cash out")
            account = _account_for(request)
            gross_cents = _gross_cents(request.amount_cents, payee)
            tax_cents = tax_on(gross_cents, services.settings.tax_percent)
            payout = payouts.create(db, now, player_id, request.method, account, gross_cents, tax_cents)
            requests.remember(db, once, payout, now)
            return payout

        return await services.at_most_once(once, Payout, lambda: services.writer.write(job))

    async def decide(self, payout_id: int, status: PayoutStatus) -> PayoutRecord:
        services = self._services
        return await services.writer.write(lambda db: payouts.decide(db, payout_id, status, services.clock()))


def _account_for(request: CashOut) -> str | None:
    if request.method == "cheque":
        if request.account:
            raise invalid("account", "a cheque takes none")
        return None
    if not request.account:
        raise invalid("account", "is required for a bank transfer")
    return bank_account(request.account)


def _gross_cents(asked_cents: int | None, payee: players.Account) -> int:
    """The whole wallet may be any amount above nothing; a part of it must be at least a dollar."""
    wallet_cents = payee.wallet_cents
    if asked_cents and asked_cents < MIN_PAYOUT_CENTS and asked_cents != wallet_cents:
        raise invalid("amount_cents", f"must be at least {dollars(MIN_PAYOUT_CENTS)}, or the whole wallet")
    gross_cents = asked_cents or wallet_cents
    if not 0 < gross_cents <= wallet_cents:
        seat = f" Money at table {payee.table_id} comes back when you leave it." if payee.table_id else ""
        raise Refusal("insufficient_funds", f"Your wallet holds {dollars(wallet_cents)}.{seat}")
    return gross_cents
