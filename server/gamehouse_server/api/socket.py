"""A table's WebSocket: its events out, and bets in."""

import asyncio
import re
import time
from contextlib import suppress
from functools import partial

from fastapi.security.utils import get_authorization_scheme_param
from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from gamehouse.protocol.events import BetPlaced
from gamehouse.protocol.fields import MAX_ID
from gamehouse.protocol.socket import (
    Ack,
    Authenticated,
    AuthMessage,
    BetMessage,
    ClientMessage,
    CloseCode,
    ErrorMessage,
    MessageId,
    Snapshot,
)
from gamehouse.protocol.tables import INVITE_HEADER
from gamehouse_server.api import limits
from gamehouse_server.api.problems import first_fault, problem
from gamehouse_server.api.wire import EXTENSION, Wire, text_frame
from gamehouse_server.house.codes import invite_key
from gamehouse_server.house.commands import Bet
from gamehouse_server.house.feed import Listener, json_array
from gamehouse_server.house.follower import Follower
from gamehouse_server.house.house import House
from gamehouse_server.rules.refusal import Refusal, invalid, not_found
from gamehouse_server.rules.views import table_view
from gamehouse_server.store import tables
from gamehouse_server.store.tables import Viewer

PATH = "/v1/tables/{table_id}/ws"

_MAX_BETS_UNDER_WAY = 4  # past this a socket is not read until its next bet has been answered
_CLOSE_CODES = {
    "unauthenticated": CloseCode.UNAUTHENTICATED,
    "forbidden": CloseCode.UNAUTHENTICATED,
    "not_found": CloseCode.NOT_FOUND,
}
_parse = TypeAdapter[BetMessage | AuthMessage](ClientMessage).validator.validate_json


class _OnlyId(BaseModel):
    id: MessageId | None = None


async def serve_socket(websocket: WebSocket) -> None:
    limiter: limits.Limiter = websocket.app.state.limiter
    address, socket = limiter.address_of(websocket), TableSocket(websocket)
    try:
        limiter.spend(limits.REQUESTS, address)
        with limiter.stream(address), socket.house.services.metrics.sockets.track_inprogress():
            await socket.serve()
    except Refusal as refusal:
        with suppress(WebSocketDisconnect, OSError):
            await socket.turn_away(refusal)
    except (WebSocketDisconnect, OSError):
        pass  # the client went during the handshake
    finally:
        socket.release()


