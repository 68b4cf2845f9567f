"""The contract tests run on both databases, and on two nodes. Unless a test says otherwise, draws are 6."""

from contextlib import ExitStack, contextmanager

import pytest

from gamehouse_server.cluster import keeper
from tests.support.callers import Callers
from tests.support.cluster import NodesInTurn
from tests.support.houses import house_in_thread
from tests.support.nats import Nats
from tests.support.scripted import Script

LONG_TURN_SECONDS = 300  # no clock runs out unless a test shortens it
KINDS = ["sqlite", "two-nodes", pytest.param("postgresql", marks=pytest.mark.long)]


@pytest.fixture(scope="session")
def nats():
    with Nats() as server:
        yield server


@contextmanager
def opened(request, folder, chance, **settings):
    settings = {"turn_seconds": LONG_TURN_SECONDS} | settings
    if request.param != "sqlite":
        settings["database_url"] = request.getfixturevalue("postgres").new_database()
    if request.param != "two-nodes":
        with house_in_thread(folder, chance, **settings) as house:
            yield house
        return
    with pytest.MonkeyPatch.context() as patch:
        # Evening out the load restarts a table's clock, an event that no test could expect.
        patch.setattr(keeper, "_MAX_TABLES_SHED", 0)
        with NodesInTurn(folder, chance, nats_url=request.getfixturevalue("nats").url, **settings) as house:
            yield house


def callers_of(house):
    callers = Callers(house)
    if isinstance(house, NodesInTurn):
        callers.http.event_hooks["request"].append(house.take_turns)
    return callers


@pytest.fixture(scope="module", params=KINDS)
def shared_house(request, tmp_path_factory):
    with opened(request, tmp_path_factory.mktemp("house"), Script(draws=6)) as house:
        yield house


@pytest.fixture
def callers(shared_house):
    """Callers of the module's house. They leave afterwards, so the next test quick-joins a new table."""
    with callers_of(shared_house) as callers:
        yield callers
        callers.send_everyone_home()


@pytest.fixture(params=KINDS)
def own_house(request, tmp_path):
    """Opens a house for this test alone, with the given chance and settings, and returns its callers."""
    if request.param == "two-nodes" and request.node.originalname.startswith("test_metrics_count"):
        pytest.skip("Each node has its own metrics.")
    with ExitStack() as stack:

        def open_house(chance=None, **settings):
            house = opened(request, tmp_path / "house", chance or Script(draws=6), **settings)
            return stack.enter_context(callers_of(stack.enter_context(house)))

        yield open_house
