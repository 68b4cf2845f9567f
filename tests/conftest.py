"""Fixtures for every test."""

import gc
import os

import pytest

from tests.support.postgres import Postgres
from tests.support.waiting import PATIENCE_SECONDS

pytest.register_assert_rewrite("tests.support.callers")

DATABASES = ["sqlite", "postgresql"]


def pytest_configure():
    gc.set_threshold(50_000, 20, 20)  # as the server does: most houses here run in the tests' own process


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _none_of_the_developers_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith(("GAMEHOUSE_", "XDG_")) or name.upper().endswith("_PROXY"):
                patch.delenv(name)
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _long_leases_for_nodes_in_threads():
    """Or a stall of the test process would move their tables. Nodes that are processes keep the real one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gamehouse_server.cluster.keeper.LEASE_SECONDS", PATIENCE_SECONDS)
        yield


@pytest.fixture(autouse=True)
def gamehouse_home(tmp_path, monkeypatch):
    """Where this test's clients keep their logins and their local house."""
    monkeypatch.setenv("GAMEHOUSE_HOME", str(tmp_path / "gamehouse-home"))
    return tmp_path / "gamehouse-home"


@pytest.fixture(scope="session")
def postgres():
    """Shared by the whole test process. A test that stops it must start it again."""
    with Postgres() as server:
        yield server


def _new_database(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None


@pytest.fixture(params=DATABASES)
def database_url(request):
    """Runs the test twice: with None, for SQLite in the data folder, and with a new PostgreSQL database."""
    return _new_database(request)


@pytest.fixture(scope="module", params=DATABASES)
def module_database_url(request):
    """The same, for a house that a module's tests share."""
    return _new_database(request)
