"""Most of a short command's time goes on importing libraries, and on taking them apart at exit."""

import atexit
import gc
import sys


def start_quickly() -> None:
    # By default the collector keeps re-reading long-lived objects. `serve` and `loadtest` rely on this too.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
    # httpx loads its own command line, with rich and pygments, unless that import fails.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
