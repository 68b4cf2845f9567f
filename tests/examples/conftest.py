import pytest

from tests.support.houses import house_in_thread


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with house_in_thread(tmp_path_factory.mktemp("house")) as house:
        yield house


@pytest.fixture
def examples(pytestconfig):
    return pytestconfig.rootpath / "examples"
