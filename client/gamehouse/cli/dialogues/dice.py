"""An evening at dice: in at the door, from table to table, and out by way of the cashier."""

import asyncio
from contextlib import suppress

from gamehouse.cli.answers import yes_or_no
from gamehouse.cli.dialogues.account import enter
from gamehouse.cli.dialogues.cashier import cash_out, offer_deposit, say_kept
from gamehouse.cli.dialogues.sitting import Sitting
from gamehouse.cli.failure import Failure
from gamehouse.cli.text import counted
from gamehouse.cli.visit import PARTING_SECONDS, WALKING_AWAY, Visit, undisturbed
from gamehouse.protocol.cashier import MIN_PAYOUT_CENTS
from gamehouse.protocol.money import short_figures
from gamehouse.sdk import (
    AlreadySeated,
    GoldenLock,
    LossLimit,
    Place,
    Player,
    Refusal,
    ShutOut,
    Table,
    Unauthenticated,
)

_PROCEED = "Do you want to proceed[Y/N]? "


async def play(visit: Visit, table_id: int | None, invite: str | None) -> None:
    evening = _Evening(visit)
    visit.console.say(f"--------Welcome to {visit.house.name}--------", "heading")
    try:
        await evening.spend(await enter(visit), table_id, invite)
    except WALKING_AWAY:
        if visit.client.token:
            await evening.walk_away()
    except Unauthenticated:
        with suppress(Unauthenticated):
            await visit.client.me()  # a socket closes in the same way for a ban, which this names
        raise Failure(
            "Your login has ended, as it does when your password is changed or reset. "
            "Your money is safe: `gamehouse play` logs in again."
        ) from None
    finally:
        await evening.stand_up()
    visit.console.say("Thank you for playing...")


