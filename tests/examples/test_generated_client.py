import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.waiting import PATIENCE_SECONDS

GENERATOR_BIN = Path(sys.prefix, "generator", "bin")


def test_a_client_generated_from_the_served_document_plays_a_round(house, tmp_path):
    if not GENERATOR_BIN.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("openapi-python-client is not installed. `make test` installs it.")

    def run(program, *arguments):
        done = subprocess.run(
            [GENERATOR_BIN / program, *arguments],
            env=os.environ | {"PYTHONPATH": str(tmp_path), "PATH": str(GENERATOR_BIN)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=2 * PATIENCE_SECONDS,
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        return done.stdout

    options = ["--meta=none", "--output-path=house_client", "--fail-on-warning"]
    run("openapi-python-client", "generate", f"--url={house.url}/openapi.json", *options)
    found = json.loads(run("python", Path(__file__).with_name("generated_round.py"), house.url))

    draw, repeated_draw = found["draws"]
    assert draw == repeated_draw
    assert found["wallet_cents"] == (1020_00 if draw == 4 else 990_00)
    assert found["refusal"] == "wrong_round"
    assert {"SeatTaken", "RoundStarted", "BetPlaced", "RoundSettled"} <= set(found["events"])
