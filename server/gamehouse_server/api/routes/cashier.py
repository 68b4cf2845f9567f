"""Deposits, payouts, statements and standings."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from gamehouse.protocol.cashier import CashOut, Movement, Payout, Standing
from gamehouse.protocol.fields import MAX_PAGE_ITEMS, Page
from gamehouse.protocol.players import Deposit, Player
from gamehouse_server.api.callers import Key, LoggedIn, house_of, once_for
from gamehouse_server.api.paging import CURSOR_HELP, OR_CSV, Cursor, Format, Limit, PathId, as_csv, page_of
from gamehouse_server.api.problems import refusals
from gamehouse_server.api.routes.accounts import NOT_LOGGED_IN
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store import payouts, standings, statement

router = APIRouter(prefix="/v1", tags=["cashier"])


@router.post("/me/deposits", status_code=201, responses=refusals(*NOT_LOGGED_IN, "idempotency_mismatch"))
async def deposit(request: Request, caller: LoggedIn, body: Deposit, key: Key = None) -> Player:
    """Adds play money to the wallet. Refused where the house fixes a starting balance."""
    once = await once_for(request, caller.account.id, key)
    return await house_of(request).cashier.pay_in("deposit", caller.account.id, body.amount_cents, once)


@router.get("/me/statement", response_model=Page[Movement], responses=OR_CSV | refusals(*NOT_LOGGED_IN))
async def get_statement(
    request: Request,
    caller: LoggedIn,
    cursor: Annotated[
        str | None, Query(pattern=r"^[0-9]{1,18}_[0-9]{1,18}$", description=CURSOR_HELP)
    ] = None,
    limit: Limit = 100,
    order: Literal["oldest", "newest"] = "oldest",
    format: Format = "json",
) -> Page[Movement] | Response:
    """Every movement of the caller's money, with the balance after it."""

    async def fetch(cursor: str | None, limit: int = MAX_PAGE_ITEMS) -> Page[Movement]:
        start = statement.Bookmark(*map(int, cursor.split("_"))) if cursor else None
        read = house_of(request).read
        items, end = await read.at_length(statement.page, caller.account.id, start, limit, order == "newest")
        return Page(items=items, next_cursor=f"{end.entry_id}_{end.balance_cents}" if end else None)

    return await as_csv("statement", Movement, fetch) if format == "csv" else await fetch(cursor, limit)


@router.get("/standings", responses=refusals())
async def get_standings(request: Request, cursor: Cursor = "0", limit: Limit = 100) -> Page[Standing]:
    """Signed-up players by net winnings, best first."""
    found = await house_of(request).read.at_length(standings.standings, int(cursor), limit + 1)
    return page_of(found, limit, lambda _: int(cursor) + limit)


@router.post(
    "/payouts",
    status_code=201,
    responses=refusals(*NOT_LOGGED_IN, "guest_not_allowed", "insufficient_funds", "idempotency_mismatch"),
)
async def cash_out(request: Request, caller: LoggedIn, body: CashOut, key: Key = None) -> Payout:
    """Takes money from the wallet, less tax. The payout is pending until the operator pays or rejects it."""
    once = await once_for(request, caller.account.id, key)
    return await house_of(request).cashier.cash_out(caller.account.id, body, once)


@router.get("/payouts", responses=refusals(*NOT_LOGGED_IN))
async def list_payouts(
    request: Request, caller: LoggedIn, cursor: Cursor = "0", limit: Limit = 100
) -> Page[Payout]:
    """The caller's payouts, oldest first."""
    found = await house_of(request).read.at_length(
        payouts.page_of_player, caller.account.id, int(cursor), limit + 1
    )
    return page_of(found, limit, lambda payout: payout.id)


@router.get("/payouts/{payout_id}", responses=refusals(*NOT_LOGGED_IN, "not_found"))
async def get_payout(request: Request, caller: LoggedIn, payout_id: PathId) -> Payout:
    """One of the caller's payouts."""
    return await house_of(request).read(payouts.of_player, caller.account.id, payout_id)


@router.get(
    "/payouts/{payout_id}/cheque",
    response_class=HTMLResponse,
    responses=refusals(*NOT_LOGGED_IN, "not_found"),
)
async def get_cheque(request: Request, caller: LoggedIn, payout_id: PathId) -> HTMLResponse:
    """The cheque, as one self-contained printable page."""
    from gamehouse_server.api.cheque import POLICY, cheque_page  # few runs need its libraries

    payout = await get_payout(request, caller, payout_id)
    if payout.method != "cheque":
        raise Refusal("not_found", f"Payout {payout.id} is a bank transfer, so it has no cheque.")
    page = cheque_page(payout, caller.account.name, house_of(request).settings.house_name)
    return HTMLResponse(page, headers={"Content-Security-Policy": POLICY})
