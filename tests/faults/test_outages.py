"""The process, the disk and the database each really fail, under load."""

import errno
import resource
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from tests.faults.kills import kill_under_load
from tests.support.callers import Callers, answer, new_key, refusal
from tests.support.crowd import Crowd
from tests.support.houses import HouseProcess, house_in_thread
from tests.support.waiting import wait_for


def test_every_accepted_bet_is_found_once_after_kills(tmp_path, database_url):
    crowd = kill_under_load(tmp_path, 3, database_url)
    assert crowd.setbacks["connection"] >= 3


def test_the_crowd_notices_a_house_that_forgets(tmp_path):
    with (
        house_in_thread(tmp_path / "house") as house,
        pytest.raises(AssertionError, match="stored 0 times"),
        Crowd([house.url], tables=1) as crowd,
    ):
        copy_database(house.data_dir / "house.db", tmp_path / "earlier.db")
        crowd.wait_for_play(more=5)
        crowd.stop()
        house.stop()
        copy_database(tmp_path / "earlier.db", house.data_dir / "house.db")
        house.start()


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


def rides_out(house, outage):
    with Callers(house) as callers, Crowd([house.url], tables=2) as crowd:
        player, process = callers.seated("lottery", buy_in_cents=500_00), house.process
        payout = ("/v1/payouts", {"method": "cheque", "amount_cents": 100_00}, new_key())
        crowd.wait_for_play()
        with outage:
            wait_for(lambda: crowd.setbacks["unavailable"], "a refusal")
            wait_for(lambda: player.get("/readyz").status_code == 503, "/readyz to fail")
            for response in (player.get("/readyz"), player.try_bet(1, 7), player.post(*payout)):
                refusal(response, 503, "unavailable")
                assert int(response.headers["Retry-After"]) >= 1
            answer(player.get("/healthz"))
        wait_for(lambda: player.get("/readyz").status_code == 200, "/readyz to pass")
        crowd.wait_for_play()
        player.bet(1, 7)
        answer(player.post(*payout), 201)
        assert (player.me()["wallet_cents"], process.poll()) == (400_00, None)
    assert "traceback" not in house.log


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting takes privileges. The test with a limit on file size stands in.")
    yield disk
    subprocess.run(["umount", disk], check=True)


@contextmanager
def filled(disk):
    with pytest.raises(OSError) as full, (disk / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(65536))
    assert full.value.errno == errno.ENOSPC
    try:
        yield
    finally:
        (disk / "ballast").unlink()


@contextmanager
def no_file_may_grow(house):
    before = resource.prlimit(house.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(house.process.pid, resource.RLIMIT_FSIZE, (4096, before[1]))  # room for the log alone
    try:
        yield
    finally:
        resource.prlimit(house.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def test_a_full_disk_gives_unavailable_until_there_is_room(small_disk):
    with HouseProcess(small_disk) as house:
        rides_out(house, filled(small_disk))
    assert "disk is full" in house.log


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit a running process.")
def test_a_file_that_cannot_grow_gives_unavailable_until_it_can(tmp_path):
    with HouseProcess(tmp_path / "house") as house:
        rides_out(house, no_file_may_grow(house))


def test_a_postgresql_restart_gives_unavailable_until_it_is_back(tmp_path, postgres):
    with HouseProcess(tmp_path / "house", database_url=postgres.new_database()) as house:
        rides_out(house, stopped(postgres))
