"""What ten times the history costs: `python -m benchmarks.history`.

The same 600 players at 100 tables, after 100,000 bets and after a million. Rounds are played on the house
itself, with no sockets, so that the store's share of their cost is not diluted.
"""

import asyncio
import gc
import json
import os
import random
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.figures import COMMANDS, Figures, medians_in_turn, milliseconds, serving
from gamehouse.protocol.players import SignUp
from gamehouse.protocol.tables import HostTable, PlaceBet, TakeSeat
from gamehouse_server.house.commands import Bet
from gamehouse_server.house.house import open_house
from gamehouse_server.rules.chance import Chance
from gamehouse_server.settings import Settings
from gamehouse_server.store import players, tables

TABLES, SEATS = 100, 6
MEASURED_ROUNDS = 15  # a table's, in each run


async def seat_everyone(folder: Path) -> str:
    """Returns one player's token."""
    async with open_house(Settings(data_dir=folder), Chance) as house:
        for number in range(TABLES * SEATS):
            form = SignUp(name="Player", nic=str(number), address="Here", initial_balance_cents=10**8)
            login = await house.accounts.admit(form, None)
            if number % SEATS == 0:
                host = await house.read(players.by_id, login.player.id)
                table = await house.opening.for_host(host, HostTable(bots=False), None)
            await house.seating.sit(login.player.id, TakeSeat(table_id=table.id), None, None)
    return login.token


async def play(folder: Path, rounds: int) -> float:
    """Returns the CPU milliseconds that a round took."""
    async with open_house(Settings(data_dir=folder), Chance) as house:
        states = await house.read(tables.lobby, 0, TABLES)
        started = time.process_time()
        for ahead in range(rounds):
            bets = [
                (
                    table.id,
                    Bet(
                        seat.player_id or 0,
                        PlaceBet(round=table.round + ahead, number=random.randint(1, 6), amount_cents=100),
                    ),
                )
                for table in states
                for seat in table.people()
            ]
            await asyncio.gather(*(house.floor.ask(*bet) for bet in bets))
        return (time.process_time() - started) * 1000 / (rounds * TABLES)


def measure(kept: Path, token: str) -> Figures:
    folder = shutil.copytree(kept, kept.with_name("scratch"))
    os.sync()
    figures = {"round_cpu_ms": asyncio.run(play(folder, MEASURED_ROUNDS))}
    started = time.perf_counter()
    with serving(folder) as (url, _), httpx.Client(base_url=url, trust_env=False) as http:
        figures["start_ms"] = (time.perf_counter() - started) * 1000
        http.headers["Authorization"] = f"Bearer {token}"
        for path in ("me", "standings", "me/statement", "me/statement?order=newest"):
            figures[f"{path}_ms"] = milliseconds(
                lambda path=path: http.get(f"/v1/{path}").raise_for_status(), 100
            )
    shutil.rmtree(folder)
    return figures


def audit(folder: Path) -> Figures:
    started = time.perf_counter()
    with subprocess.Popen(
        [COMMANDS / "gamehouse-server", "audit", "--data-dir", folder], stdout=2
    ) as process:
        peak_kb = 0
        while process.poll() is None:  # the kernel's own count of a child's peak includes its parent's
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak_kb = next((int(line.split()[1]) for line in lines if line.startswith("VmHWM")), peak_kb)
            time.sleep(0.05)
    if process.returncode:
        raise SystemExit("The audit failed.")
    size_mb = (folder / "house.db").stat().st_size / 2**20
    return {
        "audit_s": round(time.perf_counter() - started, 1),
        "audit_mb": peak_kb // 1024,
        "file_mb": round(size_mb),
    }


gc.freeze()
gc.set_threshold(50_000, 20, 20)  # as the server does
with TemporaryDirectory() as scratch:
    short, long = Path(scratch, "100,000 bets"), Path(scratch, "1,000,000 bets")
    short.mkdir()
    token = asyncio.run(seat_everyone(short))
    asyncio.run(play(short, 100_000 // (TABLES * SEATS) + 1))
    shutil.copytree(short, long)
    asyncio.run(play(long, 900_000 // (TABLES * SEATS)))
    results = medians_in_turn({folder.name: partial(measure, folder, token) for folder in (short, long)}, 5)
    print(
        json.dumps({folder.name: results[folder.name] | audit(folder) for folder in (short, long)}, indent=1)
    )
