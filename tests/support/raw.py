"""Bare TCP to a house, for clients that stall, vanish or break the protocol."""

import socket
import struct
from http.client import HTTPResponse

import httpx

from tests.support.waiting import PATIENCE_SECONDS


def dial(house, first_bytes=b"", source="127.0.0.1"):
    """A connection with a small receive buffer, so that not reading is soon felt."""
    tcp = socket.socket()
    tcp.settimeout(PATIENCE_SECONDS)
    tcp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    tcp.bind((source, 0))
    tcp.connect(("127.0.0.1", house.settings["port"]))
    tcp.sendall(first_bytes)
    return tcp


def request(method, path, headers=None, body=b""):
    headers = {"Host": "house"} | (headers or {})
    if body:
        headers |= {"Content-Type": "application/json", "Content-Length": len(body)}
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body


def handshake(path, headers=None):
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        "Sec-WebSocket-Extensions": "permessage-deflate; client_max_window_bits",
    }
    return request("GET", path, upgrade | (headers or {}))


def response_on(tcp):
    with HTTPResponse(tcp) as reading:
        reading.begin()
        return httpx.Response(reading.status, headers=reading.getheaders(), content=reading.read())


def mute_socket(house, path, headers=None):
    """An open WebSocket that answers no ping and reads no more: what a frozen relay leaves at the house."""
    tcp = dial(house, handshake(path, headers))
    assert response_on(tcp).status_code == 101
    return tcp


def reset(tcp):
    tcp.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    tcp.close()


def read_to_end(tcp, until=None):
    """All that the house sends before it closes or resets the connection, or `until` is among it."""
    received = bytearray()
    try:
        while not (until and until in received) and (chunk := tcp.recv(65536)):
            received += chunk
    except ConnectionError:
        pass
    return bytes(received)
