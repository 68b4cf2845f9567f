"""What must be true of a house, worked out from its stored events and from what players were told.

It imports nothing of Game House, and reads the database with plain SQL.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

SMALLEST_BET = {"dice": 1_00, "golden": 50_00, "simple": 1, "lottery": 100_00}


class Violation(AssertionError):
    pass


def require(holds, promise, *evidence):
    if not holds:
        raise Violation(f"{promise}: {evidence}")


def seconds_of(time):
    return datetime.fromisoformat(time).timestamp()


def net_of(game, number, stake, draw, before):
    if game == "lottery":
        guess, drawn = f"{number:02}", f"{draw:02}"
        prize = 5000 if guess == drawn else 2000 if guess == drawn[::-1] else 500 * bool({*guess} & {*drawn})
        return prize * 100 - 100_00
    if number == draw:
        return stake * {"dice": 2, "golden": 4, "simple": 1}[game]
    return -min(before, (stake * abs(number - draw) * 2 + 5) // 10) if game == "simple" else -stake


@dataclass
class Seat:
    player: int | None
    cents: int
    bets: int = 0
    bet: dict | None = None
    misses: int = 0
    excused: bool = False


@dataclass
class Table:
    game: str
    min_players: int
    log: list = field(default_factory=list)
    seats: dict = field(default_factory=dict)
    cents: int = 0
    settled: int = 0
    betting: bool = False
    clock: dict | None = None
    closed: bool = False

    def people(self):
        return [seat for seat in self.seats.values() if seat.player]


class Model:
    def __init__(self, path, seen):
        self.tables, self.open_tables = {}, {}
        self.seat_of = {}  # by player: (table's id, seat)
        self.wallets = Counter()
        self.tickets = set()
        self.bets = defaultdict(list)  # by (player, table's id, round): the events
        self.sent = set()  # those keys, for every bet that a player has sent
        self.removable = set()  # players whom the operator has asked to remove
        self.closings = 0  # requests under way to end the night
        self.started_at = 0  # when this life of the process began
        self.paid_in = self.paid_out = self.reserve = 0
        self._seen = seen
        self._db = sqlite3.connect(path)
        self._last_row = 0

    def close(self):
        self._db.close()

    def catch_up(self):
        """Takes in the latest commit."""
        rows = self._db.execute("SELECT rowid, table_id, body FROM events WHERE rowid > ?", [self._last_row])
        touched = set()
        for self._last_row, table_id, body in rows.fetchall():
            table, event = self.table(table_id), json.loads(body)
            require(event["seq"] == len(table.log) + 1 and not table.closed, "one history", table_id, event)
            table.log.append(event)
            getattr(self, f"_{event['type']}")(table_id, table, event)
            negative = table.cents < 0 or any(seat.cents < 0 for seat in table.seats.values())
            require(not negative, "no seat or table goes negative", table_id, event)
            touched.add(table_id)
        for table_id in touched:
            self._check_resting(table_id, self.tables[table_id])

    def table(self, table_id):
        if table_id not in self.tables:
            query = "SELECT game, snapshot ->> '$.setup.min_players' FROM tables WHERE id = ?"
            self.tables[table_id] = self.open_tables[table_id] = Table(
                *self._db.execute(query, [table_id]).fetchone()
            )
        return self.tables[table_id]

    def pay(self, player, cents):
        """A player was told that money came into their wallet from outside, or left it."""
        self.wallets[player] += cents
        self.paid_in, self.paid_out = self.paid_in + max(cents, 0), self.paid_out + max(-cents, 0)

    def check_player(self, player):
        """For a player with no request unanswered."""
        query = "SELECT wallet_cents, golden_ticket, table_id FROM players LEFT JOIN seats ON player_id = id"
        wallet, ticket, table_id = self._db.execute(f"{query} WHERE id = ?", [player]).fetchone()
        require(
            wallet == self.wallets[player] >= 0, "a wallet holds what its player was told", player, wallet
        )
        require(bool(ticket) == (player in self.tickets), "a win earns one ticket", player)
        require(table_id == self.seat_of.get(player, [None])[0], "a player's seat is on record", player)

    def check_shown(self, table_id, event):
        stored = self.table(table_id).log[event["seq"] - 1 : event["seq"]]
        require(stored == [event], "nothing is shown before it is stored", table_id, event)

    def check_clocks(self, before):
        """For a house that has been well for a while."""
        for table_id, table in self.open_tables.items():
            overdue = table.clock and seconds_of(table.clock["deadline"]) < before
            require(not overdue, "no table is stuck", table_id, table.clock)

    def check_ending(self):
        """Once everyone has long gone home."""
        still_open = self._db.execute("SELECT id FROM tables WHERE open").fetchall()
        require(not (still_open or self.open_tables or self.seat_of), "no table is stuck", still_open)
        books = Counter()
        for source, target, cents in self._db.execute("SELECT source, target, amount_cents FROM ledger"):
            books[source.split(":")[0]] -= cents
            books[target.split(":")[0]] += cents
        wallets = self.wallets.total()
        require(self.paid_in - self.paid_out == wallets + self.reserve, "money is conserved")
        held = (books["wallet"], books["reserve"], books["seat"], books["table"])
        require(held == (wallets, self.reserve, 0, 0), "money is conserved in the ledger", books)

    def _check_resting(self, table_id, table):
        people = table.people()
        enough = len(table.seats) >= (3 if table.game in ("dice", "golden") else 1)
        started = any(event["type"] == "round_started" for event in table.log)
        playable = table.clock or (enough and len(people) >= (1 if started else table.min_players))
        require(table.betting == bool(playable), "a round is open when it can be played", table_id)
        require(not table.betting or any(not seat.bet for seat in people), "no table is stuck", table_id)
        require(all(seat.misses < 3 for seat in people), "three misses give up the seat", table_id)

    def _seat_taken(self, table_id, table, event):
        player, cents = event["player_id"], event["balance_cents"]
        require(
            event["seat"] not in table.seats and player not in self.seat_of, "one seat each", table_id, event
        )
        table.seats[event["seat"]] = seat = Seat(player, cents, excused=table.clock is not None)
        if player is None:
            self.reserve -= cents
            return
        self.seat_of[player] = table_id, seat
        self.wallets[player] -= cents
        if table.game == "golden":
            require(player in self.tickets, "the Golden Table takes a ticket", table_id, event)
            self.tickets.remove(player)
        self._seen[f"sat at {table.game}"] += 1

    def _seat_left(self, table_id, table, event):
        seat, reason = table.seats.pop(event["seat"]), event["reason"]
        stake = seat.bet["amount_cents"] if seat.bet else 0
        table.cents -= stake
        require(event["balance_cents"] == seat.cents + stake, "a seat leaves with its money", table_id, event)
        if seat.player is None:
            self.reserve += seat.cents + stake
            return
        broke = seat.cents < SMALLEST_BET[table.game]
        require(not stake, "a person's bet always settles", table_id, event)
        require(
            reason != "removed" or self.closings or seat.player in self.removable,
            "only the operator removes",
            table_id,
            event,
        )
        require(reason != "missed" or seat.misses == 3, "it takes three misses", table_id, event)
        released = table.game != "golden" or seat.bets >= 3 or broke or reason == "removed"
        require(released, "the Golden lock holds", table_id, event)
        self.wallets[seat.player] += seat.cents
        del self.seat_of[seat.player]
        self._seen[f"left: {reason}"] += 1

    def _round_started(self, table_id, table, event):
        require(event["round"] == table.settled + 1, "rounds count up", table_id, event)
        table.betting = True

    def _bet_placed(self, table_id, table, event):
        seat, cents = table.seats[event["seat"]], event["amount_cents"]
        in_turn = table.betting and event["round"] == table.settled + 1 and not seat.bet
        require(in_turn, "each seat has one turn a round", table_id, event)
        require(cents >= SMALLEST_BET[table.game], "the smallest bet holds", table_id, event)
        if event["auto"]:
            require(
                table.game == "golden" and seat.bets < 3, "the house bets only for a lock", table_id, event
            )
            self._seen["auto bets"] += 1
        elif seat.player:
            key = seat.player, table_id, event["round"]
            require(key in self.sent, "nobody is charged for a bet they did not send", table_id, event)
            self.bets[key].append(event)
        seat.bet, seat.bets, seat.misses, seat.cents = event, seat.bets + 1, 0, seat.cents - cents
        table.cents += cents

    def _clock_started(self, table_id, table, event):
        table.clock = event

    def _round_settled(self, table_id, table, event):
        fresh = seconds_of(table.clock["at"]) >= self.started_at - 0.001
        require(fresh, "a restart gives everyone a whole turn", table_id, event)
        late = seconds_of(event["at"]) >= seconds_of(table.clock["deadline"])
        nobody_waiting = all(seat.bet for seat in table.people())
        require(late or nobody_waiting or self.closings, "nobody is hurried", table_id, event)
        results = {result["seat"]: result for result in event["results"]}
        for number, seat in table.seats.items():
            if seat.bet:
                stake = seat.bet["amount_cents"]
                net = net_of(table.game, seat.bet["number"], stake, event["draw"], seat.cents + stake)
                seat.cents, table.cents = seat.cents + stake + net, table.cents - stake - net
                told = results.pop(number)
                require(
                    (told["net_cents"], told["balance_cents"]) == (net, seat.cents),
                    "bets pay right",
                    table_id,
                    event,
                )
                if net > 0 and table.game == "dice" and seat.player:
                    self.tickets.add(seat.player)
            else:
                seat.misses += not seat.excused
            seat.bet, seat.excused = None, False
        top_up = max(0, -table.cents)
        self.reserve, table.cents = self.reserve - top_up, table.cents + top_up
        require(
            not results and table.cents == event["table_balance_cents"], "the table adds up", table_id, event
        )
        table.settled, table.clock = table.settled + 1, None
        self._seen["rounds"] += 1

    def _table_waiting(self, table_id, table, event):
        require(not table.clock, "a person's bet always settles", table_id)
        table.betting = False

    def _table_closed(self, table_id, table, event):
        require(not table.seats, "a table closes empty", table_id)
        self.reserve += table.cents
        table.cents, table.betting, table.closed = 0, False, True
        del self.open_tables[table_id]
