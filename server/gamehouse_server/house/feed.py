"""Tells listeners what a table has just stored. The store is the record: the feed only saves asking it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from gamehouse_server.rules.state import TableState

Found = TypeVar("Found")


def json_array(bodies: Sequence[str]) -> bytes:
    return f"[{','.join(bodies)}]".encode()


@dataclass(slots=True)
class News:
    """The events after `after_seq`, up to `seq`. With none, it still says how far the table has got."""

    table_id: int
    after_seq: int
    seq: int
    settled_round: int
    closed: bool
    events: bytes  # a JSON array
    frame: bytes = b""  # the same as a WebSocket frame, left here by the first socket for the rest

    @classmethod
    def of(cls, table: TableState, bodies: Sequence[str]) -> "News":
        settled_round, closed = table.round - (not table.settled), table.phase == "closed"
        return cls(table.id, table.seq - len(bodies), table.seq, settled_round, closed, json_array(bodies))


Listener = Callable[[News], None]


class Feed:
    def __init__(self) -> None:
        self._listeners: dict[int, dict[Listener, None]] = {}
        self._waiters: set[asyncio.Event] = set()
        self._stopped = False

    def listen(self, table_id: int, listener: Listener) -> None:
        self._listeners.setdefault(table_id, {})[listener] = None

    def ignore(self, table_id: int, listener: Listener) -> None:
        listeners = self._listeners.get(table_id, {})
        listeners.pop(listener, None)
        if not listeners:
            self._listeners.pop(table_id, None)

    def watched(self) -> list[int]:
        return list(self._listeners)

    def publish(self, news: News) -> None:
        for listener in tuple(self._listeners.get(news.table_id, ())):
            listener(news)

    async def wait_for(
        self,
        table_id: int,
        seconds: float,
        look: Callable[[], Awaitable[Found]],
        is_enough: Callable[[Found], object],
        is_relevant: Callable[[News], bool],
    ) -> Found:
        """Looks in the store, and if need be looks once more, after relevant news or when time is up."""
        if not seconds:
            return await look()
        woken = asyncio.Event()

        def listener(news: News) -> None:
            if news.closed or is_relevant(news):
                woken.set()

        self.listen(table_id, listener)
        self._waiters.add(woken)
        try:
            found = await look()
            if is_enough(found) or self._stopped:
                return found
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await woken.wait()
            return await look()
        finally:
            self._waiters.remove(woken)
            self.ignore(table_id, listener)

    def stop(self) -> None:
        """Ends every long poll, which would otherwise hold up a shutdown."""
        self._stopped = True
        for woken in self._waiters:
            woken.set()
