"""When the tester gives up on a house that refuses it. The clock is the test's own."""

from collections import Counter
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from gamehouse.loadtest import requests
from gamehouse.loadtest.plan import Halt

BUSY = 503, b'{"code": "unavailable", "retry_after_seconds": 0}'


@pytest.mark.parametrize(("others_get", "outcome"), [(201, nullcontext()), (200, pytest.raises(Halt))])
async def test_a_refusing_house_is_waited_for_only_while_it_stores_for_others(
    others_get, outcome, monkeypatch
):
    clock = SimpleNamespace(seconds=1, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(requests, "time", clock)
    monkeypatch.setattr(requests, "_RETRY_SECONDS", 0)
    sender, answers = (
        requests.Requests("http://127.0.0.1", Counter(), print),
        [BUSY] * 5 + [(200, b'{"id": 1}')],
    )

    async def to_others(*_):
        return others_get, b'{"id": 2}'

    async def to_the_unlucky(*_):
        clock.seconds += requests.PATIENCE_SECONDS / 2
        await sender.send(SimpleNamespace(exchange=to_others), "POST", "/", None)
        return answers.pop(0)

    with outcome:
        assert await sender.send(SimpleNamespace(exchange=to_the_unlucky), "POST", "/", None) == {"id": 1}