class TableSocket:
    def __init__(self, websocket: WebSocket) -> None:
        self.house: House = websocket.app.state.house
        self._websocket = websocket
        self._wire: Wire = websocket.scope["extensions"][EXTENSION]["wire"]
        self._table_id = 0
        self._after: int | None = None
        self._viewer = Viewer()
        self._follower: Follower | None = None
        self._bets_under_way = 0
        self._reconsidering: set[asyncio.Task[None]] | None = None
        self._refusals = 0
        self._refusals_since = 0.0

    async def serve(self) -> None:
        websocket = self._websocket
        self._read_url()
        scheme, token = get_authorization_scheme_param(websocket.headers.get("authorization"))
        await self._identify(
            token if scheme.lower() == "bearer" else None, websocket.headers.get(INVITE_HEADER)
        )
        may_read = self._viewer != Viewer() or await self.house.read(tables.is_public, self._table_id)
        await websocket.accept()
        if may_read:
            await self._follow()
        else:
            await self._await_credentials()
        while await self._take_message():
            pass

    async def turn_away(self, refusal: Refusal) -> None:
        """Ends the connection: by a close code if the refusal has one, or else as HTTP if it still can."""
        code = _CLOSE_CODES.get(refusal.code)
        if self._websocket.application_state == WebSocketState.CONNECTING:
            if code is None:
                await self._websocket.send_denial_response(problem(self._websocket, refusal))
                return
            await self._websocket.accept()
        if code is None:
            self._refuse(refusal, None)
        self._wire.hang_up(code or CloseCode.SLOW_READER, refusal.code)  # 1013 is also "try again later"

    def release(self) -> None:
        if self._follower:
            self._follower.stop()
            self._follower = None
        self._log_out()

    # What a follower needs.

    @property
    def send_news(self) -> Listener:
        return self._wire.write_news

    def send(self, messages: bytes) -> None:
        self._wire.write(text_frame(messages))

    async def drained(self) -> None:
        await self._wire.writable.wait()

    def table_closed(self) -> None:
        # After this turn of the loop, which may still owe the socket an ack.
        asyncio.get_running_loop().call_soon(
            self._wire.hang_up, CloseCode.TABLE_CLOSED, "The table has closed."
        )

    # Getting in.

    def _read_url(self) -> None:
        table_id, after = self._websocket.path_params["table_id"], self._websocket.query_params.get("after")
        if not re.fullmatch(r"[0-9]{1,10}", table_id) or int(table_id) > MAX_ID:
            raise not_found("table")
        if after is not None and not re.fullmatch(r"[0-9]{1,15}", after):
            raise invalid("after", "must be a whole number, 0 or more")
        self._table_id, self._after = int(table_id), None if after is None else int(after)

    async def _identify(self, token: str | None, invite: str | None) -> None:
        presence, player_id = self.house.presence, self._viewer.player_id
        if token:
            evictions = presence.evictions
            caller = await self.house.accounts.identify(token)
            self._log_out()
            player_id = caller.account.id
            if presence.count(player_id) >= limits.MAX_SOCKETS_PER_PLAYER:
                detail = f"You already have {limits.MAX_SOCKETS_PER_PLAYER} sockets open."
                raise Refusal("rate_limited", detail, retry_after_seconds=5)
            presence.enter(player_id, caller.token_hash, self._evicted)
            self._viewer = Viewer(player_id, self._viewer.invite)
            if evictions != presence.evictions:  # one of them may have been for this token
                await self.house.accounts.identify(token)
        self._viewer = Viewer(player_id, invite_key(invite) or self._viewer.invite)

    def _log_out(self) -> None:
        if self._viewer.player_id:
            self.house.presence.leave(self._viewer.player_id, self._evicted)
            self._viewer = Viewer(None, self._viewer.invite)

    def _evicted(self) -> None:
        self._log_out()
        if self._websocket.application_state == WebSocketState.CONNECTED:
            self._wire.hang_up(CloseCode.UNAUTHENTICATED, "This login has ended.")

    async def _await_credentials(self) -> None:
        try:
            async with asyncio.timeout(limits.AUTH_WAIT_SECONDS):
                while self._follower is None:
                    if not await self._take_message():
                        raise WebSocketDisconnect
        except TimeoutError:
            raise Refusal("unauthenticated", "This table needs a token or an invite.") from None

    async def _follow(self, greeting: BaseModel | None = None) -> None:
        stored = await self.house.read(tables.load_for, self._table_id, self._viewer)
        if greeting:
            self._say(greeting)
        if self._follower:
            return
        if self._after is None:
            self._after = stored.state.seq
            self._say(Snapshot(seq=self._after, table=table_view(stored.state)))
        self._follower = Follower(self.house.feed, self.house.read, self._table_id, self._after, self)

    # Messages.

    async def _take_message(self) -> bool:
        """The slow way in, one message at a time. False once the socket has closed."""
        if self._viewer.player_id and self._wire.queue.empty():
            self._wire.shortcut = self._take_bet
        received = await self._websocket.receive()
        if received["type"] == "websocket.disconnect" or self._wire.close_sent:
            return False
        text = received.get("text")
        try:
            message = _parse(text or "")
        except ValidationError as error:
            fault = invalid("frame", "must be text") if text is None else first_fault(error.errors())
            self._refuse(fault, _id_in(text))
            return True
        if isinstance(message, AuthMessage):
            await self._identify(message.token, message.invite)
            await self._follow(Authenticated())
        elif player_id := self._viewer.player_id:
            try:
                placed, _ = await self.house.betting.place(
                    self._table_id, Bet(player_id, message), self._viewer.invite
                )
                self._acknowledge(message, placed)
            except Refusal as refusal:
                self._refuse(refusal, message.id)
        else:
            self._refuse(Refusal("unauthenticated", "Send a token before betting."), message.id)
        return True

    def _take_bet(self, text: bytes) -> bool:
        """The fast way in: a well-formed bet goes straight to its table."""
        player_id = self._viewer.player_id
        if player_id is None or self._bets_under_way >= _MAX_BETS_UNDER_WAY:
            return False
        try:
            message = _parse(text)
        except ValidationError:
            return False
        if type(message) is not BetMessage:
            return False
        self._bets_under_way += 1
        bet = Bet(player_id, message)
        self.house.floor.tell(self._table_id, bet, partial(self._answered, bet, message))
        return True

    def _answered(self, bet: Bet, message: BetMessage, reply: BetPlaced | Refusal) -> None:
        if isinstance(reply, Refusal):
            task = asyncio.create_task(self._reconsider(bet, message, reply))
            self._reconsidering = tasks = self._reconsidering or set()
            tasks.add(task)
            task.add_done_callback(tasks.discard)
        else:
            self._bets_under_way -= 1
            self._acknowledge(message, reply)

    async def _reconsider(self, bet: Bet, message: BetMessage, refusal: Refusal) -> None:
        try:
            self._acknowledge(
                message,
                await self.house.betting.reconsider(self._table_id, bet, self._viewer.invite, refusal),
            )
        except Refusal as final:
            self._refuse(final, message.id)
        finally:
            self._bets_under_way -= 1

    def _acknowledge(self, message: BetMessage, placed: BetPlaced) -> None:
        if message.id is not None:
            self._say(Ack(id=message.id, seq=placed.seq))

    def _refuse(self, refusal: Refusal, message_id: MessageId | None) -> None:
        self.house.services.metrics.refusals.labels(refusal.code).inc()
        self._say(ErrorMessage(id=message_id, **refusal.body.model_dump()))
        if (now := time.monotonic()) - self._refusals_since > limits.REFUSED_MESSAGES_SECONDS:
            self._refusals, self._refusals_since = 0, now
        self._refusals += refusal.code != "unavailable"  # which is the house's fault
        if self._refusals > limits.MAX_REFUSED_MESSAGES:
            self._wire.hang_up(CloseCode.TOO_MANY_REFUSALS, "Too many refused messages.")

    def _say(self, message: BaseModel) -> None:
        self.send(json_array([message.model_dump_json()]))


def _id_in(text: str | None) -> MessageId | None:
    """So that even a malformed bet's error can be matched to it."""
    try:
        return _OnlyId.model_validate_json(text or "").id
    except ValidationError:
        return None
