import asyncio
import time

import pytest

from gamehouse.loadtest.strain import Strain, strain_during
from gamehouse.loadtest.tally import Durations, Tally


def test_percentiles_are_within_one_percent():
    durations = Durations()
    for ms in range(1, 10_001):
        durations.add(ms / 1000)

    exact = {"p50": 5000, "p90": 9000, "p99": 9900, "max": 10_000}
    assert durations.summary_ms() == pytest.approx(exact, rel=0.01)
    assert len(durations._buckets) < 1000


def test_no_samples_give_no_percentiles():
    assert set(Durations().summary_ms().values()) == {None}


def test_every_mismatch_is_counted_and_ten_are_named():
    tally = Tally()
    for player_id in range(30):
        tally.check(player_id, 100, 100 + player_id % 2)

    assert (tally.checked, tally.mismatched, len(tally.first_mismatches)) == (30, 15, 10)


def test_the_generator_is_the_limit_when_it_is_busy_or_late():
    strains = [Strain(30, 2), Strain(95, 2), Strain(30, 200)]
    assert [strain.is_the_limit for strain in strains] == [False, True, True]


async def test_a_blocked_loop_shows_as_lag():
    asyncio.get_running_loop().call_soon(time.sleep, 0.15)
    strain, seconds = await strain_during(0.1, lambda: False)

    assert strain.is_the_limit
    assert seconds >= 0.15
