import json
import os
import signal
from contextlib import suppress

import pytest
from filelock import FileLock

from tests.support.terminal import Piped, gamehouse, signing_up
from tests.support.waiting import PATIENCE_SECONDS


def wait_until_stopped(folder):
    with FileLock(folder / "server.lock", timeout=PATIENCE_SECONDS):
        assert not (folder / "server.json").exists()


def stop(folder):
    """Sooner than it would by itself, unless a busy machine has let it."""
    with suppress(FileNotFoundError, ProcessLookupError):
        os.kill(json.loads((folder / "server.json").read_text())["pid"], signal.SIGTERM)
    wait_until_stopped(folder)


def test_two_terminals_share_a_house_that_stops_after_them_and_keeps_their_money(gamehouse_home):
    with Piped("play") as ali, Piped("play") as sana:
        ali.answer(*signing_up("Ali", balance=700))
        ali.expect("Table No 1 ")
        sana.answer(*signing_up("Sana", balance=800))
        sana.expect("Table No 1 ")
        assert (ali.end_input(), sana.end_input()) == (0, 0)
    wait_until_stopped(gamehouse_home / "house")

    assert gamehouse("balance", "--nic", "ali").stdout == "Ali, your balance is $700.00.\n"
    stop(gamehouse_home / "house")


def test_a_killed_house_is_started_again_with_the_seat_still_held(gamehouse_home):
    address_file = gamehouse_home / "house/server.json"
    with Piped("play") as ali:
        ali.answer(*signing_up("Ali"))
        ali.expect("Round Begins")
        os.kill(json.loads(address_file.read_text())["pid"], signal.SIGKILL)
        ali.expect("Your local house has stopped. Run the command again")
        assert ali.wait() == 1
    assert "You still have your seat..." in gamehouse("play", answers=["N", "Ali"]).stdout
    stop(gamehouse_home / "house")


def test_the_same_seed_and_answers_give_the_same_transcript(gamehouse_home, tmp_path):
    answers = [*signing_up("Ali"), *[3, 10, "Y"] * 4]
    (scratch := tmp_path / "scratch").mkdir()
    first, again, other = (
        gamehouse("play", "--seed", seed, answers=answers, TMPDIR=str(scratch)).stdout for seed in (7, 7, 8)
    )
    assert first == again != other
    assert first.count("Number on the Rolling") >= 2
    assert not gamehouse_home.exists() and not any(scratch.iterdir())


@pytest.mark.parametrize("arguments", [["tables"], ["play", "--seed", 1]])
def test_a_bad_setting_gets_one_clear_line(arguments):
    run = gamehouse(*arguments, GAMEHOUSE_TAX_PERCENT="lots")
    [line] = run.stderr.splitlines()
    assert line.startswith("Your local house could not start: ") and "tax" in line.lower()
    assert run.returncode == 1
