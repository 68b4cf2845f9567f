"""What all of a run's players share: the house, its terms, the tally, and whether play is on."""

import asyncio
import random
from dataclasses import dataclass
from weakref import WeakValueDictionary

from gamehouse.loadtest.plan import Halt, Plan
from gamehouse.loadtest.requests import Requests
from gamehouse.loadtest.tally import Tally
from gamehouse.protocol.fields import MAX_AMOUNT_CENTS
from gamehouse.protocol.house import GameInfo, HouseInfo
from gamehouse.protocol.money import dollars

_OPENING_BETS = 100_000  # smallest bets, or buy-ins, in an opening balance: enough that few go broke
_ARRIVALS_AT_ONCE = 100  # well inside the house's queue of connections
_NAP_SECONDS = 0.5  # a thinking player notices the end this soon


@dataclass
class RoundCounter:
    """Shared by the players at one table, so that a round counts once."""

    last_round: int = 0


class Crowd:
    def __init__(self, plan: Plan, server: str, house: HouseInfo) -> None:
        self.plan = plan
        self.server = server
        self.house = house
        self.game = self.offered(plan.game)
        self.dice = self.offered("dice") if plan.game == "golden" else None  # where tickets are won
        self.size = plan.tables * self.game.max_seats
        self.turn_seconds = house.limits["turn_seconds"]
        self.entry_cents = max(
            game.buy_in_cents or game.min_bet_cents for game in (self.game, self.dice) if game
        )
        self.opening_cents = house.starting_balance_cents or min(
            self.entry_cents * _OPENING_BETS, MAX_AMOUNT_CENTS
        )
        if self.opening_cents < self.entry_cents:
            raise Halt(
                f"Players at this house start with {dollars(self.opening_cents)}, "
                f"and {plan.game} takes {dollars(self.entry_cents)}."
            )
        self.tally = Tally()
        self.requests = Requests(server, self.tally.errors, self.halt)
        self.door = asyncio.Semaphore(_ARRIVALS_AT_ONCE)
        self.ready = 0
        self.gone = 0
        self.started = asyncio.Event()
        self.over = False
        self.halted_by: str | None = None
        self._counters: WeakValueDictionary[int, RoundCounter] = WeakValueDictionary()

    def offered(self, name: str) -> GameInfo:
        for game in self.house.games:
            if game.name == name:
                return game
        others = ", ".join(game.name for game in self.house.games)
        raise Halt(f"{self.house.name} does not offer {name}. It offers: {others}.")

    def counter_for(self, table_id: int) -> RoundCounter:
        return self._counters.setdefault(table_id, RoundCounter())

    def one_more_ready(self) -> None:
        self.ready += 1
        if self.ready == self.size:
            self.started.set()

    def end(self) -> None:
        self.over = True
        self.started.set()

    def halt(self, reason: str) -> None:
        self.halted_by = self.halted_by or reason
        self.end()

    async def think(self) -> None:
        """Uneven, so that the tables do not move in step."""
        seconds = self.plan.think_seconds * random.uniform(0.5, 1.5)
        while seconds > 0 and not self.over:
            await asyncio.sleep(min(seconds, _NAP_SECONDS))
            seconds -= _NAP_SECONDS
