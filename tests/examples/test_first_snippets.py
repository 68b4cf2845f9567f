"""The first code that a reader copies from the docs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import program
from tests.support.waiting import PATIENCE_SECONDS

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("page", "runner", "result"),
    [("api.md", "sh", r'"draw": \d'), ("sdk.md", sys.executable, r"Rolled \d")],
    ids=["curl", "sdk"],
)
def test_it_plays_a_round_each_time_it_is_run(house, page, runner, result):
    program("jq", "jq")
    code = re.search(r"```\w+\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[1]
    code = code.replace("127.0.0.1:8000", house.url.removeprefix("http://"))
    for _ in range(2):
        printed = subprocess.check_output([runner, "-c", code], text=True, timeout=PATIENCE_SECONDS)
        assert re.search(result, printed)
