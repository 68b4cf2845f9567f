"""A PostgreSQL server of the tests' own, on a free loopback port."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import free_port, program
from tests.support.waiting import PATIENCE_SECONDS, wait_for

OPTIONS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "shared_buffers": "32MB",
    "fsync": "off",  # the tests kill processes, never the machine
}


class Postgres:
    """Runs for the length of a `with` block. `stop` and `start` keep its port and its data."""

    def __init__(self, **options):
        self._options = OPTIONS | options
        debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = program("initdb", "postgresql", debian_folders).resolve().parent
        # PostgreSQL refuses to run as root.
        self._account = {"user": "postgres", "group": "postgres", "extra_groups": []}
        if os.geteuid() != 0:
            self._account = {}
        self._numbers = itertools.count(1)
        self.process = None
        self.port = free_port()

    def __enter__(self):
        # Not under pytest's folder, which another user cannot enter.
        self._folder = Path(tempfile.mkdtemp(prefix="gamehouse-postgres-"))
        try:
            if self._account:
                shutil.chown(self._folder, "postgres", "postgres")
            options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
            if self._run("initdb", *options).wait():
                raise RuntimeError(f"initdb failed:\n{self.log}")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def start(self):
        options = [f"--{name}={value}" for name, value in self._options.items()]
        self.process = self._run("postgres", f"--port={self.port}", *options)
        wait_for(self._answers, "PostgreSQL to start")

    def stop(self):
        if self.process:
            self.process.send_signal(signal.SIGINT)  # a fast shutdown, which drops its clients
            self.process.wait(PATIENCE_SECONDS)
            self.process = None

    def restart(self):
        self.stop()
        self.start()

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"house_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def _run(self, name, *arguments):
        with (self._folder / "log").open("ab") as log:
            return subprocess.Popen(
                [self._programs / name, "-D", self._folder / "data", *arguments],
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._account,
            )

    def _answers(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"PostgreSQL did not start:\n{self.log}")
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True
