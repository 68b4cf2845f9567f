"""A WebSocket below ASGI: uvicorn's protocol, with a direct way out and a direct way in.

Through ASGI, each socket would need a queue and a task to send with, every event would be framed again for
each socket, every bet would wake a task, and a client that stopped reading would block `send` and `close` for
ever. Here a frame is made once and written straight to each transport, whose buffer is the bounded outbox.
"""

import asyncio
import socket
import struct
from collections.abc import Callable

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request

from gamehouse.protocol.socket import CloseCode
from gamehouse_server.house.feed import News

EXTENSION = "gamehouse.wire"
OUTBOX_BYTES = 256 * 1024
_KERNEL_OUTBOX_BYTES = 64 * 1024  # left alone, the kernel would keep megabytes more for a stalled reader
_LINGER_SECONDS = 10  # for a closed socket's reader to take what is left

# RFC 6455, section 5.2
_FINAL, _MASKED, _TEXT = 0x80, 0x80, 0x1
_SHORT_HEADER_BYTES = 6  # with a client's mask
_MEDIUM_HEADER = struct.Struct("!BBH")


def text_frame(text: bytes) -> bytes:
    if 126 <= len(text) < 2**16:  # nearly all are
        return _MEDIUM_HEADER.pack(_FINAL | _TEXT, 126, len(text)) + text
    return Frame(Opcode.TEXT, text).serialize(mask=False)


class Wire(WebSocketsSansIOProtocol):
    # Offered each text message first. Once it declines one it is dropped, so that nothing overtakes that
    # message on its way through ASGI.
    shortcut: Callable[[bytes], bool] | None = None

    # Whether every read so far has been one whole frame, so that the parser is waiting for the next.
    _between_frames = True
    _stalled = False  # the outbox is full

    def data_received(self, data: bytes) -> None:
        """A bet nearly always arrives as one short text frame in one read, which needs no parser."""
        if self._between_frames and self.handshake_initiated:
            length = len(data) - _SHORT_HEADER_BYTES
            if not (0 <= length < 126 and data[0] & _FINAL and data[1] == _MASKED | length):
                self._between_frames = False
            elif (
                data[0] == _FINAL | _TEXT and self.shortcut and self.shortcut(apply_mask(data[6:], data[2:6]))
            ):
                return
        super().data_received(data)

    def write_news(self, news: News) -> None:
        news.frame = frame = news.frame or text_frame(news.events)
        if self._stalled or self.close_sent or self.transport.is_closing():
            self.write(frame)
        else:
            self.transport.write(frame)

    def write(self, frame: bytes) -> None:
        if self._stalled:
            self.hang_up(CloseCode.SLOW_READER, "Too slow. Resume with ?after=SEQ.")
        elif not (self.close_sent or self.transport.is_closing()):
            self.transport.write(frame)

    def hang_up(self, code: int, reason: str) -> None:
        """Starts the closing handshake, and tells the application at once."""
        if self.close_sent or self.transport.is_closing():
            return
        self.close_sent, self.shortcut = True, None
        self.conn.send_close(code, reason)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code, "reason": reason})
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()
        self._linger()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"wire": self}
            self.transport.set_write_buffer_limits(OUTBOX_BYTES)
            self.transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_OUTBOX_BYTES
            )

    def send_receive_event_to_app(self) -> None:
        whole_text = len(self.frames) == 1 and self.curr_msg_data_type == "text"
        if self.shortcut and whole_text and not self.close_sent and self.shortcut(self.frames[0]):
            self.frames.clear()
        else:
            self.shortcut = None
            super().send_receive_event_to_app()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stalled = False

    def handle_cont(self, event: Frame) -> None:
        if event.data or event.fin:  # empty fragments count toward no limit, so they are not kept
            super().handle_cont(event)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # breaks a cycle, so that the memory is freed at once

    def handle_ping(self) -> None:
        if self.writable.is_set():
            super().handle_ping()
        else:
            self.transport.abort()  # it sends pings and reads no pongs

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._linger()

    def on_task_complete(self, task: "asyncio.Task[None]") -> None:
        super().on_task_complete(task)
        self.shortcut = None
        self.scope["extensions"].clear()  # breaks the cycle, so that the memory is freed at once
        self._linger()

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def _linger(self) -> None:
        """Closing a transport waits for its buffer to empty, which a stalled reader's never does."""
        if self.close_timer is None and not self.disconnected:
            self.close_timer = self.loop.call_later(_LINGER_SECONDS, self.transport.abort)
