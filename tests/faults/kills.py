"""Kills a house again and again under load. A long run: python -m tests.faults.kills --kills 100"""

import argparse
import random
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.crowd import Crowd
from tests.support.houses import HouseProcess
from tests.support.postgres import Postgres
from tests.support.waiting import UNIT_SECONDS


def kill_under_load(folder, kills, database_url=None):
    """Returns the crowd, once its record and the audit have both been checked."""
    with HouseProcess(folder / "house", database_url=database_url) as house, Crowd([house.url]) as crowd:
        for _ in range(kills):
            crowd.wait_for_play()
            time.sleep(random.uniform(0, UNIT_SECONDS))  # so that a kill can fall anywhere in a commit
            house.kill()
            house.start()
        crowd.wait_for_play()
    return crowd


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).new_database() if options.postgresql else None
        crowd = kill_under_load(folder, options.kills, url)
    print(
        f"{options.kills} kills: {crowd.accepted_bets} accepted bets and {crowd.accepted_payouts} payouts "
        "were each found once, and the audit is clean."
    )
