import asyncio

from uvicorn.loops.auto import auto_loop_factory

from gamehouse_server.cluster.bus import Bus
from tests.support.nats import Nats


def test_a_bus_closes_with_a_reply_waiting_on_a_dead_connection():
    async def close_after_a_cut(url):
        bus = Bus("house")
        await bus.open(url)
        bus._client._transport._io_writer.transport.abort()
        bus.reply("inbox", b"too late")
        await bus.close()
        return bus.connected

    with Nats() as nats, asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        assert not runner.run(close_after_a_cut(nats.url))
