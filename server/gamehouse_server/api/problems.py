"""Turns every failure into `application/problem+json`, and describes those answers to OpenAPI."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from gamehouse.protocol.problems import STATUS_BY_CODE, Problem
from gamehouse_server.rules.refusal import Refusal, invalid

MEDIA_TYPE = "application/problem+json"
_MAX_FIELD_CHARS = 64  # of an unknown field's name, which is the caller's text


def problem(
    connection: HTTPConnection, refusal: Refusal, headers: Mapping[str, str] | None = None
) -> Response:
    connection.app.state.house.services.metrics.refusals.labels(refusal.code).inc()
    status = HTTPStatus(STATUS_BY_CODE[refusal.code])
    headers = dict(headers or {})
    if refusal.body.retry_after_seconds:
        headers["Retry-After"] = str(refusal.body.retry_after_seconds)
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    body = Problem(title=status.phrase, status=status, **refusal.body.model_dump())
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def first_fault(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    """Names a field and what is wrong with it, and never repeats its value, which may be a password.

    Each error's location starts with where it was found: the body, the query, or a kind of message.
    """
    error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
    if error["type"] == "json_invalid":
        return invalid("body", "is not valid JSON")
    if error["type"].startswith("union_tag"):
        return invalid("type", "must be bet or auth")
    if len(error["loc"]) < 2 and error["type"] != "value_error":
        return invalid("body", "must be a JSON object, sent as application/json")
    name = str(error["loc"][1]) if len(error["loc"]) > 1 else "body"
    field = "".join(char if char.isprintable() else "?" for char in name[:_MAX_FIELD_CHARS])
    plain = {"extra_forbidden": "is not a known field", "missing": "is required"}
    return invalid(field, plain.get(error["type"], error["msg"].removeprefix("Value error, ")))


def refusals(*codes: str) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`: these codes, and those that any request can meet."""
    by_status: dict[int, list[str]] = {}
    for code in dict.fromkeys((*codes, "too_large", "invalid", "rate_limited", "unavailable")):
        by_status.setdefault(STATUS_BY_CODE[code], []).append(f"`{code}`")
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    retry_after = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
    return {
        status: {"description": ", ".join(names), "content": content}
        | ({"headers": retry_after} if status in (429, 503) else {})
        for status, names in sorted(by_status.items())
    }


def answer_failures(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return problem(request, refusal)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return problem(request, first_fault(error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        known = {
            404: Refusal("not_found", "There is no such route. /docs lists them."),
            405: Refusal("method_not_allowed", f"This route does not take {request.method}."),
            413: Refusal("too_large", str(error.detail)),
        }
        return problem(
            request, known.get(error.status_code, invalid("body", "is not valid JSON")), error.headers
        )

    @app.exception_handler(Exception)
    async def crashed(request: Request, error: Exception) -> Response:
        detail = "The house failed unexpectedly, and has logged why."  # uvicorn does, after this answer
        body = Problem(title="Internal Server Error", status=500, code="internal", detail=detail)
        return Response(body.model_dump_json(), 500, media_type=MEDIA_TYPE)
