"""The two ways to take a turn. `bet` returns with the receipt, and `result` once the round has settled."""

import asyncio
from abc import ABC, abstractmethod

from pydantic_core import from_json, to_json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from gamehouse.loadtest.connection import Connection
from gamehouse.loadtest.requests import PATIENCE_SECONDS, Json, Requests
from gamehouse.loadtest.seat import Seat

WAIT_SECONDS = 10  # for each long poll
_QUEUED_FRAMES = 256  # unread while a player thinks; a full queue would leave the house's pings unanswered


class Channel(ABC):
    def __init__(self, requests: Requests, token: str, seat: Seat, turn_seconds: float) -> None:
        self._requests = requests
        self._token = token
        self._seat = seat
        self._result_seconds = turn_seconds + PATIENCE_SECONDS

    async def open(self) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._open()
        except InvalidStatus as error:
            raise self._requests.refused_with(
                error.response.status_code, bytes(error.response.body)
            ) from None
        except (OSError, WebSocketException) as error:
            raise self._requests.lost(error) from error

    @abstractmethod
    async def _open(self) -> None: ...

    @abstractmethod
    async def bet(self, bet: Json) -> None: ...

    @abstractmethod
    async def result(self, bet: Json) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...


class RestChannel(Channel):
    """The bet is sent without `wait`, so that its latency leaves out the others' thinking."""

    def __init__(self, requests: Requests, token: str, seat: Seat, turn_seconds: float) -> None:
        super().__init__(requests, token, seat, turn_seconds)
        self._connection = Connection(requests.address)

    async def _open(self) -> None:
        await self._connection.open()

    async def bet(self, bet: Json) -> None:
        await self._send(bet, 0)

    async def result(self, bet: Json) -> None:
        try:
            async with asyncio.timeout(self._result_seconds):
                while self._seat.round == bet["round"]:
                    await self._send(bet, WAIT_SECONDS)
        except TimeoutError as error:
            raise self._requests.lost(error) from error

    async def close(self) -> None:
        self._connection.close()

    async def _send(self, bet: Json, wait_seconds: int) -> None:
        path = f"{self._seat.path}/bets?wait={wait_seconds}"
        receipt = await self._requests.send(
            self._connection, "POST", path, self._token, bet, wait_seconds=wait_seconds
        )
        if receipt["settlement"]:
            self._seat.see(receipt["settlement"])


class SocketChannel(Channel):
    _socket: ClientConnection | None = None
    _receipted_round = 0

    async def _open(self) -> None:
        address = self._requests.address
        self._socket = await connect(
            f"{address.socket_url}{self._seat.path}/ws?after={self._seat.seq}",
            additional_headers={"Authorization": f"Bearer {self._token}"},
            ssl=address.tls,
            proxy=None,
            compression=None,
            open_timeout=None,
            ping_interval=None,
            close_timeout=1,
            max_queue=_QUEUED_FRAMES,
        )

    async def bet(self, bet: Json) -> None:
        assert self._socket
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._socket.send(to_json({"type": "bet", **bet}), text=True)
                while self._receipted_round != bet["round"]:
                    await self._read_frame(self._socket)
        except (OSError, WebSocketException) as error:
            raise self._requests.lost(error) from error

    async def result(self, bet: Json) -> None:
        assert self._socket
        try:
            async with asyncio.timeout(self._result_seconds):
                while self._seat.round == bet["round"] and not self._seat.given_up:
                    await self._read_frame(self._socket)
        except (OSError, WebSocketException) as error:
            raise self._requests.lost(error) from error

    async def close(self) -> None:
        if self._socket:
            await self._socket.close()

    async def _read_frame(self, socket: ClientConnection) -> None:
        for message in from_json(await socket.recv(decode=False)):
            match message["type"]:
                case "bet_placed" if not self._seat.given_up:  # or it is the next occupant's
                    if message["seat"] == self._seat.number and not message["auto"]:
                        self._receipted_round = message["round"]
                case "round_settled" | "seat_left":
                    self._seat.see(message)
                case "error":
                    raise self._requests.refused(message)
