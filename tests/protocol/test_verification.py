"""No figure in a real table's history can be changed without the verifier noticing."""

import copy

import pytest
from pydantic import TypeAdapter

from gamehouse.protocol.events import Event
from gamehouse.protocol.verification import Discrepancy, Verifier
from tests.support.callers import Callers
from tests.support.houses import house_in_thread

ROUNDS = 4
EVENTS = TypeAdapter(list[Event])
CHECKED = {
    "seat_taken": ["balance_cents"],
    "seat_left": ["balance_cents"],
    "round_started": ["round", "commitment", "salt"],
    "bet_placed": ["round", "amount_cents"],
    "round_settled": ["round", "draw", "secret", "table_balance_cents"],
}


@pytest.fixture(scope="module", params=["dice", "simple", "lottery"])
def table(request, tmp_path_factory):
    with house_in_thread(tmp_path_factory.mktemp("house"), seed=3) as house, Callers(house) as callers:
        player = callers.seated(request.param)
        for round in range(1, ROUNDS + 1):
            player.play(round, round, None if request.param == "lottery" else 5_00, salt=f"s{round}")
        player.leave()
        return request.param, player.events()


def rounds_verified(game, events):
    verifier = Verifier(1, game)
    for event in EVENTS.validate_python(events):
        verifier.check(event)
    return verifier.rounds


def nudged(value):
    """By five, which the simple game's rounding cannot swallow."""
    return value + 5 if isinstance(value, int) else value[:-1] + ("1" if value.endswith("0") else "0")


def test_the_true_history_passes(table):
    assert rounds_verified(*table) == ROUNDS


def test_any_changed_figure_is_caught(table):
    game, events = table
    events = copy.deepcopy(events)
    played = [event for event in events if event.get("round", 0) <= ROUNDS]  # bots' later bets were void
    places = [(event, name) for event in played for name in CHECKED.get(event["type"], [])]
    results = [result for event in events for result in event.get("results", [])]
    places += [(result, name) for result in results for name in ("net_cents", "balance_cents")]
    for holder, name in places:
        true = holder[name]
        holder[name] = nudged(true)
        with pytest.raises(Discrepancy):
            rounds_verified(game, events)
        holder[name] = true


def test_a_dropped_event_is_caught(table):
    game, events = table
    for index in range(len(events) - 1):
        with pytest.raises(Discrepancy, match="is missing"):
            rounds_verified(game, events[:index] + events[index + 1 :])


def test_a_commitment_that_was_not_promised_is_caught_in_its_own_round(table):
    game, events = copy.deepcopy(table)
    next(event for event in events if event["type"] == "round_started")["next_commitment"] = "0" * 64
    with pytest.raises(Discrepancy, match="round 2: its commitment is not the one promised"):
        rounds_verified(game, events)
