"""Runs queries off the event loop. They see only what is committed, so no answer runs ahead of the disk."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from gamehouse_server.rules.refusal import unavailable
from gamehouse_server.store.database import cause_of

log = logging.getLogger("gamehouse.store")

MAX_WAITING_READS = 50_000  # room for every socket of a large house to come back at once

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Reader:
    def __init__(self, engine: sa.Engine, threads: Executor) -> None:
        self._engine = engine
        self._threads = threads
        self._waiting = 0
        self._healthy = True

    async def __call__(
        self,
        query: Callable[Concatenate[sa.Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        def run() -> Result:
            with self._engine.begin() as db:
                return query(db, *args, **kwargs)

        if self._waiting >= MAX_WAITING_READS:
            raise unavailable("The house is too busy.")
        self._waiting += 1
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._threads, run)
        except (sa.exc.OperationalError, sa.exc.InterfaceError) as error:
            if self._healthy:
                log.error("reads are failing", extra={"cause": cause_of(error)})
            self._healthy = False
            raise unavailable("The house cannot reach its records.") from None
        finally:
            self._waiting -= 1
        self._healthy = True
        return result
