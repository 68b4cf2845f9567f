"""People who call a house with plain httpx and websockets, knowing only its public contract."""

import json
import uuid
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.waiting import PATIENCE_SECONDS, wait_for

WALLET_CENTS = 1000_00


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response, status, code):
    """The problem document, once it has been checked to be this refusal."""
    problem = answer(response, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert (problem["code"], problem["status"]) == (code, status), problem
    assert problem["detail"]
    return problem


def invalid(response, field):
    problem = refusal(response, 422, "invalid")
    assert problem["field"] == field
    return problem


def at_once(calls):
    """The results of the calls, each made from its own thread."""
    calls = list(calls)
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


def sign_up_form(**changes):
    form = {"name": "Ayesha", "nic": uuid.uuid4().hex, "address": "12 Canal Road"}
    return form | {"initial_balance_cents": WALLET_CENTS} | changes


def new_key():
    return {"Idempotency-Key": uuid.uuid4().hex}


class Callers(ExitStack):
    """Everyone who calls one house. Their connections close with the `with` block."""

    def __init__(self, house):
        super().__init__()
        self.house = house
        self.http = self.enter_context(
            httpx.Client(base_url=house.url, timeout=PATIENCE_SECONDS, verify=False)
        )
        self.stranger = Caller(self)
        self._everyone = []

    def player(self, wallet_cents=WALLET_CENTS, **changes):
        form = sign_up_form(initial_balance_cents=wallet_cents, **changes)
        return self.logged_in(answer(self.stranger.post("/v1/players", form), 201))

    def guest(self, wallet_cents=WALLET_CENTS):
        form = {"initial_balance_cents": wallet_cents}
        return self.logged_in(answer(self.stranger.post("/v1/guests", form), 201))

    def logged_in(self, login):
        self._everyone.append(Caller(self, login["token"], login["player"]["id"]))
        return self._everyone[-1]

    def seated(self, game, wallet_cents=WALLET_CENTS, **request):
        player = self.player(wallet_cents)
        player.sit(game=game, **request)
        return player

    def party(self, size, **table):
        """Players seated together at a new hosted table, in the order of their arrival."""
        players = [self.player() for _ in range(size)]
        table_id = players[0].host(**table)["id"]
        for player in players:
            player.sit(table_id=table_id)
        return players

    def send_everyone_home(self):
        for caller in self._everyone:
            if caller.place:
                caller.delete(f"{caller.table_path}/seat?autoplay=true")


class Caller:
    """`try_…` methods return the response; the others check that it was granted and return its body."""

    def __init__(self, callers, token=None, player_id=None):
        self._callers = callers
        self.token = token
        self.id = player_id
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.place = None  # as it stood on sitting down

    def request(self, method, path, body=None, headers=None, **options):
        headers = self.headers | (headers or {})
        return self._callers.http.request(method, path, json=body, headers=headers, **options)

    def get(self, path, headers=None, **params):
        return self.request("GET", path, headers=headers, params=params or None)

    def post(self, path, body=None, headers=None, **options):
        return self.request("POST", path, body, headers, **options)

    def delete(self, path):
        return self.request("DELETE", path)

    @property
    def table_id(self):
        return self.place["table_id"]

    @property
    def table_path(self):
        return f"/v1/tables/{self.table_id}"

    @property
    def seat(self):
        return self.place["seat"]

    def me(self):
        return answer(self.get("/v1/me"))

    def host(self, **table):
        return answer(self.post("/v1/tables", {"game": "dice"} | table), 201)

    def try_sit(self, **request):
        return self.post("/v1/seats", request)

    def sit(self, **request):
        self.place = answer(self.try_sit(**request), 201)
        return self.place

    def try_leave(self):
        return self.delete(f"{self.table_path}/seat")

    def leave(self):
        return answer(self.try_leave())["status"]

    def walk_away(self):
        return answer(self.delete(f"{self.table_path}/seat?autoplay=true"))["status"]

    def try_bet(self, round, number, amount_cents=None, wait=None, table_id=None, **more):
        body = {"round": round, "number": number} | more
        if amount_cents is not None:
            body["amount_cents"] = amount_cents
        path = f"/v1/tables/{table_id or self.table_id}/bets"
        return self.post(path, body, params=wait and {"wait": wait})

    def bet(self, *bet, **more):
        return answer(self.try_bet(*bet, **more), 201)

    def play(self, *bet, **more):
        """Bets, waits for the round to settle, and returns this seat's result."""
        return self.own(self.bet(*bet, wait=20, **more)["settlement"]["results"])

    def own(self, by_seat):
        (mine,) = [item for item in by_seat if item["seat"] == self.seat]
        return mine

    def table(self, table_id=None):
        return answer(self.get(f"/v1/tables/{table_id or self.table_id}"))

    def events(self, kind=None, table_id=None, **fields):
        """The table's events of that type that have those fields."""
        page = answer(self.get(f"/v1/tables/{table_id or self.table_id}/events", after=0, limit=1000))
        wanted = fields | ({"type": kind} if kind else {})
        return [event for event in page["items"] if wanted.items() <= event.items()]

    def wait_for_event(self, kind, **fields):
        return wait_for(lambda: self.events(kind, **fields), f"{kind} with {fields}")[0]

    def socket(self, table_id=None, after=None, headers=None):
        url = f"{self._callers.house.url.replace('http', 'ws', 1)}/v1/tables/{table_id or self.table_id}/ws"
        url += "" if after is None else f"?after={after}"
        opening = connect(url, additional_headers=self.headers | (headers or {}), max_queue=None)
        return Socket(self._callers.enter_context(opening))


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.seen = []
        self._unread = deque()

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind} | fields))

    def next(self):
        while not self._unread:
            frame = json.loads(self.connection.recv(PATIENCE_SECONDS))
            assert isinstance(frame, list)
            self._unread.extend(frame)
        self.seen.append(self._unread.popleft())
        return self.seen[-1]

    def until(self, kind, **fields):
        wanted = fields | {"type": kind}
        while not wanted.items() <= self.next().items():
            pass
        return self.seen[-1]

    def close_code(self):
        """Reads to the end, and returns the code that the house closed with."""
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self.next()
        return closed.value.rcvd and closed.value.rcvd.code
