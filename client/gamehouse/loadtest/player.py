"""One simulated player, from signing up to having their balance checked."""

import asyncio
import random
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing

from gamehouse.loadtest.channels import WAIT_SECONDS, Channel, RestChannel, SocketChannel
from gamehouse.loadtest.connection import Connection
from gamehouse.loadtest.crowd import Crowd
from gamehouse.loadtest.plan import Halt
from gamehouse.loadtest.requests import PATIENCE_SECONDS, Json, Setback
from gamehouse.loadtest.seat import Seat
from gamehouse.protocol.house import GameInfo

_PAUSE_SECONDS = 0.1  # after a setback, so that a lasting one is not met in a tight loop


class Party:
    """Players who share a private dice table. Bots mind the seats of any who are away."""

    def __init__(self) -> None:
        self.invite: str | None = None
        self.hosting = asyncio.Lock()


class Player:
    def __init__(self, crowd: Crowd, party: Party) -> None:
        self._crowd = crowd
        self._party = party
        self._token = ""
        self._id = 0
        self._expected_cents = 0  # the opening balance, and every result seen at seats since left
        self._has_ticket = False
        self._arrival: AsyncExitStack | None = AsyncExitStack()

    async def live(self) -> None:
        crowd = self._crowd
        assert self._arrival
        try:
            async with self._arrival:
                await self._arrival.enter_async_context(crowd.door)
                while not crowd.over:  # one who goes broke comes back as a new account, so the load holds
                    await self._use_an_account()
        except Setback as setback:
            crowd.halt(f"The house refused a player: {setback}")
        except Halt as halt:
            crowd.halt(str(halt))
        finally:
            crowd.gone += 1

    async def _use_an_account(self) -> None:
        crowd = self._crowd
        await self._sign_up()
        try:
            while not crowd.over and self._expected_cents >= crowd.entry_cents:
                if crowd.dice and not self._has_ticket:
                    await self._win_a_ticket(crowd.dice)
                else:
                    await self._play()
        except Setback as setback:  # of a seat, so there is no bet in play and the balance can be checked
            crowd.halt(f"The house refused a player: {setback}")
        found = await self._errand("GET", "/v1/me")
        crowd.tally.check(self._id, self._expected_cents, found["balance_cents"])

    async def _sign_up(self) -> None:
        crowd = self._crowd
        path, form = "/v1/guests", dict[str, object](initial_balance_cents=crowd.opening_cents)
        if crowd.game.max_seats > 1:
            path = "/v1/players"
            form |= {"name": "Load test", "nic": f"load{secrets.token_hex(10)}", "address": "None"}
        login = await crowd.requests.errand("POST", path, None, form)
        self._token, self._id, self._has_ticket = login["token"], login["player"]["id"], False
        self._expected_cents = crowd.opening_cents
        crowd.tally.accounts += 1

    async def _win_a_ticket(self, dice: GameInfo) -> None:
        async with self._seated(dice, RestChannel) as (seat, channel):
            await channel.open()
            while not (seat.won or seat.given_up or self._crowd.over):
                bet = _any_bet(dice, seat)
                await channel.bet(bet)
                await channel.result(bet)
        self._has_ticket = seat.won

    async def _play(self) -> None:
        crowd, tally = self._crowd, self._crowd.tally
        kind = SocketChannel if crowd.plan.transport == "socket" else RestChannel
        async with self._seated(crowd.game, kind) as (seat, channel):
            self._has_ticket = False
            counter = crowd.counter_for(seat.table_id)
            await channel.open()
            await self._wait_for_the_start()
            while not seat.given_up:
                await crowd.think()
                if crowd.over:
                    return
                bet, sent_at = _any_bet(crowd.game, seat), time.perf_counter()
                await channel.bet(bet)
                # Timed even after the end, or a house that stalled would hide its slowest answers.
                tally.to_receipt.add(time.perf_counter() - sent_at)
                await channel.result(bet)
                if not crowd.over:  # after that, a result waits for the others to leave
                    tally.to_result.add(time.perf_counter() - sent_at)
                    tally.bets += 1
                    if bet["round"] > counter.last_round:
                        counter.last_round = bet["round"]
                        tally.rounds += 1

    async def _wait_for_the_start(self) -> None:
        if arrival := self._arrival:
            self._arrival = None
            await arrival.aclose()
            self._crowd.one_more_ready()
            await self._crowd.started.wait()

    @asynccontextmanager
    async def _seated(self, game: GameInfo, kind: type[Channel]) -> AsyncIterator[tuple[Seat, Channel]]:
        """A setback at the table ends the stay: leaving is the one recovery that suits them all."""
        crowd = self._crowd
        seat = Seat.at(await self._sit(game))
        channel = kind(crowd.requests, self._token, seat, crowd.turn_seconds)
        try:
            yield seat, channel
        except Setback as setback:
            if not crowd.started.is_set():
                crowd.halt(f"A player failed before the test could start: {setback}")
            await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            await channel.close()
        await self._leave(seat, game)
        self._expected_cents += seat.net_cents

    async def _sit(self, game: GameInfo) -> Json:
        if game.name != "dice":
            return await self._errand("POST", "/v1/seats", {"game": game.name})
        invite = await self._invite(game, unless=None)
        try:
            return await self._errand("POST", "/v1/seats", {"invite": invite})
        except Setback as setback:
            if setback.kind not in ("table_closed", "not_found"):
                raise
        return await self._errand("POST", "/v1/seats", {"invite": await self._invite(game, unless=invite)})

    async def _invite(self, dice: GameInfo, unless: str | None) -> str | None:
        """To the party's table. Opens one if there is none, or only the one that `unless` found closed."""
        party = self._party
        async with party.hosting:
            if party.invite == unless:
                table = {"seat_count": dice.max_seats, "private": True}
                party.invite = (await self._errand("POST", "/v1/tables", table))["invite"]
            return party.invite

    async def _leave(self, seat: Seat, game: GameInfo) -> None:
        """Reads the table to the seat's last event, for results of bets that were in play or automatic."""
        if seat.given_up:
            return
        crowd, requests = self._crowd, self._crowd.requests
        try:
            await self._errand("DELETE", f"{seat.path}/seat?autoplay=true")
            self._catch_up(seat, await self._errand("GET", f"{seat.path}/events?after={seat.seq}"))
            async with asyncio.timeout((game.lock_rounds + 1) * crowd.turn_seconds + PATIENCE_SECONDS):
                with closing(Connection(requests.address)) as own:
                    while not seat.given_up:
                        path = f"{seat.path}/events?after={seat.seq}&wait={WAIT_SECONDS}"
                        page = await requests.send(own, "GET", path, self._token, wait_seconds=WAIT_SECONDS)
                        self._catch_up(seat, page)
        except (Setback, TimeoutError) as error:
            cause = str(error) or "its round never settled."
            raise Halt(f"Player {self._id} could not leave table {seat.table_id}: {cause}") from error

    @staticmethod
    def _catch_up(seat: Seat, page: Json) -> None:
        for event in page["items"]:
            seat.see(event)

    async def _errand(self, method: str, path: str, body: Json | None = None) -> Json:
        return await self._crowd.requests.errand(method, path, self._token, body)


def _any_bet(game: GameInfo, seat: Seat) -> Json:
    number = random.randint(game.lowest_draw, game.highest_draw)
    return {"round": seat.round, "number": number, "amount_cents": seat.min_bet_cents}
