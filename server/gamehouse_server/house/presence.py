"""The connections that each login holds open, so that ending a login ends them too."""

from collections.abc import Callable
from typing import NamedTuple

Disconnect = Callable[[], None]


class Eviction(NamedTuple):
    """Which of a player's logins have ended: one, all but one, or all."""

    player_id: int
    only: str | None = None
    keep: str | None = None


class Presence:
    def __init__(self, tell_other_nodes: Callable[[Eviction], None] | None) -> None:
        self._tell_other_nodes = tell_other_nodes
        self.evictions = 0  # so that a caller can tell whether one came while it was checking a token
        self._by_player: dict[int, dict[Disconnect, str]] = {}

    def count(self, player_id: int) -> int:
        return len(self._by_player.get(player_id, ()))

    def enter(self, player_id: int, token_hash: str, disconnect: Disconnect) -> None:
        self._by_player.setdefault(player_id, {})[disconnect] = token_hash

    def leave(self, player_id: int, disconnect: Disconnect) -> None:
        connections = self._by_player.get(player_id, {})
        connections.pop(disconnect, None)
        if not connections:
            self._by_player.pop(player_id, None)

    def players_by_login(self) -> dict[str, int]:
        return {
            login: player_id for player_id, logins in self._by_player.items() for login in logins.values()
        }

    def evict(self, eviction: Eviction) -> None:
        self.evict_here(eviction)
        if self._tell_other_nodes:
            self._tell_other_nodes(eviction)

    def evict_here(self, eviction: Eviction) -> None:
        self.evictions += 1
        for disconnect, token_hash in list(self._by_player.get(eviction.player_id, {}).items()):
            if token_hash != eviction.keep and eviction.only in (None, token_hash):
                disconnect()
