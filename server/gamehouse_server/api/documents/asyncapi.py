"""The AsyncAPI document of a table's WebSocket."""

from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from gamehouse.protocol.events import AnyEvent
from gamehouse.protocol.socket import (
    Ack,
    Authenticated,
    AuthMessage,
    BetMessage,
    CloseCode,
    ErrorMessage,
    Snapshot,
)
from gamehouse.protocol.tables import INVITE_HEADER
from gamehouse_server.api import limits
from gamehouse_server.api.documents.examples import add_examples
from gamehouse_server.api.socket import PATH

_FROM_CLIENT: list[type[BaseModel]] = [BetMessage, AuthMessage]
_FROM_SERVER: list[type[BaseModel]] = [*get_args(AnyEvent), Snapshot, Authenticated, Ack, ErrorMessage]
_CLOSE_CODES = ", ".join(f"{code} {code.name.lower().replace('_', ' ')}" for code in CloseCode)
_CHANNEL = f"""\
Credentials go in the headers or, from a browser, in an `auth` message; never in the URL. A public table \
streams at once, to anyone. Any other sends nothing until it is authorised, and waits \
{limits.AUTH_WAIT_SECONDS} s for that.

A client's frame is one JSON object, of at most {limits.MAX_FRAME_BYTES} bytes. A server's frame is a JSON \
array of messages. Ignore types and fields that you do not know.

Close codes: {_CLOSE_CODES}.
"""


def asyncapi_document(version: str) -> dict[str, Any]:
    schemas = _schemas()
    frame = {"type": "array", "items": {"oneOf": [_schema_of(model) for model in _FROM_SERVER]}}
    messages = {
        "bet": {"summary": "The seat's turn.", "payload": _schema_of(BetMessage)},
        "auth": {"summary": "A token, an invite, or both.", "payload": _schema_of(AuthMessage)},
        "frame": {"summary": "Events in order of `seq`, or answers to this socket alone.", "payload": frame},
    }
    after = "The last `seq` already seen: every later event follows. Without it, a snapshot comes first."
    handshake = {
        "method": "GET",
        "query": _object(after={"type": "integer", "minimum": 0, "description": after}),
        "headers": _object(
            Authorization={"type": "string", "description": "`Bearer TOKEN`"},
            **{INVITE_HEADER: {"type": "string", "description": "A private table's invite."}},
        ),
    }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Game House table socket",
            "version": version,
            "description": "A table's events out, and bets in.",
        },
        "defaultContentType": "application/json",
        "servers": {
            "house": {
                "host": "{host}",
                "protocol": "ws",
                "variables": {"host": {"default": "127.0.0.1:8000"}},
            }
        },
        "channels": {
            "table": {
                "address": PATH,
                "description": _CHANNEL,
                "parameters": {"table_id": {"description": "The table's number."}},
                "messages": messages,
                "bindings": {"ws": handshake},
            }
        },
        "operations": {
            "takeBet": _operation("receive", "bet"),
            "authenticate": _operation("receive", "auth"),
            "sendEvents": _operation("send", "frame"),
        },
        "components": {"schemas": schemas},
    }


def _schemas() -> dict[str, Any]:
    _, found = models_json_schema(
        [
            *((model, "validation") for model in _FROM_CLIENT),
            *((model, "serialization") for model in _FROM_SERVER),
        ],
        ref_template="#/components/schemas/{model}",
    )
    schemas: dict[str, Any] = found["$defs"]
    for model in _FROM_CLIENT:  # Python fills `type` in, but the wire must carry it
        schemas[model.__name__].setdefault("required", []).append("type")
    add_examples(schemas)
    return schemas


def _schema_of(model: type[BaseModel]) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{model.__name__}"}


def _object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties}


def _operation(action: str, message: str) -> dict[str, Any]:
    """Actions are the server's: it receives what a client sends."""
    channel = "#/channels/table"
    return {
        "action": action,
        "channel": {"$ref": channel},
        "messages": [{"$ref": f"{channel}/messages/{message}"}],
    }
