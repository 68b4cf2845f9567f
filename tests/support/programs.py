"""Finds the programs that the tests run."""

import os
import secrets
import shutil
import socket
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest


def program(name, debian_package, also_in=()):
    """The path of an installed program. Without it the test is skipped, or under CI fails."""
    folders = [*os.get_exec_path(), *map(str, also_in)]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return Path(found)
    advice = f"{name} is not installed. On Debian or Ubuntu: sudo apt-get install {debian_package}"
    if os.environ.get("CI"):
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)


def own_command(name):
    """`gamehouse` or `gamehouse-server`, as installed beside the Python that runs the tests."""
    return str(Path(sysconfig.get_path("scripts"), name))


def free_port():
    """For a program that cannot pick a port of its own and report it.

    It is below the range that the kernel hands out, where any new connection could take it meanwhile.
    """
    while True:
        port = 11_000 + secrets.randbelow(21_000)  # browsers refuse some lower ones
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
