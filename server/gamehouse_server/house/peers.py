"""What the house needs of the other nodes, when there are any. `cluster` provides it."""

from typing import TYPE_CHECKING, Protocol

from gamehouse_server.house.commands import Answered, AnyCommand
from gamehouse_server.house.feed import News
from gamehouse_server.house.presence import Eviction

if TYPE_CHECKING:
    from gamehouse_server.house.house import House


class Peers(Protocol):
    node: str  # this one's name among them

    async def join(self, house: "House") -> None: ...

    async def leave(self) -> None:
        """Hands over this node's tables, which have stopped."""

    def next_owner(self) -> str:
        """The node that should run a new table."""

    def tell(self, table_id: int, command: AnyCommand, answered: Answered) -> None:
        """Gets a command to its table's owner, which may be this node."""

    def spread_news(self, news: News) -> None: ...

    def spread_eviction(self, eviction: Eviction) -> None: ...

    def require_reachable(self) -> None: ...
