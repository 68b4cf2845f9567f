"""How long to wait between tries, and when to stop trying."""

import asyncio
import random
import time

_FIRST_DELAY_SECONDS = 0.1
_LONGEST_DELAY_SECONDS = 2.0  # well inside the shortest turn clock, so a restart costs nobody a turn


class Backoff:
    """One outage. The patience runs from its first failure."""

    def __init__(self, patience_seconds: float) -> None:
        self._patience_seconds = patience_seconds
        self._give_up_at: float | None = None
        self._delay_seconds = _FIRST_DELAY_SECONDS

    async def pause(self, at_least_seconds: float = 0) -> bool:
        """Waits for the next try, or returns False at once if that would come too late."""
        now = time.monotonic()
        if self._give_up_at is None:
            self._give_up_at = now + self._patience_seconds
        # The jitter keeps a whole room from coming back in the same instant.
        seconds = at_least_seconds + self._delay_seconds * random.uniform(0.5, 1)
        if now + seconds > self._give_up_at:
            return False
        self._delay_seconds = min(self._delay_seconds * 2, _LONGEST_DELAY_SECONDS)
        await asyncio.sleep(seconds)
        return True
