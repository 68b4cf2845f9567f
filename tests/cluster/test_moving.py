"""`gamehouse-server move-to-postgres`"""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from gamehouse_server.errors import OperatorError
from gamehouse_server.store import relocation
from gamehouse_server.store.database import open_for_reading
from gamehouse_server.store.schema import metadata
from tests.support.callers import Callers, answer, new_key, refusal
from tests.support.houses import HouseInThread, server_command

CHEQUE = {"method": "cheque", "amount_cents": 10_00}


def every_row(database):
    with open_for_reading(database) as engine, engine.begin() as db:
        return {
            name: set(map(tuple, db.execute(sa.select(table)))) for name, table in metadata.tables.items()
        }


def move(house, url):
    return server_command("move-to-postgres", "--data-dir", house.data_dir, "--database-url", url)


def test_a_played_house_moves_whole_and_plays_on_in_a_cluster(tmp_path, new_house):
    url, key = new_house["database_url"], new_key()
    with HouseInThread(tmp_path / "house", turn_seconds=300) as house, Callers(house) as callers:
        locked, round = callers.player(name="Zoë \\N 李", password="correct horse"), 1
        locked.sit(table_id=locked.host(private=True)["id"], buy_in_cents=500_00)
        while not locked.play(round, 6, 1_00)["won"]:
            round += 1
        locked.sit(game="golden", move=True)
        early, late = callers.party(2)
        receipt = early.bet(1, 2, 5_00)
        customer = callers.guest()
        customer.sit(game="lottery", buy_in_cents=200_00)
        customer.play(1, 7)
        saver = callers.player()
        answer(saver.request("PATCH", "/v1/me/limits", {"daily_loss_cents": 5_00}))
        payout = answer(saver.post("/v1/payouts", CHEQUE, key), 201)

        live = move(house, url)
        assert (live.returncode, "Another server is already using" in live.stderr) == (1, True)
        house.stop()
        before = every_row(house.data_dir / "house.db")
        assert [name for name, rows in before.items() if not rows] == ["nodes"]
        moved = move(house, url)
        assert (moved.returncode, "passes the audit" in moved.stdout) == (0, True), moved.stderr
        assert every_row(url) == before == every_row(house.data_dir / "house.db")

        with pytest.raises(OperatorError, match="already holds a house"):
            relocation.move_to_postgres(house.data_dir / "house.db", url)
        assert every_row(url) == before

        house.restart(**new_house)
        assert answer(saver.post("/v1/payouts", CHEQUE, key), 201) == payout
        assert late.bet(1, 3, 1_00)["settlement"] == answer(early.try_bet(1, 2, 5_00))["settlement"]
        assert answer(early.try_bet(1, 2, 5_00))["bet"] == receipt["bet"]
        assert refusal(locked.try_leave(), 409, "golden_lock")["rounds_left"] == 3
        newcomer = callers.player()
        assert (newcomer.id, newcomer.host()["id"]) == (saver.id + 1, customer.table_id + 1)
        assert answer(newcomer.post("/v1/payouts", CHEQUE), 201)["id"] == payout["id"] + 1


def test_a_house_that_fails_its_audit_leaves_nothing_behind(tmp_path, postgres):
    with HouseInThread(tmp_path) as house, Callers(house) as callers:
        callers.player()
    with closing(sqlite3.connect(tmp_path / "house.db")) as db, db:
        db.execute("UPDATE players SET wallet_cents = wallet_cents + 1")
    with pytest.raises(OperatorError, match="fails the audit, so it was not moved"):
        relocation.move_to_postgres(tmp_path / "house.db", url := postgres.new_database())
    assert not any(every_row(url).values())


def test_a_folder_with_no_house_is_refused(tmp_path, postgres):
    with pytest.raises(OperatorError, match="There is no house"):
        relocation.move_to_postgres(tmp_path / "house.db", postgres.new_database())
