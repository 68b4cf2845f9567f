"""One kept-alive HTTP connection.

httpx spends over ten times more CPU on a request than this does, and its pool slows with every connection
in it, so a load test built on it would measure itself.
"""

import asyncio
import ssl
from collections.abc import Mapping
from urllib.parse import urlsplit

import httptools

_READ_BYTES = 65_536


class Address:
    def __init__(self, server: str) -> None:
        url = urlsplit(server)
        self.tls = ssl.create_default_context() if url.scheme == "https" else None
        self.host, self.port = url.hostname, url.port or (443 if self.tls else 80)
        self.authority, self.prefix = url.netloc.encode("idna").decode(), url.path
        self.socket_url = f"ws{server.removeprefix('http')}"


class _Answer:
    """httptools calls the `on_` methods."""

    def __init__(self) -> None:
        self.body = b""
        self.complete = False

    def on_body(self, body: bytes) -> None:
        self.body += body

    def on_message_complete(self) -> None:
        self.complete = True


class Connection:
    """Connects when it is needed, and again after a failure. It carries one request at a time."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def open(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            address = self._address
            self._streams = await asyncio.open_connection(address.host, address.port, ssl=address.tls)
        return self._streams

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def exchange(
        self, method: str, path: str, headers: Mapping[str, str], body: bytes
    ) -> tuple[int, bytes]:
        """The answer's status and body. Every failure is an OSError."""
        lines = [
            f"{method} {self._address.prefix}{path} HTTP/1.1",
            f"Host: {self._address.authority}",
            "Content-Type: application/json",
            f"Content-Length: {len(body)}",
            *(f"{name}: {value}" for name, value in headers.items()),
            "\r\n",
        ]
        reader, writer = await self.open()
        answer = _Answer()
        parser = httptools.HttpResponseParser(answer)
        try:
            if writer.is_closing():
                raise ConnectionResetError
            writer.write("\r\n".join(lines).encode() + body)
            while not answer.complete:
                if not (received := await reader.read(_READ_BYTES)):
                    raise ConnectionResetError
                parser.feed_data(received)
        except httptools.HttpParserError as error:
            raise ConnectionError from error
        finally:
            if not answer.complete:  # what is left of it would be taken for the next answer
                self.close()
        return parser.get_status_code(), answer.body
