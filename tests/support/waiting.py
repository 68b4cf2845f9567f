"""Every wait in the tests is a multiple of one unit, which a slow machine can stretch with TEST_WAIT_UNIT."""

import os
import time

UNIT_SECONDS = float(os.environ.get("TEST_WAIT_UNIT", "0.1"))
POLL_SECONDS = UNIT_SECONDS / 5
SHORT_CLOCK_SECONDS = 3 * UNIT_SECONDS  # a turn or idle clock that a test means to run out
PATIENCE_SECONDS = 300 * UNIT_SECONDS  # only a failing test waits this long


def wait_for(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """Calls `condition` until it returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds:g} s for {what}.")
        time.sleep(POLL_SECONDS)
    return found
