"""A house's data folder: who is serving it, where, and with what admin token."""

import asyncio
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from gamehouse_server.errors import OperatorError

_LOCK_WAIT_SECONDS = 1  # a client that only looks at the lock holds it for a moment


class Serving(NamedTuple):
    pid: int
    url: str
    database: str


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock_file = path / "server.lock"
        self._serving_file = path / "server.json"
        self._token_file = path / "admin-token"

    def make(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    @contextmanager
    def held(self, wait_seconds: float = _LOCK_WAIT_SECONDS) -> Iterator[None]:
        """Makes the folder if need be, and keeps any other server out of it."""
        lock = FileLock(self._lock_file, thread_local=False)
        try:
            self.make()
            lock.acquire(wait_seconds)
        except Timeout:
            first = self._announced()
            where = f" (process {first.pid}, at {first.url})" if first else ""
            raise OperatorError(
                f"Another server is already using {self.path}{where}. Stop it first."
            ) from None
        except OSError as error:
            raise self._unusable(error) from error
        try:
            self._serving_file.unlink(missing_ok=True)  # left by one that was killed
            yield
        finally:
            lock.release()

    @contextmanager
    def announcing(self, url: str, database: str) -> Iterator[None]:
        _write_privately(self._serving_file, json.dumps(Serving(os.getpid(), url, database)._asdict()))
        try:
            yield
        finally:
            self._serving_file.unlink(missing_ok=True)

    def serving(self) -> Serving | None:
        """The live server. A killed one leaves its file behind, and its port may be another's by now."""
        announced = self._announced()
        return announced if announced and is_locked(self._lock_file) else None

    def admin_token(self) -> str | None:
        return self._token_file.read_text().strip() if self._token_file.exists() else None

    def make_admin_token(self) -> str:
        with FileLock(self._token_file.with_suffix(".lock")):  # nodes may start together in one folder
            token = self.admin_token()
            if not token:
                token = secrets.token_urlsafe(32)
                _write_privately(self._token_file, f"{token}\n")
        return token

    async def announce_in_turn(self, url: str, database: str) -> None:
        """Nodes may share a folder. One of them at a time is the one that the operator's commands find."""
        while True:
            with suppress(OperatorError), self.held(wait_seconds=0), self.announcing(url, database):
                await asyncio.Event().wait()
            await asyncio.sleep(1)

    def _unusable(self, error: OSError) -> OperatorError:
        return OperatorError(f"Cannot use the folder {self.path}: {error.strerror}.")

    def _announced(self) -> Serving | None:
        try:
            return Serving(**json.loads(self._serving_file.read_text()))
        except FileNotFoundError:
            return None


def is_locked(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True


def _write_privately(path: Path, text: str) -> None:
    """The file appears whole, and only its owner can read it."""
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(text)
    draft.replace(path)
