"""Serves the documents, and the page that shows one. Every link is relative, for a proxy's sub-path."""

from functools import cache
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles


def add_documents(app: FastAPI) -> None:
    @cache
    def built() -> dict[str, dict[str, Any]]:
        from gamehouse_server.api.documents.asyncapi import asyncapi_document
        from gamehouse_server.api.documents.openapi import openapi_document

        return {"openapi.json": openapi_document(app), "asyncapi.json": asyncapi_document(app.version)}

    async def document(request: Request) -> Response:
        return JSONResponse(built()[request.url.path.rpartition("/")[2]])

    async def docs(request: Request) -> Response:
        return get_swagger_ui_html(
            openapi_url="openapi.json",
            title=f"{app.title} API",
            swagger_js_url="docs/swagger-ui-bundle.js",
            swagger_css_url="docs/swagger-ui.css",
            swagger_favicon_url="docs/favicon.png",
            swagger_ui_parameters={"validatorUrl": None},  # which would send the document to another site
        )

    app.add_route("/openapi.json", document, include_in_schema=False)
    app.add_route("/asyncapi.json", document, include_in_schema=False)
    app.add_route("/docs", docs, include_in_schema=False)
    app.mount("/docs", StaticFiles(packages=[("fastapi_offline", "static")]))
