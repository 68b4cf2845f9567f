from contextlib import ExitStack

import pytest

from tests.support.cluster import Cluster
from tests.support.houses import HouseInThread
from tests.support.nats import Nats
from tests.support.scripted import Script


@pytest.fixture(scope="session")
def nats():
    """A test that stops it must start it again."""
    with Nats() as server:
        yield server


@pytest.fixture
def new_house(postgres, nats):
    """The settings that make nodes one new house."""
    return {"database_url": postgres.new_database(), "nats_url": nats.url, "turn_seconds": 300}


@pytest.fixture
def in_threads(tmp_path, new_house):
    """Starts a cluster whose every draw is 6. It has a node for each dictionary of further settings."""
    with ExitStack() as stack:

        def start(*each):
            nodes = [HouseInThread(tmp_path, Script(draws=6), **new_house | own) for own in each or ({}, {})]
            return stack.enter_context(Cluster(*nodes))

        yield start
