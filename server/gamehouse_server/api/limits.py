"""How much one caller may ask of the house. The per-address figures admit thirty people behind a router."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from gamehouse_server.rules.refusal import Refusal

MAX_BODY_BYTES = 8192  # the longest sign-up, with every character escaped, fits
MAX_FRAME_BYTES = 2048
MAX_HEAD_BYTES = 16_384  # a request's line and headers
MAX_PIPELINED_REQUESTS = 16  # on one connection; no browser pipelines at all
MAX_SOCKETS_PER_PLAYER = 10
MAX_STREAMS_PER_ADDRESS = 300  # sockets and long polls
MAX_CONNECTIONS_PER_ADDRESS = 600  # other than sockets: all of its long polls, and ten for each person
STALL_SECONDS = 20  # for a request to arrive whole, or for a reader to take more of an answer
KEEP_ALIVE_SECONDS = 75  # longer than any client's or proxy's, so that the server is never the one to race
PING_SECONDS = 20  # between a socket's pings, well inside the minute after which proxies drop a silent one
PONG_SECONDS = 20
AUTH_WAIT_SECONDS = 5
MAX_REFUSED_MESSAGES = 50  # on one socket, in
REFUSED_MESSAGES_SECONDS = 10

Networks = Sequence[IPv4Network | IPv6Network]

_EXEMPTION = "The host can exempt a network with GAMEHOUSE_UNLIMITED_NETWORKS."


class Rate(NamedTuple):
    what: str
    item: RateLimitItem
    per_address: bool = True


REQUESTS = Rate("requests", RateLimitItemPerSecond(5000, 10))
SIGN_UPS = Rate("new players and guests", RateLimitItemPerHour(300))
FAILED_LOGINS = Rate("failed logins", RateLimitItemPerMinute(100, 10))
# Counted for each address apart, so that a nuisance elsewhere cannot lock someone out.
PASSWORD_GUESSES = Rate("wrong passwords for this account", RateLimitItemPerMinute(10, 10), per_address=False)


class Limiter:
    """Counts in this process's memory."""

    def __init__(self, unlimited_networks: Networks, trusted_proxies: Networks = ()) -> None:
        self._unlimited_networks = unlimited_networks
        self._unlimited_peers = [*unlimited_networks, *trusted_proxies]  # a proxy connects for everyone
        self._windows = FixedWindowRateLimiter(MemoryStorage())
        self._held: Counter[tuple[str, str]] = Counter()

    def address_of(self, connection: HTTPConnection) -> str | None:
        """What a caller is counted under, or None if they are exempt."""
        return _counted_as(connection.client.host if connection.client else "", self._unlimited_networks)

    def spend(self, rate: Rate, key: str | None) -> None:
        if key and not self._windows.hit(rate.item, rate.what, key):
            raise self._too_many(rate, key)

    @contextmanager
    def failures_only(self, rate: Rate, key: str | None) -> Iterator[None]:
        """Spends only if what is tried inside turns out to be the wrong secret.

        Tries under way count meanwhile, or guesses sent together would all get in before the first failed.
        """
        if not key:
            yield
            return
        tries_left = self._windows.get_window_stats(rate.item, rate.what, key).remaining
        if not tries_left:
            raise self._too_many(rate, key)
        advice = _EXEMPTION if rate.per_address else "Try again."
        with self._place(rate.what, key, tries_left, f"Too many logins at once. {advice}"):
            try:
                yield
            except Refusal as refusal:
                if refusal.code in ("unauthenticated", "forbidden"):
                    self._windows.hit(rate.item, rate.what, key)
                raise

    def stream(self, address: str | None) -> AbstractContextManager[None]:
        """Holds one of an address's places for a socket or a long poll."""
        detail = f"Your address already has {MAX_STREAMS_PER_ADDRESS} sockets and long polls. {_EXEMPTION}"
        return self._place("streams", address, MAX_STREAMS_PER_ADDRESS, detail)

    def connection(self, peer: str) -> AbstractContextManager[None]:
        """Holds one of a peer's places for a connection, which has yet to say whom it is forwarded for."""
        detail = f"Your address already has {MAX_CONNECTIONS_PER_ADDRESS} connections. {_EXEMPTION}"
        address = _counted_as(peer, self._unlimited_peers)
        return self._place("connections", address, MAX_CONNECTIONS_PER_ADDRESS, detail)

    @contextmanager
    def _place(self, what: str, key: str | None, most: int, detail: str) -> Iterator[None]:
        if key is None:
            yield
            return
        if self._held[what, key] >= most:
            raise Refusal("rate_limited", detail, retry_after_seconds=5)
        self._held[what, key] += 1
        try:
            yield
        finally:
            self._held[what, key] -= 1
            if not self._held[what, key]:
                del self._held[what, key]

    def _too_many(self, rate: Rate, key: str) -> Refusal:
        reset_time = self._windows.get_window_stats(rate.item, rate.what, key).reset_time
        seconds = max(1, math.ceil(reset_time - time.time()))
        detail = f"Too many {rate.what} from your address. Try again in {seconds} s."
        return Refusal(
            "rate_limited",
            f"{detail} {_EXEMPTION}" if rate.per_address else detail,
            retry_after_seconds=seconds,
        )


def _counted_as(host: str, exempt: Networks) -> str | None:
    """An IPv6 household is a /64."""
    if host == "127.0.0.1":
        return None
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"  # a proxy's X-Forwarded-For may say anything
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if address.is_loopback or any(address in network for network in exempt):
        return None
    return str(IPv6Network((int(address), 64), strict=False) if address.version == 6 else address)
