"""Players, guests, logins and a player's own limits."""

from fastapi import APIRouter, Request

from gamehouse.protocol.fields import plain_code
from gamehouse.protocol.limits import Limits, SetLimits
from gamehouse.protocol.players import (
    IDEMPOTENCY_HEADER,
    MIN_SIGN_UP_KEY_CHARS,
    LogIn,
    Login,
    NewGuest,
    Player,
    SetPassword,
    SignUp,
)
from gamehouse_server.api.callers import Key, LoggedIn, house_of, limiter_of, once_for
from gamehouse_server.api.limits import FAILED_LOGINS, PASSWORD_GUESSES, SIGN_UPS
from gamehouse_server.api.problems import refusals
from gamehouse_server.rules.refusal import invalid
from gamehouse_server.store import players

router = APIRouter(prefix="/v1", tags=["accounts"])
NOT_LOGGED_IN = ("unauthenticated", "forbidden")


@router.post(
    "/players", status_code=201, responses=refusals("forbidden", "nic_taken", "idempotency_mismatch")
)
async def sign_up(request: Request, body: SignUp, key: Key = None) -> Login:
    """Opens an account. A repeat gets a fresh token, so an Idempotency-Key needs 32 characters or more."""
    return await _admit(request, body, key)


@router.post("/guests", status_code=201, responses=refusals("idempotency_mismatch"))
async def enter_as_guest(request: Request, body: NewGuest, key: Key = None) -> Login:
    """Opens an account for the single-player games. An Idempotency-Key needs 32 characters or more."""
    return await _admit(request, body, key)


@router.post("/logins", status_code=201, responses=refusals(*NOT_LOGGED_IN))
async def log_in(request: Request, body: LogIn) -> Login:
    """Gives a new token. The account's other tokens go on working."""
    limiter = limiter_of(request)
    address = limiter.address_of(request)
    with (
        limiter.failures_only(FAILED_LOGINS, address),
        limiter.failures_only(PASSWORD_GUESSES, f"{address} nic {plain_code(body.nic)}"),
    ):
        return await house_of(request).accounts.log_in(body)


@router.delete("/logins/current", status_code=204, responses=refusals(*NOT_LOGGED_IN))
async def log_out(request: Request, caller: LoggedIn) -> None:
    """Ends this token and closes its sockets. A seat is kept."""
    await house_of(request).accounts.log_out(caller)


@router.get("/me", responses=refusals(*NOT_LOGGED_IN))
async def get_me(request: Request, caller: LoggedIn) -> Player:
    """The caller's money, ticket and seat."""
    return await house_of(request).read(players.view, caller.account.id)


@router.put("/me/password", status_code=204, responses=refusals(*NOT_LOGGED_IN, "guest_not_allowed"))
async def set_password(request: Request, caller: LoggedIn, body: SetPassword) -> None:
    """Sets or changes the password, and ends the account's other logins."""
    with limiter_of(request).failures_only(PASSWORD_GUESSES, f"player {caller.account.id}"):
        await house_of(request).accounts.set_password(caller, body)


@router.get("/me/limits", responses=refusals(*NOT_LOGGED_IN))
async def get_limits(request: Request, caller: LoggedIn) -> Limits:
    """The limits that the caller has set on themselves."""
    return await house_of(request).own_limits.show(caller.account.id)


@router.patch("/me/limits", responses=refusals(*NOT_LOGGED_IN))
async def set_limits(request: Request, caller: LoggedIn, body: SetLimits) -> Limits:
    """Sets a daily loss limit, or shuts the caller out. Shutting out also walks away from any seat."""
    return await house_of(request).own_limits.change(caller.account.id, body)


async def _admit(request: Request, body: NewGuest, key: str | None) -> Login:
    if key and len(key) < MIN_SIGN_UP_KEY_CHARS:
        raise invalid(IDEMPOTENCY_HEADER, f"must have at least {MIN_SIGN_UP_KEY_CHARS} characters here")
    limiter = limiter_of(request)
    limiter.spend(SIGN_UPS, limiter.address_of(request))
    return await house_of(request).accounts.admit(body, await once_for(request, "newcomer", key))
