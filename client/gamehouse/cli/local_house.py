"""The house on this machine: the first command starts it, later ones share it, and it stops by itself.

Each user holds a lock in `users/` for as long as it lives, and the house stops when nobody does. Arriving
and stopping both happen under `door.lock`, so nobody is let into a house that is closing.
"""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from gamehouse.cli.failure import Failure

_START_SECONDS = 60  # room for a migration on a slow disk
_POLL_SECONDS = 0.01
# Settings meant for a real server must not put this house's games into that server's records.
_NOT_INHERITED = ("GAMEHOUSE_DATABASE_URL", "GAMEHOUSE_NATS_URL", "GAMEHOUSE_SEED", "GAMEHOUSE_PASSWORD")


class LocalHouse:
    def __init__(self, folder: Path, seed: int | None) -> None:
        self._folder = folder
        self._seed = seed
        self._address_file = folder / "server.json"
        self._log_file = folder / "server.log"
        self._door = FileLock(folder / "door.lock", timeout=_START_SECONDS, poll_interval=_POLL_SECONDS)
        self._child: subprocess.Popen[bytes] | None = None

    def arrive(self, until_exit: ExitStack) -> None:
        """Starts the house if need be, and returns without waiting for it."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self._folder / "users").mkdir(exist_ok=True)
        try:
            until_exit.enter_context(self._door)
        except Timeout:
            raise self._stuck() from None
        presence = self._folder / "users" / f"{secrets.token_hex(8)}.lock"
        until_exit.callback(presence.unlink, missing_ok=True)
        until_exit.enter_context(FileLock(presence))
        if not self._is_running():
            self._start()

    def wait_for_url(self) -> str:
        give_up_at = time.monotonic() + _START_SECONDS
        while time.monotonic() < give_up_at:
            try:
                url: str = json.loads(self._address_file.read_bytes())["url"]
            except FileNotFoundError:
                self._check_on_it()
                time.sleep(_POLL_SECONDS)
            else:
                self._door.release()
                return url
        raise self._stuck()

    def demolish(self) -> None:
        """Only for a throwaway, whose folder is about to go."""
        if self._child:
            self._child.kill()
            self._child.wait()

    def _check_on_it(self) -> None:
        if (self._child and self._child.poll() is None) or self._is_running():
            return
        if self._child is None:  # the one that we found has been stopped since
            self._start()
            return
        log = self._log_file.read_text(errors="replace").strip() or "it stopped without a word."
        raise Failure(f"Your local house could not start: {log.splitlines()[-1]}")

    def _is_running(self) -> bool:
        try:
            with FileLock(self._folder / "server.lock", blocking=False):
                return False
        except Timeout:
            return True

    def _start(self) -> None:
        self._address_file.unlink(missing_ok=True)
        command = [sys.executable, "-m", "gamehouse_server", "serve", "--host", "127.0.0.1", "--port", "0"]
        command += ["--data-dir", str(self._folder), "--while-used"]
        if self._seed is not None:
            command.append(f"--seed={self._seed}")
        with self._log_file.open("wb") as log:
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._folder,  # `-m` imports from the current folder, which could hold anything
                env={name: value for name, value in os.environ.items() if name not in _NOT_INHERITED},
                start_new_session=True,  # Ctrl-C in this terminal must not stop another's game
            )

    def _stuck(self) -> Failure:
        return Failure(f"Your local house did not open within {_START_SECONDS} s. See {self._log_file}")
