"""What is done at one node holds at the other. `tests/api` also runs on two nodes, taken in turn."""

from copy import copy
from functools import partial

import pytest

from gamehouse_server.cluster import node as nodes
from gamehouse_server.house.commands import Release, Sit
from gamehouse_server.house.floor import Floor
from tests.support.callers import Caller, Callers, answer, at_once, new_key, refusal
from tests.support.cluster import Cluster
from tests.support.houses import HouseInThread, server_command
from tests.support.office import operator_of
from tests.support.scripted import Script

SEATS = 4


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres, nats):
    settings = {"database_url": postgres.new_database(), "nats_url": nats.url, "turn_seconds": 300}
    folder, chance = tmp_path_factory.mktemp("house"), Script(draws=6, seat_count=SEATS)
    with pytest.MonkeyPatch.context() as patch:
        # So that what crosses here has gone by NATS.
        patch.setattr(nodes, "RECHECK_TABLES_SECONDS", 3600)
        patch.setattr(nodes, "RECHECK_LOGINS_SECONDS", 3600)
        with Cluster(*(HouseInThread(folder, chance, **settings) for _ in range(2))) as cluster:
            yield cluster


@pytest.fixture
def here(cluster):
    with Callers(cluster.nodes[0]) as callers:
        yield callers
        answer(operator_of(callers).delete("/v1/admin/tables"))


@pytest.fixture
def there(cluster):
    with Callers(cluster.nodes[1]) as callers:
        yield callers


def at(callers, player):
    """The same player, calling another node."""
    twin = Caller(callers, player.token, player.id)
    twin.place = copy(player.place)
    return twin


def seated_at(cluster, owner, callers):
    (player,) = callers.party(1)
    cluster.give(player.table_id, owner.house)
    return player


def test_a_crowd_that_quick_joins_at_both_nodes_fills_tables(here, there):
    players = [callers.player() for callers in (here, there) for _ in range(SEATS + 2)]
    places = at_once(partial(player.sit, game="dice") for player in players)
    assert len({(place["table_id"], place["seat"]) for place in places}) == len(players)
    assert len({place["table_id"] for place in places}) == len(players) / SEATS


def test_quick_join_tries_again_if_its_held_seat_was_forgotten(here, monkeypatch):
    first, ask, stolen = here.seated("dice"), Floor.ask, []
    thieves, player = [here.player() for _ in range(SEATS - 1)], here.player()

    async def ask_after_a_move(floor, table_id, command):
        if isinstance(command, Sit) and not stolen:
            stolen.append(await ask(floor, table_id, Release(command.player_id)))
            for thief in thieves:
                await ask(floor, table_id, Sit(thief.id, "Thief", 10_00, None))
        return await ask(floor, table_id, command)

    monkeypatch.setattr(Floor, "ask", ask_after_a_move)
    assert player.sit(game="dice")["table_id"] != first.table_id


def test_winners_at_different_nodes_meet_at_one_golden_table_and_are_locked_in(here, there):
    winners = [callers.party(1)[0] for callers in (here, there)]
    for winner in winners:
        winner.play(1, 6, 1_00)
    at_once(partial(winner.sit, game="golden", move=True) for winner in winners)
    assert winners[0].table_id == winners[1].table_id
    winners[0].bet(1, 1, 50_00)
    winners[1].play(1, 1, 50_00)
    for callers in (here, there):
        assert refusal(at(callers, winners[0]).try_leave(), 409, "golden_lock")["rounds_left"] == 2


def test_one_player_gets_one_seat_however_many_nodes_they_ask(here, there):
    player = here.player()
    sits = [partial(at(node, player).try_sit, table_id=player.host()["id"]) for node in (here, there) * 2]
    assert sorted(response.status_code for response in at_once(sits)) == [201, 409, 409, 409]


def test_logging_out_closes_that_logins_sockets_at_the_other_node(here, there):
    player = here.seated("dice")
    socket = at(there, player).socket()
    socket.until("snapshot")
    assert player.delete("/v1/logins/current").is_success
    assert socket.close_code() == 4401
    refusal(at(there, player).get("/v1/me"), 401, "unauthenticated")


def test_a_ban_unseats_and_disconnects_a_player_at_the_other_node(cluster, here, there):
    player = seated_at(cluster, there, there)
    socket = player.socket()
    socket.until("snapshot")
    assert answer(operator_of(here).request("PUT", f"/v1/admin/players/{player.id}/ban"))["status"] == "left"
    assert socket.close_code() == 4401
    refusal(player.get("/v1/me"), 403, "forbidden")


def test_a_limit_set_at_one_node_binds_a_table_at_the_other(cluster, here, there):
    player = seated_at(cluster, there, there)
    player.play(1, 1, 3_00)
    answer(at(here, player).request("PATCH", "/v1/me/limits", {"daily_loss_cents": 5_00}))
    refusal(player.try_bet(2, 1, 2_01), 409, "loss_limit")


@pytest.mark.parametrize(
    ("path", "body", "wallet_cents"),
    [
        ("/v1/payouts", {"method": "cheque", "amount_cents": 100_00}, 900_00),
        ("/v1/seats", {"game": "dice", "buy_in_cents": 100_00}, 900_00),
        ("/v1/tables", {"game": "dice"}, 1000_00),
    ],
)
def test_a_key_sent_to_both_nodes_at_once_acts_once(here, there, path, body, wallet_cents):
    player, key = here.player(), new_key()
    responses = at_once(partial(at(node, player).post, path, body, key) for node in (here, there) * 2)
    first, *others = [answer(response, 201) for response in responses]
    assert others == [first] * 3
    assert player.me()["wallet_cents"] == wallet_cents


def test_a_bet_sent_to_both_nodes_at_once_is_placed_once(here, there):
    player, _ = here.party(2)
    responses = at_once(partial(at(node, player).try_bet, 1, 1, 1_00) for node in (here, there) * 2)
    assert sorted(response.status_code for response in responses) == [200, 200, 200, 201]
    assert len(player.events("bet_placed", seat=player.seat)) == 1


def test_the_operators_commands_reach_every_nodes_tables(cluster, here, there):
    players = [seated_at(cluster, owner, here) for owner in (here, there)]
    sockets = [player.socket() for player in players]
    done = server_command("close", "--data-dir", here.house.data_dir)
    assert done.returncode == 0, done.stderr
    assert [socket.close_code() for socket in sockets] == [1000, 1000]
    assert [player.me()["wallet_cents"] for player in players] == [1000_00, 1000_00]


def test_two_houses_on_one_nats_do_not_hear_each_other(in_threads, postgres):
    ours, theirs = in_threads({}), in_threads({"database_url": postgres.new_database()})
    with Callers(ours.nodes[0]) as here, Callers(theirs.nodes[0]) as elsewhere:
        (player,), (namesake,) = here.party(1), elsewhere.party(1)
        assert (player.id, player.table_id) == (namesake.id, namesake.table_id)
        socket = player.socket(after=0)
        namesake.play(1, 1, 1_00)
        assert namesake.request("PUT", "/v1/me/password", {"password": "ends other logins"}).is_success
        for round in (1, 2):
            player.play(round, 2, 2_00)
        socket.until("round_settled", round=2)
        assert socket.seen == player.events()[: len(socket.seen)]
