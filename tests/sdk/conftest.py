import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from tests.support.houses import house_in_thread


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with house_in_thread(tmp_path_factory.mktemp("house")) as house:
        yield house


class Relay:
    """A bad network, and a proxy that serves the house under /games/house."""

    def __init__(self, house):
        self._port = urlsplit(house.url).port
        self._writers, self._serving = [], []
        self.answers_to_lose = 0
        self.canned = []  # whole HTTP answers, given in place of the house's
        self.requests = []

    async def open(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}/games/house/"

    async def close(self):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._serving)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, from_client, to_client):
        self._serving.append(asyncio.current_task())
        from_house, to_house = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [to_client, to_house]
        await asyncio.gather(self._up(from_client, to_house), self._down(from_house, to_client))

    async def _up(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if b" HTTP/1.1\r\n" in data:
                    self.requests.append(data)
                    prefix = b" /games/house/"
                    data = (
                        data.replace(prefix, b" /") if prefix in data else data.replace(b" /", b" /lost/", 1)
                    )
                writer.write(data)
        writer.transport.abort()

    async def _down(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if self.answers_to_lose:
                    self.answers_to_lose -= 1
                    break
                if self.canned:
                    writer.write(self.canned.pop(0))
                    break
                writer.write(data)
        writer.close()


@pytest.fixture
async def relay(house):
    relay = Relay(house)
    await relay.open()
    yield relay
    await relay.close()
