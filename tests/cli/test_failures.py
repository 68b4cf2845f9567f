import socket

import pytest

from tests.support.terminal import gamehouse


def test_a_server_that_cannot_be_reached_gets_one_line():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        run = gamehouse("play", "--server", f" {address}/ ")
    assert run.stderr == f"Cannot reach the house at http://{address}: nothing is listening there.\n"
    assert (run.stdout, run.returncode) == ("", 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["host"], "gamehouse-server serve"),
        (["tables", "--server", "ftp://"], "is not a server's address"),
        (["play", "lottery", "--table", 1], "are for dice"),
        (["play", "--seed", 1, "--server", "ftp://"], "--seed opens a house of its own"),
    ],
)
def test_a_command_that_cannot_work_says_why_in_one_line(arguments, words):
    run = gamehouse(*arguments)
    [line] = run.stderr.splitlines()
    assert words in line and run.returncode == 1


def test_a_refusal_is_shown_in_the_houses_words(house):
    run = gamehouse("watch", 99)
    [line] = run.stderr.splitlines()
    assert "table" in line and run.returncode == 1
