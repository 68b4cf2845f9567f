"""People who freeze, vanish, fall silent or come back late."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from tests.support import raw
from tests.support.gauges import metric, wait_for_sockets
from tests.support.scripted import Script
from tests.support.waiting import SHORT_CLOCK_SECONDS, wait_for


def test_the_death_of_a_frozen_socket_does_not_evict_a_player_who_came_back(callers):
    player = callers.seated("dice")
    frozen = raw.mute_socket(callers.house, f"{player.table_path}/ws", player.headers)
    fresh = player.socket()
    wait_for_sockets(callers, 2)
    raw.reset(frozen)
    wait_for_sockets(callers, 1)
    fresh.send("bet", round=1, number=1, amount_cents=1_00)
    assert fresh.until("bet_placed")["seat"] == player.me()["place"]["seat"] == player.seat


def test_a_join_that_is_cut_off_leaves_a_seat_that_can_be_found_or_none(callers):
    player, seated, tables = callers.player(), 0, metric(callers, "gamehouse_tables")
    join = raw.request("POST", "/v1/seats", player.headers, json.dumps({"game": "dice"}).encode())

    def gets_up():
        me = player.me()
        assert me["balance_cents"] == 1000_00
        player.place = me["place"]
        return bool(player.place and player.leave())

    for cut in range(200):
        tcp = raw.dial(callers.house, join)
        time.sleep(0.020 * (cut / 199) ** 3)  # most cuts fall early, where the join is still under way
        raw.reset(tcp)
        seated += gets_up()
    assert seated
    wait_for(lambda: not gets_up() and metric(callers, "gamehouse_tables") == tables, "its tables to close")
    assert player.me()["wallet_cents"] == 1000_00


def test_a_seat_that_nobody_comes_to_is_freed_with_its_money(own_house):
    callers = own_house(idle_seconds=SHORT_CLOCK_SECONDS)
    player = callers.seated("dice")
    assert player.wait_for_event("seat_left", seat=player.seat)["reason"] == "idle"
    assert player.me()["wallet_cents"] == 1000_00
    wait_for(lambda: metric(callers, "gamehouse_tables") == 0, "the table to close")


def test_neither_a_fidget_nor_a_silent_player_stalls_the_table(own_house):
    callers = own_house(Script(seat_count=3), turn_seconds=SHORT_CLOCK_SECONDS)
    player, silent, fidget = callers.seated("dice"), callers.seated("dice"), callers.player()
    done = Event()

    def come_and_go():
        while not done.wait(SHORT_CLOCK_SECONDS / 6):
            fidget.sit(table_id=player.table_id)
            done.wait(SHORT_CLOCK_SECONDS / 6)
            fidget.leave()

    with ThreadPoolExecutor(1) as thread:
        fidgeting = thread.submit(come_and_go)
        try:
            for round in (1, 2, 3):
                player.play(round, 1, 1_00)
        finally:
            done.set()
        fidgeting.result()
    assert player.events("seat_taken", player_id=fidget.id)
    assert [clock["round"] for clock in player.events("clock_started")] == [1, 2, 3]  # no deadline moved
    assert player.events("seat_left", seat=silent.seat, reason="missed")
    assert silent.me()["wallet_cents"] == fidget.me()["wallet_cents"] == 1000_00


def view_of(table):
    seats = {seat["seat"]: [seat["player_id"], seat["balance_cents"]] for seat in table["seats"]}
    return {name: table[name] for name in ("seq", "round", "commitment", "salt")} | {"seats": seats}


def apply(view, event):
    seats = view["seats"]
    assert event["seq"] == view["seq"] + 1
    view["seq"] = event["seq"]
    match event["type"]:
        case "seat_taken":
            seats[event["seat"]] = [event["player_id"], event["balance_cents"]]
        case "seat_left":
            del seats[event["seat"]]
        case "round_started":
            view.update({name: event[name] for name in ("round", "commitment", "salt")})
        case "bet_placed":
            seats[event["seat"]][1] -= event["amount_cents"]
        case "round_settled":
            for result in event["results"]:
                seats[result["seat"]][1] = result["balance_cents"]


def test_resuming_from_ten_thousand_events_back_gives_a_fresh_clients_view(callers):
    player, leaver = callers.player(100_000_00), callers.player()
    leaver.sit(table_id=player.sit(table_id=player.host(seat_count=6)["id"])["table_id"])
    view = view_of(player.table())
    leaver.leave()
    socket, round = player.socket(), 1
    while socket.next().get("seq", 0) < view["seq"] + 10_000:
        if socket.seen[-1]["type"] in ("snapshot", "round_started"):
            socket.send("bet", round=round, number=1, amount_cents=1_00, salt=f"s{round}")
            round += 1
    wait_for(lambda: player.table()["round"] == round, "the last bet to settle")
    fresh = view_of(callers.stranger.socket(player.table_id).next()["table"])
    resumed = callers.stranger.socket(player.table_id, after=view["seq"])
    while view["seq"] < fresh["seq"]:
        apply(view, resumed.next())
    assert view == fresh
