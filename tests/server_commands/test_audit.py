import sqlite3
from contextlib import closing

from tests.support.callers import Callers
from tests.support.houses import house_in_thread, server_command


def test_the_audit_runs_beside_a_live_server(tmp_path, database_url):
    with house_in_thread(tmp_path, database_url=database_url) as house, Callers(house) as callers:
        callers.seated("dice").play(1, 1, 10_00)
        where = ["--database-url", database_url] if database_url else ["--data-dir", tmp_path]
        finished = server_command("audit", *where)
    assert finished.returncode == 0, finished.stdout + finished.stderr


def test_the_audit_names_a_wallet_that_the_ledger_does_not_explain(tmp_path):
    with house_in_thread(tmp_path) as house, Callers(house) as callers:
        callers.player(123_45)
    (database_file,) = tmp_path.glob("*.db")
    with closing(sqlite3.connect(database_file)) as database, database:
        database.execute("UPDATE players SET wallet_cents = wallet_cents + 1")
    finished = server_command("audit", "--data-dir", tmp_path)
    assert finished.returncode != 0
    assert "wallet" in (finished.stdout + finished.stderr).lower()


def test_auditing_a_folder_with_no_house_fails_and_makes_none(tmp_path):
    finished = server_command("audit", "--data-dir", tmp_path / "mistyped")
    assert finished.returncode != 0
    assert "mistyped" in finished.stderr
    assert not (tmp_path / "mistyped").exists()
