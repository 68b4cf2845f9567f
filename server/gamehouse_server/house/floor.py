"""The tables that this process runs, and the way to reach any table by its number."""

import asyncio
from contextlib import suppress
from functools import partial

from gamehouse_server.house.commands import Answered, AnyCommand, Command, Reply, Wake
from gamehouse_server.house.feed import Feed, News
from gamehouse_server.house.peers import Peers
from gamehouse_server.house.runner import Runner
from gamehouse_server.house.services import Services
from gamehouse_server.rules.refusal import Moved, Refusal
from gamehouse_server.store import tables
from gamehouse_server.store.leases import Lease
from gamehouse_server.store.writer import settle

_RELOAD_PAUSE_SECONDS = 0.5


class Floor:
    def __init__(self, services: Services, feed: Feed, peers: Peers | None) -> None:
        self._services = services
        self._feed = feed
        self._peers = peers
        self._runners: dict[int, Runner] = {}
        self._unattended = asyncio.Event()  # an open table may have no runner to keep its clocks
        self._reloading: asyncio.Task[None] | None = None
        self._stopped = False
        self.tell = peers.tell if peers else self.tell_here
        services.metrics.tables.set_function(lambda: len(self._runners))

    async def run_every_table(self) -> None:
        """For a house on one node. In a cluster, the leases say which tables run here."""
        await self._wake_tables()
        self._reloading = asyncio.create_task(self._keep_reloading())

    async def stop(self) -> None:
        """Takes no more commands, and stores those that it has."""
        self._stopped = True
        if self._reloading:
            self._reloading.cancel()
        await self._services.writer.stop()
        for runner in list(self._runners.values()):
            runner.stop()

    async def ask(self, table_id: int, command: Command[Reply]) -> Reply:
        answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self.tell(table_id, command, partial(settle, answer))
        return await answer

    def tell_here(self, table_id: int, command: AnyCommand, answered: Answered) -> None:
        if self._stopped:
            answered(Moved("The house is shutting down."))
            return
        runner = self._runners.get(table_id)
        if runner is None:
            publish = self._publish_everywhere if self._peers else self._feed.publish
            runner = self._runners[table_id] = Runner(self._services, table_id, publish, self._forget)
        runner.tell(command, answered)

    def attend(self, table_id: int | None) -> None:
        """Starts a new table's clocks. None says that a table may have opened, but its number was lost."""
        if table_id is None:
            self._unattended.set()
        else:
            self.tell(table_id, Wake(), lambda reply: None)

    def attend_here(self, table_id: int) -> None:
        self.tell_here(table_id, Wake(), lambda reply: None)

    def runs(self, table_id: int) -> bool:
        return table_id in self._runners

    def leases(self) -> list[Lease]:
        """Those that its tables were loaded under."""
        return [runner.lease for runner in self._runners.values() if runner.lease]

    def let_go(self, table_id: int) -> bool:
        """Stops running a table, unless it is in the middle of something."""
        runner = self._runners.get(table_id)
        if runner and not runner.busy:
            runner.stop()
        return table_id not in self._runners

    def _publish_everywhere(self, news: News) -> None:
        self._feed.publish(news)
        if self._peers:
            self._peers.spread_news(news)

    def _forget(self, table_id: int, may_be_open: bool) -> None:
        self._runners.pop(table_id, None)
        if may_be_open:
            self._unattended.set()

    async def _keep_reloading(self) -> None:
        while await self._unattended.wait():
            await asyncio.sleep(_RELOAD_PAUSE_SECONDS)
            self._unattended.clear()
            await self._wake_tables()

    async def _wake_tables(self) -> None:
        """Watched ones too: a commit that seemed to fail may have closed one, and nobody has been told."""
        try:
            open_ids = await self._services.read(tables.open_ids)
        except Refusal:
            self._unattended.set()
            return
        asleep = {*open_ids, *self._feed.watched()} - self._runners.keys()
        await asyncio.gather(*map(self._wake, sorted(asleep)))

    async def _wake(self, table_id: int) -> None:
        with suppress(Refusal):  # its runner has retired, and so asked for another try
            await self.ask(table_id, Wake())
