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
        (["play", "poker"], "The games are dice, golden, simple and lottery."),
        (["play", "lottery", "--table", 1], "are for dice"),
        (["play", "--seed", 1, "--server", "ftp://"], "--seed opens a house of its own"),
    ],
)
def test_a_command_that_cannot_work_says_why_in_one_line(arguments, words):
    run = gamehouse(*arguments)
    [line] = run.stderr.splitlines()
    assert words in line and run.returncode == 1


def test_a_table_that_cannot_be_seen_may_need_an_invite(house, friend):
    run = gamehouse("watch", friend().post("tables", private=True)["id"])
    [line] = run.stderr.splitlines()
    assert "needs --invite" in line and run.returncode == 1


def test_an_address_that_is_nearly_right_is_put_right(house):
    for address in (f"{house.url}/docs", house.url.replace("http", "https")):
        assert gamehouse("tables", "--server", address).stderr.endswith(f". Try {house.url}.\n")
