"""Keeps this node's leases alive, finds owners for tables that have none, and evens out the load.

Every node does the same. There is no leader: PostgreSQL's row locks settle any race.
"""

import asyncio
import logging
import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import sqlalchemy as sa

from gamehouse_server.cluster.bus import Bus
from gamehouse_server.house.floor import Floor
from gamehouse_server.store import leases
from gamehouse_server.store.database import cause_of

log = logging.getLogger("gamehouse.cluster")

RENEW_EVERY_SECONDS = 0.5
LEASE_SECONDS = 3  # with one more renewal's wait, a dead node's tables have moved within 5 s
_GRACE_SECONDS = 2  # after an outage, for the other nodes to renew before any is thought dead
_MAX_TABLES_SHED = 50  # at a time
_TOPIC = "leases"

Result = TypeVar("Result")


class Keeper:
    """Has its own thread and connection, so that a queue of reads or commits cannot cost it a lease."""

    def __init__(self, node: str, engine: sa.Engine, floor: Floor, bus: Bus) -> None:
        self._node = node
        self._engine = engine
        self._floor = floor
        self._bus = bus
        self._thread = ThreadPoolExecutor(1, "leases")
        self._loads = Counter({node: 0})
        self._failed_at = -math.inf
        self._failing = False
        self._leases_changed = asyncio.Event()
        self._keeping: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._bus.listen(_TOPIC, lambda *_: self._leases_changed.set())
        await self._keep()
        self._keeping = asyncio.create_task(self._keep_for_ever())

    async def stop(self) -> None:
        """Hands every table over at once. If it cannot, they move when its lease runs out."""

        def resign(db: sa.Connection) -> None:
            leases.resign(db, self._node)
            self._place_orphans(db)

        if self._keeping:
            self._keeping.cancel()
            with suppress(sa.exc.DBAPIError):
                await self._transact(resign)
                self._bus.announce(_TOPIC, b"\n")
        self._thread.shutdown()

    def next_owner(self) -> str:
        """For a new table: the least busy node, and among equals this one. Runs on the writer's thread."""
        loads = self._loads
        owner = min(loads, key=lambda node: (loads[node], node != self._node))
        loads[owner] += 1
        return owner

    async def _keep_for_ever(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(RENEW_EVERY_SECONDS):
                    await self._leases_changed.wait()
            self._leases_changed.clear()
            try:
                await self._keep()
            except Exception as error:
                if not self._failing:
                    log.error("leases cannot be renewed", extra={"cause": cause_of(error)})
                self._failing, self._failed_at = True, time.monotonic()
            else:
                self._failing = False

    async def _keep(self) -> None:
        floor, running = self._floor, self._floor.leases()
        if self._bus.connected:
            await self._transact(lambda db: leases.renew(db, self._node, LEASE_SECONDS))
        else:
            # No other node can reach its tables, so it lets those that still have NATS take them.
            # If none has, none expels anyone, and every table stays where it is.
            self._failed_at = time.monotonic()
        owned, loads, placed = await self._transact(self._survey)
        self._loads = loads or self._loads
        for lease in set(running) & set(floor.leases()):  # one loaded since may be newer than the survey
            if owned.get(lease.table_id) != lease:  # even if it is ours again, another node has played it
                floor.let_go(lease.table_id)
        for table_id in owned:
            if not floor.runs(table_id):
                floor.attend_here(table_id)
        if await self._shed(len(owned)) or placed:
            self._bus.announce(_TOPIC, b"\n")

    def _survey(self, db: sa.Connection) -> tuple[dict[int, leases.Lease], Counter[str], bool]:
        if time.monotonic() - self._failed_at > _GRACE_SECONDS:
            for node in leases.expel_expired(db, self._node):
                log.warning("a node's lease ran out, so its tables are moving", extra={"node": node})
        loads, placed = self._place_orphans(db)
        return leases.held_by(db, self._node), loads, placed

    def _place_orphans(self, db: sa.Connection) -> tuple[Counter[str], bool]:
        loads, any_orphans = leases.census(db)
        by_owner = defaultdict(list)
        for table_id in leases.orphans(db) if any_orphans and loads else ():
            owner = min(loads, key=loads.__getitem__)
            loads[owner] += 1
            by_owner[owner].append(table_id)
        for owner, table_ids in by_owner.items():
            leases.assign(db, table_ids, owner)
        return loads, bool(by_owner)

    async def _shed(self, owned: int) -> bool:
        """Gives tables to a node with clearly fewer. A move restarts a table's clocks, so it is not eager."""
        idlest = min(self._loads, key=self._loads.__getitem__)
        surplus = owned - self._loads[idlest]
        if surplus <= max(1, owned // 5) or not self._bus.connected:
            return False
        most = min(surplus // 2, _MAX_TABLES_SHED)
        given = await self._transact(lambda db: leases.give(db, self._node, idlest, most))
        for table_id in given:
            self._floor.let_go(table_id)  # a busy one learns of it at the fence, and its commands move on
        return bool(given)

    async def _transact(self, work: Callable[[sa.Connection], Result]) -> Result:
        def run() -> Result:
            with self._engine.begin() as db:
                return work(db)

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
