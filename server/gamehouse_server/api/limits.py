"""How much one caller may ask of the house. The per-address figures admit thirty people behind a router."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from gamehouse_server.rules.refusal import Refusal

MAX_BODY_BYTES = 8192  # the longest sign-up, with every character escaped, fits
MAX_FRAME_BYTES = 2048
MAX_HEAD_BYTES = 16_384  # a request's line and headers
MAX_SOCKETS_PER_PLAYER = 10
MAX_STREAMS_PER_ADDRESS = 300  # sockets and long polls
AUTH_WAIT_SECONDS = 5
MAX_REFUSED_MESSAGES = 50  # on one socket, in
REFUSED_MESSAGES_SECONDS = 10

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

    def __init__(self, unlimited_networks: Sequence[IPv4Network | IPv6Network]) -> None:
        self._unlimited_networks = unlimited_networks
        self._windows = FixedWindowRateLimiter(MemoryStorage())
        self._streams: Counter[str] = Counter()

    def address_of(self, connection: HTTPConnection) -> str | None:
        """What a caller is counted under, or None if they are exempt. An IPv6 household is a /64."""
        host = connection.client.host if connection.client else ""
        if host == "127.0.0.1":
            return None
        try:
            address = ip_address(host)
        except ValueError:
            return "unknown"  # a proxy's X-Forwarded-For may say anything
        if isinstance(address, IPv6Address) and address.ipv4_mapped:
            address = address.ipv4_mapped
        if address.is_loopback or any(address in network for network in self._unlimited_networks):
            return None
        return str(ip_network((int(address), 64), strict=False) if address.version == 6 else address)

    def spend(self, rate: Rate, key: str | None) -> None:
        if key and not self._windows.hit(rate.item, rate.what, key):
            raise self._too_many(rate, key)

    @contextmanager
    def failures_only(self, rate: Rate, key: str | None) -> Iterator[None]:
        """Spends only if what is tried inside turns out to be the wrong secret."""
        if key and not self._windows.test(rate.item, rate.what, key):
            raise self._too_many(rate, key)
        try:
            yield
        except Refusal as refusal:
            if key and refusal.code in ("unauthenticated", "forbidden"):
                self._windows.hit(rate.item, rate.what, key)
            raise

    @contextmanager
    def stream(self, address: str | None) -> Iterator[None]:
        """Holds one of an address's places for a socket or a long poll."""
        if address is None:
            yield
            return
        if self._streams[address] >= MAX_STREAMS_PER_ADDRESS:
            detail = (
                f"Your address already has {MAX_STREAMS_PER_ADDRESS} sockets and long polls. {_EXEMPTION}"
            )
            raise Refusal("rate_limited", detail, retry_after_seconds=5)
        self._streams[address] += 1
        try:
            yield
        finally:
            self._streams[address] -= 1
            if not self._streams[address]:
                del self._streams[address]

    def _too_many(self, rate: Rate, key: str) -> Refusal:
        reset_time = self._windows.get_window_stats(rate.item, rate.what, key).reset_time
        seconds = max(1, math.ceil(reset_time - time.time()))
        detail = f"Too many {rate.what} from your address. Try again in {seconds} s."
        return Refusal(
            "rate_limited",
            f"{detail} {_EXEMPTION}" if rate.per_address else detail,
            retry_after_seconds=seconds,
        )
