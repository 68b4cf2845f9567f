"""Checks a table's draws and payments from its public events alone.

It states the games' payments afresh and shares no code with the house's rules, so that a fault there is
caught here. `gamehouse verify` and the operator's audit both use it.
"""

from fractions import Fraction

from gamehouse.protocol.events import AnyEvent, BetPlaced, Match, Result, RoundSettled, RoundStarted, SeatLeft
from gamehouse.protocol.fairness import commitment_to, draw_from
from gamehouse.protocol.fields import GameName
from gamehouse.protocol.money import dollars

_DRAWS = {"dice": range(1, 7), "golden": range(1, 7), "simple": range(1, 11), "lottery": range(100)}
_TIMES_THE_STAKE = {"dice": 2, "golden": 4}
_LOTTERY_PRICE_CENTS = 100_00


class Discrepancy(Exception):
    """The events do not follow the rules. `round` is the first in which they do not."""

    def __init__(self, fault: str, round: int | None = None) -> None:
        super().__init__(fault if round is None else f"round {round}: {fault}")
        self.fault = fault
        self.round = round


class Verifier:
    """Give `check` every event of a table, in order from the first."""

    def __init__(self, table_id: int, game: GameName, draws: bool = True) -> None:
        self.rounds = 0  # settled and found right
        self.void_round: int | None = None  # one that people had bet on, and that will never be drawn
        self._table_id = table_id
        self._game = game
        self._draws = draws
        self._seq = 0
        self._opened: RoundStarted | None = None  # the round in play
        self._promised: str | None = None
        self._salt = ""
        self._table_cents = 0
        self._seat_cents: dict[int, int] = {}  # each leaves out its stake in play
        self._bots: set[int] = set()
        self._bets: dict[int, BetPlaced] = {}

    def check(self, event: AnyEvent) -> None:
        self.count(event.seq)
        if event.type == "seat_taken":
            self._require(event.seat not in self._seat_cents, f"seat {event.seat} was taken twice")
            self._seat_cents[event.seat] = event.balance_cents
            (self._bots.add if event.bot else self._bots.discard)(event.seat)
        elif event.type == "seat_left":
            self._seat_left(event)
        elif event.type == "round_started":
            self._round_started(event)
        elif event.type == "bet_placed":
            self._bet_placed(event)
        elif event.type == "round_settled":
            self._round_settled(event)
        elif event.type == "table_closed":
            self._require(not self._seat_cents, "the table closed with money still on its seats")

    def count(self, seq: int) -> None:
        """All that can be checked of an event whose type is not known."""
        self._require(seq == self._seq + 1, f"event {self._seq + 1} is missing")
        self._seq = seq

    def require_all_up_to(self, seq: int) -> None:
        """A history that stops short could be hiding the round that fails."""
        self._require(self._seq >= seq, f"event {self._seq + 1} is missing")

    def _require(self, holds: bool, fault: str) -> None:
        if not holds:
            raise Discrepancy(fault, self.rounds + 1)

    def _seat_left(self, left: SeatLeft) -> None:
        self._require(left.seat in self._seat_cents, f"seat {left.seat} was left, but nobody sat there")
        due_cents = self._seat_cents.pop(left.seat)
        if bet := self._bets.pop(left.seat, None):
            # Only restoring a backup voids a person's bet, and then the die is never rolled.
            if left.seat not in self._bots:
                self.void_round = bet.round
            self._require(
                left.seat in self._bots or left.reason == "removed", f"seat {left.seat}'s bet vanished"
            )
            due_cents += bet.amount_cents
            self._table_cents -= bet.amount_cents
        fault = f"seat {left.seat} left with {dollars(left.balance_cents)}, not {dollars(due_cents)}"
        self._require(left.balance_cents == due_cents, fault)

    def _round_started(self, started: RoundStarted) -> None:
        self._require(started.round == self.rounds + 1, f"round {started.round} opened in its place")
        self._require(started.salt == self._salt, "its salt is not made of the last round's salts")
        self._require(self._promised in (None, started.commitment), "its commitment is not the one promised")
        if earlier := self._opened:
            same = (earlier.commitment, earlier.next_commitment) == (
                started.commitment,
                started.next_commitment,
            )
            self._require(same, "its commitments changed when it resumed")
        self._opened = started

    def _bet_placed(self, bet: BetPlaced) -> None:
        self._require(
            self._opened is not None and bet.round == self._opened.round, "a bet is on another round"
        )
        self._require(bet.seat not in self._bets, f"seat {bet.seat} bet twice")
        affordable = 0 < bet.amount_cents <= self._seat_cents.get(bet.seat, 0)
        self._require(affordable, f"seat {bet.seat} bet money that it did not have")
        priced = self._game != "lottery" or bet.amount_cents == _LOTTERY_PRICE_CENTS
        self._require(priced, "the play was charged at the wrong price")
        self._bets[bet.seat] = bet
        self._seat_cents[bet.seat] -= bet.amount_cents
        self._table_cents += bet.amount_cents

    def _round_settled(self, settled: RoundSettled) -> None:
        opened = self._opened
        if opened is None or opened.round != settled.round:
            raise Discrepancy(f"round {settled.round} settled, but was not open", self.rounds + 1)
        self._require(self.void_round is None, "it settled without a bet that a person had placed")
        self._check_draw(opened, settled)
        bets = [bet for _, bet in sorted(self._bets.items())]
        results = sorted(settled.results, key=lambda result: result.seat)
        self._require(
            [bet.seat for bet in bets] == [result.seat for result in results],
            "a bet has no result, or a result no bet",
        )
        for bet, result in zip(bets, results, strict=True):
            due = self._result_of(bet, settled.draw)
            if result != due:
                told, right = _in_words(result), _in_words(due)
                raise Discrepancy(f"seat {bet.seat} {told}; by the rules it {right}", settled.round)
            self._table_cents -= due.balance_cents - self._seat_cents[bet.seat]
            self._seat_cents[bet.seat] = due.balance_cents
        self._table_cents = max(0, self._table_cents)  # the reserve makes up the rest
        self._require(settled.table_balance_cents == self._table_cents, "the table balance does not add up")
        self._salt = ",".join(bet.salt for bet in bets if bet.salt)
        self._promised, self._opened, self._bets = opened.next_commitment, None, {}
        self.rounds += 1

    def _check_draw(self, opened: RoundStarted, settled: RoundSettled) -> None:
        try:
            secret = bytes.fromhex(settled.secret)
        except ValueError:
            secret = b""
        matches = len(secret) == 32 and commitment_to(secret) == opened.commitment
        self._require(matches, "its secret does not match its commitment")
        draw = draw_from(secret, self._table_id, settled.round, opened.salt, _DRAWS[self._game])
        self._require(settled.draw == draw or not self._draws, f"its secret draws {draw}, not {settled.draw}")

    def _result_of(self, bet: BetPlaced, draw: int) -> Result:
        stake, hit = bet.amount_cents, bet.number == draw
        before = self._seat_cents[bet.seat] + stake
        match, prize = None, None
        if self._game == "lottery":
            match, prize = _lottery_prize(f"{bet.number:02}", f"{draw:02}")
            hit, net = prize > 0, prize - stake
        elif self._game == "simple":
            net = stake if hit else -min(before, round(Fraction(stake * abs(bet.number - draw), 5)))
        else:
            net = stake * _TIMES_THE_STAKE[self._game] if hit else -stake
        return Result(
            seat=bet.seat, won=hit, net_cents=net, balance_cents=before + net, match=match, prize_cents=prize
        )


def _lottery_prize(guess: str, drawn: str) -> tuple[Match, int]:
    if guess == drawn:
        return "exact", 5000_00
    if guess == drawn[1] + drawn[0]:
        return "reversed", 2000_00
    if guess[0] in drawn or guess[1] in drawn:
        return "digit", 500_00
    return "none", 0


def _in_words(result: Result) -> str:
    prize = f" ({result.match}: {dollars(result.prize_cents or 0)})" if result.match else ""
    change = f"won {dollars(result.net_cents)}" if result.won else f"lost {dollars(-result.net_cents)}"
    return f"{change}{prize}, leaving {dollars(result.balance_cents)}"
