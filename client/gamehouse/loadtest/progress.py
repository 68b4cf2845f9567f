"""One line on stderr that says how far the run has come: redrawn on a terminal, and repeated in a log."""

import asyncio
import shutil
import sys
import time
from typing import Self

from gamehouse.loadtest.crowd import Crowd

_REDRAW_SECONDS = 0.25
_LOG_SECONDS = 5


class Progress:
    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self._live = sys.stderr.isatty()
        self._began_at: float | None = None
        self._width = 0

    def __enter__(self) -> Self:
        self._showing = asyncio.create_task(self._keep_showing())
        return self

    def __exit__(self, *exception: object) -> None:
        self._showing.cancel()
        if self._live:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)

    def play_begins(self) -> None:
        self._began_at = time.monotonic()
        self._show()

    async def _keep_showing(self) -> None:
        while True:
            self._show()
            await asyncio.sleep(_REDRAW_SECONDS if self._live else _LOG_SECONDS)

    def _show(self) -> None:
        line = self._line()
        if self._live:
            self._width = shutil.get_terminal_size().columns - 1
            print(f"\r{line:{self._width}.{self._width}}", end="", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)

    def _line(self) -> str:
        crowd, tally = self._crowd, self._crowd.tally
        if crowd.over:
            return f"Leaving and checking balances: {crowd.gone:,} of {crowd.size:,}"
        if self._began_at is None:
            doing = "Winning tickets and seating players" if crowd.dice else "Seating players"
            return f"{doing}: {crowd.ready:,} of {crowd.size:,}"
        return (
            f"Playing: {time.monotonic() - self._began_at:.0f} of {crowd.plan.seconds:g} s, "
            f"{tally.rounds:,} rounds, {tally.errors.total():,} errors"
        )
