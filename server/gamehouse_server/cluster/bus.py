"""The line to NATS. It may lose any message, and never sends one late."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from gamehouse_server.errors import OperatorError
from gamehouse_server.rules.refusal import Moved, unavailable
from gamehouse_server.store.database import cause_of

log = logging.getLogger("gamehouse.cluster")

MAX_WAITING_MESSAGES = 50_000  # to send, or to read; past this they are lost
ANSWER_SECONDS = 3
_MAX_MESSAGE_BYTES = 256 * 1024  # when lines are joined; NATS takes a megabyte
_CONNECT_SECONDS = 5
_RECONNECT_SECONDS = 0.25
_BROKEN = (nats.errors.Error, OSError, RuntimeError)  # the last is uvloop's, for a write after a close

# Gets each message, and where to reply. It must not wait: the next message would.
Heard = Callable[[bytes, str], None]


class Bus:
    def __init__(self, house: str) -> None:
        self._prefix = f"gamehouse.{house}."
        self._client = Client()
        self._outbox: deque[tuple[str, bytes]] = deque(maxlen=MAX_WAITING_MESSAGES)
        self._lines: dict[str, list[bytearray]] = {}
        self._listeners: dict[str, Heard] = {}
        self._subscriptions: list[Subscription] = []
        self._wanted = asyncio.Event()
        self._ended = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._last_fault = "it did not answer"

    @property
    def connected(self) -> bool:
        return self._client.is_connected

    async def open(self, url: str) -> None:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await self._connect(url)
        except (TimeoutError, nats.errors.Error) as error:
            cause = self._last_fault if isinstance(error, TimeoutError) else cause_of(error)
            raise OperatorError(f"Cannot connect to NATS: {cause}. Check --nats-url.") from None
        self._tasks = [asyncio.create_task(work) for work in (self._keep_sending(), self._keep_open(url))]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            with suppress(*_BROKEN):
                async with asyncio.timeout(1):
                    for subscription in self._subscriptions:  # what is on its way still gets an answer
                        await subscription.drain()  # type: ignore[no-untyped-call]
                    await self._send_waiting()
            with suppress(*_BROKEN):
                await self._client.close()

    async def listen(self, topic: str, heard: Heard) -> None:
        self._listeners[topic] = heard
        await self._subscribe(topic, heard)
        await self._client.flush(_CONNECT_SECONDS)

    def announce(self, topic: str, line: bytes) -> None:
        """To every other node. Lines announced together travel as one message."""
        messages = self._lines.setdefault(self._prefix + topic, [bytearray()])
        if messages[-1] and len(messages[-1]) + len(line) > _MAX_MESSAGE_BYTES:
            messages.append(bytearray())
        messages[-1] += line
        self._wanted.set()

    def reply(self, inbox: str, message: bytes) -> None:
        self._outbox.append((inbox, message))
        self._wanted.set()

    async def ask(self, topic: str, message: bytes) -> bytes:
        """Raises `Moved` if the message reached nobody, and `unavailable` if that is not known."""
        if not self.connected:
            raise Moved
        try:
            return (await self._client.request(self._prefix + topic, message, ANSWER_SECONDS)).data
        except nats.errors.NoRespondersError:
            raise Moved from None
        except _BROKEN:
            raise unavailable("The node that runs this table did not answer.") from None

    async def _connect(self, url: str) -> None:
        async def fault(error: Exception) -> None:
            # NATS hangs up on a wrong password, and the reset can overtake its explanation.
            if not (isinstance(error, ConnectionError) and not self._tasks and "Auth" in self._last_fault):
                self._last_fault = cause_of(error)

        async def lost() -> None:
            if not self._client.is_closed:
                log.error("the connection to NATS is lost", extra={"cause": self._last_fault})

        async def back() -> None:
            log.info("the connection to NATS is back")

        async def ended() -> None:
            self._ended.set()

        await self._client.connect(
            url.split(",") if "," in url else url,
            error_cb=fault,
            disconnected_cb=lost,
            reconnected_cb=back,
            closed_cb=ended,
            no_echo=True,
            max_reconnect_attempts=-1,
            reconnect_time_wait=_RECONNECT_SECONDS,  # type: ignore[arg-type]
            ping_interval=2,
            max_outstanding_pings=3,
            pending_size=0,  # a command kept through an outage would arrive after its sender gave up
        )

    async def _keep_open(self, url: str) -> None:
        """The client reconnects by itself, except when NATS ends the connection with an error."""
        while await self._ended.wait():
            cause = cause_of(self._client.last_error or ConnectionError())
            log.error("NATS has ended the connection", extra={"cause": cause})
            self._ended.clear()
            self._client, self._subscriptions = Client(), []
            try:
                await self._connect(url)
                for topic, heard in self._listeners.items():
                    await self._subscribe(topic, heard)
            except _BROKEN:
                await asyncio.sleep(_RECONNECT_SECONDS)
                self._ended.set()
            else:
                log.info("the connection to NATS is back")

    async def _subscribe(self, topic: str, heard: Heard) -> None:
        async def deliver(message: Msg) -> None:
            try:
                heard(message.data, message.reply)
            except Exception:
                log.exception("a message from another node could not be handled")

        subscription = await self._client.subscribe(
            self._prefix + topic, cb=deliver, pending_msgs_limit=MAX_WAITING_MESSAGES
        )
        self._subscriptions.append(subscription)

    async def _keep_sending(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            await self._send_waiting()

    async def _send_waiting(self) -> None:
        """Announcements go first, so that a bet's event is there by the time of its receipt."""
        lines, self._lines = self._lines, {}
        announced = [(subject, bytes(message)) for subject, messages in lines.items() for message in messages]
        self._outbox.extendleft(reversed(announced))
        while self._outbox:
            with suppress(*_BROKEN):
                await self._client.publish(*self._outbox.popleft())
