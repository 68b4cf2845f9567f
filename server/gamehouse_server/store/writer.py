"""The one writer: a single transaction for all that is waiting, from every table."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor
from datetime import datetime
from typing import Any, Protocol, TypeVar

import sqlalchemy as sa

from gamehouse_server.metrics import Metrics
from gamehouse_server.rules.refusal import Moved, Refusal, unavailable
from gamehouse_server.store import leases
from gamehouse_server.store.database import cause_of
from gamehouse_server.store.work import Work, record

log = logging.getLogger("gamehouse.store")

MAX_WAITING_JOBS = 5000
# A commit costs much the same for one bet as for hundreds, so a busy house spaces its commits out: by this
# much for each table in the last one, beyond the first. A lone table never waits.
_GATHER_SECONDS_PER_TABLE = 0.002
_MAX_GATHER_SECONDS = 0.04
_DEADLOCK, _DEADLOCK_RETRIES = "40P01", 2

Result = TypeVar("Result")
# Runs in a savepoint on the writer's thread, so that its refusal undoes nothing but itself.
Job = Callable[[sa.Connection], Any]


class Part(Protocol):
    """Something with a share in the next commit."""

    lease: leases.Lease | None

    def prepare(self, now: datetime) -> Work | Job | None:
        """Called just before the commit, so that all that has arrived meanwhile goes with it."""

    def committed(self, result: Any) -> None:
        """Gets what its job returned or raised."""

    def failed(self, refusal: Refusal) -> None:
        """Its share may yet be stored, since a commit's answer can be lost. After `Moved` it is not."""


class Writer:
    def __init__(
        self,
        engine: sa.Engine,
        thread: Executor,
        clock: Callable[[], datetime],
        metrics: Metrics,
    ) -> None:
        self.healthy = True
        self._engine = engine
        self._thread = thread
        self._clock = clock
        self._metrics = metrics
        self._waiting: list[Part] = []
        self._jobs_waiting = 0
        self._wanted = asyncio.Event()
        self._stopping = False
        self._task = asyncio.create_task(self._run())

    def enlist(self, part: Part) -> None:
        if self._task.done():
            part.failed(unavailable("The house is shutting down."))
            return
        self._waiting.append(part)
        self._wanted.set()

    async def write(self, job: Callable[[sa.Connection], Result]) -> Result:
        """Returns once the job's work is on disk."""
        if self._jobs_waiting >= MAX_WAITING_JOBS:
            raise unavailable("The house is too busy.")
        self._jobs_waiting += 1
        try:
            part = _AwaitedJob(job)
            self.enlist(part)
            result: Result = await part.answer
            return result
        finally:
            self._jobs_waiting -= 1

    async def stop(self) -> None:
        """Stores what is already waiting."""
        self._stopping = True
        self._wanted.set()
        await self._task

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting or not self._stopping:
            await self._wanted.wait()
            if not self._stopping:
                self._wanted.clear()
            started = loop.time()
            tables = await self._commit_waiting()
            gather_seconds = min(_MAX_GATHER_SECONDS, (tables - 1) * _GATHER_SECONDS_PER_TABLE)
            if (pause := started + gather_seconds - loop.time()) > 0:
                await asyncio.sleep(pause)

    async def _commit_waiting(self) -> int:
        """Returns how many tables took part."""
        loop, now = asyncio.get_running_loop(), self._clock()
        waiting, self._waiting = self._waiting, []
        shares = [(part, share) for part in waiting if (share := part.prepare(now))]
        if not shares:
            return 0
        started = loop.time()
        try:
            results = await loop.run_in_executor(self._thread, self._transact, shares, now)
        except Exception as error:
            if self.healthy:
                log.error("commits are failing", extra={"cause": cause_of(error)})
            self.healthy = False
            for part, _ in shares:
                part.failed(unavailable("The house could not store that."))
            return 0
        if not self.healthy:
            log.info("commits have recovered")
        self.healthy = True
        works = [share for part, share in shares if isinstance(share, Work) and part not in results]
        self._metrics.commit(sum(len(work.bodies) for work in works) + len(results), loop.time() - started)
        self._metrics.bets.inc(sum(len(work.changes.senders) for work in works))
        for part, _ in shares:
            try:
                if isinstance(result := results.get(part), Moved):
                    part.failed(result)
                else:
                    part.committed(result)
            except Exception:
                log.exception("a commit could not be told")  # the other tables must still be
        return len(works)

    def _transact(self, shares: list[tuple[Part, Work | Job]], now: datetime) -> dict[Part, Any]:
        """Two nodes that lock the same wallets in opposite orders can deadlock. The loser tries again."""
        for _ in range(_DEADLOCK_RETRIES):
            try:
                return self._store(shares, now)
            except sa.exc.OperationalError as error:
                if getattr(error.orig, "sqlstate", None) != _DEADLOCK:
                    raise
        return self._store(shares, now)

    def _store(self, shares: list[tuple[Part, Work | Job]], now: datetime) -> dict[Part, Any]:
        """Gives each job's result, and `Moved` for each part whose lost lease lets it store nothing."""
        with self._engine.begin() as db:
            lost = leases.lost(db, [part.lease for part, _ in shares if part.lease])
            results: dict[Part, Any] = {part: Moved() for part, _ in shares if part.lease in lost}
            kept = [(part, share) for part, share in shares if part not in results] if lost else shares
            record(db, [share for _, share in kept if isinstance(share, Work)], now)
            return results | {part: _attempt(db, job) for part, job in kept if not isinstance(job, Work)}


def _attempt(db: sa.Connection, job: Job) -> Any:
    savepoint = db.begin_nested()
    try:
        result = job(db)
    except (sa.exc.OperationalError, db.dialect.loaded_dbapi.OperationalError):
        raise  # the database itself is in trouble, and may have ended the whole transaction
    except Exception as error:
        savepoint.rollback()
        return error
    savepoint.commit()
    return result


class _AwaitedJob:
    lease: leases.Lease | None = None

    def __init__(self, job: Job) -> None:
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._job = job

    def prepare(self, now: datetime) -> Job:
        return self._job

    def committed(self, result: Any) -> None:
        settle(self.answer, result)

    def failed(self, refusal: Refusal) -> None:
        settle(self.answer, refusal)


def settle(answer: "asyncio.Future[Any]", result: Any) -> None:
    """Gives a result or an exception to a caller, unless they have stopped waiting."""
    if answer.done():
        return
    if isinstance(result, Exception):
        answer.set_exception(result)
    else:
        answer.set_result(result)
