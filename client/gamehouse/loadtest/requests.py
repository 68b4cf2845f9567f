"""Requests to the house under test: each failure is counted, and tried again where that is safe."""

import asyncio
import random
import secrets
import time
from collections import Counter
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from pydantic_core import from_json, to_json

from gamehouse.loadtest.connection import Address, Connection
from gamehouse.loadtest.plan import Halt
from gamehouse.protocol.players import IDEMPOTENCY_HEADER

Json = dict[str, Any]  # not the protocol's models: checking every event would cost more than sending it

PATIENCE_SECONDS = 20  # for one answer, and for a house that is restarting
SHARED_CONNECTIONS = 64  # for all but bets, so that thousands can arrive and leave without a stampede
_RETRY_SECONDS = 0.5


class Setback(Exception):
    """Something went wrong for one player, and has been counted."""

    def __init__(self, kind: str, detail: str = "", retry_after_seconds: float | None = None) -> None:
        super().__init__(detail or kind.replace("_", " "))
        self.kind = kind
        self.retry_after_seconds = retry_after_seconds  # None if the same request would fail again


class Requests:
    def __init__(self, server: str, errors: Counter[str], halt: Callable[[str], None]) -> None:
        self.address = Address(server)
        self._errors = errors
        self._halt = halt
        self._failing_since: float | None = None
        self._stored_at = 0.0  # when the house last took something new from anyone
        self._shared = [Connection(self.address) for _ in range(SHARED_CONNECTIONS)]
        self._idle: asyncio.LifoQueue[Connection] = asyncio.LifoQueue()
        for connection in self._shared:
            self._idle.put_nowait(connection)

    def close(self) -> None:
        for connection in self._shared:
            connection.close()

    async def errand(self, method: str, path: str, token: str | None, body: Json | None = None) -> Json:
        """Anything but a bet or a long poll."""
        connection = await self._idle.get()
        try:
            return await self.send(connection, method, path, token, body, keyed=method == "POST")
        finally:
            self._idle.put_nowait(connection)

    async def send(
        self,
        connection: Connection,
        method: str,
        path: str,
        token: str | None,
        body: Json | None = None,
        *,
        keyed: bool = False,
        wait_seconds: float = 0,
    ) -> Json:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if keyed:
            headers[IDEMPOTENCY_HEADER] = secrets.token_urlsafe(32)
        content, give_up_at = to_json(body) if body else b"", None
        while True:
            # Shared, so that once the house is gone each player does not wait for it in turn.
            if self._failing_since and time.monotonic() - self._failing_since > PATIENCE_SECONDS:
                raise Halt(f"The house has not answered for {PATIENCE_SECONDS} s.")
            try:
                async with asyncio.timeout(PATIENCE_SECONDS + wait_seconds):
                    status, answer = await connection.exchange(method, path, headers, content)
            except OSError as error:
                self._failing_since = self._failing_since or time.monotonic()
                setback = self.lost(error)
                give_up_at = None  # a house that still answers others is swamped, and worth waiting for
            else:
                self._failing_since = None
                if status == HTTPStatus.CREATED:
                    self._stored_at = time.monotonic()
                if status < 300 and (found := _read(answer)):
                    return found
                setback = self.refused_with(status, answer)
            if setback.retry_after_seconds is None:
                raise setback
            # Also worth waiting for is one that turns some requests away while it stores others.
            give_up_at = max(
                give_up_at or time.monotonic() + PATIENCE_SECONDS, self._stored_at + PATIENCE_SECONDS
            )
            if time.monotonic() + setback.retry_after_seconds > give_up_at:
                raise Halt(f"A request kept failing: {setback}")
            await asyncio.sleep(setback.retry_after_seconds + random.uniform(0, _RETRY_SECONDS))

    def lost(self, error: Exception) -> Setback:
        kind = "timeout" if isinstance(error, TimeoutError) else "connection_lost"
        self._errors[kind] += 1
        return Setback(kind, retry_after_seconds=0)

    def refused_with(self, status: int, body: bytes) -> Setback:
        problem = _read(body)
        if "code" in problem:
            return self.refused(problem)
        self._errors[kind := f"http_{status}"] += 1  # from a proxy, most likely
        return Setback(kind, retry_after_seconds=0 if status >= 500 else None)

    def refused(self, problem: Json) -> Setback:
        code, detail = problem["code"], problem.get("detail", "")
        self._errors[code] += 1
        if code == "rate_limited":
            self._halt(f"The house answered 429, so the test would only measure its rate limit. {detail}")
        passing = code in ("rate_limited", "unavailable")
        return Setback(code, detail, problem.get("retry_after_seconds", 1) if passing else None)


def _read(body: bytes) -> Json:
    try:
        found = from_json(body)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}
