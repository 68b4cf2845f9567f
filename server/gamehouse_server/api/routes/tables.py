"""The lobby, seats, bets and events."""

import json
from contextlib import AbstractContextManager
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from gamehouse.protocol.events import Event
from gamehouse.protocol.fields import MAX_PAGE_ITEMS, MAX_WAIT_SECONDS, Page
from gamehouse.protocol.tables import BetReceipt, Departure, HostTable, Place, PlaceBet, Table, TakeSeat
from gamehouse_server.api.callers import AnyViewer, Invite, Key, LoggedIn, house_of, limiter_of, once_for
from gamehouse_server.api.paging import CURSOR_HELP, Cursor, Limit, PathId, page_of
from gamehouse_server.api.problems import refusals
from gamehouse_server.api.routes.accounts import NOT_LOGGED_IN
from gamehouse_server.house.commands import Bet
from gamehouse_server.rules.views import table_view
from gamehouse_server.store import tables

router = APIRouter(prefix="/v1", tags=["tables"])

MAX_SEQ = 10**15
Wait = Annotated[float, Query(ge=0, le=MAX_WAIT_SECONDS, description="Seconds to hold the answer, at most.")]
_TOKEN_OPTIONAL: dict[str, Any] = {"security": [{}]}


@router.get("/tables", responses=refusals())
async def list_tables(request: Request, cursor: Cursor = "0", limit: Limit = 100) -> Page[Table]:
    """The open public tables, oldest first."""
    found = await house_of(request).read.at_length(tables.lobby, int(cursor), limit + 1)
    return page_of([table_view(table) for table in found], limit, lambda table: table.id)


@router.post(
    "/tables",
    status_code=201,
    responses=refusals(*NOT_LOGGED_IN, "guest_not_allowed", "idempotency_mismatch"),
)
async def host_table(request: Request, caller: LoggedIn, body: HostTable, key: Key = None) -> Table:
    """Opens a dice table, and seats nobody. A private table's `invite` is shown only here."""
    once = await once_for(request, caller.account.id, key)
    return await house_of(request).opening.for_host(caller.account, body, once)


@router.get(
    "/tables/{table_id}", responses=refusals(*NOT_LOGGED_IN, "not_found"), openapi_extra=_TOKEN_OPTIONAL
)
async def get_table(request: Request, table_id: PathId, viewer: AnyViewer) -> Table:
    """Anyone may read a public table. Any other needs its invite, or the token of its host or a player."""
    return table_view((await house_of(request).read(tables.load_for, table_id, viewer)).state)


@router.post(
    "/seats",
    status_code=201,
    responses=refusals(
        *NOT_LOGGED_IN,
        *("no_golden_ticket", "guest_not_allowed", "shut_out", "not_found", "already_seated", "table_full"),
        *("table_closed", "insufficient_funds", "golden_lock", "loss_limit", "idempotency_mismatch"),
    ),
)
async def take_seat(
    request: Request, caller: LoggedIn, body: TakeSeat, invite: Invite, key: Key = None
) -> Place:
    """Sits down, moving the buy-in from the wallet to the seat. A refusal changes nothing."""
    once = await once_for(request, caller.account.id, key)
    return await house_of(request).seating.sit(caller.account.id, body, invite, once)


@router.delete("/tables/{table_id}/seat", responses=refusals(*NOT_LOGGED_IN, "not_found", "golden_lock"))
async def leave_seat(
    request: Request,
    caller: LoggedIn,
    table_id: PathId,
    invite: Invite,
    autoplay: Annotated[
        bool, Query(description="Walk away from a Golden lock: the house plays it out.")
    ] = False,
) -> Departure:
    """Returns the seat's balance to the wallet: at once, or when a bet in play has settled."""
    return await house_of(request).seating.leave(table_id, caller.account.id, invite, autoplay)


@router.post(
    "/tables/{table_id}/bets",
    status_code=201,
    responses={200: {"model": BetReceipt, "description": "A repeat of a bet that is already stored."}}
    | refusals(
        *NOT_LOGGED_IN,
        *("not_seated", "shut_out", "not_found", "table_closed", "wrong_round", "already_bet"),
        *("insufficient_funds", "loss_limit"),
    ),
)
async def place_bet(
    request: Request,
    response: Response,
    caller: LoggedIn,
    table_id: PathId,
    body: PlaceBet,
    invite: Invite,
    wait: Wait = 0,
) -> BetReceipt:
    """Takes the seat's turn. Sending the same bet again is always safe. `wait` waits for the settlement."""
    betting = house_of(request).betting
    with _long_poll(request, wait):
        bet, is_new = await betting.place(table_id, Bet(caller.account.id, body), invite)
        response.status_code = 201 if is_new else 200
        return BetReceipt(bet=bet, settlement=await betting.settlement(table_id, bet.round, wait))


@router.get(
    "/tables/{table_id}/events",
    response_model=Page[Event],
    responses=refusals(*NOT_LOGGED_IN, "not_found"),
    openapi_extra=_TOKEN_OPTIONAL,
)
async def list_events(
    request: Request,
    table_id: PathId,
    viewer: AnyViewer,
    after: Annotated[int, Query(ge=0, le=MAX_SEQ, description="The last `seq` already seen.")] = 0,
    cursor: Annotated[str, Query(pattern=r"^[0-9]{1,15}$", description=CURSOR_HELP)] = "0",
    limit: Limit = MAX_PAGE_ITEMS,
    wait: Wait = 0,
) -> Response:
    """A table's events, oldest first. With `wait`, an empty answer is held until there is one."""
    after = max(after, int(cursor))
    with _long_poll(request, wait):
        stretch = await house_of(request).betting.events(table_id, viewer, after, limit, wait)
    next_cursor = json.dumps(str(after + limit) if stretch.more else None)
    page = f'{{"items":[{",".join(stretch.bodies)}],"next_cursor":{next_cursor}}}'  # they are stored as JSON
    return Response(page, media_type="application/json")


def _long_poll(request: Request, wait: float) -> AbstractContextManager[None]:
    limiter = limiter_of(request)
    return limiter.stream(limiter.address_of(request) if wait else None)
