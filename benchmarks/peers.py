"""Game House against its peers on the yardstick: `python -m benchmarks.peers > benchmarks/peers.json`."""

import argparse
import json
import os
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.figures import COMMANDS, Figures, medians_in_turn

SERVERS = ["gamehouse", "colyseus", "colyseus-state", "boardgame"]
_FIGURES = ["rounds_per_cpu_s", "rounds_per_s", "p50_ms", "p99_ms", "rss_kb_per_socket", "driver_cpu_pct"]


def yardstick(server: str, mode: str, *flags: str, **variables: str) -> Figures:
    run = subprocess.run(
        ["node", "run.js", server, mode, *flags],
        cwd=Path(__file__).with_name("yardstick"),
        env=os.environ | variables | {"PATH": f"{COMMANDS}{os.pathsep}{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        check=True,
    )
    result = json.loads(run.stdout)
    if result["errors"] or result["stalled_tables"]:
        raise SystemExit(f"This run cannot be trusted: {result}")
    return {figure: result[figure] for figure in _FIGURES}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("servers", nargs="*", default=SERVERS)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    by_mode = {
        mode: medians_in_turn(
            {name: partial(yardstick, name, mode) for name in options.servers}, options.runs
        )
        for mode in ("saturated", "paced")
    }
    print(json.dumps(by_mode, indent=1))
