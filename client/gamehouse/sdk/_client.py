"""One player's, or one onlooker's, way into a house."""

from collections.abc import AsyncGenerator, Callable
from datetime import datetime
from typing import Self

from pydantic import ValidationError

from gamehouse.protocol.cashier import CashOut, Movement, Payout, PayoutMethod, Standing
from gamehouse.protocol.events import AnyEvent
from gamehouse.protocol.fields import GameName, Page
from gamehouse.protocol.house import HouseInfo
from gamehouse.protocol.limits import Limits, SetLimits
from gamehouse.protocol.players import Deposit, LogIn, Login, NewGuest, Player, SetPassword, SignUp
from gamehouse.protocol.socket import Snapshot
from gamehouse.protocol.tables import BetReceipt, Departure, HostTable, Place, PlaceBet, Table, TakeSeat
from gamehouse.sdk._errors import NotFound, UnexpectedAnswer, invalid_request
from gamehouse.sdk._history import Verification, history, verify
from gamehouse.sdk._line import Line, Model


class Client:
    """Use it as `async with Client("192.168.1.5:8000") as client:`. All money is whole cents.

    Once the house has answered, a request or a socket that fails is tried again for `retry_seconds`, in
    a way that never does anything twice. `on_connection` is called with False when the house is lost, and
    with True when it is back.
    """

    def __init__(
        self,
        server: str,
        token: str | None = None,
        *,
        timeout_seconds: float = 10,
        retry_seconds: float = 30,
        on_connection: Callable[[bool], None] | None = None,
    ) -> None:
        self._line = Line(server, token, timeout_seconds, retry_seconds, on_connection)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        await self._line.close()

    @property
    def server(self) -> str:
        """The house's URL, in one spelling however it was typed."""
        return self._line.server

    @property
    def token(self) -> str | None:
        """Set by signing up or logging in. Keep it to come back as the same player."""
        return self._line.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._line.token = token

    async def house(self) -> HouseInfo:
        try:
            return self._line.read(HouseInfo, await self._line.send("GET", "v1/house"))
        except NotFound:  # a house's own refusal, so the machine is right and the path is not
            root = str(self._line.url.copy_with(path="/")).rstrip("/")
            raise UnexpectedAnswer(f"There is no Game House at {self.server}. Try {root}.") from None

    async def sign_up(
        self,
        *,
        name: str,
        nic: str,
        address: str,
        initial_balance_cents: int | None = None,
        password: str | None = None,
    ) -> Player:
        body = _request(
            SignUp,
            name=name,
            nic=nic,
            address=address,
            initial_balance_cents=initial_balance_cents,
            password=password,
        )
        return await self._enter("v1/players", body)

    async def enter_as_guest(self, initial_balance_cents: int | None = None) -> Player:
        """A guest may play the single-player games, and cannot cash out."""
        return await self._enter("v1/guests", _request(NewGuest, initial_balance_cents=initial_balance_cents))

    async def log_in(self, nic: str, password: str) -> Player:
        return await self._enter("v1/logins", _request(LogIn, nic=nic, password=password))

    async def log_out(self) -> None:
        """Ends this token for good. An account with no password has no other way in."""
        await self._line.send("DELETE", "v1/logins/current")
        self.token = None

    async def set_password(self, password: str, *, old_password: str | None = None) -> None:
        """Never retried: once it has worked, `old_password` is wrong."""
        body = _request(SetPassword, password=password, old_password=old_password)
        await self._line.send("PUT", "v1/me/password", body, repeatable=False)

    async def me(self) -> Player:
        return self._line.read(Player, await self._line.send("GET", "v1/me"))

    async def deposit(self, amount_cents: int) -> Player:
        body = _request(Deposit, amount_cents=amount_cents)
        return self._line.read(Player, await self._line.send("POST", "v1/me/deposits", body, keyed=True))

    async def tables(self) -> list[Table]:
        """Every open public table."""
        return [table async for table in self._line.every(Page[Table], "v1/tables")]

    async def table(self, table_id: int, *, invite: str | None = None) -> Table:
        return self._line.read(Table, await self._line.send("GET", f"v1/tables/{table_id}", invite=invite))

    async def host(
        self,
        *,
        seat_count: int | None = None,
        bots: bool = True,
        min_players: int = 1,
        private: bool = False,
        turn_seconds: int | None = None,
    ) -> Table:
        """Opens a dice table, and seats nobody. Only this answer holds a private table's `invite`."""
        body = _request(
            HostTable,
            seat_count=seat_count,
            bots=bots,
            min_players=min_players,
            private=private,
            turn_seconds=turn_seconds,
        )
        return self._line.read(Table, await self._line.send("POST", "v1/tables", body, keyed=True))

    async def sit(
        self,
        game: GameName | None = None,
        *,
        table_id: int | None = None,
        invite: str | None = None,
        buy_in_cents: int | None = None,
        move: bool = False,
    ) -> Place:
        """Name one of `game`, `table_id` and `invite`. `move` gives up the present seat for the new one."""
        body = _request(
            TakeSeat, game=game, table_id=table_id, invite=invite, buy_in_cents=buy_in_cents, move=move
        )
        return self._line.read(Place, await self._line.send("POST", "v1/seats", body, keyed=True))

    async def leave(self, table_id: int, *, autoplay: bool = False) -> Departure:
        """`autoplay` walks away from a Golden lock, and the house plays the rounds that remain."""
        query = {"autoplay": "true" if autoplay else None}
        response = await self._line.send("DELETE", f"v1/tables/{table_id}/seat", query=query)
        return self._line.read(Departure, response)

    async def bet(
        self,
        table_id: int,
        *,
        round: int,
        number: int,
        amount_cents: int | None = None,
        salt: str | None = None,
        wait_seconds: int = 0,
    ) -> BetReceipt:
        """Safe to repeat. `wait_seconds`, at most 60, holds the answer until the round has settled."""
        response = await self._line.send(
            "POST",
            f"v1/tables/{table_id}/bets",
            _request(PlaceBet, round=round, number=number, amount_cents=amount_cents, salt=salt),
            query={"wait": wait_seconds or None},
            wait_seconds=wait_seconds,
        )
        return self._line.read(BetReceipt, response)

    async def events(
        self, table_id: int, *, after: int = 0, invite: str | None = None
    ) -> AsyncGenerator[AnyEvent]:
        """The table's history so far, oldest first, from the event after `after`."""
        async for _, event in history(self._line, table_id, after, invite):
            if event:
                yield event

    async def verify(self, table_id: int, *, invite: str | None = None) -> Verification:
        """Works out every draw and payment again from the table's events, and stops at the first fault."""
        return await verify(self._line, await self.table(table_id, invite=invite), invite)

    def watch(
        self, table_id: int, *, after: int | None = None, invite: str | None = None
    ) -> AsyncGenerator[Snapshot | AnyEvent]:
        """The table live, until it closes: a snapshot and what follows it, or every event after `after`."""
        from gamehouse.sdk._stream import stream  # a game for one needs no socket, nor the time to load it

        return stream(self._line, table_id, after, invite)

    async def cash_out(
        self, method: PayoutMethod, *, amount_cents: int | None = None, account: str | None = None
    ) -> Payout:
        """`amount_cents` is before tax, and by default the whole wallet. A transfer needs an `account`."""
        body = _request(CashOut, method=method, amount_cents=amount_cents, account=account)
        return self._line.read(Payout, await self._line.send("POST", "v1/payouts", body, keyed=True))

    async def payout(self, payout_id: int) -> Payout:
        return self._line.read(Payout, await self._line.send("GET", f"v1/payouts/{payout_id}"))

    async def payouts(self) -> list[Payout]:
        """The player's own, oldest first."""
        return [payout async for payout in self._line.every(Page[Payout], "v1/payouts")]

    async def cheque(self, payout_id: int) -> str:
        """One self-contained, printable HTML page."""
        return (await self._line.send("GET", f"v1/payouts/{payout_id}/cheque")).text

    def statement(self, *, newest_first: bool = False) -> AsyncGenerator[Movement]:
        """Every movement of the player's money, with the balance after it."""
        return self._line.every(
            Page[Movement], "v1/me/statement", order="newest" if newest_first else "oldest"
        )

    async def statement_csv(self) -> str:
        return (await self._line.send("GET", "v1/me/statement", query={"format": "csv"})).text

    async def standings(self) -> list[Standing]:
        """Every signed-up player by net winnings, best first."""
        return [standing async for standing in self._line.every(Page[Standing], "v1/standings")]

    async def limits(self) -> Limits:
        """The limits that the player has set on themselves."""
        return self._line.read(Limits, await self._line.send("GET", "v1/me/limits"))

    async def limit_daily_loss(self, cents: int | None) -> Limits:
        """None lifts the limit. Lifting or raising one takes 24 hours."""
        return await self._change_limits(daily_loss_cents=cents)

    async def shut_out(self, until: datetime | None) -> Limits:
        """`until` needs a time zone. None, or an earlier time, takes up to 24 hours."""
        return await self._change_limits(shut_out_until=until)

    async def _change_limits(self, **changes: object) -> Limits:
        body = _checked(SetLimits, changes)
        return self._line.read(Limits, await self._line.send("PATCH", "v1/me/limits", body))

    async def _enter(self, path: str, body: NewGuest | LogIn) -> Player:
        response = await self._line.send("POST", path, body, keyed=not isinstance(body, LogIn))
        login = self._line.read(Login, response)
        self.token = login.token
        return login.player


def _request(model: type[Model], **fields: object) -> Model:
    return _checked(model, {name: value for name, value in fields.items() if value is not None})


def _checked(model: type[Model], fields: dict[str, object]) -> Model:
    try:
        return model(**fields)
    except ValidationError as error:
        raise invalid_request(error) from None
