"""The line to one house: its address, its credentials, and requests that are safe to repeat."""

import re
import secrets
from collections.abc import AsyncGenerator, Callable, Mapping
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from gamehouse.protocol.fields import MAX_PAGE_ITEMS, Page, plain_code
from gamehouse.protocol.players import IDEMPOTENCY_HEADER
from gamehouse.protocol.problems import Refused
from gamehouse.protocol.tables import INVITE_HEADER
from gamehouse.sdk._address import base_url, is_loopback
from gamehouse.sdk._backoff import Backoff
from gamehouse.sdk._errors import (
    GameHouseError,
    RateLimited,
    Refusal,
    Unavailable,
    UnexpectedAnswer,
    Unreachable,
    invalid,
    refusal_for,
)

_KEEP_ALIVE_SECONDS = 4  # under uvicorn's 5, so that the house never closes a connection as we reuse it
_LONGEST_RATE_WAIT_SECONDS = 10  # a longer wait is the caller's to decide on
_GATEWAY_STATUSES = (502, 503, 504)

Model = TypeVar("Model", bound=BaseModel)


class Line:
    def __init__(
        self,
        server: str,
        token: str | None,
        timeout_seconds: float,
        retry_seconds: float,
        on_connection: Callable[[bool], None] | None,
    ) -> None:
        self.url = base_url(server)
        self.server = str(self.url).rstrip("/")
        self.token = token
        self.timeout_seconds = timeout_seconds
        self.retry_seconds = retry_seconds
        self.use_proxy = not is_loopback(self.url)
        self.has_answered = False  # until then, a failure to connect most likely means a wrong address
        self._connected = True
        self._on_connection = on_connection
        try:
            self._http = httpx.AsyncClient(
                base_url=self.url,
                trust_env=self.use_proxy,
                verify=self.url.scheme == "https",  # certificates are slow to load, and HTTP needs none
                limits=httpx.Limits(max_connections=100, keepalive_expiry=_KEEP_ALIVE_SECONDS),
            )
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise self.unreachable("the proxy set in the environment cannot be used") from error

    async def close(self) -> None:
        await self._http.aclose()

    def credentials(self, invite: str | None) -> dict[str, str]:
        headers = {}
        if self.token:
            headers["Authorization"] = f"Bearer {_header_text('token', self.token)}"
        if invite:
            headers[INVITE_HEADER] = _header_text(
                "invite", invite if invite.isascii() else plain_code(invite)
            )
        return headers

    def report(self, *, connected: bool) -> None:
        self.has_answered |= connected
        if connected != self._connected:
            self._connected = connected
            if self._on_connection:
                self._on_connection(connected)

    def unreachable(self, cause: object) -> Unreachable:
        return Unreachable(f"Cannot reach the house at {self.server}: {cause}.")

    def unexpected(self, what: str) -> UnexpectedAnswer:
        return UnexpectedAnswer(f"{self.server} does not answer like a Game House: it sent {what}.")

    def error_for(self, status: int, body: bytes, retry_after: str) -> GameHouseError:
        try:
            refused = Refused.model_validate_json(body)
        except ValidationError:
            if status in _GATEWAY_STATUSES:
                return self.unreachable(f"its proxy answered HTTP {status}")
            return self.unexpected(f"HTTP {status}")
        if retry_after.isdecimal():
            refused.retry_after_seconds = int(retry_after)
        return refusal_for(refused)

    def read(self, model: type[Model], response: httpx.Response) -> Model:
        try:
            return model.model_validate_json(response.content)
        except ValidationError as error:
            raise self.unexpected(f"something other than a {model.__name__}") from error

    async def send(
        self,
        method: str,
        path: str,
        body: BaseModel | None = None,
        *,
        query: Mapping[str, str | float | None] | None = None,
        invite: str | None = None,
        keyed: bool = False,
        repeatable: bool = True,
        wait_seconds: float = 0,
    ) -> httpx.Response:
        """Sends the same bytes until the house accepts or refuses them, or the patience runs out."""
        headers = self.credentials(invite)
        if keyed:
            headers[IDEMPOTENCY_HEADER] = secrets.token_urlsafe(32)
        request = self._http.build_request(
            method,
            path,
            headers=headers,
            params={name: value for name, value in (query or {}).items() if value is not None},
            json=body.model_dump(mode="json", exclude_unset=True) if body else None,
            timeout=httpx.Timeout(self.timeout_seconds, read=self.timeout_seconds + wait_seconds),
        )
        backoff, failures = Backoff(self.retry_seconds if repeatable else 0), 0
        while True:
            try:
                return await self._try(request)
            except GameHouseError as error:
                self.has_answered |= isinstance(error, Refusal)
                failures += isinstance(error, Unreachable | Unavailable)
                if failures > 1 and self.has_answered:  # one lost connection is not worth a mention
                    self.report(connected=False)
                if not await self.pause_after(error, backoff):
                    raise

    async def every(self, shape: type[Page[Model]], path: str, **query: str) -> AsyncGenerator[Model]:
        """A list's items, fetched a page at a time."""
        cursor = None
        while True:
            response = await self.send(
                "GET", path, query={**query, "cursor": cursor, "limit": MAX_PAGE_ITEMS}
            )
            page = self.read(shape, response)
            for item in page.items:
                yield item
            if (cursor := page.next_cursor) is None:
                return

    async def pause_after(self, error: GameHouseError, backoff: Backoff) -> bool:
        """Whether to try again, having waited for as long as `error` calls for."""
        if not isinstance(error, Refusal):
            return isinstance(error, Unreachable) and self.has_answered and await backoff.pause()
        seconds = error.retry_after_seconds or 0
        brief_limit = isinstance(error, RateLimited) and seconds <= _LONGEST_RATE_WAIT_SECONDS
        return (brief_limit or isinstance(error, Unavailable)) and await backoff.pause(seconds)

    async def _try(self, request: httpx.Request) -> httpx.Response:
        try:
            response = await self._http.send(request)
        except httpx.TimeoutException as error:
            raise self.unreachable("it did not answer in time") from error
        except httpx.ConnectError as error:
            raise self.unreachable(self._why_not_connected(str(error))) from error
        except httpx.RequestError as error:
            raise self.unreachable("the connection was lost") from error
        if response.status_code not in _GATEWAY_STATUSES:
            self.report(connected=True)
        if not response.is_success:
            retry_after = response.headers.get("Retry-After", "")
            raise self.error_for(response.status_code, response.content, retry_after)
        return response

    def _why_not_connected(self, raw: str) -> str:
        if "connection attempts failed" in raw:
            return "nothing is listening there"
        if "CERTIFICATE_VERIFY_FAILED" in raw:
            return "its certificate cannot be trusted"
        if raw.startswith("[SSL"):
            return f"it does not speak HTTPS. Try {self.server.replace('https', 'http', 1)}"
        return re.sub(r"^\[\w+ -?\d+\] ", "", raw).lower() or "the connection could not be opened"


def _header_text(field: str, text: str) -> str:
    text = text.strip()
    if not (text.isascii() and text.isprintable()):
        raise invalid(field, f"That is not a valid {field}.")
    return text
