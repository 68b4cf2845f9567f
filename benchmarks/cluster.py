"""What PostgreSQL and a cluster cost: `python -m benchmarks.cluster`. For Linux, with the tests' programs.

Everything runs on this machine, so no figure includes a network's delay.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
from websockets.sync.client import connect

from benchmarks.figures import COMMANDS, Figures, medians_in_turn, milliseconds, serving
from tests.support.nats import Nats
from tests.support.postgres import Postgres
from tests.support.waiting import wait_for

SATURATED = ("--tables", "50")
PACED = ("--tables", "100", "--think-seconds", "0.4")  # a rate that leaves two cores some room
LONE_BETS = 300
TABLES_AT_TAKEOVER = 100


class Server(NamedTuple):
    http: httpx.Client
    process: "subprocess.Popen[str]"

    def metric(self, name: str) -> float:
        return float(re.findall(rf"^gamehouse_{name} (\S+)", self.http.get("/metrics").text, re.MULTILINE)[0])


class House(NamedTuple):
    servers: Sequence[Server]
    pids: Mapping[str, int]  # by the name of its CPU figure

    def cpu_seconds(self) -> Figures:
        """Each process's, with its children's."""
        ticks = dict.fromkeys(self.pids, 0)
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = stat.read_text().rpartition(")")[2].split()
                for name, pid in self.pids.items():
                    if pid in (int(stat.parent.name), int(fields[1])):
                        ticks[name] += sum(map(int, fields[11:15]))
        return {name: count / os.sysconf("SC_CLK_TCK") for name, count in ticks.items()}

    def cpu_us_a_bet(self, before: Figures, bets: float) -> Figures:
        spent = {name: (now - before[name]) * 1e6 / bets for name, now in self.cpu_seconds().items()}
        return {"cpu_us": sum(spent.values())} | {f"{name}_cpu_us": us for name, us in spent.items()}


Opening = Callable[[], AbstractContextManager[House]]


@contextmanager
def new_house(postgres: Postgres | None = None, nats: Nats | None = None, nodes: int = 1) -> Iterator[House]:
    flags, pids, servers = ["--log-level", "error"], {}, []
    if postgres:
        flags += ["--database-url", postgres.new_database()]
        pids["postgresql"] = postgres.process.pid
    if nats:
        flags += ["--nats-url", nats.url]
        pids["nats"] = nats.process.pid
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        for name in ("near_node", "far_node")[:nodes]:
            url, process = stack.enter_context(serving(folder / name, *flags))
            servers.append(Server(stack.enter_context(httpx.Client(base_url=url, trust_env=False)), process))
            pids[name] = process.pid
        yield House(servers, pids)


def seated_guest(server: Server) -> tuple[str, dict[str, str]]:
    """The path of their lottery table, and their credentials."""
    token = server.http.post("/v1/guests", json={"initial_balance_cents": 10**8}).json()["token"]
    headers = {"Authorization": f"Bearer {token}"}
    place = server.http.post("/v1/seats", json={"game": "lottery"}, headers=headers).json()
    return f"/v1/tables/{place['table_id']}", headers


def lone_bet(opening: Opening) -> Figures:
    """From a bet to its result, with the socket at the first server and the table at the last."""
    with opening() as house:
        near, owner = house.servers[0], house.servers[-1]
        path, headers = seated_guest(owner)
        address = f"{near.http.base_url.copy_with(scheme='ws', path=path)}/ws"
        with connect(address, additional_headers=headers, proxy=None) as socket:
            rounds, before = iter(range(1, LONE_BETS + 1)), house.cpu_seconds()

            def bet() -> None:
                socket.send(json.dumps({"type": "bet", "round": next(rounds), "number": 7}))
                while "round_settled" not in str(socket.recv(10)):
                    pass

            socket.recv()
            figures = {"ms": milliseconds(bet, LONE_BETS)} | house.cpu_us_a_bet(before, LONE_BETS)
        assert owner.metric("bets_total") == LONE_BETS, "The table was not where it should have been."
    return figures


def under_load(opening: Opening, load: Sequence[str], seconds: float) -> Figures:
    """Dice, with every socket at the first server. A bet at another server's table is forwarded."""
    with opening() as house:
        url = str(house.servers[0].http.base_url)
        command = [COMMANDS / "gamehouse", "loadtest", "--json", "--server", url, *load]
        command += ["--seconds", str(seconds + 2)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as tester:
            wait_for(lambda: house.servers[0].metric("bets_total"), "play to begin", seconds=300)
            time.sleep(1)
            first, before = [server.metric("bets_total") for server in house.servers], house.cpu_seconds()
            time.sleep(seconds)
            bets = [
                server.metric("bets_total") - was for server, was in zip(house.servers, first, strict=True)
            ]
            cpu = house.cpu_us_a_bet(before, sum(bets))
            report = json.loads(tester.communicate()[0])
    if not report["ok"] or report["errors"]:
        raise SystemExit(f"This run cannot be trusted: {report}")
    return cpu | {
        "bets_per_s": report["bets_per_second"],
        "p50_ms": report["latency_ms"]["p50"],
        "p99_ms": report["latency_ms"]["p99"],
        "share_forwarded": sum(bets[1:]) / sum(bets),
        "tester_cpu_pct": report["generator"]["cpu_percent"],
    }


def takeover(opening: Opening, signal_number: int) -> Figures:
    """Until the other node runs every table, with no player acting, and has then stored a bet."""
    with opening() as house:
        heir, leaver = house.servers
        guests = [seated_guest(leaver) for _ in range(TABLES_AT_TAKEOVER)]
        path, headers = guests[-1]
        moved = leaver.metric("tables")

        def take_over() -> None:
            leaver.process.send_signal(signal_number)
            wait_for(lambda: heir.metric("tables") == TABLES_AT_TAKEOVER, "the takeover")
            heir.http.post(f"{path}/bets", json={"round": 1, "number": 7}, headers=headers).raise_for_status()

        return {"ms": milliseconds(take_over), "tables_moved": moved}


def measure(postgres: Postgres, nats: Nats, runs: int, seconds: float) -> dict[str, object]:
    databases = {"sqlite": partial(new_house), "postgresql": partial(new_house, postgres)}
    one, two = (partial(new_house, postgres, nats, nodes) for nodes in (1, 2))
    clusters = {"one node": one, "two nodes": two}
    signals = {"kill -9": signal.SIGKILL, "SIGTERM": signal.SIGTERM}
    trials = {
        "saturated": {name: partial(under_load, it, SATURATED, seconds) for name, it in databases.items()},
        "paced": {name: partial(under_load, it, PACED, seconds) for name, it in clusters.items()},
        "a lone bet": {name: partial(lone_bet, it) for name, it in (databases | clusters).items()},
        "takeover": {name: partial(takeover, two, number) for name, number in signals.items()},
    }
    found = {trial: medians_in_turn(contenders, runs) for trial, contenders in trials.items()}
    local, mixed = (found["paced"][name] for name in clusters)
    added_ms = found["a lone bet"]["two nodes"]["ms"] - found["a lone bet"]["one node"]["ms"]
    # This includes the cost of having two writers, whose commits are each shared by fewer bets.
    added_cpu_us = (mixed["cpu_us"] - local["cpu_us"]) / mixed["share_forwarded"]
    return {**found, "forwarding adds": {"lone_ms": round(added_ms, 3), "paced_cpu_us": round(added_cpu_us)}}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3, help="of load that each run measures")
    options = parser.parse_args()
    with Postgres(fsync="on", shared_buffers="128MB") as postgres, Nats() as nats:
        print(json.dumps(measure(postgres, nats, options.runs, options.seconds), indent=1))
