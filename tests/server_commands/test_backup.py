import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.callers import Caller, Callers
from tests.support.houses import house_in_thread, server_command
from tests.support.terminal import gamehouse


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    """A backup made while one table had a stake in play and another played on."""
    folder = tmp_path_factory.mktemp("night")
    with house_in_thread(folder / "house", turn_seconds=300) as house, Callers(house) as callers:
        (bettor, friend), busy = callers.party(2), callers.seated("dice", 10**8)
        bettor.bet(1, 1, 10_00)
        friend.play(1, 1, 10_00)
        before_cents = bettor.me()["balance_cents"]
        bettor.bet(2, 1, 100_00)
        with ThreadPoolExecutor() as threads:
            backing_up = threads.submit(
                server_command, "backup", folder / "backup", "--data-dir", house.data_dir
            )
            round = 0
            while not backing_up.done():
                busy.play(round := round + 1, 1, 1_00)
        assert backing_up.result().returncode == 0, backing_up.result().stderr
        friend.play(2, 1, 10_00)  # which shows the secret that the backup holds for round 2
    return SimpleNamespace(file=folder / "backup", folder=house.data_dir, bettor=bettor, cents=before_cents)


def test_a_backup_is_private_and_never_written_over(night):
    assert stat.S_IMODE(night.file.stat().st_mode) == 0o600
    assert "already exists" in server_command("backup", night.file, "--data-dir", night.folder).stderr


def test_restoring_closes_open_tables_returns_their_stakes_and_keeps_the_old_house(night, tmp_path):
    folder = shutil.copytree(night.folder, tmp_path / "house")
    told = server_command("restore", night.file, "--data-dir", folder).stdout
    assert "Open tables closed: 2." in told and "pending again" in told
    (kept,) = folder.glob("before-restore-*.db")
    assert kept.read_bytes() == (night.folder / "house.db").read_bytes()
    with house_in_thread(folder) as house, Callers(house) as callers:
        bettor = Caller(callers, night.bettor.token).me()
        voided, busy = (gamehouse("verify", table, "--server", house.url).stdout for table in (1, 2))
    assert (bettor["wallet_cents"], bettor["place"]) == (night.cents, None)
    assert "verified: 1 round." in voided and "why round 2 was never drawn" in voided
    assert "is verified" in busy


def test_a_folder_that_is_being_served_is_not_restored_into(night, tmp_path):
    with house_in_thread(tmp_path):
        run = server_command("restore", night.file, "--data-dir", tmp_path)
    assert "already using" in run.stderr and run.returncode == 1


def running(sql):
    def damage(file):
        with closing(sqlite3.connect(file)) as database, database:
            database.execute(sql)

    return damage


ONE_POSTING = "UPDATE ledger SET amount_cents = amount_cents + 1 WHERE id = 1"
DAMAGE = {
    "text": lambda file: file.write_text("Not a database at all."),
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:20_000]),
    "one posting": running(ONE_POSTING),
    "an event": running("UPDATE events SET body = '{' WHERE seq = 3"),
    "a table": running("UPDATE tables SET snapshot = '[]'"),
    "a later version": running("UPDATE alembic_version SET version_num = 'r9999'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_backup_is_refused_in_one_line_and_changes_nothing(night, tmp_path, damage):
    folder, file = shutil.copytree(night.folder, tmp_path / "house"), tmp_path / "backup"
    DAMAGE[damage](shutil.copy(night.file, file))
    run = server_command("restore", file, "--data-dir", folder)
    assert (len(run.stderr.splitlines()), run.returncode) == (1, 1), run.stderr
    assert (folder / "house.db").read_bytes() == (night.folder / "house.db").read_bytes()


def test_the_audit_fails_on_one_changed_posting(night, tmp_path):
    running(ONE_POSTING)(shutil.copy(night.file, tmp_path / "house.db"))
    run = server_command("audit", "--data-dir", tmp_path)
    assert "The audit failed" in run.stdout and run.returncode == 1
