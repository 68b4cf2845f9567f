"""A table's events over its socket, with no gap and no repeat however often the connection drops."""

import json
import time
from collections.abc import AsyncGenerator

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from gamehouse.protocol.events import AnyEvent
from gamehouse.protocol.problems import Refused
from gamehouse.protocol.socket import CloseCode, Snapshot
from gamehouse.sdk._backoff import Backoff
from gamehouse.sdk._errors import GameHouseError, NotFound, Unauthenticated, Unreachable
from gamehouse.sdk._events import read_event
from gamehouse.sdk._line import Line

_PING_SECONDS = 10  # a dead connection is noticed within two of these, inside the default turn clock
_STEADY_SECONDS = 5  # a connection that lasts this long ends an outage, even at a silent table
_MAX_FRAME_BYTES = 16 * 2**20  # one frame may catch up on thousands of events


async def stream(
    line: Line, table_id: int, after: int | None, invite: str | None
) -> AsyncGenerator[Snapshot | AnyEvent]:
    backoff = Backoff(line.retry_seconds)
    while True:
        opened_at, opened_after = None, after
        try:
            async with _connect(line, table_id, after, invite) as socket:
                opened_at = time.monotonic()
                line.report(connected=True)
                while True:
                    for seq, message in _read_frame(line, await socket.recv()):
                        if after is None or seq > after:
                            after = seq
                            if message:
                                yield message
        except (OSError, WebSocketException) as cause:
            if isinstance(cause, ConnectionClosed) and _close_code(cause) == CloseCode.TABLE_CLOSED:
                return
            error = _error_for(line, table_id, cause)
            if after != opened_after or (opened_at and time.monotonic() - opened_at > _STEADY_SECONDS):
                backoff = Backoff(line.retry_seconds)
            if isinstance(error, Unreachable) and line.has_answered:
                line.report(connected=False)
            if not await line.pause_after(error, backoff):
                raise error from cause


def _connect(line: Line, table_id: int, after: int | None, invite: str | None) -> connect:
    url = line.url.join(f"v1/tables/{table_id}/ws" + ("" if after is None else f"?after={after}"))
    return connect(
        "ws" + str(url).removeprefix("http"),
        additional_headers=line.credentials(invite),
        proxy=True if line.use_proxy else None,
        compression=None,
        open_timeout=line.timeout_seconds,
        close_timeout=1,
        ping_interval=_PING_SECONDS,
        ping_timeout=_PING_SECONDS,
        max_size=_MAX_FRAME_BYTES,
    )


def _read_frame(line: Line, frame: str | bytes) -> list[tuple[int, Snapshot | AnyEvent | None]]:
    """Each step of the table's history by its `seq`. An event of an unknown type is a step, but None."""
    steps: list[tuple[int, Snapshot | AnyEvent | None]] = []
    try:
        for message in json.loads(frame):
            if message["type"] == "snapshot":
                steps.append((int(message["seq"]), Snapshot.model_validate(message)))
            elif "seq" in message and "at" in message:
                steps.append((int(message["seq"]), read_event(message)))
    except (ValueError, TypeError, KeyError) as error:
        raise line.unexpected("a frame that is not a list of events") from error
    return steps


def _close_code(closed: ConnectionClosed) -> int | None:
    return closed.rcvd.code if closed.rcvd else None


def _error_for(line: Line, table_id: int, cause: Exception) -> GameHouseError:
    if isinstance(cause, InvalidStatus):
        response = cause.response
        if response.status_code == 500:  # what a house that is stopping answers to a half-opened socket
            return line.unreachable("the connection could not be opened")
        retry_after = response.headers.get("Retry-After", "")
        return line.error_for(response.status_code, bytes(response.body), retry_after)
    if not isinstance(cause, ConnectionClosed):
        return line.unreachable("the connection could not be opened")
    if _close_code(cause) == CloseCode.UNAUTHENTICATED:
        return Unauthenticated(Refused(code="unauthenticated", detail="The house wants you to log in again."))
    if _close_code(cause) == CloseCode.NOT_FOUND:
        return NotFound(Refused(code="not_found", detail=f"There is no table {table_id} that you can see."))
    return line.unreachable("the connection was lost")
