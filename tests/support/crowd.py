"""A load that remembers what it was promised: players who never stop betting, and retry as the contract says.

    with Crowd([house.url]) as crowd:
        crowd.wait_for_play()
        house.kill()
        house.start()
        crowd.wait_for_play()

As the block ends they stop, and everything that they were told is compared with what the house now holds.
Given several URLs of one house, each person starts at a different one, and moves on when it fails them.
"""

import itertools
import json
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.callers import answer, new_key, sign_up_form
from tests.support.waiting import PATIENCE_SECONDS, POLL_SECONDS, UNIT_SECONDS, wait_for

WALLET_CENTS = 100_000_000_00  # nobody goes broke
PAYOUT_CENTS = 1_00


class Crowd:
    """At each table one person bets over REST, two over sockets, and a bot plays. One more cashes out."""

    def __init__(self, urls, tables=3):
        self.urls = list(urls)
        self.stopping = threading.Event()
        self.people = []
        self.table_ids = []
        self._tables = tables

    def __enter__(self):
        self.people.append(_Customer(self))
        for _ in range(self._tables):
            party = []
            for kind in (_RestPlayer, _SocketPlayer, _SocketPlayer):
                party.append(kind(self))
                self.people.append(party[-1])
            table = {"game": "dice", "seat_count": 4, "min_players": 3, "turn_seconds": 300}
            self.table_ids.append(party[0].ask("POST", "/v1/tables", table)["id"])
            for player in party:
                player.place = player.ask("POST", "/v1/seats", {"table_id": self.table_ids[-1]})
        self._threads = ThreadPoolExecutor(len(self.people))
        self._playing = [self._threads.submit(person.play) for person in self.people]
        return self

    def __exit__(self, failure, *_):
        self.stop()
        try:
            if not failure:
                self._raise_any_failure()
                broken = self.broken_promises()
                assert not broken, "\n".join(broken[:20])
        finally:
            for person in self.people:
                person.http.close()

    def stop(self):
        self.stopping.set()
        self._threads.shutdown()

    @property
    def accepted_bets(self):
        return sum(len(person.accepted) for person in self.people[1:])

    @property
    def accepted_payouts(self):
        return len(self.people[0].accepted)

    @property
    def setbacks(self):
        """How often anyone met `unavailable`, or lost a `connection`."""
        copies = [dict(person.setbacks) for person in self.people]  # their threads are adding to these
        return sum(map(Counter, copies), Counter())

    def wait_for_play(self, more=2):
        """Returns once every one of them has had `more` further bets or payouts accepted."""
        goals = {person: len(person.accepted) + more for person in self.people}

        def reached():
            self._raise_any_failure()
            return all(len(person.accepted) >= goal for person, goal in goals.items())

        wait_for(reached, "everyone to play on")

    def broken_promises(self):
        stored = {table_id: self.people[0].all_events(table_id) for table_id in self.table_ids}
        return [broken for person in self.people for broken in person.broken_promises(stored)]

    def _raise_any_failure(self):
        for playing in self._playing:
            if playing.done():
                playing.result()


class _Person:
    def __init__(self, crowd):
        self._stopping = crowd.stopping
        self._urls = itertools.islice(itertools.cycle(crowd.urls), len(crowd.people), None)
        self._url = next(self._urls)
        self.accepted = {}
        self.setbacks = Counter()
        self.http = httpx.Client(timeout=PATIENCE_SECONDS / 3, verify=False, trust_env=False)
        login = self.ask("POST", "/v1/players", sign_up_form(initial_balance_cents=WALLET_CENTS))
        self._credentials = {"Authorization": f"Bearer {login['token']}"}
        self.http.headers.update(self._credentials)

    def ask(self, method, path, body=None):
        """Sends the same request until it is granted."""
        key = new_key()

        def granted():
            try:
                response = self.http.request(method, self._url + path, json=body, headers=key)
            except httpx.TransportError:
                return self._set_back("connection")
            if response.status_code == 503:
                return self._set_back(response.json()["code"])
            return answer(response, 201 if response.status_code == 201 else 200)

        return wait_for(granted, f"{method} {path}")

    def all_events(self, table_id):
        events = []
        while page := self.ask("GET", f"/v1/tables/{table_id}/events?after={len(events)}")["items"]:
            events += page
        return events

    def _set_back(self, cause):
        self.setbacks[cause] += 1
        self._url = next(self._urls)


