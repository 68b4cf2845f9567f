"""Opening a table, for the house or for a host."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import replace

import sqlalchemy as sa

from gamehouse.protocol.tables import HostTable, Table
from gamehouse_server.house.accounts import require_signed_up
from gamehouse_server.house.codes import invite_key, readable_code
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.peers import Peers
from gamehouse_server.house.services import Services
from gamehouse_server.rules.chance import seeded_key
from gamehouse_server.rules.dealer import Dealer
from gamehouse_server.rules.game import Game
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.refusal import Refusal, invalid
from gamehouse_server.rules.state import Setup, TableState
from gamehouse_server.rules.views import table_view
from gamehouse_server.settings import Settings
from gamehouse_server.store import leases, players, requests, tables
from gamehouse_server.store.players import Account
from gamehouse_server.store.requests import Once
from gamehouse_server.store.work import record, work_of

MAX_HOSTED_TABLES = 10  # a player's, open at once


def require_offered(settings: Settings, game: Game) -> None:
    if game.name not in settings.games:
        raise Refusal(
            "forbidden", f"This house does not offer {game.name}. It has {', '.join(settings.games)}."
        )


class Opening:
    def __init__(self, services: Services, floor: Floor, peers: Peers | None) -> None:
        self._services = services
        self._floor = floor
        self._peers = peers

    async def for_house(self, game: Game, tried: Collection[int] = ()) -> int:
        """A table for quick-join: a new one, unless another node has just opened one."""

        def job(db: sa.Connection) -> Table:
            if not game.single_player and (table_id := tables.room_besides(db, game.name, tried)):
                return table_view(tables.load(db, table_id).state)
            return self._create(db, self._usual_setup(game), None)

        return (await self._open(job)).id

    async def for_host(self, host: Account, request: HostTable, once: Once | None) -> Table:
        async def open_it() -> Table:
            game = GAMES[request.game]
            require_signed_up(host, "host a table")
            require_offered(self._services.settings, game)
            if request.min_players > request.seat_count:
                raise invalid("min_players", f"cannot be more than the table's {request.seat_count} seats")
            chosen = request.model_dump(exclude_none=True)
            setup = replace(self._usual_setup(game), host_id=host.id, **chosen)
            return await self._open(lambda db: self._create(db, setup, once))

        return await self._services.at_most_once(once, Table, open_it)

    def _usual_setup(self, game: Game) -> Setup:
        settings = self._services.settings
        return Setup(
            game=game.name,
            seat_count=game.seat_counts[0],
            min_bet_cents=settings.min_bet_cents(game),
            turn_seconds=settings.turn_seconds,
            bots=not game.single_player,
            private=game.single_player,
        )

    async def _open(self, job: Callable[[sa.Connection], Table]) -> Table:
        try:
            table = await self._services.writer.write(job)
        except Refusal as refusal:
            if refusal.code == "unavailable":
                self._floor.attend(None)
            raise
        self._floor.attend(table.id)
        return table

    def _create(self, db: sa.Connection, setup: Setup, once: Once | None) -> Table:
        services, game, now = self._services, GAMES[setup.game], self._services.clock()
        if setup.host_id:
            players.locked(db, setup.host_id)
            if tables.count_hosted(db, setup.host_id) >= MAX_HOSTED_TABLES:
                detail = f"You already host {MAX_HOSTED_TABLES} tables. Each closes once it has stood empty."
                raise Refusal("rate_limited", detail, retry_after_seconds=60)
        invite = readable_code() if setup.private and setup.host_id else None
        table_id = tables.create(db, setup.game, setup.host_id, invite_key(invite), public=not setup.private)
        seed = services.settings.seed
        key = secrets.token_bytes(32) if seed is None else seeded_key(seed, table_id)
        tables.set_key(db, table_id, key)
        if self._peers:
            leases.assign(db, [table_id], self._peers.next_owner())

        chance = services.chance(key, table_id)
        if not (setup.host_id or game.single_player):
            setup = replace(setup, seat_count=chance.seat_count(game.seat_counts))
        dealer = Dealer(TableState(table_id, setup), chance, services.settings.idle_seconds_at(game), now)
        dealer.advance()
        dealer.changes.needs_snapshot = True
        record(db, [work_of(dealer.table, dealer.take_changes())], now)

        table = table_view(dealer.table)
        table.invite = invite
        requests.remember(db, once, table, now)
        return table
