"""Runs the real house, on a real SQLite file, through a seeded evening of players, faults and crashes."""

import asyncio
import logging
import random
from collections import Counter
from datetime import UTC, datetime, timedelta

from gamehouse_server.house.house import House
from gamehouse_server.house.services import Services
from gamehouse_server.metrics import Metrics
from gamehouse_server.rules.chance import Chance
from gamehouse_server.settings import Settings
from gamehouse_server.store.audit import audit
from gamehouse_server.store.reader import Reader
from gamehouse_server.store.writer import Writer
from tests.simulation.machine import Disk, Life
from tests.simulation.model import Model, Violation, require
from tests.simulation.people import Person, Spectator

START = datetime(2030, 1, 1, 23, 30, tzinfo=UTC)
IDLE_SECONDS = 120
RECOVERY_SECONDS = 5  # after a fault, by when every clock must be running again


def simulate(seed, steps, folder):
    """Returns counts of what happened. A failure names its seed."""
    world = World(seed, steps, folder)
    logger, faults = logging.getLogger("gamehouse"), _CrashLog(world)
    logger.addHandler(faults)
    try:
        world.run()
    except Exception as failure:
        failure.add_note(f"To repeat it: python -m tests.simulation --first {seed} --steps {steps}")
        raise
    finally:
        logger.removeHandler(faults)
        world.model.close()
        world.disk.close()
    return world.seen


class World:
    def __init__(self, seed, steps, folder):
        self.rng, self.seen, self.hosted = random.Random(seed), Counter(), []
        self._steps, self._seconds, self._well_since = steps, 0.0, 0.0
        self._settings = Settings(
            data_dir=folder,
            seed=seed,
            turn_seconds=10,
            idle_seconds=IDLE_SECONDS,
            solo_idle_seconds=IDLE_SECONDS,
        )
        self.disk = Disk(self._settings.database, self.rng, self.seen)
        self.model = Model(self._settings.database, self.seen)
        self.disk.committed = self._committed
        self._people = [Person(number, self) for number in range(self.rng.randint(3, 16))]
        self._spectators = [Spectator(self) for _ in range(3)]
        self._life = self._ended = None

    @property
    def over(self):
        return self.seen["steps"] >= self._steps

    def run(self):
        while not self._live_once():
            self.seen["crashes"] += 1
            self._seconds += self.rng.choice([0.1, 3, 1000])
        self.model.check_ending()
        require(not (differences := audit(self.disk.reading).differences), "the audit is clean", differences)

    def checking(self, check, *arguments):
        """For a check that the house's own code calls, and whose failure that code would catch."""
        try:
            check(*arguments)
        except Exception as failure:
            self.end_life(failure)

    def end_life(self, outcome):
        if not self._life.dead:
            self._life.dead = True
            (self._ended.set_exception if isinstance(outcome, Exception) else self._ended.set_result)(outcome)

    def _live_once(self):
        """One run of the server's process. True if it saw the evening out."""
        self._life = life = Life(self._seconds, self.rng)
        self._ended = life.create_future()
        life.set_exception_handler(
            lambda _, context: self.end_life(context.get("exception") or Violation(context))
        )
        self._spawn(self._evening())
        try:
            return life.run_until_complete(self._ended)
        finally:
            self._seconds = life.time()
            life.die()

    def _spawn(self, coroutine):
        def finished(task):
            if not task.cancelled() and task.exception():
                self.end_life(task.exception())

        task = self._life.create_task(coroutine)
        task.add_done_callback(finished)
        return task

    def _now(self):
        return START + timedelta(seconds=self._life.time())

    def _committed(self):
        self.checking(self.model.catch_up)
        if not self.over and self.rng.random() < 0.004:  # stored, and nobody has been told
            self.end_life(False)

    async def _evening(self):
        self.model.started_at = self._well_since = self._now().timestamp()
        self.disk.ailing = False
        metrics = Metrics()
        writer = Writer(self.disk.writing, self.disk.write, self._now, metrics)
        reader = Reader(self.disk.reading, self.disk.read)
        house = House(Services(self._settings, reader, writer, self._now, Chance, metrics))
        self._spawn(self._misfortunes())
        self._spawn(self._watch_clocks())
        await house.start()
        watching = [self._spawn(spectator.live(house)) for spectator in self._spectators]
        await asyncio.gather(*(self._spawn(person.live(house)) for person in self._people))
        await asyncio.sleep(4 * IDLE_SECONDS)
        self.model.check_ending()
        require(all(task.done() for task in watching), "a spectator is told that the table closed")
        self.end_life(True)

    async def _misfortunes(self):
        while True:
            await asyncio.sleep(self.rng.expovariate(1 / 60))
            if self.over:
                return
            self.disk.ailing = self.rng.random() < 0.85
            await asyncio.sleep(self.rng.uniform(0, 5))
            if not self.disk.ailing or self.rng.random() < 0.1:
                self.end_life(False)
            self.disk.ailing, self._well_since = False, self._now().timestamp()

    async def _watch_clocks(self):
        while True:
            await asyncio.sleep(RECOVERY_SECONDS)
            a_while_ago = self._now().timestamp() - RECOVERY_SECONDS
            if not self.disk.ailing and self._well_since < a_while_ago:
                self.model.check_clocks(a_while_ago)


class _CrashLog(logging.Handler):
    """The house survives its own bugs by logging them. Here they end the run."""

    def __init__(self, world):
        super().__init__()
        self._world = world

    def emit(self, record):
        if record.exc_info:
            self._world.end_life(record.exc_info[1])
