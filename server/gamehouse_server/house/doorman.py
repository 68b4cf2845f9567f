"""The operator's say over who stays: kicking, banning, and ending the night."""

import asyncio

import sqlalchemy as sa

from gamehouse.protocol.tables import Departure
from gamehouse_server.house.commands import Close, Remove
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.presence import Eviction, Presence
from gamehouse_server.house.services import Services
from gamehouse_server.store import players, tables


class Doorman:
    def __init__(self, services: Services, floor: Floor, presence: Presence) -> None:
        self._services = services
        self._floor = floor
        self._presence = presence

    async def kick(self, player_id: int) -> Departure:
        table_id = (await self._services.read(players.by_id, player_id)).table_id
        return await self._floor.ask(table_id, Remove(player_id)) if table_id else Departure(status="left")

    async def ban(self, player_id: int) -> Departure:
        """The account keeps its money and its logins, which work again if the ban is lifted."""
        await self._set_banned(player_id, True)
        self._presence.evict(Eviction(player_id))
        return await self.kick(player_id)

    async def lift_ban(self, player_id: int) -> None:
        await self._set_banned(player_id, False)

    async def close_tables(self) -> int:
        open_ids = await self._services.read(tables.open_ids)
        await asyncio.gather(*(self._floor.ask(table_id, Close()) for table_id in open_ids))
        return len(open_ids)

    async def _set_banned(self, player_id: int, banned: bool) -> None:
        def job(db: sa.Connection) -> None:
            players.update(db, players.locked(db, player_id).id, banned=banned)

        await self._services.writer.write(job)
