"""Showing and changing the limits that a player sets on themselves."""

from datetime import datetime

import sqlalchemy as sa

from gamehouse.protocol.limits import Limits, SetLimits
from gamehouse_server.house.commands import Leave, RereadLimits
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.services import Services
from gamehouse_server.rules.refusal import invalid
from gamehouse_server.store import guards, players


class OwnLimitsDesk:
    def __init__(self, services: Services, floor: Floor) -> None:
        self._services = services
        self._floor = floor

    async def show(self, player_id: int) -> Limits:
        return await self._services.read(_view, player_id, self._services.clock())

    async def change(self, player_id: int, request: SetLimits) -> Limits:
        """Returns once the player's table enforces the change. Repeating it is safe."""
        now = self._services.clock()
        if request.shut_out_until and request.shut_out_until <= now:
            raise invalid("shut_out_until", "has already passed")

        def job(db: sa.Connection) -> tuple[int | None, bool]:
            table_id = players.locked(db, player_id).table_id
            limits = guards.limits_of(db, player_id).at(now)
            if "daily_loss_cents" in request.model_fields_set:
                limits = limits.with_daily_loss(request.daily_loss_cents, now)
            if "shut_out_until" in request.model_fields_set:
                limits = limits.with_shut_out(request.shut_out_until, now)
            guards.save_limits(db, player_id, limits)
            return table_id, limits.shut_out_until is not None

        table_id, shut_out = await self._services.writer.write(job)
        if table_id:
            await self._floor.ask(table_id, RereadLimits(player_id))
            if shut_out:  # like any walking away, this plays out a Golden lock rather than lifting it
                await self._floor.ask(table_id, Leave(player_id, autoplay=True))
        return await self.show(player_id)


def _view(db: sa.Connection, player_id: int, now: datetime) -> Limits:
    limits = guards.limits_of(db, player_id).at(now)
    return Limits(
        daily_loss_cents=limits.daily_loss_cents,
        lost_today_cents=guards.lost_today(db, player_id, now),
        next_daily_loss_cents=limits.next_daily_loss_cents,
        next_from=limits.next_from,
        shut_out_until=limits.shut_out_until,
    )
