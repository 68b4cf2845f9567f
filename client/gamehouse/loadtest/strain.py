"""Whether the load generator kept up. If it did not, the figures describe it and not the house."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from gamehouse.loadtest.tally import Durations

_TICK_SECONDS = 0.02
_BUSY_CPU_PERCENT = 85  # of the one core that an event loop can use
_LATE_MS = 50  # a delay in the generator is added to the latencies that it measures


@dataclass(frozen=True)
class Strain:
    cpu_percent: float = 0
    lag_p99_ms: float = 0

    @property
    def is_the_limit(self) -> bool:
        return self.cpu_percent >= _BUSY_CPU_PERCENT or self.lag_p99_ms >= _LATE_MS


async def strain_during(seconds: float, cut_short: Callable[[], bool]) -> tuple[Strain, float]:
    """Waits out the run. Returns the strain, and how many seconds it really lasted."""
    lags, began, cpu_began = Durations(), time.perf_counter(), time.process_time()
    while True:
        due = time.perf_counter() + _TICK_SECONDS
        await asyncio.sleep(_TICK_SECONDS)
        now = time.perf_counter()
        lags.add(now - due)
        if now - began >= seconds or cut_short():
            cpu_percent = round(100 * (time.process_time() - cpu_began) / (now - began), 1)
            return Strain(cpu_percent, lags.percentile_ms(99) or 0), now - began
