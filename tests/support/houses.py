"""Real houses on loopback: in a thread, where a test can script chance, or as a child process.

Either kind is audited as its `with` block ends.
"""

import asyncio
import json
import os
import signal
import threading
from concurrent.futures import Future
from pathlib import Path
from urllib.parse import urlsplit

import sqlalchemy
from uvicorn.loops.auto import auto_loop_factory

from gamehouse_server.api.server import Server
from gamehouse_server.rules.chance import Chance
from gamehouse_server.settings import Settings
from gamehouse_server.store.audit import audit
from gamehouse_server.store.database import open_for_reading
from tests.support.forks import Forked, run_forked
from tests.support.waiting import PATIENCE_SECONDS, wait_for


class _House:
    """`settings` may be changed between `stop` and `start`. The port and the data stay."""

    def __init__(self, data_dir, **settings):
        self.data_dir = Path(data_dir)
        given = {name: value for name, value in settings.items() if value is not None}
        self.settings = {"host": "127.0.0.1", "port": 0, "data_dir": self.data_dir} | given
        self.url = None
        self.draws_are_real = True

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, failure, *_):
        self.stop()
        if not failure and (differences := self.audit()):
            raise AssertionError("\n".join(["The audit found:", *differences]))

    def restart(self, **changed_settings):
        self.stop()
        self.settings |= changed_settings
        self.start()

    def audit(self):
        """The differences that the audit finds, whether or not the house is running."""
        with open_for_reading(Settings(**self.settings).database) as engine:
            return audit(engine, draws=self.draws_are_real).differences

    def everything_stored(self):
        """Every value in the database as text, with bytes in hex."""
        with open_for_reading(Settings(**self.settings).database) as engine, engine.connect() as connection:
            names = sqlalchemy.inspect(connection).get_table_names()
            rows = [row for name in names for row in connection.exec_driver_sql(f'SELECT * FROM "{name}"')]
        return " ".join(
            value.hex() if isinstance(value, bytes) else str(value) for row in rows for value in row
        )

    def _listening_at(self, url):
        self.url = url
        self.settings["port"] = urlsplit(url).port


class HouseInThread(_House):
    def __init__(self, data_dir, chance=Chance, **settings):
        super().__init__(data_dir, **settings)
        self.chance = chance
        self._thread = None

    def start(self):
        started, self._stopping, self._stopped = Future(), Future(), Future()
        self._thread = threading.Thread(target=self._run, args=[started], daemon=True)
        self._thread.start()
        self._listening_at(started.result(PATIENCE_SECONDS))

    def stop(self):
        if thread := self._thread:
            self._thread = None
            self._stopping.set_result(None)
            self._stopped.result(PATIENCE_SECONDS)
            thread.join(PATIENCE_SECONDS)

    def audit(self):
        self.draws_are_real = not getattr(self.chance, "fixes_draws", self.chance is not Chance)
        return super().audit()

    def _run(self, started):
        with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:  # as `serve` does
            runner.run(self._serve(started))

    async def _serve(self, started):
        """Hands each failure to the test's thread, which is waiting for that step."""
        try:
            server = Server(Settings(**self.settings), chance=self.chance)
            await server.start()
        except BaseException as failure:
            self._thread = None
            started.set_exception(failure)
            return
        started.set_result(server.url)
        await asyncio.wrap_future(self._stopping)
        try:
            self._stopped.set_result(await server.stop())
        except BaseException as failure:
            self._stopped.set_exception(failure)


def house_in_thread(data_dir, chance=Chance, **settings):
    return HouseInThread(data_dir, chance, **settings)


class HouseProcess(_House):
    """`gamehouse-server serve`, with its settings as GAMEHOUSE_* variables and `arguments` as its flags."""

    def __init__(self, data_dir, arguments=(), **settings):
        super().__init__(data_dir, **settings)
        self.process = None
        self._arguments = arguments
        self._log_file = self.data_dir.with_name(f"{self.data_dir.name}.log")

    @property
    def log(self):
        """Everything that it has printed, over all of its runs."""
        return self._log_file.read_text()

    def start(self):
        variables = {f"GAMEHOUSE_{name.upper()}": str(value) for name, value in self.settings.items()}
        self._log_file.parent.mkdir(parents=True, exist_ok=True)
        with Path(os.devnull).open() as nothing, self._log_file.open("ab") as log:
            self.process = Forked(
                ["gamehouse-server", "serve", *self._arguments], nothing, log, log, variables
            )
        try:
            self._listening_at(wait_for(self._announced_url, "the server to listen"))
        except BaseException:
            self.kill()
            raise

    def stop(self, signal_number=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(signal_number)
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _announced_url(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"The server exited with status {self.process.returncode}:\n{self.log}")
        try:
            announced = json.loads((self.data_dir / "server.json").read_text())
        except (FileNotFoundError, json.JSONDecodeError):
            return None
        return announced["url"] if announced["pid"] == self.process.pid else None


def server_command(*arguments, **variables):
    """Runs `gamehouse-server` to its end."""
    return run_forked(["gamehouse-server", *arguments], "", variables)
