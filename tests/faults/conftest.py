"""Every test here ends with a clean audit: a house of its own as it closes, and the shared one after each."""

from contextlib import ExitStack

import pytest

from tests.support.callers import Callers
from tests.support.houses import HouseProcess, house_in_thread


@pytest.fixture(scope="session")
def shared_house(tmp_path_factory):
    with HouseProcess(tmp_path_factory.mktemp("faults") / "house", turn_seconds=300) as house:
        yield house


@pytest.fixture
def callers(shared_house):
    logged = len(shared_house.log)
    with Callers(shared_house) as callers:
        yield callers
        callers.send_everyone_home()
    assert shared_house.audit() == []
    assert "traceback" not in shared_house.log[logged:]


@pytest.fixture
def own_house(tmp_path):
    """Opens a house in a thread, with the given chance and settings, and returns its callers."""
    with ExitStack() as stack:

        def open_house(*chance, **settings):
            house = stack.enter_context(house_in_thread(tmp_path / "house", *chance, **settings))
            return stack.enter_context(Callers(house))

        yield open_house
