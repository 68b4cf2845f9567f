"""Gives one reader a table's events with no gap and no repeat: live if it can, and from the store if not."""

import asyncio
from typing import Protocol

from gamehouse_server.house.feed import Feed, Listener, News, json_array
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store import event_log
from gamehouse_server.store.reader import Reader

_EVENTS_A_FRAME = 200  # while catching up
_RETRY_SECONDS = 0.5


class Outlet(Protocol):
    @property
    def send_news(self) -> Listener: ...

    def send(self, messages: bytes) -> None: ...

    async def drained(self) -> None:
        """Returns once the reader has taken most of what it was sent."""

    def table_closed(self) -> None: ...


class Follower:
    __slots__ = ("_catching_up", "_feed", "_missed", "_outlet", "_read", "_send_news", "_seq", "_table_id")

    def __init__(self, feed: Feed, read: Reader, table_id: int, after_seq: int, outlet: Outlet) -> None:
        self._feed = feed
        self._read = read
        self._table_id = table_id
        self._seq = after_seq
        self._outlet = outlet
        self._send_news = outlet.send_news
        self._missed = False
        self._catching_up: asyncio.Task[None] | None = asyncio.create_task(self._catch_up())
        feed.listen(table_id, self._hear)

    def stop(self) -> None:
        self._feed.ignore(self._table_id, self._hear)
        if self._catching_up:
            self._catching_up.cancel()

    def _hear(self, news: News) -> None:
        if self._catching_up:
            self._missed = True
        elif news.after_seq == self._seq < news.seq:
            self._seq = news.seq
            self._send_news(news)
            if news.closed:
                self._outlet.table_closed()
        elif news.seq > self._seq or news.closed:
            self._catching_up = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while True:
            self._missed = False
            try:
                stretch = await self._read(
                    event_log.stretch_after, self._table_id, self._seq, _EVENTS_A_FRAME
                )
            except Refusal:
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            if stretch.bodies:
                self._seq += len(stretch.bodies)
                self._outlet.send(json_array(stretch.bodies))
                await self._outlet.drained()
            if stretch.ended:
                self._outlet.table_closed()
                return
            if not (stretch.more or self._missed):
                self._catching_up = None
                return
