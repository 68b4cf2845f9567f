"""One table played straight on the rules, with a clock that the test turns."""

from datetime import UTC, datetime, timedelta

import pytest

from gamehouse.protocol.tables import PlaceBet
from gamehouse_server.rules import moves
from gamehouse_server.rules.dealer import Dealer
from gamehouse_server.rules.games import GAMES
from gamehouse_server.rules.refusal import Refusal
from gamehouse_server.rules.state import Setup, TableState
from tests.support.scripted import Script

START = datetime(2030, 1, 1, 20, 0, tzinfo=UTC)
TURN_SECONDS = 30
IDLE_SECONDS = 900


class Felt:
    """Players are known by their ids, and take the lowest free seat. Every draw is 6 unless scripted."""

    def __init__(self, game="dice", draws=6, auto_numbers=1, key=b"key", **setup):
        rules = GAMES[game]
        usual = {"seat_count": rules.seat_counts[0], "bots": not rules.single_player}
        setup = Setup(
            game=game, min_bet_cents=rules.min_bet_cents, turn_seconds=TURN_SECONDS, **usual | setup
        )
        self._chance = Script(draws=draws, seats=[1, 2, 3, 4, 5, 6], auto_numbers=auto_numbers)(key, 1)
        self.table = TableState(1, setup)
        self.dealer = Dealer(self.table, self._chance, IDLE_SECONDS, START)
        self.dealer.advance()

    def sit(self, *player_ids, cents=1000_00):
        for player_id in player_ids:
            moves.sit(self.dealer, player_id, f"Player {player_id}", cents)
        return self

    def bet(self, player_id, number=1, cents=100_00, round=None, salt=None):
        sent = PlaceBet(round=round or self.table.round, number=number, amount_cents=cents, salt=salt)
        return moves.bet(self.dealer, player_id, sent)

    def leave(self, player_id, autoplay=False):
        return moves.leave(self.dealer, player_id, autoplay).status

    def wait(self, seconds):
        """Wakes the dealer when it asks to be woken, and at no other time."""
        until = self.dealer.now + timedelta(seconds=seconds)
        while (at := self.dealer.next_wake()) and at <= until:
            self.dealer.now = max(at, self.dealer.now)
            self.dealer.advance()
        self.dealer.now = until

    def restart(self, after_seconds):
        changes, now = self.dealer.changes, self.dealer.now + timedelta(seconds=after_seconds)
        self.dealer = Dealer(self.table, self._chance, IDLE_SECONDS, now)
        self.dealer.changes.events[:0], self.dealer.changes.ledger[:0] = changes.events, changes.ledger

    def events(self, kind, **fields):
        wanted = (fields | {"type": kind}).items()
        return [event for event in self.dealer.changes.events if wanted <= event.model_dump().items()]

    def balance_of(self, account):
        entries = self.dealer.changes.ledger
        return sum(
            entry.amount_cents * ((entry.target == account) - (entry.source == account)) for entry in entries
        )


def refused(code, move, *arguments, **options):
    with pytest.raises(Refusal) as refusal:
        move(*arguments, **options)
    assert refusal.value.code == code
    return refusal.value.body
