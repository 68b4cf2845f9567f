"""One run of a command at one house: its client, its console, and how Ctrl-C reaches it."""

import asyncio
import secrets
import shlex
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gamehouse.cli.console import Console, EndOfInput, Value, on_a_terminal
from gamehouse.cli.failure import Failure
from gamehouse.cli.home import home
from gamehouse.cli.logins import LOCAL_HOUSE, Logins
from gamehouse.cli.piped import PipedConsole
from gamehouse.cli.refusals import in_words
from gamehouse.cli.venue import Venue
from gamehouse.protocol.fields import GameName
from gamehouse.sdk import Client, GameHouseError, GameInfo, HouseInfo, Unreachable

_RETRY_SECONDS = 600  # outlasts a reboot of the host's machine; Ctrl-C ends the wait sooner
_LOCAL_RETRY_SECONDS = 3  # a local house that has died does not come back to the same port
PARTING_SECONDS = 5  # how long someone who is leaving is kept waiting for the house

# Ctrl-C and SIGTERM cancel the dialogue, so that it can put its affairs in order as it does for EndOfInput.
WALKING_AWAY = (EndOfInput, asyncio.CancelledError)


@dataclass(frozen=True)
class Visit:
    client: Client
    house: HouseInfo
    console: Console
    logins: Logins
    venue: Venue

    def command(self, *words: str) -> str:
        """A command to name in a hint. Without --server it would open the local house instead."""
        server = [] if self.venue.local else ["--server", self.client.server]
        return f"`{shlex.join(['gamehouse', *words, *server])}`"

    def offered(self, name: GameName) -> GameInfo | None:
        return next((game for game in self.house.games if game.name == name), None)

    def game(self, name: GameName) -> GameInfo:
        if game := self.offered(name):
            return game
        others = ", ".join(game.name for game in self.house.games if game.name != "golden")
        raise Failure(f"{self.house.name} does not offer {name}. It offers: {others}.")

    def salt(self) -> str | None:
        """The player's share in the next draw. At a seeded house it would spoil the repetition."""
        return None if self.house.seeded else secrets.token_urlsafe(12)


def run(venue: Venue, dialogue: Callable[[Visit], Awaitable[None]], *, interactive: bool = True) -> None:
    console: Console = PipedConsole()
    if interactive and on_a_terminal():
        from gamehouse.cli.terminal import TerminalConsole

        console = TerminalConsole()
    try:
        asyncio.run(_visit(venue, venue.wait_for_url(), console, dialogue))
    except GameHouseError as error:
        if isinstance(error, Unreachable) and venue.local and not venue.throwaway:
            raise Failure("Your local house has stopped. Run the command again to carry on.") from error
        raise Failure(in_words(error)) from error
    except EndOfInput:
        raise Failure("The input ended before the question was answered.") from None
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def undisturbed(step: Awaitable[Value]) -> Value:
    """Lets a step that moves money finish before Ctrl-C takes effect, so that what we then say is true."""
    task = asyncio.ensure_future(step)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        with suppress(TimeoutError, GameHouseError):
            await asyncio.wait_for(task, PARTING_SECONDS)
        raise


async def _visit(
    venue: Venue, url: str, console: Console, dialogue: Callable[[Visit], Awaitable[None]]
) -> None:
    async def talk() -> None:
        async with Client(
            url,
            retry_seconds=_LOCAL_RETRY_SECONDS if venue.local else _RETRY_SECONDS,
            on_connection=partial(_tell_of_connection, console),
        ) as client:
            logins = Logins(
                None if venue.throwaway else home(), LOCAL_HOUSE if venue.local else client.server
            )
            await dialogue(Visit(client, await client.house(), console, logins, venue))

    async with console:
        loop, talking = asyncio.get_running_loop(), asyncio.create_task(talk())
        console.interrupt = talking.cancel

        def interrupt(*_: object) -> None:
            if not talking.done():
                loop.call_soon_threadsafe(talking.cancel)

        signal.signal(signal.SIGINT, interrupt)
        signal.signal(signal.SIGTERM, interrupt)
        await talking


def _tell_of_connection(console: Console, connected: bool) -> None:
    console.connected = connected
    lost = "The connection to the house was lost. Your money is safe. Reconnecting..."
    console.say("Connected again..." if connected else lost, "notice")
