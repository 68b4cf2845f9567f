import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from gamehouse_server.api import limits
from tests.support.callers import Callers, answer
from tests.support.houses import house_in_thread
from tests.support.office import operator_of
from tests.support.programs import own_command
from tests.support.terminal import gamehouse
from tests.support.waiting import PATIENCE_SECONDS, wait_for

COMMAND = [own_command("gamehouse"), "loadtest"]
ALL_AGREE = {"unchecked": 0, "mismatched": 0, "first_mismatches": []}


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with house_in_thread(tmp_path_factory.mktemp("house")) as house:
        yield house


def run(*arguments, ulimit=None):
    if not ulimit:
        return gamehouse("loadtest", *arguments)
    command = ["sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh", *COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE_SECONDS)


def briefly(house, *arguments, **options):
    return run("--server", house.url, "--tables=2", "--seconds=0.5", "--json", *arguments, **options)


def passed(done):
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)
    assert report["ok"] and report["rounds"]
    assert report["balances"].items() >= ALL_AGREE.items()
    return report


def admin(house, path):
    with Callers(house) as callers:
        return answer(operator_of(callers).get(f"/v1/admin/{path}"))


def seated(house):
    return [player for player in admin(house, "players?limit=500")["items"] if player["table_id"]]


def bets_at(house, game):
    return sum(row["bets"] for row in admin(house, "report")["games"] if row["game"] == game)


@contextmanager
def under_way(house, *arguments, command=COMMAND):
    """A test that is playing, and would go on for a minute."""
    command = [*command, "--server", house.url, "--tables=1", "--seconds=60", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any(line.startswith("Playing") for line in process.stderr)
            yield process
        finally:
            process.kill()


def interrupt(process):
    process.send_signal(signal.SIGINT)
    return json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])


def wait_for_play(house, game):
    before = bets_at(house, game)
    wait_for(lambda: bets_at(house, game) > before + 30, "more bets")


@pytest.mark.parametrize("transport", ["socket", "rest"])
@pytest.mark.parametrize(("game", "players"), [("dice", 12), ("golden", 12), ("simple", 2), ("lottery", 2)])
def test_it_plays_real_rounds_and_leaves(house, game, players, transport):
    before = bets_at(house, game)
    report = passed(briefly(house, "--game", game, "--transport", transport))

    assert (report["players"], report["balances"]["checked"], report["errors"]) == (players, players, {})
    assert report["rounds"] <= report["bets"] <= bets_at(house, game) - before
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["p99"] <= report["latency_ms"]["max"]
    assert not seated(house)


def test_a_round_counts_once_and_thinking_paces_it(house):
    report = passed(briefly(house, "--tables=1", "--seconds=1", "--think-seconds=0.2"))

    assert report["rounds"] <= report["seconds"] / 0.1
    assert 6 * report["rounds"] - 5 <= report["bets"] <= 6 * report["rounds"]


def test_one_cent_that_no_result_explains_fails_the_run(house):
    with under_way(house) as process, Callers(house) as callers:
        lucky = seated(house)[0]["id"]
        answer(operator_of(callers).post(f"/v1/admin/players/{lucky}/credits", {"amount_cents": 1}), 201)
        report = interrupt(process)

    assert (process.returncode, report["ok"]) == (1, False)
    [wrong] = report["balances"]["first_mismatches"]
    assert (wrong["player_id"], wrong["found_cents"] - wrong["expected_cents"]) == (lucky, 1)


def test_ctrl_c_leaves_even_a_golden_lock_and_counts_its_automatic_bets(house):
    with under_way(house, "--game=golden", "--think-seconds=20") as process:
        report = interrupt(process)

    assert (process.returncode, report["interrupted"]) == (130, True)
    assert report["balances"] == {"checked": 6, **ALL_AGREE}
    assert not seated(house)


@pytest.mark.parametrize("transport", ["socket", "rest"])
def test_a_restart_shows_as_errors_and_play_goes_on(house, transport):
    with under_way(house, "--transport", transport) as process:
        house.restart()
        wait_for_play(house, "dice")
        report = interrupt(process)

    assert report["errors"]["connection_lost"]
    assert report["balances"] == {"checked": 6, **ALL_AGREE}
    assert not seated(house)


def test_a_house_that_stays_down_ends_the_test(tmp_path):
    impatient = (
        "import gamehouse.loadtest.requests as r, gamehouse.cli.main as m; r.PATIENCE_SECONDS = 2; m.main()"
    )
    with (
        house_in_thread(tmp_path) as house,
        under_way(house, command=[sys.executable, "-c", impatient, "loadtest"]) as process,
    ):
        house.stop()
        report = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])

    assert (process.returncode, report["ok"], report["balances"]["unchecked"]) == (1, False, 6)


def test_it_follows_the_houses_stakes_and_replaces_the_broke(tmp_path):
    settings = {"starting_balance_cents": 50_00, "dice_min_bet_cents": 50_00, "games": "dice,lottery"}
    with house_in_thread(tmp_path, **settings) as house:
        report = passed(briefly(house, "--seconds=1"))
        assert report["errors"] == {}
        assert report["balances"]["checked"] > report["players"]

        assert "start with $50.00, and lottery takes $100.00" in briefly(house, "--game=lottery").stderr
        assert "does not offer golden" in briefly(house, "--game=golden").stderr


def test_a_429_ends_the_test_and_names_the_setting(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "_counted_as", lambda host, exempt: host)  # loopback is otherwise exempt
    monkeypatch.setattr(limits, "MAX_STREAMS_PER_ADDRESS", 3)
    with house_in_thread(tmp_path) as house:
        done = briefly(house)

        assert done.returncode == 1
        assert "429" in done.stderr and "GAMEHOUSE_UNLIMITED_NETWORKS" in done.stderr
        assert not seated(house)


def test_it_raises_its_file_limit_or_says_why_it_cannot(house):
    assert passed(briefly(house, "--tables=5", ulimit="-Sn 32"))["errors"] == {}

    done = briefly(house, ulimit="-n 64")
    assert (done.returncode, done.stdout) == (1, "")
    assert "ulimit -Hn" in done.stderr


def test_with_no_server_it_uses_a_throwaway(gamehouse_home, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(scratch := tmp_path_factory.mktemp("scratch")))
    done = run("--tables=1", "--seconds=0.5")

    assert done.returncode == 0, done.stderr
    assert "6 of 6 agree" in done.stdout
    assert not gamehouse_home.exists()
    assert not list(scratch.iterdir())
