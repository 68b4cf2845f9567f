"""What a load test is asked to do."""

from dataclasses import dataclass
from typing import Literal

from gamehouse.protocol.fields import GameName

Transport = Literal["socket", "rest"]


@dataclass(frozen=True)
class Plan:
    game: GameName
    transport: Transport
    tables: int
    seconds: float
    think_seconds: float


class Halt(Exception):
    """The test cannot go on. Its text is one line for the user."""
