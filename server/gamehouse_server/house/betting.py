"""Placing a bet, knowing a repeat, and waiting for what follows."""

import sqlalchemy as sa

from gamehouse.protocol.events import BetPlaced, RoundSettled
from gamehouse.protocol.tables import PlaceBet
from gamehouse_server.house.commands import Bet
from gamehouse_server.house.feed import Feed
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.services import Services
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store import event_log, tables
from gamehouse_server.store.event_log import Stretch
from gamehouse_server.store.tables import Viewer


class Betting:
    def __init__(self, services: Services, floor: Floor, feed: Feed) -> None:
        self._read = services.read
        self._floor = floor
        self._feed = feed

    async def place(self, table_id: int, bet: Bet, invite: str | None) -> tuple[BetPlaced, bool]:
        """The stored bet, and whether it is new."""
        try:
            return await self._floor.ask(table_id, bet), True
        except Refusal as refusal:
            return await self.reconsider(table_id, bet, invite, refusal), False

    async def reconsider(self, table_id: int, bet: Bet, invite: str | None, refusal: Refusal) -> BetPlaced:
        """Finds the bet that a refused one repeats, or raises.

        The rules always refuse a repeat, and only after its first copy is stored. So looking now gives the
        same answer as looking before every bet, at no cost to the bets that are new.
        """
        if refusal.code != "unavailable":
            viewer = Viewer(bet.player_id, invite)
            if earlier := await self._read(_earlier_copy, table_id, viewer, bet.player_id, bet.sent):
                return earlier
        raise refusal

    async def settlement(self, table_id: int, round: int, wait_seconds: float) -> RoundSettled | None:
        return await self._feed.wait_for(
            table_id,
            wait_seconds,
            look=lambda: self._read(event_log.settlement, table_id, round),
            is_enough=bool,
            is_relevant=lambda news: news.settled_round >= round,
        )

    async def events(
        self, table_id: int, viewer: Viewer, after: int, limit: int, wait_seconds: float
    ) -> Stretch:
        def visible_stretch(db: sa.Connection) -> Stretch:
            tables.require_visible(db, table_id, viewer)
            return event_log.stretch_after(db, table_id, after, limit)

        return await self._feed.wait_for(
            table_id,
            wait_seconds,
            look=lambda: self._read(visible_stretch),
            is_enough=lambda stretch: stretch.bodies or stretch.ended,
            is_relevant=lambda news: news.seq > after,
        )


def _earlier_copy(
    db: sa.Connection, table_id: int, viewer: Viewer, player_id: int, sent: PlaceBet
) -> BetPlaced | None:
    tables.require_visible(db, table_id, viewer)
    return event_log.earlier_copy(db, table_id, player_id, sent)
