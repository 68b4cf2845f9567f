"""A machine whose clock, threads and disk obey a seed. One `Life` is one run of the server's process."""

import asyncio
import selectors
import sqlite3

import sqlalchemy as sa

from gamehouse_server.store.database import reading_engine, writing_engine
from gamehouse_server.store.migrate import migrate


def disk_error():
    return sa.exc.OperationalError(None, None, sqlite3.OperationalError("simulated disk error"))


class Disk:
    """A real SQLite file. While it is `ailing`, reads and commits fail, and some commits only seem to."""

    def __init__(self, path, rng, seen):
        self.ailing = False
        self.committed = lambda: None
        self._rng, self._seen = rng, seen
        self.writing, self.reading = writing_engine(path), reading_engine(path)
        # No power is cut here, so waiting for the platter would only slow the run.
        sa.event.listen(
            self.writing, "connect", lambda connection, _: connection.execute("PRAGMA synchronous=OFF")
        )
        sa.event.listen(self.writing, "commit", self._perhaps_refuse)
        migrate(self.writing)

    def close(self):
        self.writing.dispose()
        self.reading.dispose()

    def read(self, query):
        if self._strikes(0.3, "reads failed"):
            raise disk_error()
        return query()

    def write(self, transaction):
        result = transaction()
        self.committed()
        if self._strikes(0.3, "commits stored but reported as failed"):
            raise disk_error()
        return result

    def _perhaps_refuse(self, db):
        if self._strikes(0.4, "commits failed"):
            db.connection.driver_connection.rollback()
            raise disk_error()

    def _strikes(self, odds, what):
        struck = self.ailing and self._rng.random() < odds
        self._seen[what] += struck
        return struck


class _Skipper(selectors.SelectSelector):
    """Where a real loop would sleep, moves the clock on instead."""

    def __init__(self, seconds):
        super().__init__()
        self.seconds = seconds

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, and nothing will ever wake it"
        self.seconds += timeout
        return []


class Life(asyncio.SelectorEventLoop):
    """Its "executors" are `Disk.read` and `Disk.write`. Each call takes time to start and to be answered."""

    def __init__(self, seconds, rng):
        self._skipper = _Skipper(seconds)
        super().__init__(self._skipper)
        self._clock_resolution = 1e-6
        self._rng = rng
        self.dead = False

    def time(self):
        return self._skipper.seconds

    def call_at(self, when, callback, *arguments, context=None):
        """As on a real clock, some time passes before even the shortest timer."""
        return super().call_at(max(when, self.time() + 1e-5), callback, *arguments, context=context)

    def run_in_executor(self, device, work, *arguments):
        answer = self.create_future()

        def deliver(give, outcome):
            if not (self.dead or answer.done()):
                give(outcome)

        def run():
            if self.dead:
                return
            try:
                outcome = answer.set_result, device(lambda: work(*arguments))
            except Exception as error:
                outcome = answer.set_exception, error
            self.call_later(self._delay(), deliver, *outcome)

        self.call_later(self._delay(), run)
        return answer

    def die(self):
        """As `kill -9`: nothing more reaches the disk or a player. Cancelling only tidies the interpreter."""
        self.dead = True
        self.set_exception_handler(lambda *_: None)
        while tasks := asyncio.all_tasks(self):
            for task in tasks:
                task.cancel()
            self.run_until_complete(asyncio.gather(*tasks, return_exceptions=True))
        self.close()

    def _delay(self):
        return self._rng.uniform(0, 0.2 if self._rng.random() < 0.05 else 0.005)
