"""What a table can be asked. A command is plain data, so that it can travel to the table's owner."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from gamehouse.protocol.events import BetPlaced
from gamehouse.protocol.tables import Departure, Place, PlaceBet
from gamehouse_server.rules import moves
from gamehouse_server.rules.dealer import Dealer
from gamehouse_server.store.requests import Once

Reply = TypeVar("Reply")


class Command(Generic[Reply]):
    # The store has a say in it, so nothing else at its table is decided until it has been committed.
    commits_alone: ClassVar[bool] = False

    def decide(self, dealer: Dealer) -> Reply:
        raise NotImplementedError


AnyCommand = Command[Any]
Answered = Callable[[Any], None]  # gets the reply, or a refusal


@dataclass
class Bet(Command[BetPlaced]):
    player_id: int
    sent: PlaceBet

    def decide(self, dealer: Dealer) -> BetPlaced:
        return moves.bet(dealer, self.player_id, self.sent)


@dataclass
class Sit(Command[Place]):
    commits_alone = True
    player_id: int
    name: str
    buy_in_cents: int
    once: Once | None

    def decide(self, dealer: Dealer) -> Place:
        return moves.sit(dealer, self.player_id, self.name, self.buy_in_cents)


@dataclass
class Hold(Command[None]):
    """Holds are not stored, so one is granted without waiting for a commit."""

    player_id: int
    buy_in_cents: int
    refusal_is_shown: bool  # to the player; if so it waits its turn, like any other

    def decide(self, dealer: Dealer) -> None:
        moves.hold(dealer, self.player_id, self.buy_in_cents)


@dataclass
class Release(Command[None]):
    player_id: int

    def decide(self, dealer: Dealer) -> None:
        dealer.holds.pop(self.player_id, None)


@dataclass
class Leave(Command[Departure]):
    player_id: int
    autoplay: bool

    def decide(self, dealer: Dealer) -> Departure:
        return moves.leave(dealer, self.player_id, self.autoplay)


@dataclass
class Vacate(Command[Departure]):
    player_id: int
    needed_cents: int

    def decide(self, dealer: Dealer) -> Departure:
        return moves.vacate(dealer, self.player_id, self.needed_cents)


@dataclass
class Remove(Command[Departure]):
    player_id: int

    def decide(self, dealer: Dealer) -> Departure:
        return moves.remove(dealer, self.player_id)


@dataclass
class RereadLimits(Command[None]):
    commits_alone = True
    player_id: int

    def decide(self, dealer: Dealer) -> None:
        """The runner does the reading, in the commit."""


@dataclass
class Close(Command[None]):
    def decide(self, dealer: Dealer) -> None:
        if dealer.table.phase != "closed":
            dealer.close()


@dataclass
class Wake(Command[None]):
    def decide(self, dealer: Dealer) -> None:
        """Answered once the table is loaded, and its clock's new deadline is stored."""
