"""What any version stored opens whole in this one, and what a later version stored is left alone."""

import json
import shutil
from pathlib import Path

import pytest

from gamehouse_server.settings import Settings
from gamehouse_server.store.database import writing_engine
from gamehouse_server.store.migrate import REVISIONS
from tests.support.callers import Callers, answer, refusal
from tests.support.houses import house_in_thread, server_command


def holds(now, then):
    """Whether all that was there still is. A later version may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_kept_house_opens_and_plays_on(revision, tmp_path):
    kept = Path(__file__).with_name(f"{revision}.db")
    then = json.loads(kept.with_suffix(".json").read_text())
    shutil.copy(kept, tmp_path / "house.db")
    with house_in_thread(tmp_path, admin_token="operator") as house, Callers(house) as callers:
        people = {role: callers.logged_in(login) for role, login in then["logins"].items()}
        for role, player in people.items():
            before, now = then["logins"][role]["player"], player.me()
            player.place = now["place"]
            assert holds(
                now, before | {"place": before["place"] and before["place"] | {"seq": now["place"]["seq"]}}
            )
        has_bet, has_not, payee = people.values()
        assert holds(has_bet.events()[: len(then["events"])], then["events"])
        assert holds(
            has_bet.table(), {name: then["table"][name] for name in ("round", "commitment", "seats")}
        )
        assert answer(callers.stranger.post("/v1/logins", then["password"]), 201)["player"]["id"] == payee.id
        assert answer(has_not.get("/v1/me/limits"))["daily_loss_cents"] == 900_00

        assert refusal(has_not.try_leave(), 409, "golden_lock")["rounds_left"] == 2
        assert holds(answer(has_bet.try_bet(2, 3, 70_00))["bet"], then["bet"])
        has_not.play(2, 1, 50_00)
        has_bet.bet(3, 1, 50_00), has_not.play(3, 1, 50_00)
        assert has_bet.leave() == has_not.leave() == "left"

        payout_id = then["payout"]["id"]
        assert holds(answer(payee.get(f"/v1/payouts/{payout_id}")), then["payout"])
        operator = {"Authorization": "Bearer operator"}
        assert (
            answer(payee.request("PUT", f"/v1/admin/payouts/{payout_id}/paid", headers=operator))["status"]
            == "paid"
        )
        assert has_bet.sit(invite=then["private"]["invite"])["table_id"] == then["private"]["id"]


def test_a_newer_database_is_refused_unchanged(tmp_path, database_url):
    with house_in_thread(tmp_path, database_url=database_url) as house, Callers(house) as callers:
        callers.seated("dice")
    engine = writing_engine(Settings(data_dir=tmp_path, database_url=database_url).database)

    def set_revision(revision):
        with engine.begin() as db:
            db.exec_driver_sql(f"UPDATE alembic_version SET version_num = '{revision}'")
        engine.dispose()

    before = house.everything_stored()
    set_revision("9999")
    bytes_before = None if database_url else (tmp_path / "house.db").read_bytes()
    where = ["--data-dir", tmp_path, *(["--database-url", database_url] if database_url else [])]
    for command in (["serve", "--port", "0"], ["audit"]):
        run = server_command(*command, *where)
        assert (run.returncode, run.stderr.count("\n")) == (1, 1) and "newer Game House" in run.stderr
    assert database_url or (tmp_path / "house.db").read_bytes() == bytes_before
    set_revision(REVISIONS[-1])
    assert house.everything_stored() == before
