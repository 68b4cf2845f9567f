"""The operator's API."""

from fastapi import APIRouter, Depends, Request, Response

from gamehouse.protocol.admin import Closing, NewPassword, PayoutRecord, PlayerRecord, Report
from gamehouse.protocol.cashier import PayoutStatus
from gamehouse.protocol.fields import MAX_PAGE_ITEMS, Page
from gamehouse.protocol.players import Deposit, Player
from gamehouse.protocol.tables import Departure
from gamehouse_server.api.callers import Key, house_of, once_for, require_admin
from gamehouse_server.api.paging import OR_CSV, Cursor, Format, Limit, PathId, as_csv, page_of
from gamehouse_server.api.problems import refusals
from gamehouse_server.api.routes.accounts import NOT_LOGGED_IN
from gamehouse_server.store import payouts, report, standings

router = APIRouter(prefix="/v1/admin", tags=["admin"], dependencies=[Depends(require_admin)])
_BY_ID = (*NOT_LOGGED_IN, "not_found")


@router.get("/players", response_model=Page[PlayerRecord], responses=OR_CSV | refusals(*NOT_LOGGED_IN))
async def admin_list_players(
    request: Request, cursor: Cursor = "0", limit: Limit = 100, format: Format = "json"
) -> Page[PlayerRecord] | Response:
    """Every player and guest, oldest first."""

    async def fetch(cursor: str | None, limit: int = MAX_PAGE_ITEMS) -> Page[PlayerRecord]:
        found = await house_of(request).read.at_length(standings.roster, int(cursor or 0), limit + 1)
        return page_of(found, limit, lambda player: player.id)

    return await as_csv("players", PlayerRecord, fetch) if format == "csv" else await fetch(cursor, limit)


@router.post(
    "/players/{player_id}/credits", status_code=201, responses=refusals(*_BY_ID, "idempotency_mismatch")
)
async def admin_credit(request: Request, player_id: PathId, body: Deposit, key: Key = None) -> Player:
    """Adds to a wallet, even where deposits are off. It does not count as winnings."""
    once = await once_for(request, "admin", key)
    return await house_of(request).cashier.pay_in("credit", player_id, body.amount_cents, once)


@router.delete("/players/{player_id}/password", responses=refusals(*_BY_ID, "guest_not_allowed"))
async def admin_reset_password(request: Request, player_id: PathId) -> NewPassword:
    """Replaces a password with a random one, and ends the player's logins."""
    return NewPassword(password=await house_of(request).accounts.reset_password(player_id))


@router.delete("/players/{player_id}/seat", responses=refusals(*_BY_ID))
async def admin_kick(request: Request, player_id: PathId) -> Departure:
    """Unseats a player, even from a Golden lock. A bet in play settles first. They may sit again."""
    return await house_of(request).doorman.kick(player_id)


@router.put("/players/{player_id}/ban", responses=refusals(*_BY_ID))
async def admin_ban(request: Request, player_id: PathId) -> Departure:
    """Kicks a player, and refuses their account everything until the ban is lifted."""
    return await house_of(request).doorman.ban(player_id)


@router.delete("/players/{player_id}/ban", status_code=204, responses=refusals(*_BY_ID))
async def admin_lift_ban(request: Request, player_id: PathId) -> None:
    """Lets a banned player back in, with the money that they had."""
    await house_of(request).doorman.lift_ban(player_id)


@router.get("/payouts", response_model=Page[PayoutRecord], responses=OR_CSV | refusals(*NOT_LOGGED_IN))
async def admin_list_payouts(
    request: Request,
    status: PayoutStatus | None = None,
    cursor: Cursor = "0",
    limit: Limit = 100,
    format: Format = "json",
) -> Page[PayoutRecord] | Response:
    """Everyone's payouts, oldest first, with their accounts in full."""

    async def fetch(cursor: str | None, limit: int = MAX_PAGE_ITEMS) -> Page[PayoutRecord]:
        found = await house_of(request).read.at_length(payouts.page, status, int(cursor or 0), limit + 1)
        return page_of(found, limit, lambda payout: payout.id)

    return await as_csv("payouts", PayoutRecord, fetch) if format == "csv" else await fetch(cursor, limit)


@router.put("/payouts/{payout_id}/paid", responses=refusals(*_BY_ID, "payout_decided"))
async def admin_pay(request: Request, payout_id: PathId) -> PayoutRecord:
    """Marks a pending payout as paid, for good."""
    return await house_of(request).cashier.decide(payout_id, "paid")


@router.put("/payouts/{payout_id}/rejected", responses=refusals(*_BY_ID, "payout_decided"))
async def admin_reject(request: Request, payout_id: PathId) -> PayoutRecord:
    """Rejects a pending payout for good, and returns the amount and its tax to the wallet."""
    return await house_of(request).cashier.decide(payout_id, "rejected")


@router.delete("/tables", responses=refusals(*NOT_LOGGED_IN))
async def admin_close_tables(request: Request) -> Closing:
    """Ends the night: open rounds settle, locks lift, and every seat returns to its wallet."""
    return Closing(tables_closed=await house_of(request).doorman.close_tables())


@router.get("/report", responses=refusals(*NOT_LOGGED_IN))
async def admin_report(request: Request) -> Report:
    """Money in and out, tax, and the house's result by game. It reads the whole ledger."""
    return await house_of(request).read.at_length(report.report)
