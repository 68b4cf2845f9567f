import httpx
import pytest

from gamehouse.cli.logins import Logins
from tests.support.callers import Callers
from tests.support.houses import house_in_thread
from tests.support.scripted import Script
from tests.support.waiting import PATIENCE_SECONDS


@pytest.fixture
def script():
    """Unless a test says otherwise: three seats, taken in order, where a 6 is rolled and bots bet 50 on 5."""
    return Script(
        seat_count=3, seats=[1, 2, 3], draws=6, auto_numbers=1, bots=dict.fromkeys((1, 2, 3), (5, 50_00))
    )


@pytest.fixture
def settings():
    """A test changes them with `parametrize("settings", ...)`."""
    return {}


@pytest.fixture
def house(tmp_path, script, settings, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = {"turn_seconds": 300} | settings  # so that a busy machine costs nobody a turn
    with house_in_thread(tmp_path / "house", chance=script, **settings) as house:
        monkeypatch.setenv("GAMEHOUSE_SERVER", house.url)
        yield house


@pytest.fixture
def callers(house):
    with Callers(house) as callers:
        yield callers


@pytest.fixture
def logged_in(callers, gamehouse_home):
    """Ali, whose login the commands will find saved, as a caller of the API."""
    ali = callers.player(name="Ali", nic="Ali")
    Logins(gamehouse_home, callers.house.url).save("Ali", ali.token)
    return ali


class Friend:
    """Someone else at the house, who plays over plain HTTP."""

    def __init__(self, url, name):
        self._url, self._headers = url, {}
        login = self.post("players", name=name, nic=name, address="Next door", initial_balance_cents=1000_00)
        self._headers = {"Authorization": f"Bearer {login['token']}"}

    def post(self, path, **body):
        url = f"{self._url}/v1/{path}"
        answer = httpx.post(url, json=body, headers=self._headers, verify=False, timeout=PATIENCE_SECONDS)
        return answer.raise_for_status().json()

    def bet(self, round, number=2, table_id=1):
        return self.post(f"tables/{table_id}/bets", round=round, number=number, amount_cents=75_00)


@pytest.fixture
def friend(house):
    return lambda name="Friend": Friend(house.url, name)
