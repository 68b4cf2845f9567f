"""No figure in a real table's history can be changed without the verifier noticing."""

import copy

import pytest
from pydantic import TypeAdapter

from gamehouse.protocol.events import Event
from gamehouse.protocol.verification import Discrepancy, Verifier
from tests.support.histories import ROUNDS, forgeries, played_table

EVENTS = TypeAdapter(list[Event])


@pytest.fixture(scope="module", params=["dice", "simple", "lottery"])
def table(request, tmp_path_factory):
    return request.param, played_table(tmp_path_factory.mktemp("house"), request.param)


def rounds_verified(game, events):
    verifier = Verifier(1, game)
    for event in EVENTS.validate_python(events):
        verifier.check(event)
    return verifier.rounds


def test_the_true_history_passes(table):
    assert rounds_verified(*table) == ROUNDS


def test_any_changed_figure_is_caught(table):
    game, events = table
    for forgery in forgeries(events):
        with pytest.raises(Discrepancy):
            rounds_verified(game, forgery)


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
