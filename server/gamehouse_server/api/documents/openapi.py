"""The OpenAPI document of the REST API."""

import json
import re
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from gamehouse.protocol.problems import Problem
from gamehouse_server.api.documents.examples import add_examples

_DESCRIPTION = """\
Number-betting games for play money, at shared tables. To play a round: sign up, take a seat, place a bet.

Money is whole cents, in fields that end in `_cents`. Times are RFC 3339, in UTC. A refusal is \
`application/problem+json`, with a stable `code`. After `unavailable` the outcome is unknown: send the same \
request again, with the same `Idempotency-Key`. Ignore fields and event types that you do not know.

A table's WebSocket is described in [asyncapi.json](asyncapi.json).
"""
_TAGS = {
    "accounts": "Players, guests, logins, and the limits that players set on themselves.",
    "tables": "The lobby, seats, bets and events.",
    "cashier": "Deposits, payouts, statements and standings.",
    "house": "What the house says about itself.",
    "admin": "For the operator, with the admin token.",
}
# Generated clients name their classes after the schemas, and pydantic's names for a generic are unusable.
_GENERIC_PAGE = re.compile(r"\bPage(?:_|\[)(?:(Annotated)[^\"]*|([A-Za-z]+)(?:_|\]))")


def openapi_document(app: FastAPI) -> dict[str, Any]:
    raw = get_openapi(
        title=app.title,
        version=app.version,
        description=_DESCRIPTION,
        routes=app.routes,
        servers=[{"url": "."}],
        tags=[{"name": name, "description": text} for name, text in _TAGS.items()],
    )
    document: dict[str, Any] = json.loads(
        _GENERIC_PAGE.sub(lambda page: f"{page[2] or 'Event'}Page", json.dumps(raw))
    )
    schemas = document["components"]["schemas"]
    schemas["Problem"] = Problem.model_json_schema(mode="serialization")
    add_examples(schemas)
    return document
