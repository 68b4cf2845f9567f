"""What an operator can see: logs that name nobody, and metrics that count what happened."""

import json
import re
from pathlib import Path

import psycopg

from tests.support import raw
from tests.support.callers import Callers, answer, new_key, sign_up_form
from tests.support.gauges import metric, wait_for_sockets
from tests.support.houses import HouseProcess
from tests.support.office import operator_of
from tests.support.waiting import wait_for

PRIVATE = {"nic": "3520277777771", "address": "Hidden Lane", "password": "open-sesame"}
ADDRESS, ACCOUNT = "203.0.113.77", "987654321098"


def test_logs_are_json_and_hold_nothing_private_even_when_postgresql_quotes_it(tmp_path, postgres):
    url = postgres.new_database()
    with (
        HouseProcess(tmp_path / "house", database_url=url, log_level="debug") as house,
        Callers(house) as callers,
    ):
        callers.http.headers["X-Forwarded-For"] = ADDRESS
        player, operator = callers.player(**PRIVATE), operator_of(callers)
        invite = player.host(private=True)["invite"]
        player.sit(invite=invite, buy_in_cents=10_00)
        socket = player.socket(headers={"X-Forwarded-For": ADDRESS}, after=f"0&token={player.token}")
        socket.connection.send(player.token.encode() + b"\xff", text=True)
        assert socket.close_code() == 1007
        player.post("/v1/logins", {"nic": PRIVATE["nic"], "password": f"not {PRIVATE['password']}"})
        answer(operator.get("/v1/admin/players"))
        with raw.dial(house, f"NONSENSE {player.token}\r\n\r\n".encode()) as tcp:
            raw.read_to_end(tcp)

        with psycopg.connect(url, autocommit=True) as db:  # one error quotes a row, and the other a value
            db.execute("ALTER TABLE payouts ADD CHECK (false)")
            db.execute("ALTER TABLE players ADD CHECK (address::int > 0) NOT VALID")
        transfer = {"method": "bank_transfer", "account": ACCOUNT}
        closing = {"Connection": "close"}
        answer(player.post("/v1/payouts", transfer, new_key() | closing), 500)
        answer(player.post("/v1/players", sign_up_form(address=PRIVATE["address"]), closing), 500)
        assert ACCOUNT[-4:] in postgres.log and PRIVATE["address"] in postgres.log

    lines = [json.loads(line) for line in house.log.splitlines() if line.startswith("{")]
    assert all({"at", "level", "logger", "message"} <= line.keys() for line in lines)
    assert len(lines) == len(house.log[house.log.index("{") :].splitlines())
    for clue in ("CheckViolation", "InvalidTextRepresentation", "store/payouts.py"):
        assert any(clue in line.get("traceback", "") for line in lines)
    for secret in (*PRIVATE.values(), ADDRESS, ACCOUNT, invite, player.token, operator.token):
        assert secret not in house.log
    assert "127.0.0.1" not in json.dumps(lines)


def test_metrics_count_tables_sockets_bets_refusals_and_commits(own_house):
    callers = own_house()
    read = lambda name, **labels: metric(callers, f"gamehouse_{name}", **labels)  # noqa: E731
    player = callers.seated("dice")
    socket, commits, events = player.socket(), read("batch_size_count"), read("batch_size_sum")
    seq = socket.next()["seq"]
    player.bet(1, 1, 1_00)
    assert read("batch_size_count") - commits == 1
    assert read("batch_size_sum") - events == player.table()["seq"] - seq
    assert read("commit_seconds_count") == commits + 1 and read("commit_seconds_sum") > 0

    answer(player.try_bet(1, 1, 1_00))  # a repeat is neither a bet nor a refusal
    player.try_bet(9, 1, 1_00)
    for round in (2, 9):
        socket.send("bet", round=round, number=1, amount_cents=1_00)
    socket.until("error")
    assert [read(name) for name in ("tables", "sockets", "bets_total")] == [1, 1, 2]
    assert read("refusals_total", code="wrong_round") == 2

    player.leave()
    wait_for_sockets(callers, 0)
    wait_for(lambda: read("tables") == 0, "the table to go")


def test_the_docs_list_every_metric(callers):
    served = set(re.findall(r"# TYPE (gamehouse_\w+)", callers.stranger.get("/metrics").text))
    page = (Path(__file__).parents[2] / "docs/reliability.md").read_text()
    assert set(re.findall(r"`(gamehouse_\w+)`", page)) == {name for name in served if "_created" not in name}
