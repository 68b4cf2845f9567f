"""Hashes passwords off the event loop, two at a time: each takes 64 MiB and a sixth of a second."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from gamehouse_server.rules.refusal import unavailable

MAX_WAITING_HASHES = 64  # a party of thirty can all log in at once

Result = TypeVar("Result")


class Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher()
        self._threads = ThreadPoolExecutor(2, "passwords")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: self._hasher.hash(password))

    async def matches(self, password_hash: str, password: str) -> bool:
        try:
            return await self._run(lambda: self._hasher.verify(password_hash, password))
        except VerificationError:
            return False

    def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[[], Result]) -> Result:
        if self._waiting >= MAX_WAITING_HASHES:
            raise unavailable("Too many people are logging in.")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1
