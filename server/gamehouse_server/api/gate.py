"""What every HTTP request passes before it is routed: its address's rate, its size, and the house's load."""

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gamehouse_server.api.limits import MAX_BODY_BYTES, REQUESTS, Limiter
from gamehouse_server.api.problems import problem
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store.reader import too_busy

_TOO_LARGE = f"A request's body may be at most {MAX_BODY_BYTES} bytes."


class Gate:
    """Starlette's own limit on bodies does not always answer in JSON."""

    def __init__(self, app: ASGIApp, limiter: Limiter) -> None:
        self._app = app
        self._limiter = limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        connection, received_bytes = HTTPConnection(scope), 0

        async def receive_within_limit() -> Message:
            nonlocal received_bytes
            message = await receive()
            received_bytes += len(message.get("body", b""))
            if received_bytes > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)  # FastAPI would hide any other exception
            return message

        try:
            self._limiter.spend(REQUESTS, self._limiter.address_of(connection))
            if int(connection.headers.get("content-length", 0)) > MAX_BODY_BYTES:
                raise Refusal("too_large", _TOO_LARGE)
            _require_room(connection)
        except Refusal as refusal:
            await problem(connection, refusal)(scope, receive, send)
        else:
            await self._app(scope, receive_within_limit, send)


def _require_room(connection: HTTPConnection) -> None:
    """A request let in now would be answered after its sender had given up. The host is always let in."""
    if connection.app.state.house.read.is_behind:
        path = connection.scope["path"]
        if path.startswith("/v1/") and not path.startswith("/v1/admin/"):
            raise too_busy()
