"""A player's time in one dice seat: their turns, and the table going on around them.

The table's events are taken in only while we wait or ask, so the story is told in order, and a question
is withdrawn the moment that it stops making sense.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import aclosing
from typing import Any

from gamehouse.cli.amounts import cents
from gamehouse.cli.answers import AskAgain, whole_number
from gamehouse.cli.console import Value
from gamehouse.cli.dialogues.narrator import Narrator
from gamehouse.cli.refusals import in_words
from gamehouse.cli.table_view import TableView
from gamehouse.cli.text import counted
from gamehouse.cli.visit import Visit
from gamehouse.protocol import events
from gamehouse.protocol.fields import MAX_AMOUNT_CENTS
from gamehouse.protocol.money import short_figures
from gamehouse.sdk import GameHouseError, Place, Refusal, Seat, Snapshot, Table

_MAX_UNTOLD_EVENTS = 1000  # beyond this the socket waits, and the house holds the rest
# The table's own events explain these better than the refusal does.
_OVERTAKEN = ("wrong_round", "already_bet", "not_seated", "table_closed")
_UNSEATED = {
    "missed": "You missed three rounds in a row, so your seat was given up...",
    "idle": "You were away for too long, so your seat was given up...",
    "left": "You gave up this seat from somewhere else...",
    "removed": "The House has closed your seat...",
    "broke": "That is less than this table's smallest bet...",
}


class Sitting:
    def __init__(self, visit: Visit, table: Table, place: Place, player_id: int, wallet_cents: int) -> None:
        self.table = table
        self.won = False  # in the last `play_round`
        self.absent = False  # a turn in it went by unanswered
        self._visit, self._console = visit, visit.console
        self._view = TableView(table)
        self._narrator = Narrator(visit.console, self._view, place.seat)
        self._number = place.seat
        seat = self._view.seats.get(place.seat)
        self._seat: Seat | None = seat if seat and seat.player_id == player_id else None
        self._wallet_cents = wallet_cents
        self._rounds_settled = 0
        self._on_the_way_out = False
        self._typed: tuple[int, int, int] | None = None  # the round, number and amount last sent from here
        self._inbox: asyncio.Queue[events.AnyEvent | GameHouseError] = asyncio.Queue(_MAX_UNTOLD_EVENTS)
        self._arrived = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())
        self._console.status = self._status

    @property
    def seated(self) -> bool:
        return self._seat is not None

    @property
    def rounds_left(self) -> int:
        return self._seat.rounds_left if self._seat else 0

    def introduce(self) -> None:
        if not self.seated:
            self._console.say("Your seat was given up as you sat down...", "notice")
            return
        golden, others = self.table.game == "golden", len(self._view.seats.keys() - {self._number})
        where = "Golden Table" if golden else f"Table No {self.table.id}"
        company = counted(others, "player") if others else "nobody else yet"
        self._console.say(
            f"You will be playing at {where} with {company}...", "golden" if golden else "plain"
        )
        self._console.say(f"You are Player-{self._number}...")
        self._narrator.introduce()

    async def close(self) -> None:
        self._console.status = lambda: ""
        self._listening.cancel()
        await asyncio.wait([self._listening])

    async def play_round(self) -> None:
        """Returns when a round has settled, the seat has gone, or the house has refused the bet."""
        self._take_in()
        self.won = self.absent = False
        before = self._rounds_settled

        def over() -> bool:
            return self._seat is None or self._rounds_settled > before

        while self._seat and not over():
            if self._seat.leaving:
                await self.see_out()
            elif self.table.phase != "betting":
                await self._wait_for_players()
            elif self._seat.bet:
                self._narrator.begin_round()
                self._narrator.tell_bets()
                await self._follow(until=over)
                self._console.forget_typing()
            elif not await self._take_turn(self._seat):
                return

    async def ask(
        self, prompt: str, reader: Callable[[str], Value], moot: Callable[[], bool] = lambda: False
    ) -> Value | None:
        """The answer, or None if the question has become moot first."""
        return await self._during(self._console.ask(prompt, reader), until=moot)

    async def see_out(self) -> None:
        """Tells the rounds that are played between asking to leave and being let go."""
        self._on_the_way_out = True
        await self._follow(until=lambda: self._seat is None)

    async def _take_turn(self, seat: Seat) -> bool:
        """False if the house refused the bet for a reason that the player must think about."""
        round = self.table.round

        def gone_by() -> bool:
            return (
                not self._seat or bool(seat.bet) or (self.table.phase, self.table.round) != ("betting", round)
            )

        self._narrator.begin_round()
        self._narrator.tell_bets(below_seat=seat.seat)
        number = await self.ask(
            f"Number for Player-{seat.seat}: ", lambda typed: whole_number(typed, 1, 6), gone_by
        )
        if number is None:
            self.absent = True
            return True
        amount_cents = await self.ask(
            f"Betting Amount for Player-{seat.seat}: ", lambda typed: self._read_bet(seat, typed), gone_by
        )
        if amount_cents is None:
            self.absent = True
            return True
        client, self._typed = self._visit.client, (round, number, amount_cents)
        seq, refused = self.table.seq, False
        try:
            await client.bet(
                self.table.id, round=round, number=number, amount_cents=amount_cents, salt=self._visit.salt()
            )
        except Refusal as refusal:
            if refusal.code in ("unauthenticated", "forbidden", "unavailable"):
                raise
            if refusal.code not in _OVERTAKEN:
                self._console.say(in_words(refusal), "notice")
                if self.rounds_left and refusal.code == "loss_limit":
                    least = short_figures(self.table.min_bet_cents)
                    self._console.say(f"Until your Golden rounds are played, you may still bet {least}...")
                return False
            self._console.say("That bet came too late, and was not placed...", "notice")
            refused = True  # perhaps by a table that was waiting, and is back in the same round by now
        await self._follow(until=lambda: gone_by() or (refused and self.table.seq > seq))
        return True

    def _read_bet(self, seat: Seat, typed: str) -> int:
        least_cents, most_cents = self.table.min_bet_cents, min(seat.balance_cents, MAX_AMOUNT_CENTS)
        amount_cents = cents(typed)
        if not least_cents <= amount_cents <= most_cents:
            raise AskAgain(
                f"The bet must be from {short_figures(least_cents)} to {short_figures(most_cents)}."
            )
        return amount_cents

    async def _wait_for_players(self) -> None:
        self._narrator.tell_waiting()
        seq = self.table.seq
        await self._during(self._console.watch_for_end(), until=lambda: self.table.seq > seq)
        self._console.forget_typing()

    async def _during(self, step: Coroutine[Any, Any, Value], until: Callable[[], bool]) -> Value | None:
        self._take_in()
        if until():
            step.close()
            return None
        task = asyncio.create_task(step)
        task.add_done_callback(lambda _: self._arrived.set())
        try:
            await self._follow(until=lambda: task.done() or until())
            return task.result() if task.done() else None
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    async def _follow(self, until: Callable[[], bool]) -> None:
        self._take_in()
        while not until():
            self._arrived.clear()
            await self._arrived.wait()
            self._take_in()

    def _take_in(self) -> None:
        while self._seat and not self._inbox.empty():
            arrival = self._inbox.get_nowait()
            if isinstance(arrival, GameHouseError):
                raise arrival
            self._tell(self._seat, arrival)

    def _tell(self, seat: Seat, event: events.AnyEvent) -> None:
        match event:
            case events.SeatLeft() if event.seat == seat.seat:
                self._seat = None
                is_news = event.reason in _UNSEATED and not (event.reason == "left" and self._on_the_way_out)
                if is_news and event.balance_cents + self._wallet_cents:
                    self._console.say(_UNSEATED[event.reason], "notice")
            case events.SeatTaken() | events.SeatLeft():
                self._narrator.tell_company(event)
            case events.RoundSettled():
                self._narrator.tell_roll(event)
                self._tell_outcome(seat, event)
        self._view.apply(event)
        if isinstance(event, events.BetPlaced):
            self._tell_bet(seat, event)

    def _tell_bet(self, seat: Seat, bet: events.BetPlaced) -> None:
        narrator = self._narrator
        if bet.seat == seat.seat:
            narrator.begin_round()
            if not bet.auto and self._typed == (bet.round, bet.number, bet.amount_cents):
                narrator.skip(bet)
        if seat.bet:
            narrator.tell_bets()
        elif self._console.live and narrator.has_begun:
            narrator.tell_bet(self._view.seats[bet.seat])

    def _tell_outcome(self, seat: Seat, settled: events.RoundSettled) -> None:
        result = next((result for result in settled.results if result.seat == seat.seat), None)
        self._rounds_settled += 1
        self.won |= bool(result and result.won)
        self.absent |= seat.bet is None or seat.bet.auto
        if result is None:
            self._console.say("You missed that round, and nothing was bet...", "notice")
        elif result.won:
            self._console.say("Congratulations... You have won...", "win")
        balance_cents = self._wallet_cents + (result or seat).balance_cents
        self._console.say(f"Your Remaining Balance is {short_figures(balance_cents)}...")

    def _status(self) -> str:
        if self._seat is None:
            return ""
        parts = [*self._narrator.clock(), f"Balance {short_figures(self._seat.balance_cents)}"]
        if self._seat.rounds_left:
            parts.append(f"{counted(self._seat.rounds_left, 'Golden round')} to go")
        return " | ".join([*parts, f"Numbers 1-6, bets from {short_figures(self.table.min_bet_cents)}"])

    async def _listen(self) -> None:
        try:
            async with aclosing(self._visit.client.watch(self.table.id, after=self.table.seq)) as stream:
                async for event in stream:
                    if not isinstance(event, Snapshot):
                        await self._inbox.put(event)
                        self._arrived.set()
            raise GameHouseError(f"Table No {self.table.id} has closed.")  # unheard, if our seat left first
        except GameHouseError as error:
            await self._inbox.put(error)
            self._arrived.set()
