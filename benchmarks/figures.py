"""Taking medians of runs made in turn, and running a server to measure."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from statistics import median

Figures = dict[str, float]
COMMANDS = Path(sys.executable).parent


def medians_in_turn(contenders: Mapping[str, Callable[[], Figures]], runs: int) -> dict[str, Figures]:
    """Taking turns spreads a noisy machine's moods over every contender."""
    results: dict[str, list[Figures]] = {name: [] for name in contenders}
    for _ in range(runs):
        for name, run in contenders.items():
            results[name].append(run())
            print(name, json.dumps(results[name][-1]), file=sys.stderr, flush=True)
    return {
        name: {figure: round(median(run[figure] for run in all_runs), 3) for figure in all_runs[0]}
        for name, all_runs in results.items()
    }


def milliseconds(call: Callable[[], object], times: int = 1) -> float:
    """The median."""
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        call()
        taken.append((time.perf_counter() - started) * 1000)
    return median(taken)


@contextmanager
def serving(folder: Path, *flags: str) -> Iterator[tuple[str, "subprocess.Popen[str]"]]:
    """A server with default settings, once it is listening: its URL and its process."""
    command = [str(COMMANDS / "gamehouse-server"), "serve", "--port", "0", "--data-dir", str(folder), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1], process
        finally:
            process.terminate()
