from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.callers import answer, at_once

BET = {"round": 1, "number": 1, "amount_cents": 10_00}


def watch(caller, table_id=None, **options):
    """A socket whose snapshot has been read."""
    socket = caller.socket(table_id, **options)
    assert socket.next()["type"] == "snapshot"
    return socket


def test_anyone_gets_a_snapshot_of_a_public_table_and_then_its_events(callers):
    player = callers.seated("dice")
    socket, table = callers.stranger.socket(player.table_id), player.table()
    assert socket.next() == {"type": "snapshot", "seq": table["seq"], "table": table}
    player.play(1, 1, 1_00)
    player.leave()
    assert socket.close_code() == 1000
    assert socket.seen[1:] == player.events()[table["seq"] :]
    assert socket.seen[-1]["type"] == "table_closed"


def test_after_resumes_with_no_gap_and_no_repeat_while_play_goes_on(callers):
    player = callers.seated("dice")

    def play():
        for round in range(1, 16):
            player.play(round, 1, 1_00)

    _, sockets = at_once([play, lambda: [player.socket(after=after) for after in range(6)]])
    player.leave()
    for after, socket in enumerate(sockets):
        assert socket.close_code() == 1000
        assert socket.seen == player.events()[after:]


def test_a_closed_table_sends_its_history_or_its_snapshot_and_closes(callers):
    player = callers.seated("dice")
    player.leave()
    history, snapshot = player.socket(after=0), player.socket()
    assert (history.close_code(), history.seen) == (1000, player.events())
    assert (snapshot.next()["table"]["phase"], snapshot.close_code()) == ("closed", 1000)
    assert player.socket(after=player.table()["seq"]).close_code() == 1000


def test_bet_placed_is_the_receipt(callers):
    player = callers.seated("dice")
    socket = watch(player)
    socket.send("bet", **BET, salt="pinch")
    placed = socket.next()
    assert (BET | {"type": "bet_placed", "seat": player.seat, "salt": "pinch"}).items() <= placed.items()
    assert answer(player.try_bet(**BET, salt="pinch"))["bet"] == placed
    player.leave()
    socket.close_code()
    assert "ack" not in [message["type"] for message in socket.seen]


@pytest.mark.parametrize("message_id", ["first", 0])
def test_a_bet_with_an_id_is_acknowledged_and_so_is_its_repeat(callers, message_id):
    player = callers.seated("dice")
    socket = watch(player)
    acks = []
    for _ in range(2):
        socket.send("bet", **BET, id=message_id)
        acks.append(socket.until("ack"))
    (placed,) = player.events("bet_placed", seat=player.seat)
    assert acks == [{"type": "ack", "id": message_id, "seq": placed["seq"]}] * 2


def test_a_refusal_goes_to_its_sender_alone_and_the_socket_stays_open(callers):
    player = callers.seated("dice")
    sender, second_device = watch(player), watch(player)
    sender.send("bet", **BET | {"round": 5}, id="late")
    error = sender.next()
    assert {"type": "error", "code": "wrong_round", "id": "late", "round": 1}.items() <= error.items()
    assert error["detail"]
    sender.send("bet", **BET)
    assert sender.next()["type"] == second_device.next()["type"] == "bet_placed"


def test_a_spectator_cannot_bet(callers):
    table_id = callers.seated("dice").table_id
    for spectator, code in ((callers.stranger, "unauthenticated"), (callers.player(), "not_seated")):
        socket = watch(spectator, table_id)
        socket.send("bet", **BET)
        assert socket.next()["code"] == code


@pytest.mark.parametrize(
    "frame",
    ["", "{", "[]", '{"type": "dance"}', '{"type": "bet"}', '{"type": "bet", "round": NaN}', b"\xff\x00"],
)
def test_an_unreadable_frame_is_invalid_and_the_socket_stays_open(callers, frame):
    socket = watch(callers.seated("dice"))
    socket.connection.send(frame)
    assert socket.next()["code"] == "invalid"
    socket.send("bet", **BET)
    assert socket.next()["type"] == "bet_placed"


def test_a_malformed_bet_is_refused_under_its_id(callers):
    socket = watch(callers.seated("dice"))
    socket.send("bet", **BET, colour="red", id=7)
    assert {"code": "invalid", "field": "colour", "id": 7}.items() <= socket.next().items()


def test_a_browser_authenticates_by_message(callers):
    player = callers.seated("dice")
    socket = watch(callers.stranger, player.table_id)
    socket.send("auth", token=player.token)
    assert socket.next() == {"type": "authenticated"}
    socket.send("bet", **BET)
    assert socket.next()["seat"] == player.seat


def test_a_private_table_sends_nothing_until_it_is_authorised(callers):
    host = callers.player()
    table = host.host(private=True)
    for credentials in ({"token": host.token}, {"invite": table["invite"]}):
        socket = callers.stranger.socket(table["id"])
        socket.send("auth", **credentials)
        assert [socket.next()["type"], socket.next()["type"]] == ["authenticated", "snapshot"]
    watch(host, table["id"])
    watch(callers.stranger, table["id"], headers={"Gamehouse-Invite": table["invite"]})


def test_a_table_that_is_missing_or_hidden_closes_with_4404(callers):
    outsider = callers.player()
    for table_id in (callers.player().host(private=True)["id"], callers.seated("simple").table_id):
        socket = callers.stranger.socket(table_id)
        socket.send("auth", token=outsider.token, invite="wrong")
        assert socket.close_code() == 4404
        assert "snapshot" not in [message["type"] for message in socket.seen]
    assert outsider.socket(999999).close_code() == 4404


def test_a_private_table_gives_up_waiting_for_credentials_with_4401(callers):
    socket = callers.stranger.socket(callers.player().host(private=True)["id"])
    assert (socket.close_code(), socket.seen) == (4401, [])


def test_a_made_up_token_closes_with_4401(callers):
    table_id = callers.seated("dice").table_id
    assert callers.stranger.socket(table_id, headers={"Authorization": "Bearer made-up"}).close_code() == 4401
    socket = watch(callers.stranger, table_id)
    socket.send("auth", token="made-up")
    assert socket.close_code() == 4401


def test_logging_out_closes_that_tokens_sockets(callers):
    table_id, player = callers.seated("dice").table_id, callers.player()
    socket = watch(player, table_id)
    player.delete("/v1/logins/current")
    assert socket.close_code() == 4401


def test_too_many_refused_messages_close_with_1008(callers):
    socket = watch(callers.seated("dice"))
    with suppress(ConnectionClosed):
        for _ in range(1000):
            socket.send("dance")
            socket.next()
    assert socket.close_code() == 1008


def test_a_huge_frame_closes_with_1009(callers):
    socket = watch(callers.seated("dice"))
    socket.connection.send(" " * 20_000)
    assert socket.close_code() == 1009


def test_a_dropped_connection_is_not_leaving(callers):
    player = callers.seated("dice")
    watch(player).connection.close()
    socket = watch(player)
    socket.send("bet", **BET)
    assert player.own(socket.until("round_settled")["results"])["balance_cents"] == 990_00
