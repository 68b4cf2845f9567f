"""`gamehouse-server serve`"""

import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from gamehouse_server.cli.greeting import address_for_friends, greeting
from gamehouse_server.cli.options import with_settings
from gamehouse_server.cli.unused import wait_until_unused
from gamehouse_server.logs import start_logging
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
        address = address_for_friends(settings.host)
        print(greeting(settings, server.url, address and url_of(address, server.port)), flush=True)
        endings = [stopping.wait(), *([wait_until_unused(settings.data_dir)] if while_used else [])]
        await asyncio.wait(map(asyncio.create_task, endings), return_when=asyncio.FIRST_COMPLETED)
    finally:
        await server.stop()
        log.debug("stopped")


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS reports no ceiling, yet has one
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _tune_for_serving() -> None:
    """Reference counts free a bet's objects, so the collector would mostly re-read long-lived ones."""
    gc.freeze()
    gc.enable()
