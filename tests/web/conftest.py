from contextlib import ExitStack

import pytest

from tests.support.callers import Callers
from tests.support.houses import house_in_thread
from tests.support.scripted import Script
from tests.web.browsers import Visitor, chromium


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop, so it cannot stay for other modules' tests."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def house(tmp_path):
    """Draws are real until a test scripts them in `house.chance`."""
    with house_in_thread(tmp_path / "house", Script(), turn_seconds=300) as house:
        yield house


@pytest.fixture
def callers(house):
    with Callers(house) as callers:
        yield callers


@pytest.fixture
def visitor(browser):
    """Opens a new browser. Its console must have no complaint as the test ends."""
    visitors = []
    with ExitStack() as stack:

        def new_visitor(*screen, **options):
            visitors.append(Visitor(browser, *screen, **options))
            stack.callback(visitors[-1].context.close)
            return visitors[-1]

        yield new_visitor
        assert [error for one in visitors for error in one.errors] == []
