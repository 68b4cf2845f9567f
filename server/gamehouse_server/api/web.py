"""Serves the web client. Every link is relative, for a proxy's sub-path."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

_FOLDER = Path(__file__).parents[1] / "web"
_CHEQUE = Path(__file__).parent / "templates" / "cheque.html"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ALWAYS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
_FOR_EVER = _ALWAYS | {"Cache-Control": "public, max-age=31536000, immutable"}


class _Edition(NamedTuple):
    """The files live under a digest of them all, so a browser keeps them and never mixes two releases."""

    page: str
    policy: str
    files: dict[str, tuple[bytes, str]]


def add_web_client(app: FastAPI) -> None:
    app.add_route("/", _page, include_in_schema=False)
    app.add_route("/web/{name:path}", _file, include_in_schema=False)


async def _page(request: Request) -> Response:
    edition = _edition()
    headers = _ALWAYS | {"Content-Security-Policy": edition.policy, "Cache-Control": "no-cache"}
    return HTMLResponse(edition.page, headers=headers)


async def _file(request: Request) -> Response:
    if found := _edition().files.get(request.path_params["name"]):
        return Response(found[0], headers=_FOR_EVER, media_type=found[1])
    raise HTTPException(404)


@cache
def _edition() -> _Edition:
    files = {
        path.relative_to(_FOLDER).as_posix(): (path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in sorted(_FOLDER.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    digest = hashlib.sha256(repr(files).encode()).hexdigest()[:12]
    # Named up front, the modules load together rather than one layer of imports after another.
    modules = [f'<link rel="modulepreload" href="web/{name}">' for name in files if name.endswith(".js")]
    page = (_FOLDER / "index.html").read_text("utf-8").replace("</head>", "\n".join([*modules, "</head>"]))
    return _Edition(
        page.replace('="web/', f'="web/{digest}/'),
        _policy(),
        {f"{digest}/{name}": file for name, file in files.items()},
    )


def _policy() -> str:
    """The cheque is shown in a frame, which inherits this policy. So its one stylesheet is let in by hash."""
    stylesheet = _CHEQUE.read_text("utf-8").partition("<style>")[2].partition("</style>")[0]
    digest = base64.b64encode(hashlib.sha256(stylesheet.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{digest}'; img-src 'self'; "
        "connect-src 'self'; frame-src blob:; frame-ancestors 'self'; base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'"
    )
