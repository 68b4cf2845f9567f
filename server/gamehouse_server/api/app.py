"""The ASGI application."""

from fastapi import FastAPI

from gamehouse_server.api import socket
from gamehouse_server.api.documents.pages import add_documents
from gamehouse_server.api.gate import Gate
from gamehouse_server.api.limits import Limiter
from gamehouse_server.api.problems import answer_failures
from gamehouse_server.api.routes import accounts, admin, cashier, house, tables
from gamehouse_server.api.web import add_web_client


def create_app(limiter: Limiter) -> FastAPI:
    """The caller must set `state.house` and `state.admin_token_hash` before it serves."""
    app = FastAPI(
        title="Game House",
        version=house.VERSION,
        openapi_url=None,
        redirect_slashes=False,  # a redirect would lose a proxy's sub-path
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.limiter = limiter
    app.add_middleware(Gate, limiter=limiter)
    answer_failures(app)
    app.router.add_websocket_route(socket.PATH, socket.serve_socket)
    for routes in (tables, accounts, cashier, house, admin):
        app.include_router(routes.router)
    add_documents(app)
    add_web_client(app)
    return app
