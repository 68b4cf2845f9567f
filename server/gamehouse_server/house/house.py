"""Puts the house together, starts it and stops it."""

from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager

import sqlalchemy as sa

from gamehouse_server.house.accounts import Accounts
from gamehouse_server.house.betting import Betting
from gamehouse_server.house.cashier import Cashier
from gamehouse_server.house.doorman import Doorman
from gamehouse_server.house.feed import Feed
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.opening import Opening
from gamehouse_server.house.own_limits import OwnLimitsDesk
from gamehouse_server.house.peers import Peers
from gamehouse_server.house.presence import Presence
from gamehouse_server.house.seating import Seating
from gamehouse_server.house.services import Services, system_clock
from gamehouse_server.metrics import Metrics
from gamehouse_server.rules.chance import ChanceFactory
from gamehouse_server.settings import Settings
from gamehouse_server.store import database, health
from gamehouse_server.store.migrate import migrate
from gamehouse_server.store.reader import Reader
from gamehouse_server.store.writer import Writer


class House:
    def __init__(self, services: Services, peers: Peers | None = None) -> None:
        self._peers = peers
        self.services = services
        self.settings = services.settings
        self.read = services.read
        self.feed = Feed()
        self.presence = Presence(peers.spread_eviction if peers else None)
        self.floor = Floor(services, self.feed, peers)
        self.accounts = Accounts(services, self.presence)
        self.opening = Opening(services, self.floor, peers)
        self.seating = Seating(services, self.floor, self.opening)
        self.betting = Betting(services, self.floor, self.feed)
        self.cashier = Cashier(services)
        self.own_limits = OwnLimitsDesk(services, self.floor)
        self.doorman = Doorman(services, self.floor, self.presence)

    async def start(self) -> None:
        await (self._peers.join(self) if self._peers else self.floor.run_every_table())

    async def stop(self) -> None:
        self.feed.stop()
        self.accounts.passwords.stop()
        await self.floor.stop()
        if self._peers:
            await self._peers.leave()

    async def require_ready(self) -> None:
        """Refuses unless a bet could be stored now. After a failure, only a real commit shows that."""
        if self._peers:
            self._peers.require_reachable()
        await self.read(lambda db: db.execute(sa.select(1)).all())
        if not self.services.writer.healthy:
            await self.services.writer.write(health.write_probe)


@asynccontextmanager
async def open_house(
    settings: Settings, chance: ChanceFactory, peers: Peers | None = None
) -> AsyncIterator[House]:
    async with AsyncExitStack() as stack:
        node = peers.node if peers else None
        writing = database.writing_engine(settings.database, node)
        reading = database.reading_engine(settings.database)
        stack.callback(writing.dispose)
        stack.callback(reading.dispose)
        with database.explained(settings.database):
            health.keep_out_other_servers(writing, in_cluster=peers is not None)
            migrate(writing)
        read = Reader(reading, stack.enter_context(ThreadPoolExecutor(database.READERS, "reader")))
        metrics = Metrics()
        writer = Writer(writing, stack.enter_context(ThreadPoolExecutor(1, "writer")), system_clock, metrics)
        house = House(Services(settings, read, writer, system_clock, chance, metrics, node), peers)
        stack.push_async_callback(house.stop)
        await house.start()
        yield house
