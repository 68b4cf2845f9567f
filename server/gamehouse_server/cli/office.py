"""The operator's way to a house: its server's admin API, or, to read when none is running, its database."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from pydantic import BaseModel, ValidationError

from gamehouse.protocol.admin import PayoutRecord, PlayerRecord, Report
from gamehouse.protocol.cashier import PayoutStatus
from gamehouse.protocol.fields import MAX_ID, MAX_PAGE_ITEMS, Page
from gamehouse.protocol.players import IDEMPOTENCY_HEADER
from gamehouse.protocol.problems import Refused
from gamehouse_server.cli.options import with_settings
from gamehouse_server.errors import OperatorError
from gamehouse_server.folder import Folder
from gamehouse_server.settings import Settings

if TYPE_CHECKING:
    import sqlalchemy as sa

Shape = TypeVar("Shape", bound=BaseModel)
Found = TypeVar("Found")

ServerUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="A server elsewhere. It needs the admin token.")
]
operator_command = with_settings("data_dir", "database_url", "admin_token")

_TIMEOUT_SECONDS = 120  # a report reads the whole ledger


class Office:
    def __init__(self, settings: Settings, server: str | None) -> None:
        self._settings = settings
        self._token = settings.admin_token and settings.admin_token.get_secret_value()
        self._url = server and (server.strip() if "://" in server else f"http://{server.strip()}")
        folder = Folder(settings.data_dir)
        try:
            serving = None if server else folder.serving()
            # The folder's token goes to the folder's own server alone, and only if it is the house meant.
            if serving and (not settings.database_url or serving.database == settings.database_name):
                self._url, self._token = serving.url, self._token or folder.admin_token()
        except OSError as error:
            raise OperatorError(f"Cannot use the folder {folder.path}: {error.strerror}.") from error
        self._reads_directly = not server and not (self._url and self._token)

    def players(self) -> list[PlayerRecord]:
        if self._reads_directly:
            from gamehouse_server.store.standings import roster

            return self._read(lambda db: roster(db, 0, MAX_ID))
        return self._every(Page[PlayerRecord], "players")

    def payouts(self, status: PayoutStatus | None) -> list[PayoutRecord]:
        if self._reads_directly:
            from gamehouse_server.store.payouts import page

            return self._read(lambda db: page(db, status, 0, MAX_ID))
        return self._every(Page[PayoutRecord], "payouts", **({"status": status} if status else {}))

    def report(self) -> Report:
        if self._reads_directly:
            from gamehouse_server.store.report import report

            return self._read(report)
        return self.ask(Report, "GET", "report")

    def ask(self, shape: type[Shape], method: str, path: str, **request: Any) -> Shape:
        try:
            return shape.model_validate_json(self.send(method, path, **request))
        except ValidationError:
            raise OperatorError(f"{self._url} does not answer like a Game House.") from None

    def send(self, method: str, path: str, **request: Any) -> bytes:
        import httpx

        if not self._url:
            where = self._settings.database_name
            raise OperatorError(f"No server here is running {where}. Start it, or name one with --server.")
        if not self._token:
            raise OperatorError("Set GAMEHOUSE_ADMIN_TOKEN to that server's admin token.")
        headers = {"Authorization": f"Bearer {self._token}", IDEMPOTENCY_HEADER: secrets.token_hex()}
        url = f"{self._url.rstrip('/')}/v1/admin/{path}"
        try:
            response = httpx.request(
                method, url, headers=headers, timeout=_TIMEOUT_SECONDS, trust_env=False, **request
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise OperatorError(f"Cannot reach {self._url}: {error}") from None
        if response.is_success:
            return response.content
        try:
            refused = Refused.model_validate_json(response.content)
        except ValidationError:
            raise OperatorError(f"{self._url} answered HTTP {response.status_code}.") from None
        if refused.code == "unavailable" and method == "POST":
            raise OperatorError(
                "The house could not confirm that. Check whether it happened before repeating it."
            )
        raise OperatorError(refused.detail)

    def _every(self, shape: type[Page[Shape]], path: str, **query: str) -> list[Shape]:
        items: list[Shape] = []
        cursor: str | None = "0"
        while cursor:
            page = self.ask(shape, "GET", path, params={**query, "cursor": cursor, "limit": MAX_PAGE_ITEMS})
            items, cursor = items + page.items, page.next_cursor
        return items

    def _read(self, query: "Callable[[sa.Connection], Found]") -> Found:
        from gamehouse_server.store.database import open_for_reading

        with open_for_reading(self._settings.database) as engine, engine.begin() as db:
            return query(db)
