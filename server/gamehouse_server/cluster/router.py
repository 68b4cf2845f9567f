"""Gets each command to its table's owner, and waits out a change of owner."""

import asyncio
import logging
from functools import partial
from typing import Any

from gamehouse_server.cluster import messages
from gamehouse_server.cluster.bus import Bus
from gamehouse_server.house.commands import Answered, AnyCommand
from gamehouse_server.house.floor import Floor
from gamehouse_server.house.services import Services
from gamehouse_server.rules.refusal import Moved, Refusal, unavailable
from gamehouse_server.store import leases
from gamehouse_server.store.writer import settle

log = logging.getLogger("gamehouse.cluster")

MAX_COMMANDS_UNDER_WAY = 20_000
MAX_OWNERS_KNOWN = 100_000
_PATIENCE_SECONDS = 6  # a takeover fits in this, so a player meets a pause rather than an error
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.01, 0.2


class Router:
    def __init__(self, node: str, services: Services, floor: Floor, bus: Bus) -> None:
        self._node = node
        self._services = services
        self._floor = floor
        self._bus = bus
        self._owners: dict[int, str] = {}  # as last known: a node that is told wrongly says so
        self._under_way: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        await self._bus.listen(f"node.{self._node}", self._hear)

    def stop(self) -> None:
        for task in self._under_way:
            task.cancel()

    def tell(self, table_id: int, command: AnyCommand, answered: Answered) -> None:
        if self._floor.runs(table_id):
            self._floor.tell_here(table_id, command, partial(self._unless_moved, table_id, command, answered))
        else:
            self._send(table_id, command, answered)

    def _hear(self, message: bytes, inbox: str) -> None:
        table_id, command = messages.read_command(message)
        self._floor.tell_here(
            table_id, command, lambda reply: self._bus.reply(inbox, messages.write_reply(command, reply))
        )

    def _unless_moved(self, table_id: int, command: AnyCommand, answered: Answered, reply: Any) -> None:
        if isinstance(reply, Moved):
            self._send(table_id, command, answered)
        else:
            answered(reply)

    def _send(self, table_id: int, command: AnyCommand, answered: Answered) -> None:
        if len(self._under_way) >= MAX_COMMANDS_UNDER_WAY:
            answered(unavailable("The house is too busy."))
            return
        task = asyncio.create_task(self._deliver(table_id, command, answered))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    async def _deliver(self, table_id: int, command: AnyCommand, answered: Answered) -> None:
        loop, pause = asyncio.get_running_loop(), _FIRST_PAUSE_SECONDS
        give_up_at, reply = loop.time() + _PATIENCE_SECONDS, Moved()
        try:
            while isinstance(reply := await self._try(table_id, command), Moved) and loop.time() < give_up_at:
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        except Exception:
            log.exception("a command could not be delivered", extra={"table_id": table_id})
        finally:
            answered(reply)

    async def _try(self, table_id: int, command: AnyCommand) -> Any:
        try:
            owner = self._owners.get(table_id) or await self._look_up(table_id)
            if owner == self._node:
                self._owners.pop(table_id, None)
                answer = asyncio.get_running_loop().create_future()
                self._floor.tell_here(table_id, command, partial(settle, answer))
                return await answer
            reply = messages.read_reply(
                command, await self._bus.ask(f"node.{owner}", messages.write_command(table_id, command))
            )
        except Refusal as refusal:
            reply = refusal
        if isinstance(reply, Refusal) and reply.code in ("unavailable", "table_closed"):
            self._owners.pop(table_id, None)
        return reply

    async def _look_up(self, table_id: int) -> str:
        owner = await self._services.read(leases.owner_of, table_id, self._node)
        if owner is None:
            raise Moved
        if len(self._owners) >= MAX_OWNERS_KNOWN:
            self._owners.clear()
        self._owners[table_id] = owner
        return owner
