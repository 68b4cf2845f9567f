"""The fence, who gets which table, and what a node finds out for itself."""

from contextlib import nullcontext
from queue import SimpleQueue
from signal import SIGHUP
from threading import Event

import pytest
import sqlalchemy as sa

from gamehouse_server.cluster import keeper
from gamehouse_server.cluster import node as nodes
from gamehouse_server.cluster.keeper import LEASE_SECONDS, Keeper
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.runner import Runner
from gamehouse_server.store import leases, recheck
from gamehouse_server.store.database import writing_engine
from gamehouse_server.store.migrate import migrate
from gamehouse_server.store.tables import create
from tests.support.callers import Callers
from tests.support.gauges import metric
from tests.support.nats import Nats
from tests.support.waiting import PATIENCE_SECONDS, UNIT_SECONDS, wait_for


@pytest.fixture(params=["fenced", "fence removed"])
def as_the_fence_decides(request, monkeypatch):
    """No node notices that it has lost a table. What is checked inside must fail without the fence."""
    monkeypatch.setattr(Floor, "let_go", lambda *_: False)
    if request.param == "fenced":
        return nullcontext()
    monkeypatch.setattr(leases, "lost", lambda *_: set())
    return pytest.raises(AssertionError)


def deposed(cluster, callers):
    """A player who calls the first node, which still runs their table although the second now owns it."""
    stale, heir = cluster.nodes
    (player,) = callers.party(1)
    assert cluster.owner_of(player.table_id) is stale
    cluster.give(player.table_id, heir)
    return player


def test_a_stale_owner_stores_nothing(in_threads, as_the_fence_decides):
    cluster = in_threads()
    with Callers(cluster.nodes[0]) as stale, Callers(cluster.nodes[1]) as heir:
        deposed(cluster, stale).bet(1, 1, 1_00)
        with as_the_fence_decides:
            assert [metric(node, "gamehouse_bets_total") for node in (stale, heir)] == [0, 1]


def test_a_stale_owner_refuses_nothing(in_threads, as_the_fence_decides):
    cluster = in_threads()
    with Callers(cluster.nodes[0]) as stale, Callers(cluster.nodes[1]) as heir:
        player = deposed(cluster, stale)
        bet = {"round": 1, "number": 1, "amount_cents": 1_00}
        heir.stranger.post(f"{player.table_path}/bets", bet, player.headers).raise_for_status()
        with as_the_fence_decides:
            player.bet(2, 1, 1_00)


def test_a_table_that_left_and_came_back_unnoticed_gets_its_clock_with_no_player_acting(
    in_threads, monkeypatch
):
    cluster = in_threads()
    sleeper, heir = cluster.nodes
    with Callers(sleeper) as here, Callers(heir) as there:
        player, _ = here.party(2)
        assert cluster.owner_of(player.table_id) is sleeper
        with monkeypatch.context() as asleep:
            asleep.setattr(Floor, "let_go", lambda *_: False)
            cluster.give(player.table_id, heir)
            bet = {"round": 1, "number": 1, "amount_cents": 1_00}
            there.stranger.post(f"{player.table_path}/bets", bet, player.headers).raise_for_status()
            clocks = len(player.events("clock_started"))
            cluster.give(player.table_id, sleeper)
        wait_for(lambda: len(player.events("clock_started")) == clocks + 1, "a fresh clock")


def test_a_table_that_was_reloaded_during_a_survey_is_left_running(in_threads, monkeypatch):
    cluster = in_threads({})
    (node,) = cluster.nodes
    survey, begun, go_on = Keeper._survey, SimpleQueue(), Event()

    def held_up(*given):
        begun.put(None)
        go_on.wait(PATIENCE_SECONDS)
        return survey(*given)

    with Callers(node) as callers:
        player, _ = callers.party(2)
        monkeypatch.setattr(Keeper, "_survey", held_up)
        begun.get(timeout=PATIENCE_SECONDS)
        cluster.give(player.table_id, node)
        player.bet(1, 1, 1_00)
        go_on.set()
        for _ in range(2):
            begun.get(timeout=PATIENCE_SECONDS)
        assert len(player.events("clock_started")) == 1


def test_logins_are_still_rechecked_after_one_recheck_has_failed(in_threads, monkeypatch):
    ended_logins, failures = recheck.ended_logins, [sa.exc.InternalError("", None, Exception())]

    def failing_once(*given):
        if failures:
            raise failures.pop()
        return ended_logins(*given)

    monkeypatch.setattr(recheck, "ended_logins", failing_once)
    monkeypatch.setattr(nodes, "RECHECK_LOGINS_SECONDS", UNIT_SECONDS)
    cluster = in_threads({})
    with Callers(cluster.nodes[0]) as callers:
        socket = callers.seated("dice").socket()
        socket.until("snapshot")
        cluster.query("DELETE FROM logins RETURNING player_id")
        assert (socket.close_code(), failures) == (4401, [])


