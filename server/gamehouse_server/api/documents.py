"""The API's own description, and the page that shows it. Every link is relative, for a proxy's sub-path."""

from functools import cache
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from gamehouse.protocol.problems import Problem

_DESCRIPTION = """\
Number-betting games for play money, at shared tables.

Money is whole cents, in fields that end in `_cents`. Times are RFC 3339, in UTC. A refusal is \
`application/problem+json`, with a stable `code`. After `unavailable` the outcome is unknown: send the same \
request again, with the same `Idempotency-Key`.
"""


def openapi_document(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(
        title=app.title,
        version=app.version,
        description=_DESCRIPTION,
        routes=app.routes,
        servers=[{"url": "."}],
    )
    document["components"]["schemas"]["Problem"] = Problem.model_json_schema(mode="serialization")
    return document


def add_documents(app: FastAPI) -> None:
    built = cache(lambda: openapi_document(app))

    async def openapi(request: Request) -> Response:
        return JSONResponse(built())

    async def docs(request: Request) -> Response:
        return get_swagger_ui_html(
            openapi_url="openapi.json",
            title=f"{app.title} API",
            swagger_js_url="docs/swagger-ui-bundle.js",
            swagger_css_url="docs/swagger-ui.css",
            swagger_favicon_url="docs/favicon.png",
        )

    app.add_route("/openapi.json", openapi, include_in_schema=False)
    app.add_route("/docs", docs, include_in_schema=False)
    app.mount("/docs", StaticFiles(packages=[("fastapi_offline", "static")]))
