"""The real commands as real processes, forked from one that has already imported them.

Importing is most of what a short command costs, and the tests start hundreds. What must start from nothing
still does: a command on a terminal, the local house, Compose's nodes and `.ci/play-installed`.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from importlib import import_module
from multiprocessing.reduction import DupFd
from pathlib import Path
from tempfile import TemporaryFile

from tests.support.waiting import PATIENCE_SECONDS

_MAINS = {"gamehouse": "gamehouse.cli.main", "gamehouse-server": "gamehouse_server.cli.main"}
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        *_MAINS.values(),
        "gamehouse.sdk",
        "gamehouse_server.api.server",
        "alembic.command",
        "httpcore",
        "psycopg",
    ]
)


class Forked:
    """As much of `subprocess.Popen` as the tests use. The three streams are open files."""

    def __init__(self, command, stdin, stdout, stderr, variables, cwd=None):
        self.args = [*map(str, command)]
        streams = [_Inherited(stream) for stream in (stdin, stdout, stderr)]
        arguments = (self.args, streams, os.environ | variables, cwd or Path.cwd())
        self._process = _FORKS.Process(target=_become, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def run_forked(command, typed, variables, cwd=None):
    """Runs a command to its end, as `subprocess.run` does."""
    with TemporaryFile("w+") as stdin, TemporaryFile("w+") as stdout, TemporaryFile("w+") as stderr:
        stdin.write(typed)
        stdin.seek(0)
        process = Forked(command, stdin, stdout, stderr, variables, cwd)
        try:
            status = process.wait(PATIENCE_SECONDS)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(process.args, status, stdout.read(), stderr.read())


class _Inherited:
    """A file that arrives in the child as a descriptor."""

    def __init__(self, file):
        self._file = file

    def __reduce__(self):
        return _descriptor, (DupFd(self._file.fileno()),)


def _descriptor(duplicate):
    return duplicate.detach()


def _become(command, streams, environment, cwd):
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    os.chdir(cwd)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv = command
    import_module(_MAINS[command[0]]).main()
