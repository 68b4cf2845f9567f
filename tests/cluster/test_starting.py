"""Joining a cluster, and being turned away."""

from contextlib import ExitStack

import alembic.command
import pytest

from gamehouse_server.cluster import bus
from gamehouse_server.errors import OperatorError
from gamehouse_server.folder import Folder
from gamehouse_server.store import health
from tests.support.callers import Callers, answer, at_once
from tests.support.houses import HouseInThread, server_command
from tests.support.nats import Nats
from tests.support.office import operator_of
from tests.support.programs import free_port
from tests.support.waiting import wait_for


def test_nodes_that_start_together_migrate_once_and_may_share_a_folder(tmp_path, new_house, monkeypatch):
    upgrade, upgrades = alembic.command.upgrade, []
    monkeypatch.setattr(alembic.command, "upgrade", lambda *given: upgrades.append(upgrade(*given)))
    nodes, folder = (
        [HouseInThread(tmp_path / "house", **new_house) for _ in range(3)],
        Folder(tmp_path / "house"),
    )
    with ExitStack() as running:
        for node in nodes:
            running.callback(node.stop)
        at_once(node.start for node in nodes)
        assert len(upgrades) == 1
        for node in nodes:
            with Callers(node) as callers:
                answer(operator_of(callers).get("/v1/admin/report"))

        found = wait_for(folder.serving, "a node to announce itself").url
        next(node for node in nodes if node.url == found).stop()
        assert wait_for(folder.serving, "another to take its place").url != found


@pytest.mark.parametrize("with_nats", ["neither", "first", "second"])
def test_a_second_server_is_refused_unless_both_have_nats(tmp_path, new_house, with_nats, monkeypatch):
    monkeypatch.setattr(health, "_LOCK_WAIT", "50ms")
    first, second = (
        HouseInThread(tmp_path / name, **new_house | ({} if name == with_nats else {"nats_url": None}))
        for name in ("first", "second")
    )
    with first, Callers(first) as callers:
        with pytest.raises(OperatorError, match=r"already using this database.*every one of them --nats-url"):
            second.start()
        callers.seated("dice").play(1, 1, 1_00)


def test_an_idle_node_keeps_a_lone_server_out_after_its_connections_were_cut(in_threads, monkeypatch):
    monkeypatch.setattr(health, "_LOCK_WAIT", "50ms")
    cluster = in_threads({})
    (node,) = cluster.nodes
    cluster.query(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name LIKE 'gamehouse%%'"
    )
    held = (
        "SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid)"
        " WHERE application_name = %s AND locktype = %s"
    )
    wait_for(lambda: cluster.query(held, f"gamehouse {cluster.names[node]}", "advisory"), "the lock")
    with pytest.raises(OperatorError, match="already using this database"):
        HouseInThread(node.data_dir / "lone", database_url=cluster.database_url).start()


def test_an_unreachable_nats_gives_one_line_without_its_password(tmp_path, postgres):
    flags = ["--data-dir", tmp_path, "--port", 0, "--database-url", postgres.new_database()]
    done = server_command("serve", *flags, GAMEHOUSE_NATS_URL=f"nats://house:hunter2@127.0.0.1:{free_port()}")
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert "Cannot connect to NATS" in line and "--nats-url" in line and "hunter2" not in line


@pytest.mark.parametrize(
    ("url", "cause"),
    [("nats://house:hunter2@127.0.0.1:{}", "Authorization"), ("nats://house:hunter2@127.0.0.1:x{}", "url")],
)
def test_a_wrong_nats_url_is_explained_without_its_password(tmp_path, new_house, monkeypatch, url, cause):
    monkeypatch.setattr(bus, "_CONNECT_SECONDS", 2)
    with Nats("--user", "house", "--pass", "another") as nats, pytest.raises(OperatorError) as refused:
        HouseInThread(tmp_path, **new_house | {"nats_url": url.format(nats.port)}).start()
    assert cause in str(refused.value).partition("Check")[0]
    assert "hunter2" not in str(refused.value)


def test_nats_without_postgresql_is_refused(tmp_path, nats):
    with pytest.raises(ValueError, match="also needs --database-url"):
        HouseInThread(tmp_path, nats_url=nats.url).start()
