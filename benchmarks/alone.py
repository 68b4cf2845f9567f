"""What one player feels: `python -m benchmarks.alone`. The wait for a first prompt, and for a lone bet."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from websockets.sync.client import connect

from benchmarks.figures import COMMANDS, Figures, medians_in_turn, milliseconds, serving

LIBRARIES = (
    "alembic.command, argon2, fastapi, limits, prometheus_client, pydantic_settings, sqlalchemy, typer, "
    "uvicorn, uvloop, websockets"
)
BETS = 300


def import_libraries() -> Figures:
    command = [sys.executable, "-c", f"import os, {LIBRARIES}; os._exit(0)"]
    return {"ms": milliseconds(lambda: subprocess.run(command, check=True))}


def first_prompt(home: Path) -> Figures:
    """From a stopped local house, which each run must start."""
    started, seen = time.perf_counter(), b""
    with subprocess.Popen(
        [COMMANDS / "gamehouse", "play", "simple"],
        env=os.environ | {"GAMEHOUSE_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as game:
        assert game.stdout
        while b"Please enter your bet" not in seen:
            seen += os.read(game.stdout.fileno(), 4096) or sys.exit(f"No prompt came: {seen!r}")
        taken_ms = (time.perf_counter() - started) * 1000
        game.communicate(b"0\n")
    while (home / "house/server.json").exists():
        time.sleep(0.1)
    time.sleep(0.5)
    return {"ms": taken_ms}


def lone_bet(folder: Path) -> Figures:
    with serving(folder) as (url, _), httpx.Client(base_url=url, trust_env=False) as http:

        def commits() -> tuple[float, float]:
            found = dict(re.findall(r"commit_seconds_(count|sum) (\S+)", http.get("/metrics").text))
            return float(found["count"]), float(found["sum"])

        token = http.post("/v1/guests", json={"initial_balance_cents": 10**8}).json()["token"]
        http.headers["Authorization"] = f"Bearer {token}"
        place = http.post("/v1/seats", json={"game": "lottery"}).json()
        address = f"ws{url.removeprefix('http')}/v1/tables/{place['table_id']}/ws"
        with connect(address, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None) as socket:
            socket.recv()
            rounds, (count, seconds) = iter(range(1, BETS + 1)), commits()

            def bet() -> None:
                socket.send(json.dumps({"type": "bet", "round": next(rounds), "number": 7}))
                assert "round_settled" in str(socket.recv())

            taken_ms = milliseconds(bet, BETS)
        count_after, seconds_after = commits()
    commit_ms = (seconds_after - seconds) * 1000 / (count_after - count)
    return {"ms": taken_ms, "commits_a_bet": (count_after - count) / BETS, "mean_commit_ms": commit_ms}


with TemporaryDirectory() as scratch:
    homes = iter(Path(scratch, str(number)) for number in range(100))
    first_prompt(used_home := next(homes))
    contenders = {
        "importing the server's libraries": import_libraries,
        "first prompt, first ever run": lambda: first_prompt(next(homes)),
        "first prompt, later runs": lambda: first_prompt(used_home),
        "a lone bet": lambda: lone_bet(next(homes)),
    }
    print(json.dumps(medians_in_turn(contenders, 5), indent=1))
