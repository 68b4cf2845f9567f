"""A guest's seat at a table for one, as the simple game and the lottery use it."""

import asyncio
from contextlib import suppress

from gamehouse.cli.dates import moment_in_words
from gamehouse.cli.dialogues.account import look_on
from gamehouse.cli.failure import Failure
from gamehouse.cli.visit import PARTING_SECONDS, Visit
from gamehouse.protocol.fields import GameName
from gamehouse.sdk import ClosedTable, GameHouseError, NotSeated, Place, Result


class SeatClosed(Exception):
    """The host has ended the game, and the player has been told."""


async def honour_shut_out(visit: Visit) -> None:
    """The house cannot tell who a guest is, so only we can hold them to their account's shut-out."""
    await look_on(visit)
    if visit.client.token:
        until = (await visit.client.limits()).shut_out_until
        visit.client.token = None
        if until:
            raise Failure(
                f"You have shut yourself out until {moment_in_words(until)}, so there is no game. "
                f"{visit.command('limits')} shows your limits."
            )


class SoloSeat:
    def __init__(self, visit: Visit, place: Place) -> None:
        self._visit = visit
        self._table_id = place.table_id
        self._round = place.round
        self.balance_cents = place.balance_cents

    @classmethod
    async def take(cls, visit: Visit, game: GameName, balance_cents: int | None) -> "SoloSeat":
        await visit.client.enter_as_guest(balance_cents)
        return cls(visit, await visit.client.sit(game))

    async def play(self, number: int, amount_cents: int | None = None) -> tuple[int, Result]:
        """The draw, and what it came to."""
        try:
            receipt = await self._visit.client.bet(
                self._table_id,
                round=self._round,
                number=number,
                amount_cents=amount_cents,
                salt=self._visit.salt(),
            )
        except (ClosedTable, NotSeated):
            self._visit.console.say("The House has closed your seat, so nothing was bet.", "notice")
            raise SeatClosed from None
        if receipt.settlement is None:
            raise Failure("The house took the bet but made no draw.")
        result = receipt.settlement.results[0]
        self._round += 1
        self.balance_cents = result.balance_cents
        return receipt.settlement.draw, result

    async def leave(self) -> None:
        """A courtesy: the house frees an idle seat by itself, so a failure is not the player's concern."""
        with suppress(GameHouseError, TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS):
                await self._visit.client.leave(self._table_id)
