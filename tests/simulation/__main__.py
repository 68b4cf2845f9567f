"""Runs the simulator. A million steps: `python -m tests.simulation --seeds 200 --steps 5000`."""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.simulation.world import simulate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--first", type=int, default=1, help="the first seed")
parser.add_argument("--seeds", type=int, default=1)
parser.add_argument("--steps", type=int, default=5000, help="requests answered, for each seed")
options = parser.parse_args()

seen, started = Counter(), time.monotonic()
for seed in range(options.first, options.first + options.seeds):
    with TemporaryDirectory() as folder:
        seen += simulate(seed, options.steps, Path(folder))
    print(f"seed {seed} passed: {seen['steps']:,} steps in {time.monotonic() - started:.0f} s", flush=True)
print(json.dumps(dict(sorted(seen.items())), indent=2))
