"""This process as one node among several."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from gamehouse_server.cluster import messages
from gamehouse_server.cluster.bus import Bus
from gamehouse_server.cluster.keeper import Keeper
from gamehouse_server.cluster.router import Router
from gamehouse_server.house.commands import Answered, AnyCommand
from gamehouse_server.house.feed import News
from gamehouse_server.house.house import House
from gamehouse_server.house.presence import Eviction
from gamehouse_server.rules.refusal import Refusal, unavailable
from gamehouse_server.store import database, health, leases, recheck

log = logging.getLogger("gamehouse.cluster")

# How long a message that NATS has lost can go unnoticed.
RECHECK_TABLES_SECONDS = 1
RECHECK_LOGINS_SECONDS = 3


class Node:
    def __init__(self, nats_url: str) -> None:
        self.node = secrets.token_hex(6)  # new with each process, so that none inherits another's leases
        self._nats_url = nats_url
        self._joined = AsyncExitStack()

    async def join(self, house: House) -> None:
        self._house, joined, location = house, self._joined, house.settings.database
        self._bus = bus = Bus(await house.read(leases.house_name))
        joined.push_async_callback(bus.close)
        await bus.open(self._nats_url)
        await bus.listen("news", self._hear_news)
        await bus.listen("evictions", self._hear_evictions)

        engine = database.writing_engine(location, self.node)
        joined.callback(engine.dispose)
        # This connection is never idle for long, so it has the lock again soon after PostgreSQL restarts.
        health.keep_out_other_servers(engine, in_cluster=True)
        self._keeper = keeper = Keeper(self.node, engine, house.floor, bus)
        self._router = Router(self.node, house.services, house.floor, bus)
        joined.callback(self._router.stop)
        joined.push_async_callback(keeper.stop)
        await self._router.start()
        with database.explained(location):
            await keeper.start()
        log.info("joined the cluster", extra={"node": self.node})
        joined.callback(asyncio.create_task(_every(RECHECK_TABLES_SECONDS, self._recheck_tables)).cancel)
        joined.callback(asyncio.create_task(_every(RECHECK_LOGINS_SECONDS, self._recheck_logins)).cancel)

    async def leave(self) -> None:
        await self._joined.aclose()

    def next_owner(self) -> str:
        return self._keeper.next_owner()

    def tell(self, table_id: int, command: AnyCommand, answered: Answered) -> None:
        self._router.tell(table_id, command, answered)

    def spread_news(self, news: News) -> None:
        self._bus.announce("news", messages.write_news(news))

    def spread_eviction(self, eviction: Eviction) -> None:
        self._bus.announce("evictions", json.dumps(eviction).encode() + b"\n")

    def require_reachable(self) -> None:
        if not self._bus.connected:
            raise unavailable("This node cannot reach NATS.")

    def _hear_news(self, message: bytes, _: str) -> None:
        for news in messages.read_news(message):
            self._house.feed.publish(news)

    def _hear_evictions(self, message: bytes, _: str) -> None:
        for line in message.splitlines():
            self._house.presence.evict_here(Eviction(*json.loads(line)))

    async def _recheck_tables(self) -> None:
        """A lost message shows as a gap when the next one comes. This is for when there is no next one."""
        feed = self._house.feed
        for table in await self._house.read(recheck.progress, feed.watched()):
            feed.publish(News(table.table_id, table.seq, table.seq, table.settled_round, table.closed, b"[]"))

    async def _recheck_logins(self) -> None:
        presence = self._house.presence
        players = presence.players_by_login()
        for token_hash in await self._house.read(recheck.ended_logins, players):
            presence.evict_here(Eviction(players[token_hash], only=token_hash))


async def _every(seconds: float, look: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await look()
        except Refusal:
            pass  # the reader has logged the outage
        except Exception:
            log.exception("a recheck failed")
