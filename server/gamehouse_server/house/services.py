"""What every part of the house works with. The simulator supplies its own clock and threads here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar

from pydantic import BaseModel

from gamehouse_server.metrics import Metrics
from gamehouse_server.rules.chance import ChanceFactory
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.settings import Settings
from gamehouse_server.store import requests
from gamehouse_server.store.reader import Reader
from gamehouse_server.store.requests import Once
from gamehouse_server.store.writer import Writer

Answer = TypeVar("Answer", bound=BaseModel)


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Services:
    settings: Settings
    read: Reader
    writer: Writer
    clock: Callable[[], datetime]
    chance: ChanceFactory
    metrics: Metrics
    node: str | None = None  # this one's name, in a cluster

    async def at_most_once(
        self, once: Once | None, shape: type[Answer], act: Callable[[], Awaitable[Answer]]
    ) -> Answer:
        """Gives a keyed request's first answer again. `act` must store that with `requests.remember`."""
        if once is None:
            return await act()
        if earlier := await self.read(requests.recall, once, self.clock()):
            return shape.model_validate_json(earlier)
        try:
            return await act()
        except Refusal:  # perhaps only because its twin, sent at the same time, got there first
            if earlier := await self.read(requests.recall, once, self.clock()):
                return shape.model_validate_json(earlier)
            raise
