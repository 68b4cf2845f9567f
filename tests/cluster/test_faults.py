"""Nodes, NATS and PostgreSQL really fail, under load.

The crowd checks, as its block ends, that each accepted bet is stored once and that every socket was shown
the stored history. Then the house is audited.
"""

import signal
from contextlib import contextmanager

import psycopg
import pytest

from tests.support.callers import Callers, refusal
from tests.support.cluster import Cluster
from tests.support.crowd import Crowd
from tests.support.gauges import metric
from tests.support.houses import HouseProcess
from tests.support.waiting import UNIT_SECONDS, wait_for

GOLDEN_TURN_SECONDS = 30 * UNIT_SECONDS  # time enough to kill a node while the clock runs


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory, postgres, nats):
    folder, url = tmp_path_factory.mktemp("cluster"), postgres.new_database()
    settings = {"nats_url": nats.url, "turn_seconds": GOLDEN_TURN_SECONDS, "admin_token": "operator"}
    with Cluster(*(HouseProcess(folder / name, database_url=url, **settings) for name in "ab")) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    for node in shared_cluster.nodes:
        if node.process.poll() is not None:
            shared_cluster.start(node)
    yield shared_cluster
    living = next(node for node in shared_cluster.nodes if node.process.poll() is None)
    with Callers(living) as callers:
        operator = {"Authorization": "Bearer operator"}
        wait_for(lambda: callers.http.delete("/v1/admin/tables", headers=operator).is_success, "closing time")
    assert shared_cluster.audit() == []
    for node in shared_cluster.nodes:
        assert "traceback" not in node.log


@contextmanager
def playing(cluster, urls=None):
    """A crowd with one table on each node."""
    with Crowd(urls or cluster.urls, tables=2) as crowd:
        cluster.give_all(dict(zip(crowd.table_ids, cluster.nodes, strict=True)))
        crowd.wait_for_play()
        yield crowd
        crowd.wait_for_play()


def wait_for_takeover(cluster, heir):
    wait_for(lambda: set(cluster.owners().values()) == {heir}, "the takeover")


def wait_until_ready(cluster, status=200):
    for node in cluster.nodes:
        with Callers(node) as callers:
            wait_for(lambda: callers.http.get("/readyz").status_code == status, f"/readyz to give {status}")


def test_a_killed_owners_tables_play_on_and_spread_again_when_it_returns(cluster):
    victim, heir = cluster.nodes
    with playing(cluster) as crowd:
        victim.kill()
        wait_for_takeover(cluster, heir)
        crowd.wait_for_play()
        cluster.start(victim)
        cluster.wait_for_spread()
        with Callers(victim) as callers:
            wait_for(lambda: metric(callers, "gamehouse_bets_total"), "the new node to store a bet")
    assert crowd.setbacks["connection"]


def pause(_, node):
    node.process.send_signal(signal.SIGSTOP)


def pause_in_a_commit(cluster, node):
    """It has passed the fence, and so holds its tables' rows, when it is stopped."""
    past_the_fence = (
        "SELECT 1 FROM pg_stat_activity JOIN pg_locks USING (pid)"
        " WHERE application_name = %s AND NOT granted AND relation = 'events'::regclass"
    )
    with psycopg.connect(cluster.database_url) as obstacle:
        obstacle.execute("LOCK TABLE events IN SHARE MODE")
        wait_for(lambda: cluster.query(past_the_fence, f"gamehouse {cluster.names[node]}"), "a commit")
        pause(cluster, node)


@pytest.mark.parametrize("stop", [pause, pause_in_a_commit])
def test_an_owner_paused_past_its_lease_wakes_and_does_no_harm(cluster, stop):
    sleeper, heir = cluster.nodes
    with playing(cluster, [heir.url]) as awake, playing(cluster):
        try:
            stop(cluster, sleeper)
            wait_for_takeover(cluster, heir)
            awake.wait_for_play()  # so that the sleeper's memory is well out of date
        finally:
            sleeper.process.send_signal(signal.SIGCONT)
        cluster.wait_for_spread()


def test_sigterm_hands_the_tables_over_and_leaves_no_lease_to_run_out(cluster):
    leaver, heir = cluster.nodes
    with playing(cluster):
        logged = len(heir.log)
        assert leaver.stop() == 0
        assert cluster.leaseholders() == {cluster.names[heir]}
        assert set(cluster.owners().values()) == {heir}
        assert "lease ran out" not in heir.log[logged:]


def test_without_nats_tables_stay_put_and_postgresql_carries_the_news(cluster, nats):
    near, far = cluster.nodes
    with playing(cluster), Callers(near) as here, Callers(far) as there:
        (player,) = here.party(1, turn_seconds=300)
        cluster.give(player.table_id, near)
        player.play(1, 1, 1_00)
        socket = there.logged_in({"token": player.token, "player": {"id": player.id}}).socket(player.table_id)
        socket.until("snapshot")
        nats.stop()
        try:
            wait_until_ready(cluster, 503)
            owners = cluster.owners()
            receipt = player.bet(2, 1, 1_00)
            assert socket.until("round_settled") == receipt["settlement"]
            assert player.delete("/v1/logins/current").is_success
            assert socket.close_code() == 4401
            unexpired = "SELECT id FROM nodes WHERE expires_ms > extract(epoch FROM now()) * 1000"
            wait_for(lambda: not cluster.query(unexpired), "the outage to outlast the leases")
        finally:
            nats.start()
        wait_for(lambda: len(cluster.query(unexpired)) == 2, "both nodes to renew")
        assert cluster.owners() == owners
    wait_until_ready(cluster)


def test_play_resumes_after_postgresql_restarts(cluster, postgres):
    with playing(cluster) as crowd:
        postgres.stop()
        try:
            wait_for(lambda: crowd.setbacks["unavailable"], "a refusal")
            wait_until_ready(cluster, 503)
        finally:
            postgres.start()
    wait_until_ready(cluster)


def with_a_ticket(callers):
    (player,) = callers.party(1, turn_seconds=300)
    round = 1
    while not player.play(round, 6, 1_00)["won"]:
        round += 1
    return player


def test_bets_locks_and_clocks_are_taken_over_with_no_player_acting(cluster):
    victim, heir = cluster.nodes
    with Callers(heir) as callers:
        prompt, silent = with_a_ticket(callers), with_a_ticket(callers)
        for player in (prompt, silent):
            player.sit(game="golden", move=True)
        cluster.give_all(dict.fromkeys(cluster.owners(), heir) | {prompt.table_id: victim})
        bet = prompt.bet(1, 3, 50_00)["bet"]
        victim.kill()
        socket = callers.stranger.socket(prompt.table_id, after=bet["seq"])
        settlement = socket.until("round_settled")

        first_clock, fresh_clock, automatic, _ = socket.seen
        assert (first_clock["type"], fresh_clock["type"]) == ("clock_started", "clock_started")
        assert first_clock["deadline"] < fresh_clock["deadline"] <= automatic["at"]
        assert (automatic["seat"], automatic["auto"]) == (silent.seat, True)
        assert prompt.own(settlement["results"])["won"] == (settlement["draw"] == 3)
        assert refusal(prompt.try_leave(), 409, "golden_lock")["rounds_left"] == 2
