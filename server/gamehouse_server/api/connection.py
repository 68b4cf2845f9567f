"""An HTTP connection below ASGI: uvicorn's protocol, with the limits that it lacks.

Left alone, it keeps a header of any length, queues any number of pipelined requests, and waits for ever
for a request to arrive or for an answer to be taken.
"""

import asyncio
from contextlib import ExitStack
from typing import Any

from fastapi import FastAPI
from starlette.requests import HTTPConnection
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

from gamehouse_server.api import limits
from gamehouse_server.api.problems import problem
from gamehouse_server.rules.refusal import Refusal

_TOO_LARGE = f"A request's line and headers may be at most {limits.MAX_HEAD_BYTES} bytes."


class Connection(HttpToolsProtocol):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._application: FastAPI = self.config.app  # type: ignore[assignment]
        self._place = ExitStack()
        self._room_bytes = limits.MAX_HEAD_BYTES  # for a head, or for what frames a chunk of body
        self._arriving = True
        self._listening = True
        self._under_way: RequestResponseCycle | None = None
        self._arrival_timer: asyncio.TimerHandle | None = None
        self._answer_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._arrival_timer = self._countdown()
        limiter: limits.Limiter = self._application.state.limiter
        try:
            self._place.enter_context(limiter.connection(self.client[0] if self.client else ""))
        except Refusal as refusal:
            self._refuse(refusal)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        self._unset_keepalive_if_required()  # after a reset, uvicorn's timer would keep all this in memory
        if self._under_way and self.pipeline:  # uvicorn tells only the last request in the line
            self._under_way.disconnected = True
            self._under_way.message_event.set()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._release()
        super().handle_websocket_upgrade()
        del self.parser  # breaks a cycle, so that the memory is freed at once

    def shutdown(self) -> None:
        if self._arriving and self.cycle and not self.cycle.response_complete and not self.pipeline:
            self.transport.abort()  # nothing has been done for it yet, and its body may never come
        else:
            super().shutdown()

    def data_received(self, data: bytes) -> None:
        while data and self._listening and not self.transport.is_closing():
            piece, data = data[: self._room_bytes], data[self._room_bytes :]
            self._room_bytes -= len(piece)
            self._arriving = True
            super().data_received(piece)
            if not self._room_bytes:
                self._refuse(Refusal("too_large", _TOO_LARGE))
            elif len(self.pipeline) >= limits.MAX_PIPELINED_REQUESTS:
                self.pipeline[-limits.MAX_PIPELINED_REQUESTS + 1][0].keep_alive = False
                self._listening = False
            if self._listening and (self._arriving or (self.cycle and self.cycle.response_complete)):
                self._arrival_timer = self._arrival_timer or self._countdown()

    def on_message_begin(self) -> None:
        self._arriving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._room_bytes = limits.MAX_HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room_bytes = limits.MAX_HEAD_BYTES  # the gate limits a body
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._room_bytes, self._arriving = limits.MAX_HEAD_BYTES, False
        _cancel(self._arrival_timer)
        self._arrival_timer = None
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._answer_timer = self._answer_timer or self._countdown()
        super().pause_writing()

    def resume_writing(self) -> None:
        if not self.transport.is_closing():
            _cancel(self._answer_timer)
            self._answer_timer = None
        super().resume_writing()

    def on_response_complete(self) -> None:
        if self.transport.is_closing() and self.transport.get_write_buffer_size():
            self._answer_timer = self._answer_timer or self._countdown()
        super().on_response_complete()

    def timeout_keep_alive_handler(self) -> None:
        self.transport.abort()  # closing would wait for a stalled reader

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._under_way = cycle
        super()._start_asgi_task(cycle, app)

    def _refuse(self, refusal: Refusal) -> None:
        """Answers, then drops what still comes: to close on unread input may reset the answer away."""
        self._listening = False
        if self.cycle and not self.cycle.response_complete:
            self.transport.abort()  # an answer now would be taken for that of the request under way
            return
        self._arrival_timer = self._arrival_timer or self._countdown()
        caller = HTTPConnection({"type": "http", "app": self._application})
        answer = problem(caller, refusal, {"Connection": "close"})
        headers = b"".join(b"%s: %s\r\n" % header for header in answer.raw_headers)
        self.transport.write(STATUS_LINE[answer.status_code] + headers + b"\r\n" + answer.body)
        self.transport.write_eof()

    def _countdown(self) -> asyncio.TimerHandle:
        return self.loop.call_later(limits.STALL_SECONDS, self.transport.abort)

    def _release(self) -> None:
        self._listening = False
        self._place.close()
        _cancel(self._arrival_timer)
        _cancel(self._answer_timer)


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()