@pytest.fixture
def connect(postgres):
    """Connections to a house whose table 1 is at epoch 1, and belongs to a node that has gone."""
    url = postgres.new_database()
    engines = [writing_engine(url) for _ in range(2)]
    migrate(engines[0])
    with engines[0].begin() as db:
        leases.assign(db, [create(db, "dice", None, None, public=True)], "gone")
    yield [engine.begin for engine in engines]
    for engine in engines:
        engine.dispose()


def test_a_lease_cannot_change_hands_during_a_commit_and_nobody_waits_for_it(connect):
    committing, taking = connect
    with committing() as commit, taking() as db:
        assert leases.lost(commit, [leases.Lease(1, 1)]) == set()
        db.execute(sa.text("SET LOCAL lock_timeout = '1s'"))
        assert leases.orphans(db) == []
        leases.give(db, "gone", "heir", 1)
        assert leases.owner_of(db, 1, "") == "gone"
    with taking() as db:
        assert leases.orphans(db) == [1]


def test_a_table_that_comes_back_to_a_node_is_a_new_lease(connect):
    with connect[0]() as db:
        leases.give(db, "gone", "heir", 1)
        leases.give(db, "heir", "gone", 1)
        assert leases.lost(db, [leases.Lease(1, 1), leases.Lease(1, 3)]) == {leases.Lease(1, 1)}


def test_a_node_expels_only_others_whose_lease_has_run_out(connect):
    with connect[0]() as db:
        for node, seconds in {"itself": -1, "dead": -1, "alive": 60}.items():
            leases.renew(db, node, seconds)
        assert leases.expel_expired(db, "itself") == ["dead"]


def test_a_table_has_its_owner_from_the_commit_that_opens_it(in_threads, monkeypatch):
    """Otherwise any node's keeper could adopt it first, and its players' commands take a needless hop."""
    monkeypatch.setattr(Floor, "attend", lambda *_: None)
    cluster = in_threads()
    opener = cluster.nodes[1]
    with Callers(opener) as callers:
        callers.player().host()
        assert cluster.owners() == {1: opener}


def test_tables_opened_at_one_node_spread_over_all(in_threads):
    cluster = in_threads({}, {}, {})
    with Callers(cluster.nodes[0]) as callers:
        host = callers.player()
        for _ in range(9):
            host.host()
    cluster.wait_for_spread()
    for node in cluster.nodes:
        with Callers(node) as callers:
            wait_for(lambda: metric(callers, "gamehouse_tables") == 3, "each node to run its three")


def test_tables_that_are_never_idle_spread_to_a_new_node(in_threads, monkeypatch):
    monkeypatch.setattr(Runner, "busy", True)
    cluster = in_threads()
    crowded, new = cluster.nodes
    new.stop()
    with Callers(crowded) as callers:
        players = [callers.party(1)[0] for _ in range(2)]
        cluster.start(new)
        cluster.wait_for_spread()
        for player in players:
            player.play(1, 1, 1_00)
        assert metric(callers, "gamehouse_bets_total") == 1


def test_a_node_that_nats_turns_away_gives_up_its_tables_and_later_comes_back(
    in_threads, tmp_path, monkeypatch
):
    users = tmp_path / "nats.conf"

    def admit(*names):
        listed = ", ".join(f"{{user: {name}, password: secret}}" for name in names)
        users.write_text(f"authorization {{users = [{listed}]}}")

    admit("outcast", "heir")
    with Nats("--config", users) as nats:
        urls = [nats.url.replace("//", f"//{name}:secret@") for name in ("outcast", "heir")]
        cluster = in_threads(*({"nats_url": url} for url in urls))
        outcast, heir = cluster.nodes
        with Callers(outcast) as here, Callers(heir) as there:
            (player,) = here.party(1)
            assert cluster.owner_of(player.table_id) is outcast
            monkeypatch.setattr(keeper, "LEASE_SECONDS", LEASE_SECONDS)
            long_leases = "SELECT id FROM nodes WHERE expires_ms > (extract(epoch FROM now()) + %s) * 1000"
            wait_for(lambda: not cluster.query(long_leases, LEASE_SECONDS), "leases of the real length")
            admit("heir")
            nats.process.send_signal(SIGHUP)
            wait_for(lambda: metric(there, "gamehouse_tables") == 1, "the takeover")
            assert here.http.get("/readyz").status_code == 503

            admit("outcast", "heir")
            nats.process.send_signal(SIGHUP)
            wait_for(lambda: len(cluster.leaseholders()) == 2, "the node to return")
            cluster.give(player.table_id, outcast)
            bet = {"round": 1, "number": 1, "amount_cents": 1_00}
            there.stranger.post(f"{player.table_path}/bets", bet, player.headers).raise_for_status()
            wait_for(lambda: metric(here, "gamehouse_tables") == 1, "the node to run the table again")
            player.play(2, 1, 1_00)
