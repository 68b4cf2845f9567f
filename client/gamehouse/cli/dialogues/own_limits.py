"""The limits that a player sets on themselves."""

from datetime import datetime, time

from gamehouse.cli.amounts import cents_between
from gamehouse.cli.answers import AskAgain, plain, yes_or_no
from gamehouse.cli.dates import day_to_come, moment_in_words
from gamehouse.cli.dialogues.account import identify
from gamehouse.cli.failure import Failure
from gamehouse.cli.options import read_flag
from gamehouse.cli.visit import Visit
from gamehouse.protocol.limits import LAST_YEAR
from gamehouse.protocol.money import dollars
from gamehouse.sdk import Limits, Player

_LIFTING = ("none", "off", "no limit")


async def see_to_limits(
    visit: Visit, nic: str | None, daily_loss: str | None, until: str | None, sure: bool
) -> None:
    """Nothing changes until both flags have been read, and a shut-out has been confirmed."""
    loss_cents = None if daily_loss is None else read_flag("--daily-loss", daily_loss, _read_loss)
    end = None if until is None else read_flag("--shut-out-until", until, _read_end)
    client, player = visit.client, await identify(visit, nic)
    if end and not sure and not await _confirms(visit, player, end):
        raise Failure("Nothing was changed.")
    if daily_loss is not None:
        await client.limit_daily_loss(loss_cents)
    if until is not None:
        granted = (await client.shut_out(end)).shut_out_until
        if granted != end:
            visit.console.say("Cutting a shut-out short takes up to 24 hours.", "notice")
    visit.console.say(f"Limits for {player.name}", "heading")
    for line in _in_words(await client.limits()):
        visit.console.say(line)


async def _confirms(visit: Visit, player: Player, end: datetime) -> bool:
    say = visit.console.say
    say(f"{player.name}, you could not sit or bet until {moment_in_words(end)}.", "notice")
    say("You could still cash out. Changing your mind would take 24 hours.")
    if place := player.place:
        first = ", once the House has played your remaining Golden rounds" if place.rounds_left else ""
        say(f"You would leave Table No {place.table_id}{first}.")
    return await visit.console.ask("Shut yourself out[Y/N]? ", yes_or_no)


def _read_loss(typed: str) -> int | None:
    return None if plain(typed) in _LIFTING else cents_between(typed, least_cents=0)


def _read_end(typed: str) -> datetime | None:
    """The start of that day, where the player is."""
    if plain(typed) in _LIFTING:
        return None
    day = day_to_come(typed, datetime.now().astimezone().date())
    if day.year >= LAST_YEAR:
        raise AskAgain(f"It must end before the year {LAST_YEAR}.")
    return datetime.combine(day, time()).astimezone()


def _in_words(limits: Limits) -> list[str]:
    lost_cents, until = limits.lost_today_cents, limits.shut_out_until
    lines = [f"Daily loss limit: {_amount(limits.daily_loss_cents)}"]
    if limits.next_from:
        lines.append(f"From {moment_in_words(limits.next_from)}: {_amount(limits.next_daily_loss_cents)}")
    lines.append(f"{'Won' if lost_cents < 0 else 'Lost'} since midnight UTC: {dollars(abs(lost_cents))}")
    return [*lines, f"Shut out: {f'until {moment_in_words(until)}' if until else 'no'}"]


def _amount(cents: int | None) -> str:
    return "none" if cents is None else dollars(cents)
