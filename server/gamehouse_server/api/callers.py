"""Who is calling, and with what: the routes' dependencies. All are async, or each would cost a thread hop."""

import hmac
import json
from typing import Annotated

from fastapi import Depends, Header, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from gamehouse.protocol.players import IDEMPOTENCY_HEADER
from gamehouse.protocol.tables import INVITE_HEADER
from gamehouse_server.api.limits import FAILED_LOGINS, Limiter
from gamehouse_server.house.accounts import Caller
from gamehouse_server.house.codes import invite_key, token_hash
from gamehouse_server.house.house import House
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store.requests import Once
from gamehouse_server.store.tables import Viewer

MAX_KEY_CHARS = 255

_player_token = HTTPBearer(scheme_name="player", description="From a sign-up or a login.", auto_error=False)
_admin_token = HTTPBearer(scheme_name="admin", description="The operator's token.", auto_error=False)


def house_of(request: Request) -> House:
    house: House = request.app.state.house
    return house


def limiter_of(request: Request) -> Limiter:
    limiter: Limiter = request.app.state.limiter
    return limiter


def no_token() -> Refusal:
    return Refusal("unauthenticated", "Log in, and send the header Authorization: Bearer TOKEN.")


async def _caller(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_player_token)]
) -> Caller:
    if bearer is None:
        raise no_token()
    return await house_of(request).accounts.identify(bearer.credentials)


async def _invite(
    invite: Annotated[
        str | None, Header(alias=INVITE_HEADER, max_length=64, description="Opens a private table.")
    ] = None,
) -> str | None:
    return invite_key(invite)


Invite = Annotated[str | None, Depends(_invite)]


async def _viewer(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_player_token)],
    invite: Invite,
) -> Viewer:
    return Viewer((await _caller(request, bearer)).account.id if bearer else None, invite)


async def require_admin(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_admin_token)]
) -> None:
    if bearer is None:
        raise Refusal("unauthenticated", "Send the admin token as Authorization: Bearer TOKEN.")
    limiter = limiter_of(request)
    with limiter.failures_only(FAILED_LOGINS, limiter.address_of(request)):
        if not hmac.compare_digest(token_hash(bearer.credentials), request.app.state.admin_token_hash):
            raise Refusal("forbidden", "That is not this house's admin token.")


async def once_for(request: Request, caller: int | str, key: str | None) -> Once | None:
    """The same JSON is the same request, however it is spaced or ordered."""
    if key is None:
        return None
    asked = json.dumps([request.url.path, await request.json()], sort_keys=True)
    return Once(token_hash(f"{caller}:{key}"), hmac.digest(key.encode(), asked.encode(), "sha256").hex())


LoggedIn = Annotated[Caller, Depends(_caller)]
AnyViewer = Annotated[Viewer, Depends(_viewer)]
Key = Annotated[
    str | None,
    Header(
        alias=IDEMPOTENCY_HEADER,
        min_length=1,
        max_length=MAX_KEY_CHARS,
        description="For 24 hours, the same request with the same key gets the first answer again.",
    ),
]
