"""Runs queries off the event loop. They see only what is committed, so no answer runs ahead of the disk.

A transaction and the trip to a thread cost several times what a lookup does, so waiting lookups share them.
That transaction begins after each of them was asked for, and so misses nothing that was stored by then.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import sqlalchemy as sa

from gamehouse_server.rules.refusal import Refusal, unavailable
from gamehouse_server.store.database import READERS, cause_of
from gamehouse_server.store.writer import settle

log = logging.getLogger("gamehouse.store")

MAX_WAITING_READS = 50_000  # room for every socket of a large house to come back at once
MAX_BEHIND_SECONDS = 3  # a request makes a few reads in turn, and must end before its sender gives up
BUSY_RETRY_SECONDS = 5  # long enough that turning a crowd away leaves time to serve the rest
_MAX_SHARING = 256

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Query = Callable[[sa.Connection], Any]


class _Lookup(NamedTuple):
    query: Query
    answer: asyncio.Future[Any]
    asked_at: float


class Reader:
    def __init__(self, engine: sa.Engine, threads: Executor) -> None:
        self._engine = engine
        self._threads = threads
        self._lookups: deque[_Lookup] = deque()
        self._looking_up: asyncio.Task[None] | None = None
        self._listing_threads = asyncio.Semaphore(READERS - 1)  # the last is kept for lookups
        self._healthy = True

    @property
    def is_behind(self) -> bool:
        """Whether the next lookup has waited so long that no new work should be taken on."""
        lookups, now = self._lookups, asyncio.get_running_loop().time()
        return bool(lookups) and now - lookups[0].asked_at > MAX_BEHIND_SECONDS

    async def __call__(
        self,
        query: Callable[Concatenate[sa.Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """For a lookup: a brief query, by an index. Every other lookup waits for it."""
        if len(self._lookups) >= MAX_WAITING_READS:
            raise too_busy()
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Result] = loop.create_future()
        self._lookups.append(_Lookup(lambda db: query(db, *args, **kwargs), answer, loop.time()))
        self._looking_up = self._looking_up or asyncio.create_task(self._look_up())
        return await answer

    async def at_length(
        self,
        query: Callable[Concatenate[sa.Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """For a listing or a sum, which no lookup should have to wait for."""
        try:
            async with asyncio.timeout(MAX_BEHIND_SECONDS):
                await self._listing_threads.acquire()
        except TimeoutError:
            raise too_busy() from None
        try:
            (outcome,) = await self._run([lambda db: query(db, *args, **kwargs)])
        finally:
            self._listing_threads.release()
        if isinstance(outcome, Exception):
            raise outcome
        result: Result = outcome
        return result

    async def _look_up(self) -> None:
        try:
            while self._lookups:
                taken = [self._lookups.popleft() for _ in range(min(len(self._lookups), _MAX_SHARING))]
                outcomes = await self._run([lookup.query for lookup in taken])
                for lookup, outcome in zip(taken, outcomes, strict=True):
                    settle(lookup.answer, outcome)
        finally:
            self._looking_up = None

    async def _run(self, queries: Sequence[Query]) -> list[Any]:
        """Gives what each query returned or raised."""
        try:
            outcomes = await asyncio.get_running_loop().run_in_executor(self._threads, self._share, queries)
        except (sa.exc.OperationalError, sa.exc.InterfaceError) as error:
            if self._healthy:
                log.error("reads are failing", extra={"cause": cause_of(error)})
            self._healthy = False
            return [unavailable("The house cannot reach its records.") for _ in queries]
        except Exception as error:
            return [error] * len(queries)
        self._healthy = True
        return outcomes

    def _share(self, queries: Sequence[Query]) -> list[Any]:
        with self._engine.connect() as db:
            outcomes = [_attempt(db, query) for query in queries]
            db.commit()  # after a rollback, psycopg would forget its prepared statements
            return outcomes


def too_busy() -> Refusal:
    return unavailable("The house is too busy.", BUSY_RETRY_SECONDS)


def _attempt(db: sa.Connection, query: Query) -> Any:
    try:
        return query(db)
    except (sa.exc.OperationalError, sa.exc.InterfaceError):
        raise  # the database itself is in trouble
    except Refusal as refusal:
        return refusal
    except Exception as error:
        db.rollback()  # PostgreSQL would fail the rest of the transaction too
        return error
