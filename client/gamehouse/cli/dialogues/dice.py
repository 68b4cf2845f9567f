"""An evening at dice: in at the door, from table to table, and out by way of the cashier."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from gamehouse.cli.answers import yes_or_no
from gamehouse.cli.dialogues.account import enter
from gamehouse.cli.dialogues.cashier import cash_out, offer_deposit, say_kept
from gamehouse.cli.dialogues.destination import Destination
from gamehouse.cli.dialogues.sitting import Sitting
from gamehouse.cli.failure import Failure
from gamehouse.cli.refusals import in_words, unseen_table
from gamehouse.cli.text import counted
from gamehouse.cli.visit import PARTING_SECONDS, WALKING_AWAY, Visit, undisturbed
from gamehouse.protocol.cashier import MIN_PAYOUT_CENTS
from gamehouse.protocol.money import short_figures
from gamehouse.sdk import (
    AlreadySeated,
    ClosedTable,
    GoldenLock,
    Invalid,
    LossLimit,
    NotFound,
    Place,
    Player,
    Refusal,
    ShutOut,
    Table,
    TableFull,
    Unauthenticated,
)

_PROCEED = "Do you want to proceed[Y/N]? "
_AskYesOrNo = Callable[[str, Callable[[str], bool]], Awaitable[bool | None]]


async def play(visit: Visit, table_id: int | None, invite: str | None, golden: bool) -> None:
    evening, destination = _Evening(visit), Destination(table_id, invite)
    if golden:
        visit.game("golden")
    await destination.check(visit)
    visit.console.say(f"--------Welcome to {visit.house.name}--------", "heading")
    if visit.venue.throwaway and visit.console.live:
        visit.console.say("This house is a throwaway: no account and no money outlasts this game.", "aside")
    try:
        await evening.spend(await enter(visit), destination, golden)
    except WALKING_AWAY:
        if visit.client.token:
            await evening.walk_away()
    except Unauthenticated:
        with suppress(Unauthenticated):
            await visit.client.me()  # a socket closes in the same way for a ban, which this names
        raise Failure(
            "Your login has ended, as it does when your password is changed or reset. "
            f"Your money is safe: {visit.command('play')} logs in again."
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
        self._sitting_down = False  # else a seat that we do not know of is another terminal's

    async def spend(self, player: Player, destination: Destination, golden: bool) -> None:
        if (
            golden
            and not (player.place and player.place.game == "golden")
            and not self._may_go_golden(player)
        ):
            least = short_figures(self._visit.game("golden").min_bet_cents)
            lack = f"a balance of {least}" if player.golden_ticket else "a ticket, which a win at dice earns"
            self._console.say(f"The Golden Table needs {lack}...", "notice")
        try:
            sitting = await self._first_seat(player, destination)
        except (LossLimit, ShutOut) as refusal:  # neither closes the way to the cashier
            self._console.say(refusal.detail, "notice")
            sitting = None
        while sitting:
            await sitting.play_round()
            sitting = await self._between_rounds(sitting)
        await self._leave(autoplay=False)
        player = await self._client.me()
        self._tell_of_other_seat(player)
        if player.wallet_cents >= MIN_PAYOUT_CENTS:
            await cash_out(self._visit, player.wallet_cents, player.wallet_cents)
        elif player.wallet_cents:
            say_kept(self._visit, player.wallet_cents)
        elif not player.place:
            self._console.say("You have no money left...", "loss")

    async def walk_away(self) -> None:
        try:
            await self._leave(autoplay=True, patience_seconds=PARTING_SECONDS)
            async with asyncio.timeout(PARTING_SECONDS):
                player = await self._client.me()
            self._tell_of_other_seat(player)
            if player.wallet_cents or not player.place:
                say_kept(self._visit, player.wallet_cents)
        except TimeoutError:
            way_back = f" It keeps your money: {self._visit.command('play')} returns to it."
            raise Failure(
                "The house cannot be reached." + ("" if self._visit.venue.throwaway else way_back)
            ) from None
        except asyncio.CancelledError:
            self._console.say("Your money returns to your wallet once the House has freed your seat...")

    async def stand_up(self) -> None:
        if sitting := self._sitting:
            self._sitting = None
            await sitting.close()

    def _tell_of_other_seat(self, player: Player) -> None:
        if place := player.place:
            balance = short_figures(place.balance_cents)
            self._console.say(f"You still have a seat at Table No {place.table_id}, with {balance} on it...")

    async def _first_seat(self, player: Player, destination: Destination) -> Sitting | None:
        if (
            not destination.chosen
            and self._may_go_golden(player)
            and not (await self._client.limits()).shut_out_until
        ):
            self._console.say("You hold a ticket to the Golden Table...", "golden")
            if golden := await self._offer_golden(self._console.ask):
                return golden
            player = await self._client.me()
        if player.place and player.place.game in ("dice", "golden"):
            self._invite = destination.invite
            if destination.chosen and destination.table_id != player.place.table_id:
                try:
                    return await self._sit_as_chosen(destination)
                except AlreadySeated:
                    pass
                except GoldenLock as refusal:
                    self._console.say(refusal.detail, "notice")
            self._console.say("You still have your seat...")
            return await self._settle_in(player.place)
        if player.balance_cents < self._min_bet_cents:
            player = await offer_deposit(self._visit, player, self._min_bet_cents)
        return await self._sit_as_chosen(destination) if player.balance_cents >= self._min_bet_cents else None

    async def _sit_as_chosen(self, destination: Destination) -> Sitting:
        while True:
            self._invite = destination.invite
            try:
                return await self._sit(*destination)
            except (NotFound, ClosedTable, TableFull, Invalid) as refusal:
                unseen = None if destination.invite or refusal.code != "not_found" else destination.table_id
                failure = unseen_table(unseen) if unseen else Failure(in_words(refusal))
                if not (destination.chosen and self._console.live):  # a script's next answer is not a table
                    raise failure from None
                self._console.say(str(failure), "notice")
                destination = await destination.corrected(self._console)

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
            and self._may_go_golden(player)
            and (golden := await self._offer_golden(sitting.ask))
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

    def _may_go_golden(self, player: Player) -> bool:
        golden = self._visit.offered("golden")
        if golden is None or (player.place and player.place.game == "golden"):
            return False
        return player.golden_ticket and player.balance_cents >= golden.min_bet_cents

    async def _offer_golden(self, ask: _AskYesOrNo) -> Sitting | None:
        least = short_figures(self._visit.game("golden").min_bet_cents)
        self._console.say(
            f"The Golden Table pays four times the bet. Bets start at {least}, "
            "and three rounds are played for you if you walk away...",
            "golden",
        )
        if await ask("Want to play at GOLDEN Table[Y/N]? ", yes_or_no):
            try:
                return await self._take(self._client.sit("golden", move=True))
            except Refusal as refusal:
                self._console.say(in_words(refusal), "notice")
        return None

    async def _sit_again(self) -> Sitting | None:
        place = (await self._client.me()).place
        if place and place.game in ("dice", "golden"):
            self._console.say("You have already taken a seat from somewhere else...")
            return await self._settle_in(place)
        try:
            if self._hosted:
                return await self._sit(self._hosted.id, self._invite if self._hosted.private else None)
            return await self._sit(None, None)
        except Refusal as refusal:
            self._console.say(in_words(refusal), "notice")
            return None

    async def _sit(self, table_id: int | None, invite: str | None) -> Sitting:
        if invite:
            return await self._take(self._client.sit(invite=invite, move=True))
        return await self._take(self._client.sit(None if table_id else "dice", table_id=table_id, move=True))

    async def _take(self, seat: Awaitable[Place]) -> Sitting:
        self._sitting_down = True
        try:
            place = await undisturbed(seat)
        except Refusal:
            self._sitting_down = False
            raise
        return await self._settle_in(place)

    async def _settle_in(self, place: Place) -> Sitting:
        self._sitting_down = True
        await self.stand_up()
        player, table = await self._client.me(), await self._client.table(place.table_id)
        if table.hosted:
            self._hosted = table
        self._sitting = Sitting(self._visit, table, place, player.id, player.wallet_cents)
        self._sitting_down = False
        self._sitting.introduce()
        return self._sitting

    async def _leave(self, *, autoplay: bool, patience_seconds: float | None = None) -> None:
        """Gives up this terminal's seat, and shows the rounds that must be played first."""
        async with asyncio.timeout(patience_seconds):
            place, sitting = (await self._client.me()).place, self._sitting
            if place and self._sitting_down:
                sitting = await self._settle_in(place)
            if place and sitting and sitting.seated and sitting.table.id == place.table_id:
                if place.rounds_left and autoplay:
                    rounds = counted(place.rounds_left, "remaining round")
                    self._console.say(f"You walk away, so the House plays your {rounds}...", "golden")
                departure = await self._client.leave(place.table_id, autoplay=autoplay)
                if departure.status == "leaving" and not place.rounds_left:
                    self._console.say("Waiting for your bet to settle (Ctrl-C skips the wait)...", "notice")
        if sitting:
            await sitting.see_out()
        await self.stand_up()
