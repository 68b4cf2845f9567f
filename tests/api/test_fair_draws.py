import hashlib
import hmac
import json

import pytest

from gamehouse_server.rules.chance import Chance
from tests.support.callers import Callers, answer
from tests.support.houses import house_in_thread


def recomputed_draws(table_id, events, lowest, count):
    """Checks each step of the published scheme, with none of the house's own code."""
    draws, promised, salts = [], None, {}
    for event in events:
        if event["type"] == "round_started":
            started = event
            assert promised in (None, started["commitment"])
            assert started["salt"] == ",".join(salt for _, salt in sorted(salts.items()))
            promised, salts = started["next_commitment"], {}
        elif event["type"] == "bet_placed" and event["salt"]:
            salts[event["seat"]] = event["salt"]
        elif event["type"] == "round_settled":
            secret = bytes.fromhex(event["secret"])
            assert (len(secret), secret.hex()) == (32, event["secret"])
            assert hashlib.sha256(secret).hexdigest() == started["commitment"]
            assert event["secret"] not in json.dumps(events[: event["seq"] - 1])
            message = f"{table_id}:{event['round']}:{started['salt']}".encode()
            draws.append(lowest + int(hmac.new(secret, message, hashlib.sha256).hexdigest(), 16) % count)
    return draws


def shown_draws(player):
    return [settled["draw"] for settled in player.events("round_settled")]


def test_dice_draws_follow_from_the_commitments_and_the_salts_across_a_restart(own_house):
    callers = own_house(Chance)
    players = callers.party(3, bots=False)
    for round in range(1, 9):
        for arrival, player in enumerate(players):
            player.bet(round, 1, 1_00, salt=f"r{round}-{arrival}" if arrival < round % 4 else None)
        if round == 3:
            callers.house.restart()
    draws = shown_draws(players[0])
    assert len(draws) == 8
    assert recomputed_draws(players[0].table_id, players[0].events(), 1, 6) == draws


@pytest.mark.parametrize(
    ("game", "cents", "lowest", "count"), [("simple", 1, 1, 10), ("lottery", None, 0, 100)]
)
def test_solo_draws_follow_from_the_commitments_and_the_salts(own_house, game, cents, lowest, count):
    player = own_house(Chance).seated(game)
    for round in range(1, 7):
        player.play(round, 5, cents, salt=f"salt{round}")
    draws = shown_draws(player)
    assert len(draws) == 6
    assert recomputed_draws(player.table_id, player.events(), lowest, count) == draws


def first_visit(data_dir, seed):
    with house_in_thread(data_dir, seed=seed) as house, Callers(house) as callers:
        assert answer(callers.stranger.get("/v1/house"))["seeded"] == (seed is not None)
        player = callers.seated("dice")
        for round in (1, 2, 3):
            player.play(round, 1, 1_00)
        history = [event | {"at": None, "deadline": None} for event in player.events()]
        hosted = player.host(private=True)
        callers.player().sit(invite=hosted["invite"])
        assert player.table(hosted["id"])["commitment"] not in json.dumps(history)
        return history, {player.token, hosted["invite"]}


def test_a_seed_repeats_the_play_but_never_the_tokens_or_invites(tmp_path):
    (history, secrets), (again, other_secrets) = (first_visit(tmp_path / name, seed=0) for name in "ab")
    assert history == again
    assert secrets.isdisjoint(other_secrets)
    assert first_visit(tmp_path / "c", seed=1)[0] != history


def test_houses_without_a_seed_differ(tmp_path):
    assert first_visit(tmp_path / "a", seed=None)[0] != first_visit(tmp_path / "b", seed=None)[0]
