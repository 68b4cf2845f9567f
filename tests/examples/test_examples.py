import json
import re
import subprocess
import sys

import pytest

from tests.support.callers import Callers, answer
from tests.support.gauges import metric
from tests.support.houses import HouseProcess
from tests.support.office import operator_of
from tests.support.programs import own_command, program
from tests.support.waiting import PATIENCE_SECONDS, wait_for


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def admin_list(house, what):
    with Callers(house) as callers:
        return answer(operator_of(callers).get(f"/v1/admin/{what}"))["items"]


@pytest.fixture
def round_script(examples):
    program("curl", "curl")
    program("jq", "jq")
    return examples / "round.sh"


def test_curl_plays_a_round_and_leaves(house, round_script):
    done = run("sh", round_script, house.url)

    assert (done.returncode, done.stderr) == (0, "")
    draw, net, wallet = map(
        int, re.search(r"rolled (\d)\. Net: (\S+) cents\nWallet: (\d+)", done.stdout).groups()
    )
    assert net == (200 if draw == 4 else -100)
    [player] = [player for player in admin_list(house, "players") if player["name"] == "Curly"]
    assert (player["balance_cents"], player["table_id"]) == (wallet, None)
    assert wallet == 1000_00 + net


def test_curl_stops_at_a_refusal_and_shows_it(house, round_script):
    done = run("sh", round_script, f"{house.url}/elsewhere")

    assert done.returncode == 1
    assert "not_found" in done.stderr


@pytest.mark.parametrize("bot", ["httpx_bot.py", "sdk_bot.py"])
def test_a_bot_goes_golden_outlasts_a_kill_and_cashes_out(examples, tmp_path, bot):
    with HouseProcess(tmp_path / "house") as house, Callers(house) as callers:
        dawdler = callers.seated("dice")  # holds the bot's first round open until the house has been killed
        command = [sys.executable, "-u", examples / bot, house.url]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                wait_for(lambda: dawdler.events("clock_started"), "the bot's first bet")
                house.kill()
                assert process.stdout.readline() == "Waiting for the house\n"
                house.start()
                dawdler.leave()
                output, _ = process.communicate(timeout=PATIENCE_SECONDS)
            finally:
                process.kill()

        assert process.returncode == 0
        rounds = re.findall(r"(\w+): bet on \d, rolled \d, net (\S+)", output)
        assert [game for game, _ in rounds][-4:] == ["dice", "golden", "golden", "golden"]
        [payout] = admin_list(house, "payouts")
        assert payout["gross_cents"] == 1000_00 + sum(int(net) for _, net in rounds)
        assert f"{payout['net_cents']} after tax" in output


def test_locusts_play_rounds_and_leave(house, examples):
    command = [own_command("locust"), "-f", examples / "locustfile.py", "--host", house.url]
    options = ["--headless", "--users=4", "--spawn-rate=4", "--stop-timeout=20", "--json", "--only-summary"]
    with Callers(house) as callers:
        before = metric(callers, "gamehouse_bets_total")
        with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as locust:
            try:
                wait_for(lambda: metric(callers, "gamehouse_bets_total") > before + 4, "a second round")
            finally:
                locust.terminate()
            rows = {row["name"]: row for row in json.loads(locust.communicate(timeout=PATIENCE_SECONDS)[0])}

    assert locust.returncode == 0
    assert not any(row["num_failures"] for row in rows.values())
    assert rows["bet"]["num_requests"] > 4
    assert {player["table_id"] for player in admin_list(house, "players") if player["name"] == "Locust"} == {
        None
    }