class _Evening:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._client, self._console = visit, visit.client, visit.console
        self._min_bet_cents = visit.game("dice").min_bet_cents
        self._sitting: Sitting | None = None
        self._hosted: Table | None = None  # where the player's friends are
        self._invite: str | None = None

    async def spend(self, player: Player, table_id: int | None, invite: str | None) -> None:
        self._invite = invite
        try:
            sitting = await self._first_seat(player, table_id)
        except (LossLimit, ShutOut) as refusal:  # neither closes the way to the cashier
            self._console.say(refusal.detail, "notice")
            sitting = None
        while sitting:
            await sitting.play_round()
            sitting = await self._between_rounds(sitting)
        await self._leave(autoplay=False)
        wallet_cents = (await self._client.me()).wallet_cents
        if wallet_cents >= MIN_PAYOUT_CENTS:
            await cash_out(self._visit, wallet_cents, wallet_cents)
        elif wallet_cents:
            say_kept(self._visit, wallet_cents)
        else:
            self._console.say("You have no money left...", "loss")

    async def walk_away(self) -> None:
        try:
            await self._leave(autoplay=True, patience_seconds=PARTING_SECONDS)
            async with asyncio.timeout(PARTING_SECONDS):
                say_kept(self._visit, (await self._client.me()).wallet_cents)
        except TimeoutError:
            raise Failure(
                "The house cannot be reached. It keeps your money: `gamehouse play` returns to it."
            ) from None
        except asyncio.CancelledError:
            self._console.say("Your money returns to your wallet once the House has freed your seat...")

    async def stand_up(self) -> None:
        if sitting := self._sitting:
            self._sitting = None
            await sitting.close()

    async def _first_seat(self, player: Player, table_id: int | None) -> Sitting | None:
        chosen = bool(table_id or self._invite)
        if player.place and player.place.game in ("dice", "golden"):
            if chosen and table_id != player.place.table_id:
                try:
                    return await self._sit(table_id, self._invite)
                except AlreadySeated:
                    pass
                except GoldenLock as refusal:
                    self._console.say(refusal.detail, "notice")
            self._console.say("You still have your seat...")
            return await self._settle_in(player.place)
        if player.balance_cents < self._min_bet_cents:
            player = await offer_deposit(self._visit, player, self._min_bet_cents)
        return (
            await self._sit(table_id, self._invite) if player.balance_cents >= self._min_bet_cents else None
        )

    async def _between_rounds(self, sitting: Sitting) -> Sitting | None:
        """Where the next round is played, if there is to be one."""
        if sitting.rounds_left:
            # Without this question, an answer meant for the round that has gone would be bet on the next.
            question = "Play your remaining Golden rounds yourself[Y/N]? "
            if not sitting.absent or await sitting.ask(question, yes_or_no, lambda: not sitting.rounds_left):
                return sitting
            if sitting.rounds_left:
                await self._leave(autoplay=True)
        player = await self._client.me()
        if not sitting.seated and player.balance_cents < self._min_bet_cents:
            return None
        if (
            sitting.won
            and player.place  # else the host has just unseated them, or ended the night
            and sitting.table.game == "dice"
            and (golden := await self._offer_golden(sitting, player))
        ):
            return golden
        away_from_friends = self._hosted is not None and sitting.table.game == "golden"
        if (sitting.seated or not away_from_friends) and await sitting.ask(_PROCEED, yes_or_no):
            return sitting if sitting.seated else await self._sit_again()
        if self._hosted and away_from_friends:
            await self._leave(autoplay=False)
            if await self._console.ask(f"Go back to Table No {self._hosted.id}[Y/N]? ", yes_or_no):
                return await self._sit_again()
        return None

    async def _offer_golden(self, sitting: Sitting, player: Player) -> Sitting | None:
        golden = self._visit.offered("golden")
        if not (golden and player.golden_ticket and player.balance_cents >= golden.min_bet_cents):
            return None
        self._console.say(
            f"The Golden Table pays four times the bet. Bets start at {short_figures(golden.min_bet_cents)}, "
            "and three rounds are played for you if you walk away...",
            "golden",
        )
        if await sitting.ask("Want to play at GOLDEN Table[Y/N]? ", yes_or_no):
            try:
                return await self._settle_in(await undisturbed(self._client.sit("golden", move=True)))
            except Refusal as refusal:
                self._console.say(refusal.detail, "notice")
        return None

    async def _sit_again(self) -> Sitting | None:
        try:
            if self._hosted:
                return await self._sit(self._hosted.id, self._invite if self._hosted.private else None)
            return await self._sit(None, None)
        except Refusal as refusal:
            self._console.say(refusal.detail, "notice")
            return None

    async def _sit(self, table_id: int | None, invite: str | None) -> Sitting:
        if invite:
            sitting_down = self._client.sit(invite=invite, move=True)
        else:
            sitting_down = self._client.sit(None if table_id else "dice", table_id=table_id, move=True)
        return await self._settle_in(await undisturbed(sitting_down))

    async def _settle_in(self, place: Place) -> Sitting:
        await self.stand_up()
        player, table = await self._client.me(), await self._client.table(place.table_id)
        if table.hosted:
            self._hosted = table
        self._sitting = Sitting(self._visit, table, place, player.id, player.wallet_cents)
        self._sitting.introduce()
        return self._sitting

    async def _leave(self, *, autoplay: bool, patience_seconds: float | None = None) -> None:
        """Gives up whatever seat the house says we hold, and shows the rounds that must be played first."""
        async with asyncio.timeout(patience_seconds):
            place, sitting = (await self._client.me()).place, self._sitting
            if place:
                if sitting is None or sitting.table.id != place.table_id:  # interrupted while sitting down
                    sitting = await self._settle_in(place)
                if place.rounds_left and autoplay:
                    rounds = counted(place.rounds_left, "remaining round")
                    self._console.say(f"You walk away, so the House plays your {rounds}...", "golden")
                await self._client.leave(place.table_id, autoplay=autoplay)
        if sitting:
            await sitting.see_out()
        await self.stand_up()