class _Customer(_Person):
    def play(self):
        while not self._stopping.wait(POLL_SECONDS):
            payout = self.ask("POST", "/v1/payouts", {"method": "cheque", "amount_cents": PAYOUT_CENTS})
            assert payout["id"] not in self.accepted, "A payout's number was given out twice."
            self.accepted[payout["id"]] = payout

    def broken_promises(self, _):
        paid_cents = WALLET_CENTS - self.ask("GET", "/v1/me")["wallet_cents"]
        if paid_cents != len(self.accepted) * PAYOUT_CENTS:
            yield f"{len(self.accepted)} payouts were accepted, but they took {paid_cents} cents."


class _Player(_Person):
    """`accepted` holds, by salt, the bet and each `seq` that it was said to have. No two share a salt."""

    def __init__(self, crowd):
        super().__init__(crowd)
        self.place = None
        self.seen = []  # every event that they were shown

    def broken_promises(self, stored):
        events = stored[self.place["table_id"]]
        own = [e for e in events if e["type"] == "bet_placed" and e["seat"] == self.place["seat"]]
        copies = Counter(event["salt"] for event in own)
        by_seq = {event["seq"]: event for event in events}
        for salt, (bet, seqs) in self.accepted.items():
            if copies[salt] != 1 or not all(bet.items() <= by_seq.get(seq, {}).items() for seq in seqs):
                yield f"{bet} was accepted as event {seqs}, and is stored {copies[salt]} times."
        for event in self.seen:
            if event != by_seq.get(event["seq"]):
                yield f"{event} was shown, but {by_seq.get(event['seq'])} is stored."

    def _new_bet(self, round):
        number = (round + self.place["seat"]) % 6 + 1
        return {"round": round, "number": number, "amount_cents": 1_00 + round % 7, "salt": uuid.uuid4().hex}

    def _accept(self, bet, seq):
        self.accepted.setdefault(bet["salt"], (bet, set()))[1].add(seq)


class _RestPlayer(_Player):
    def play(self):
        path = f"/v1/tables/{self.place['table_id']}/bets"
        bet, wait = self._new_bet(1), 0
        while not self._stopping.is_set():
            receipt = self.ask("POST", f"{path}?wait={wait}", bet)
            self._accept(bet, receipt["bet"]["seq"])
            self.seen += filter(None, (receipt["bet"], receipt["settlement"]))
            wait = 2 * UNIT_SECONDS
            if receipt["settlement"]:
                bet, wait = self._new_bet(bet["round"] + 1), 0


class _SocketPlayer(_Player):
    def play(self):
        self._unanswered, self._round, self._heard_at = {}, 0, time.monotonic()
        while self._playing():
            url = f"ws{self._url[4:]}/v1/tables/{self.place['table_id']}/ws?after={len(self.seen)}"
            try:
                with connect(url, additional_headers=self._credentials, proxy=None, max_queue=None) as socket:
                    self._play_on(socket)
            except (OSError, WebSocketException):
                self._set_back("connection")
                time.sleep(POLL_SECONDS)

    def _playing(self):
        assert time.monotonic() - self._heard_at < 2 * PATIENCE_SECONDS, "The table has gone silent."
        return not self._stopping.is_set()

    def _play_on(self, socket):
        for bet in self._unanswered.values():
            self._send(socket, bet)
        while self._playing():
            with suppress(TimeoutError):
                for message in json.loads(socket.recv(UNIT_SECONDS)):
                    self._hear(socket, message)

    def _hear(self, socket, message):
        if message["type"] == "ack":
            if bet := self._unanswered.pop(message["id"], None):
                self._accept(bet, message["seq"])
        elif message["type"] == "error":
            assert message["code"] == "unavailable", message
            self.setbacks["unavailable"] += 1
            time.sleep(POLL_SECONDS)
            if bet := self._unanswered.get(message.get("id")):
                self._send(socket, bet)
        else:
            assert message["seq"] == len(self.seen) + 1, f"A gap or a repeat: {message}"
            self.seen.append(message)
            self._heard_at = time.monotonic()
            if message["type"] == "round_started" and message["round"] > self._round:
                self._round, bet = message["round"], self._new_bet(message["round"])
                self._unanswered[bet["salt"]] = bet
                self._send(socket, bet)

    def _send(self, socket, bet):
        socket.send(json.dumps({"type": "bet", "id": bet["salt"]} | bet))
