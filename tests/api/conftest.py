"""The contract tests run on both databases. Unless a test says otherwise, every draw is 6."""

from contextlib import ExitStack

import pytest

from tests.support.callers import Callers
from tests.support.houses import house_in_thread
from tests.support.scripted import Script

LONG_TURN_SECONDS = 300  # no clock runs out unless a test shortens it


@pytest.fixture(scope="module")
def shared_house(tmp_path_factory, module_database_url):
    settings = {"database_url": module_database_url, "turn_seconds": LONG_TURN_SECONDS}
    with house_in_thread(tmp_path_factory.mktemp("house"), Script(draws=6), **settings) as house:
        yield house


@pytest.fixture
def callers(shared_house):
    """Callers of the module's house. They leave afterwards, so the next test quick-joins a new table."""
    with Callers(shared_house) as callers:
        yield callers
        callers.send_everyone_home()


@pytest.fixture
def own_house(tmp_path, database_url):
    """Opens a house for this test alone, with the given chance and settings, and returns its callers."""
    with ExitStack() as stack:

        def open_house(chance=None, **settings):
            settings = {"database_url": database_url, "turn_seconds": LONG_TURN_SECONDS} | settings
            house = house_in_thread(tmp_path / "house", chance or Script(draws=6), **settings)
            return stack.enter_context(Callers(stack.enter_context(house)))

        yield open_house
