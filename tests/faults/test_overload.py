"""A house that has fallen behind says so at once, rather than answer after its callers have gone."""

import threading
from concurrent.futures import ThreadPoolExecutor

from gamehouse_server.store import players, reader
from tests.support.callers import answer, refusal
from tests.support.waiting import PATIENCE_SECONDS, wait_for


def test_a_house_that_is_behind_turns_away_new_players_requests_and_nothing_else(own_house, monkeypatch):
    callers = own_house(admin_token="operator")
    player, by_token = callers.player(), players.by_token
    stalled, freed = threading.Event(), threading.Event()

    def stalling(*given):
        stalled.set()
        freed.wait(PATIENCE_SECONDS)
        return by_token(*given)

    monkeypatch.setattr(players, "by_token", stalling)
    monkeypatch.setattr(reader, "MAX_BEHIND_SECONDS", 0)
    with ThreadPoolExecutor() as pool:
        try:
            under_way = pool.submit(player.me)
            assert stalled.wait(PATIENCE_SECONDS)
            waiting = pool.submit(player.me)
            wait_for(lambda: callers.stranger.get("/v1/house").is_error, "the house to be behind")

            turned_away = player.post("/v1/me/deposits", {"amount_cents": 1})
            assert "too busy" in refusal(turned_away, 503, "unavailable")["detail"]
            assert turned_away.headers["Retry-After"] == str(reader.BUSY_RETRY_SECONDS)
            answer(callers.stranger.get("/v1/admin/report", {"Authorization": "Bearer operator"}))
            assert [callers.http.get(path).status_code for path in ("/", "/healthz", "/metrics")] == [200] * 3
        finally:
            freed.set()
        assert under_way.result() == waiting.result() == player.me()
