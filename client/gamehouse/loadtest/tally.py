"""What a run counts, in memory that does not grow with its length."""

import math
from collections import Counter
from dataclasses import dataclass, field

_BUCKET_RATIO = 1.01  # so a percentile is at most 1% too high, and a microsecond to an hour is 2,200 buckets
_SHORTEST_SECONDS = 1e-6
_MISMATCHES_NAMED = 10


class Durations:
    def __init__(self) -> None:
        self._buckets: Counter[int] = Counter()
        self._longest_seconds = 0.0

    def add(self, seconds: float) -> None:
        self._buckets[math.ceil(math.log(max(seconds, _SHORTEST_SECONDS), _BUCKET_RATIO))] += 1
        self._longest_seconds = max(self._longest_seconds, seconds)

    def percentile_ms(self, percent: float) -> float | None:
        rank = math.ceil(self._buckets.total() * percent / 100)
        for bucket in sorted(self._buckets):
            rank -= self._buckets[bucket]
            if rank <= 0:
                return round(1000 * min(_BUCKET_RATIO**bucket, self._longest_seconds), 2)
        return None

    def summary_ms(self) -> dict[str, float | None]:
        percents = {"p50": 50, "p90": 90, "p99": 99, "max": 100}
        return {name: self.percentile_ms(percent) for name, percent in percents.items()}


@dataclass(frozen=True)
class Mismatch:
    player_id: int
    expected_cents: int
    found_cents: int


@dataclass
class Tally:
    rounds: int = 0
    bets: int = 0
    to_receipt: Durations = field(default_factory=Durations)
    to_result: Durations = field(default_factory=Durations)
    errors: Counter[str] = field(default_factory=Counter)
    accounts: int = 0
    checked: int = 0
    mismatched: int = 0
    first_mismatches: list[Mismatch] = field(default_factory=list)

    def check(self, player_id: int, expected_cents: int, found_cents: int) -> None:
        self.checked += 1
        if expected_cents != found_cents:
            self.mismatched += 1
            if self.mismatched <= _MISMATCHES_NAMED:
                self.first_mismatches.append(Mismatch(player_id, expected_cents, found_cents))
