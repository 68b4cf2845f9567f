"""Every test here runs on SQLite and on PostgreSQL."""

import pytest

from gamehouse_server.house.house import open_house
from gamehouse_server.rules.chance import Chance
from gamehouse_server.settings import Settings
from gamehouse_server.store.database import writing_engine
from gamehouse_server.store.migrate import migrate


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(data_dir=tmp_path, database_url=database_url, seed=1)


@pytest.fixture
def engine(settings):
    engine = writing_engine(settings.database)
    migrate(engine)
    yield engine
    engine.dispose()


@pytest.fixture
async def house(settings):
    async with open_house(settings, Chance) as house:
        yield house
