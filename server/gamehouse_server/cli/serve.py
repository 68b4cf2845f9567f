"""`gamehouse-server serve`"""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

import typer

from gamehouse_server.cli.options import with_settings
from gamehouse_server.cli.unused import wait_until_unused
from gamehouse_server.logs import start_logging
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.odds import favours_the_player, odds_of
from gamehouse_server.settings import Settings

log = logging.getLogger("gamehouse.server")


@with_settings(*Settings.model_fields)
def serve(settings: Settings, while_used: Annotated[bool, typer.Option(hidden=True)] = False) -> None:
    """Open the house. Each option is also GAMEHOUSE_<NAME> in the environment."""
    gc.disable()  # starting up makes many objects that last, and little garbage
    from uvicorn.loops.auto import auto_loop_factory

    os.umask(0o077)  # the database holds NICs, addresses and tomorrow's draws
    _allow_many_sockets()
    start_logging(settings.log_level)
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(_serve(settings, while_used))


async def _serve(settings: Settings, while_used: bool) -> None:
    from gamehouse_server.api.server import Server, url_of

    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    server = Server(settings)
    await server.start()
    try:
        _tune_for_serving()
        address = _address_for_friends(settings.host)
        _greet(settings, server.url, address and url_of(address, server.port))
        endings = [stopping.wait(), *([wait_until_unused(settings.data_dir)] if while_used else [])]
        await asyncio.wait(map(asyncio.create_task, endings), return_when=asyncio.FIRST_COMPLETED)
    finally:
        await server.stop()
        log.debug("stopped")


def _greet(settings: Settings, own_url: str, friends_url: str | None) -> None:
    lines = [
        f"{settings.house_name} is open at {own_url}",
        f"Its records are in {settings.database_name}",
    ]
    if friends_url:
        lines.append(f"Friends on your network type:  gamehouse play --server {friends_url}")
    else:
        lines.append(f"To play, type:  gamehouse play --server {own_url}")
        lines.append("Only this machine can reach it. To let friends in, add --host 0.0.0.0")
    for game in map(GAMES.__getitem__, settings.games):
        if favours_the_player(game):
            lines.append(
                f"Warning: {game.name} favours the player, returning up to {odds_of(game)[0].percent:g}%."
            )
    if settings.seed is not None:
        lines.append("Warning: anyone who knows the seed can predict every draw.")
    print(*lines, sep="\n", flush=True)


def _address_for_friends(host: str) -> str | None:
    """None if the house listens on loopback alone."""
    try:
        address = ip_address(host)
    except ValueError:
        return None if host == "localhost" else host
    if not address.is_unspecified:
        return None if address.is_loopback else host
    import ifaddr

    own = [
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    reachable = [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)]
    # Home routers hand out 192.168, offices and VPNs 10; 172 is most often a container's bridge.
    reachable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return reachable[0] if reachable else socket.gethostname()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS reports no ceiling, yet has one
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _tune_for_serving() -> None:
    """Reference counts free a bet's objects, so the collector would mostly re-read long-lived ones."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    gc.enable()
