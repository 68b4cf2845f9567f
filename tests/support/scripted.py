"""Chance that follows a test's script, and is real wherever the script is silent.

    script = Script(draws=6)                      # for every table
    script.table(3, seat_count=3, seats=[2], draws=[2, 4], bots={1: [(4, 50_00), (2, 80_00)]})
    with house_in_thread(folder, chance=script) as house: ...

The script is read at each choice, so a test can add to it once it knows a table's id.
"""

from dataclasses import dataclass, field, replace

from gamehouse_server.rules.chance import Chance


@dataclass(frozen=True)
class Lines:
    """Wherever rounds are scripted, a list runs from round 1 and anything else holds for every round."""

    seat_count: int | None = None
    seats: list[int] = field(default_factory=list)  # a newcomer gets the first of these that is free
    draws: list[int] | int | None = None
    bots: dict = field(default_factory=dict)  # by seat: (number, amount in cents)
    auto_numbers: list[int] | int | None = None


class Script:
    """Pass it to a house as `chance`. Its keywords are the fields of `Lines`."""

    def __init__(self, **for_every_table):
        self._for_every_table = Lines(**for_every_table)
        self._by_table = {}

    def table(self, table_id, **lines):
        self._by_table[table_id] = replace(self.lines(table_id), **lines)
        return self

    def lines(self, table_id):
        return self._by_table.get(table_id, self._for_every_table)

    @property
    def fixes_draws(self):
        """A fixed draw does not follow from its secret, so the audit cannot check it."""
        return any(lines.draws is not None for lines in (self._for_every_table, *self._by_table.values()))

    def __call__(self, key, table_id):
        return _ScriptedChance(key, table_id, self)


class _ScriptedChance(Chance):
    def __init__(self, key, table_id, script):
        super().__init__(key, table_id)
        self._script = script

    @property
    def _lines(self):
        return self._script.lines(self.table_id)

    def seat_count(self, counts):
        scripted = self._lines.seat_count
        return scripted if scripted in counts else super().seat_count(counts)

    def seat(self, free, seq):
        return next((seat for seat in self._lines.seats if seat in free), super().seat(free, seq))

    def draw(self, round, salt, numbers):
        return _in_round(self._lines.draws, round, super().draw(round, salt, numbers))

    def bot_bet(self, round, seat, numbers, min_bet_cents, balance_cents):
        real = super().bot_bet(round, seat, numbers, min_bet_cents, balance_cents)
        return _in_round(self._lines.bots.get(seat), round, real)

    def auto_number(self, round, seat, numbers):
        return _in_round(self._lines.auto_numbers, round, super().auto_number(round, seat, numbers))


def _in_round(scripted, round, real):
    if isinstance(scripted, list):
        return scripted[round - 1] if round <= len(scripted) else real
    return real if scripted is None else scripted
