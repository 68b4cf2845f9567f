"""Taking a seat: at a named table or by quick-join, from the lobby or from another seat."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

import sqlalchemy as sa

from gamehouse.protocol.tables import Departure, Place, TakeSeat
from gamehouse_server.house.accounts import require_signed_up
from gamehouse_server.house.codes import invite_key
from gamehouse_server.house.commands import Hold, Leave, Release, Sit, Vacate
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.opening import Opening, require_offered
from gamehouse_server.house.services import Services
from gamehouse_server.rules.game import Game
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.moves import require_free_to_move
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store import guards, players, tables
from gamehouse_server.store.players import Account
from gamehouse_server.store.requests import Once
from gamehouse_server.store.tables import Viewer

_TABLES_TRIED = 8  # by one quick-join, before it opens another


class _Plan(NamedTuple):
    """A sit that the player can afford and is allowed, if there is room."""

    account: Account
    game: Game
    table_id: int | None  # None for quick-join
    buy_in_cents: int


class Seating:
    def __init__(self, services: Services, floor: Floor, opening: Opening) -> None:
        self._services = services
        self._floor = floor
        self._opening = opening
        self._one_sit_each: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # A crowd that arrives together must fill one new table, rather than open one each.
        self._one_opening_each: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._newest: dict[str, int] = {}

    async def sit(self, player_id: int, request: TakeSeat, invite: str | None, once: Once | None) -> Place:
        async def attempt() -> Place:
            plan = await self._services.read(self._plan, request, Viewer(player_id, invite))
            return await self._carry_out(plan, once)

        async def take() -> Place:
            try:
                return await attempt()
            except Refusal as refusal:
                if not (request.game and refusal.code in ("table_full", "table_closed")):
                    raise
            return await attempt()  # a table that changes nodes forgets the seats that it was holding

        async with self._one_sit_each.setdefault(player_id, asyncio.Lock()):
            return await self._services.at_most_once(once, Place, take)

    async def leave(self, table_id: int, player_id: int, invite: str | None, autoplay: bool) -> Departure:
        await self._services.read(tables.require_visible, table_id, Viewer(player_id, invite))
        return await self._floor.ask(table_id, Leave(player_id, autoplay))

    def _plan(self, db: sa.Connection, request: TakeSeat, viewer: Viewer) -> _Plan:
        settings, now = self._services.settings, self._services.clock()
        account = players.by_id(db, viewer.player_id or 0)
        if request.game:
            table_id, game = None, GAMES[request.game]
            min_bet_cents = settings.min_bet_cents(game)
        else:
            key = invite_key(request.invite)
            table = (
                tables.invited_to(db, key) if key else tables.load_for(db, request.table_id or 0, viewer)
            ).state
            table_id, game, min_bet_cents = table.id, GAMES[table.setup.game], table.setup.min_bet_cents
            if table.phase == "closed":
                raise Refusal("table_closed", f"Table {table.id} has closed.")
        require_offered(settings, game)
        if not game.single_player:
            require_signed_up(account, "sit at a shared table")

        funds_cents = account.wallet_cents
        if seated := players.seat_of(db, account):
            if not request.move or table_id == account.table_id:
                raise Refusal("already_seated", f"You already have a seat at table {account.table_id}.")
            require_free_to_move(seated[1])
            funds_cents += seated[1].balance_cents
        if game.spends_ticket and not account.golden_ticket:
            raise tables.no_ticket()
        buy_in_cents = game.buy_in(request.buy_in_cents, min_bet_cents, funds_cents)
        if guard := guards.guard_of(db, account.id, now):
            guard.permit(game.least_at_risk_cents(min_bet_cents), now)
        return _Plan(account, game, table_id, buy_in_cents)

    async def _carry_out(self, plan: _Plan, once: Once | None) -> Place:
        """A move is two commits. Between them the money is in the wallet, and the new seat is held."""
        account, floor = plan.account, self._floor
        table_id = plan.table_id or await self._hold_any_seat(plan)
        if account.table_id:
            if plan.table_id:
                await floor.ask(table_id, Hold(account.id, plan.buy_in_cents, refusal_is_shown=True))
            try:
                await floor.ask(
                    account.table_id, Vacate(account.id, plan.buy_in_cents - account.wallet_cents)
                )
            except Refusal:
                with suppress(Refusal):
                    await floor.ask(table_id, Release(account.id))
                raise
        return await floor.ask(table_id, Sit(account.id, account.name, plan.buy_in_cents, once))

    async def _hold_any_seat(self, plan: _Plan) -> int:
        game = plan.game
        if game.single_player:
            return await self._opening.for_house(game)
        tried = list(await self._services.read(tables.with_room, game.name, _TABLES_TRIED))
        for table_id in tried:
            if await self._hold(plan, table_id):
                return table_id
        async with self._one_opening_each[game.name]:
            while True:
                if newest := self._newest.get(game.name):
                    if await self._hold(plan, newest):
                        return newest
                    tried.append(newest)
                self._newest[game.name] = await self._opening.for_house(game, tried)

    async def _hold(self, plan: _Plan, table_id: int) -> bool:
        try:
            await self._floor.ask(table_id, Hold(plan.account.id, plan.buy_in_cents, refusal_is_shown=False))
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
            return False
        return True
