"""A dishonest house is a real one whose stored events have been changed."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from gamehouse.cli.logins import Logins
from tests.support.callers import Callers
from tests.support.houses import house_in_thread
from tests.support.terminal import gamehouse


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """Table 1 has played three rounds and closed."""
    with house_in_thread(tmp_path_factory.mktemp("honest"), seed=1) as house, Callers(house) as callers:
        player = callers.seated("dice")
        for round in (1, 2, 3):
            player.play(round, 4, 10_00, salt=f"salt{round}")
        player.leave()
    return house.data_dir


@pytest.fixture
def verify_after(honest, tmp_path):
    def verify(change):
        with editing(shutil.copytree(honest, tmp_path / "copy")) as events:
            change(events)
        house = house_in_thread(tmp_path / "copy", seed=1)
        house.start()  # no `with`, which would audit it
        try:
            return gamehouse("verify", 1, "--server", house.url)
        finally:
            house.stop()

    return verify


@contextmanager
def editing(folder):
    with closing(sqlite3.connect(folder / "house.db")) as database, database:
        events = [json.loads(body) for (body,) in database.execute("SELECT body FROM events ORDER BY seq")]
        yield events
        rows = [(json.dumps(event), seq) for seq, event in enumerate(events, 1)]
        database.executemany("UPDATE events SET body = ? WHERE seq = ?", rows)
        database.execute("DELETE FROM events WHERE seq > ?", [len(events)])


def first(events, kind, round=2):
    return next(event for event in events if (event["type"], event.get("round")) == (kind, round))


def change_secret(events):
    first(events, "round_settled")["secret"] = "ab" * 32


def change_salt(events):
    first(events, "round_started")["salt"] = "chosen"


def change_draw(events):
    settled = first(events, "round_settled")
    settled["draw"] = settled["draw"] % 6 + 1


def change_payment(events):
    first(events, "round_settled")["results"][0]["net_cents"] -= 1


def cut_short(events):
    del events[events.index(first(events, "round_settled")) :]


def test_an_honest_table_is_verified_and_the_limits_of_the_proof_are_stated(verify_after):
    run = verify_after(lambda events: None)
    assert run.stdout.startswith("Table No 1 (dice) is verified: 3 rounds.\n") and run.returncode == 0
    assert "Not proved: that nobody knew a draw early" in run.stdout and "house is seeded" in run.stdout


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (change_secret, "its secret does not match its commitment"),
        (change_salt, "its salt is not made of the last round's salts"),
        (change_draw, "its secret draws"),
        (change_payment, "by the rules it"),
        (cut_short, "is missing"),
    ],
)
def test_tampering_is_caught_in_its_round(verify_after, change, fault):
    run = verify_after(change)
    assert run.stderr.startswith("Table No 1 (dice) FAILS at round 2: ") and fault in run.stderr
    assert (run.stdout, run.returncode) == ("", 1)


def test_an_event_from_a_newer_house_is_counted_and_owned_up_to(verify_after):
    run = verify_after(lambda events: first(events, "clock_started").update(type="toast_raised"))
    assert "verified: 3 rounds" in run.stdout and "Not proved: 1 event of a kind" in run.stdout


def test_a_private_table_needs_its_invite_or_a_saved_login(tmp_path, gamehouse_home):
    with house_in_thread(tmp_path / "house") as house, Callers(house) as callers:
        host = callers.player()
        invite = host.host(private=True)["invite"]
        host.sit(invite=invite)
        host.play(1, 1, 1_00)
        command = ["verify", 1, "--server", house.url]
        assert "needs --invite" in gamehouse(*command).stderr
        assert "verified: 1 round." in gamehouse(*command, "--invite", invite).stdout
        Logins(gamehouse_home, house.url).save("1", host.token)
        output = gamehouse(*command).stdout
    assert "verified: 1 round." in output and "still open" in output and "seeded" not in output
