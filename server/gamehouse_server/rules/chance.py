"""Everything left to chance at a table, derived from its secret key.

Each choice has its own label, so none says anything about another, and none depends on the order of calls.
"""

import hmac
from collections.abc import Callable, Sequence

from gamehouse.protocol.fairness import draw_from

_BOT_STEP_CENTS = 5_00
_BOT_STEPS = range(24)


def seeded_key(seed: int, table_id: int) -> bytes:
    return hmac.digest(f"seed:{seed}".encode(), f"table:{table_id}".encode(), "sha256")


class Chance:
    def __init__(self, key: bytes, table_id: int) -> None:
        self._key = key
        self.table_id = table_id

    def secret(self, round: int) -> bytes:
        return self._derive(f"secret:{round}")

    def draw(self, round: int, salt: str, numbers: range) -> int:
        return draw_from(self.secret(round), self.table_id, round, salt, numbers)

    def seat_count(self, counts: range) -> int:
        return self._pick("seat-count", counts)

    def seat(self, free: Sequence[int], seq: int) -> int:
        return self._pick(f"seat:{seq}", free)

    def bot_bet(
        self, round: int, seat: int, numbers: range, min_bet_cents: int, balance_cents: int
    ) -> tuple[int, int]:
        """A number, and a round amount that the bot can afford."""
        steps = -(-min_bet_cents // _BOT_STEP_CENTS) + self._pick(f"bot-amount:{round}:{seat}", _BOT_STEPS)
        return self._pick(f"bot-number:{round}:{seat}", numbers), min(steps * _BOT_STEP_CENTS, balance_cents)

    def auto_number(self, round: int, seat: int, numbers: range) -> int:
        return self._pick(f"auto-number:{round}:{seat}", numbers)

    def _derive(self, label: str) -> bytes:
        return hmac.digest(self._key, label.encode(), "sha256")

    def _pick(self, label: str, options: Sequence[int]) -> int:
        return options[int.from_bytes(self._derive(label), "big") % len(options)]


ChanceFactory = Callable[[bytes, int], Chance]
