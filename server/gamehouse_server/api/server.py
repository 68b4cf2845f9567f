"""A house on a port: takes its folder, opens its records, and serves until it is stopped."""

import asyncio
import socket
from contextlib import AsyncExitStack

import uvicorn

from gamehouse_server.api import limits
from gamehouse_server.api.app import create_app
from gamehouse_server.api.connection import Connection
from gamehouse_server.api.wire import Wire
from gamehouse_server.errors import OperatorError
from gamehouse_server.folder import Folder
from gamehouse_server.house.codes import token_hash
from gamehouse_server.house.house import open_house
from gamehouse_server.house.peers import Peers
from gamehouse_server.rules.chance import Chance, ChanceFactory
from gamehouse_server.settings import Settings

_SHUTDOWN_SECONDS = 2  # for requests under way to finish
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Server:
    def __init__(self, settings: Settings, chance: ChanceFactory = Chance) -> None:
        self.settings = settings
        self.url = ""  # as reached from this machine
        self.port = 0
        self._chance = chance
        self._running = AsyncExitStack()

    async def start(self) -> None:
        """Returns once it is listening."""
        settings, folder = self.settings, Folder(self.settings.data_dir)
        async with AsyncExitStack() as stack:
            peers = _peers(settings)
            if peers:
                folder.make()
            else:
                stack.enter_context(folder.held())
            listener = stack.enter_context(_bind(settings.host, settings.port))
            address, self.port = listener.getsockname()[:2]
            self.url = url_of(_LOOPBACK_FOR.get(address, address), self.port)

            app = create_app(limits.Limiter(settings.unlimited_networks, settings.trusted_proxies))
            chosen_token = settings.admin_token and settings.admin_token.get_secret_value()
            app.state.admin_token_hash = token_hash(chosen_token or folder.make_admin_token())
            app.state.house = house = await stack.enter_async_context(
                open_house(settings, self._chance, peers)
            )

            config = uvicorn.Config(
                app,
                lifespan="off",
                log_config=None,
                log_level="warning",  # below this, uvicorn logs addresses and query strings
                access_log=False,
                server_header=False,
                http=Connection,
                ws=Wire,
                ws_max_size=limits.MAX_FRAME_BYTES,
                ws_ping_interval=limits.PING_SECONDS,
                ws_ping_timeout=limits.PONG_SECONDS,
                ws_per_message_deflate=False,
                timeout_keep_alive=limits.KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
                forwarded_allow_ips=["127.0.0.1", "::1", *map(str, settings.trusted_proxies)],
            )
            config.load()
            web = uvicorn.Server(config)
            web.lifespan = config.lifespan_class(config)
            await web.startup([listener])
            stack.push_async_callback(_shut_down, web)
            stack.callback(asyncio.create_task(web.main_loop()).cancel)
            stack.callback(house.feed.stop)
            if peers:
                announcing = asyncio.create_task(folder.announce_in_turn(self.url, settings.database_name))
                stack.callback(announcing.cancel)
            else:
                stack.enter_context(folder.announcing(self.url, settings.database_name))
            self._running = stack.pop_all()

    async def stop(self) -> None:
        await self._running.aclose()


async def _shut_down(web: uvicorn.Server) -> None:
    await web.shutdown()
    for straggler in list(web.server_state.connections):  # stalled, or let in just as the port closed
        straggler.transport.abort()


def _peers(settings: Settings) -> Peers | None:
    if settings.nats_url is None:
        return None
    try:
        from gamehouse_server.cluster.node import Node
    except ImportError as error:
        raise OperatorError("A cluster needs the cluster extra: pip install '.[cluster]'") from error
    return Node(settings.nats_url.get_secret_value())


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _bind(host: str, port: int) -> socket.socket:
    """Takes the port without listening yet, so that nobody is let in before the house is ready."""
    listener = None
    try:
        family, kind, protocol, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        if listener:
            listener.close()
        cause = getattr(error, "strerror", None) or "not an address"
        raise OperatorError(
            f"Cannot listen on {host} port {port}: {cause}. Try another --port or --host."
        ) from error
    return listener
