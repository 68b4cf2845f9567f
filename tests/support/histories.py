"""Real tables' events, and forgeries of them, for the verifiers."""

import copy

from tests.support.callers import Callers
from tests.support.houses import house_in_thread

ROUNDS = 4
_CHECKED = {
    "seat_taken": ["balance_cents"],
    "seat_left": ["balance_cents"],
    "round_started": ["round", "commitment", "salt"],
    "bet_placed": ["round", "amount_cents"],
    "round_settled": ["round", "draw", "secret", "table_balance_cents"],
}


def played_table(folder, game):
    """The events of table 1, where one person played ROUNDS rounds and left."""
    with house_in_thread(folder, seed=3) as house, Callers(house) as callers:
        player = callers.seated(game)
        for round in range(1, ROUNDS + 1):
            player.play(round, round, None if game == "lottery" else 5_00, salt=f"s{round}")
        player.leave()
        return player.events()


def forgeries(events):
    """Copies of the events, each with one figure changed."""
    played = [event for event in events if event.get("round", 0) <= ROUNDS]  # bots' later bets were void
    places = [(event, name) for event in played for name in _CHECKED.get(event["type"], [])]
    results = [result for event in events for result in event.get("results", [])]
    places += [(result, name) for result in results for name in ("net_cents", "balance_cents")]
    for holder, name in places:
        true = holder[name]
        holder[name] = _nudged(true)
        forgery = copy.deepcopy(events)
        holder[name] = true
        yield forgery


def _nudged(value):
    """By five, which the simple game's rounding cannot swallow."""
    return value + 5 if isinstance(value, int) else value[:-1] + ("1" if value.endswith("0") else "0")
