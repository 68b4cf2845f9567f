"""A load test from start to end: seat everyone, play for the time asked, leave, and check."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress

from gamehouse.loadtest.crowd import Crowd
from gamehouse.loadtest.plan import Halt, Plan
from gamehouse.loadtest.player import Party, Player
from gamehouse.loadtest.progress import Progress
from gamehouse.loadtest.report import Report, report_of
from gamehouse.loadtest.requests import SHARED_CONNECTIONS
from gamehouse.loadtest.strain import Strain, strain_during
from gamehouse.sdk import Client, GameHouseError

_SPARE_FILES = SHARED_CONNECTIONS + 64


def run(plan: Plan, server: str) -> Report:
    with asyncio.Runner(loop_factory=_fastest_loop()) as runner:
        return runner.run(_run(plan, server))


async def _run(plan: Plan, server: str) -> Report:
    try:
        async with Client(server) as client:
            crowd = Crowd(plan, client.server, await client.house())
    except GameHouseError as error:
        raise Halt(str(error)) from error
    _allow_files(crowd.size + _SPARE_FILES)
    loop, interrupted = asyncio.get_running_loop(), False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C does not wait
        loop.call_soon_threadsafe(crowd.end)

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    strain, seconds = Strain(), 0.0
    with closing(crowd.requests), Progress(crowd) as progress:
        async with asyncio.TaskGroup() as players:
            for _ in range(plan.tables):
                party = Party()
                for _ in range(crowd.game.max_seats):
                    players.create_task(Player(crowd, party).live())
            await crowd.started.wait()
            if not crowd.over:
                progress.play_begins()
                strain, seconds = await strain_during(plan.seconds, lambda: crowd.over)
                crowd.end()
    return report_of(crowd, strain, seconds, interrupted)


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop]:
    if sys.platform == "win32":
        return asyncio.new_event_loop
    import uvloop

    return uvloop.new_event_loop


def _allow_files(needed: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= needed:
        return
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, most))
        return
    raise Halt(
        f"This test needs {needed} open files, more than this system allows a process. "
        "Use fewer --tables, or raise the hard limit that `ulimit -Hn` shows."
    )
