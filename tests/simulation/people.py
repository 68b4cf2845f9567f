"""People who sit, bet, stall, leave, go Golden and cash out, and who retry until they get a real answer."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass

from gamehouse.protocol.cashier import CashOut
from gamehouse.protocol.limits import SetLimits
from gamehouse.protocol.players import SignUp
from gamehouse.protocol.tables import HostTable, PlaceBet, TakeSeat
from gamehouse_server.house.commands import Bet
from gamehouse_server.house.follower import Follower
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.store import players
from gamehouse_server.store.requests import Once
from tests.simulation.model import SMALLEST_BET, require


@dataclass
class Request:
    name: str
    send: Callable  # given the house
    granted: Callable = lambda answer: None
    refused: Callable = lambda: None
    over: Callable = lambda: None  # once no copy of it is under way
    repeatable: bool = False  # a repeat must get the same answer
    answer: object = None


class Person:
    """Outlives the server's process, and with it any request that is still unanswered."""

    def __init__(self, number, world):
        self.id = None
        self._world, self._model, self._rng = world, world.model, world.rng
        self._number, self._keys = number, 0
        self._pending = self._sign_up()
        self._earlier = None
        self._payouts = []

    async def live(self, house):
        while self._pending or not self._world.over:
            if self._pending is None:
                await asyncio.sleep(self._thought_seconds())
                while self._has_bet() and self._rng.random() < 0.9:
                    await asyncio.sleep(1)
                self._pending = self._choose()
            await self._see_through(self._pending, house)
            self._pending = None
            self._model.check_player(self.id)
            self._world.seen["steps"] += 1

    async def _see_through(self, request, house):
        while True:
            copies = 2 if self._rng.random() < 0.1 else 1  # as when a retry overtakes its first try
            codes = await asyncio.gather(*(self._send(request, house) for _ in range(copies)))
            if "unavailable" not in codes:
                break
            await asyncio.sleep(self._rng.uniform(0, 1))
        request.over()
        if request.answer is None:
            request.refused()
        elif request.repeatable:
            self._earlier = request

    async def _send(self, request, house):
        known = request.answer
        try:
            answer = await request.send(house)
        except Refusal as refusal:
            self._world.seen[f"refused: {refusal.code}"] += 1
            forgotten = request.repeatable and known is not None and refusal.code != "unavailable"
            require(not forgotten, "a repeat gets the first answer", request.name, refusal.code)
            return refusal.code
        if request.answer is None:
            request.answer = answer
            request.granted(answer)
            self._world.seen[f"granted: {request.name}"] += 1
        elif request.repeatable:
            require(answer == request.answer, "a repeat gets the first answer", request.name, answer)
            self._world.seen["repeats"] += 1
        return None

    def _thought_seconds(self):
        return self._rng.uniform(0, self._rng.choices([0.01, 2, 40, 400], [40, 55, 4, 1])[0])

    def _has_bet(self):
        return self.id in self._model.seat_of and self._model.seat_of[self.id][1].bet

    def _choose(self):
        ticket, poor = self.id in self._model.tickets, self._model.wallets[self.id] < 100_00
        if self.id in self._model.seat_of:
            can_bet = self._model.tables[self._table_id()].betting and not self._has_bet()
            weights = {
                self._bet: 75 if can_bet else 10,
                self._leave: 6,
                self._sit: 20 if ticket else 4,
                self._deposit: 1,
            }
        else:
            weights = {self._sit: 60, self._host: 8, self._deposit: 60 if poor else 3, self._bet: 2}
        weights |= {self._cash_out: 3, self._set_limit: 0.1, self._get_kicked: 0.5, self._end_the_night: 0.05}
        weights |= {self._repeat: 5 * bool(self._earlier), self._hear_of_payout: 3 * bool(self._payouts)}
        return self._rng.choices(list(weights), list(weights.values()))[0]()

    def _once(self):
        self._keys += 1
        return Once(f"{self._number}:{self._keys}", "fingerprint")

    def _sign_up(self):
        form = SignUp(name="Someone", nic=str(self._number), address="Here", initial_balance_cents=2000_00)
        once = self._once()

        async def send(house):
            return (await house.accounts.admit(form, once)).player.id

        def granted(player_id):
            self.id = player_id
            self._model.pay(player_id, form.initial_balance_cents)

        return Request("sign up", send, granted, repeatable=True)

    def _repeat(self):
        return self._earlier

    def _sit(self):
        rng, once = self._rng, self._once()
        if self.id in self._model.tickets and rng.random() < 0.7:
            where = {"game": "golden"}
        elif self._world.hosted and rng.random() < 0.5:
            where = rng.choice(self._world.hosted[-2:])
        else:
            where = {"game": rng.choices(["dice", "simple", "lottery", "golden"], [12, 2, 2, 1])[0]}
        request = TakeSeat(
            **where, buy_in_cents=rng.choice([None, None, None, 150_00]), move=rng.random() < 0.9
        )
        return Request("sit", lambda house: house.seating.sit(self.id, request, None, once), repeatable=True)

    def _host(self):
        rng, once = self._rng, self._once()
        request = HostTable(
            seat_count=rng.randint(3, 4),
            bots=rng.random() < 0.5,
            min_players=rng.randint(1, 3),
            private=rng.random() < 0.3,
        )

        async def send(house):
            return await house.opening.for_host(await house.read(players.by_id, self.id), request, once)

        def granted(table):
            self._world.hosted.append({"invite": table.invite} if table.invite else {"table_id": table.id})

        return Request("host", send, granted, repeatable=True)

    def _table_id(self):
        return self._model.seat_of.get(self.id, [max(self._model.tables, default=1)])[0]

    def _bet(self):
        rng, model, table_id = self._rng, self._model, self._table_id()
        table, seat = model.tables.get(table_id), model.seat_of.get(self.id, [None, None])[1]
        game, cents = (table.game, seat.cents) if seat else ("dice", 1_00)
        least = SMALLEST_BET[game]
        amount = rng.choices(
            [least, rng.randint(least, max(least, cents // 4)), cents, cents + 1], [4, 14, 1, 1]
        )[0]
        sent = PlaceBet(
            round=(table.settled if table else 0) + rng.choices([1, 0, 2], [18, 1, 1])[0],
            number=rng.randint(0, 99) if game == "lottery" else rng.randint(1, 12 if game == "simple" else 6),
            amount_cents=None if game == "lottery" else min(amount, 10**9),
            salt=f"{self._number}-{self._once().key_hash.partition(':')[2]}",
        )
        key = self.id, table_id, sent.round
        model.sent.add(key)

        def stored():
            return [event for event in model.bets.get(key, []) if event["salt"] == sent.salt]

        async def send(house):
            return (await house.betting.place(table_id, Bet(self.id, sent), None))[0].model_dump(mode="json")

        return Request(
            "bet",
            send,
            granted=lambda bet: require(stored() == [bet], "an accepted bet is stored once", key),
            refused=lambda: require(not stored(), "a refused bet costs nothing", key),
            repeatable=True,
        )

    def _leave(self):
        table_id, autoplay = self._table_id(), self._rng.random() < 0.4

        def granted(departure):
            gone = self.id not in self._model.seat_of
            require(gone or departure.status == "leaving", "a player told that they left has left", self.id)

        return Request("leave", lambda house: house.seating.leave(table_id, self.id, None, autoplay), granted)

    def _deposit(self):
        cents, once = self._rng.randint(1, 2000_00), self._once()
        return Request(
            "deposit",
            lambda house: house.cashier.pay_in("deposit", self.id, cents, once),
            lambda _: self._model.pay(self.id, cents),
            repeatable=True,
        )

    def _cash_out(self):
        request, once = CashOut(method="cheque", amount_cents=self._rng.choice([None, 33_30])), self._once()

        def granted(payout):
            require(payout.tax_cents == (payout.gross_cents + 10) // 20, "the tax is 5%", payout)
            self._model.pay(self.id, -payout.gross_cents)
            self._payouts.append(payout)

        return Request(
            "cash out", lambda house: house.cashier.cash_out(self.id, request, once), granted, repeatable=True
        )

    def _hear_of_payout(self):
        payout, status = self._payouts.pop(), self._rng.choice(["paid", "rejected"])
        return Request(
            f"payout {status}",
            lambda house: house.cashier.decide(payout.id, status),
            lambda _: self._model.pay(self.id, payout.gross_cents * (status == "rejected")),
            repeatable=True,
        )

    def _set_limit(self):
        request = SetLimits(daily_loss_cents=self._rng.randint(5000_00, 50_000_00))
        return Request("set a limit", lambda house: house.own_limits.change(self.id, request))

    def _get_kicked(self):
        self._model.removable.add(self.id)

        def granted(departure):
            if departure.status == "left":
                self._model.removable.discard(self.id)

        return Request("kick", lambda house: house.doorman.kick(self.id), granted)

    def _end_the_night(self):
        def over():
            self._model.closings -= 1

        self._model.closings += 1
        return Request("close", lambda house: house.doorman.close_tables(), over=over)


class Spectator:
    """Follows one table at a time, resuming after each restart from the last event seen."""

    def __init__(self, world):
        self._world, self._model = world, world.model
        self._table_id, self._seq = None, 0
        self._closed = None

    async def live(self, house):
        while not self._world.over or self._table_id:
            await asyncio.sleep(1)
            if self._table_id is None and self._model.open_tables:
                self._table_id, self._seq = self._world.rng.choice(list(self._model.open_tables)), 0
            if self._table_id:
                self._closed = asyncio.Event()
                follower = Follower(house.feed, house.read, self._table_id, self._seq, self)
                await self._closed.wait()
                follower.stop()
                whole = self._seq == len(self._model.tables[self._table_id].log)
                require(whole, "a spectator sees every event", self._table_id, self._seq)
                self._table_id = None

    def send_news(self, news):
        self.send(news.events)

    def send(self, messages):
        for event in json.loads(messages):
            self._world.checking(self._check, event)

    async def drained(self):
        await asyncio.sleep(0.01)

    def table_closed(self):
        self._closed.set()

    def _check(self, event):
        require(event["seq"] == self._seq + 1, "a spectator sees no gap and no repeat", self._table_id, event)
        self._model.check_shown(self._table_id, event)
        self._seq += 1
