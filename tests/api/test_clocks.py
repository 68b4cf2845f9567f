from datetime import datetime, timedelta

from tests.support.callers import refusal
from tests.support.waiting import SHORT_CLOCK_SECONDS


def moment(event, field="at"):
    return datetime.fromisoformat(event[field])


def test_the_clock_starts_at_the_first_bet_by_a_person(callers):
    first, second, _ = callers.party(3, turn_seconds=120)
    assert (first.table()["deadline"], first.events("clock_started")) == (None, [])
    bet = first.bet(1, 1, 1_00)["bet"]
    second.bet(1, 1, 1_00)
    callers.player().sit(table_id=first.table_id)
    (clock,) = first.events("clock_started")
    assert moment(clock, "deadline") - moment(bet) == timedelta(seconds=120)
    assert first.table()["deadline"] == clock["deadline"]


def test_whoever_has_not_bet_by_the_deadline_sits_the_round_out(own_house):
    player, silent, _ = own_house(turn_seconds=SHORT_CLOCK_SECONDS).party(3, bots=False)
    settlement = player.bet(1, 1, 1_00, wait=20)["settlement"]
    assert [result["seat"] for result in settlement["results"]] == [player.seat]
    assert moment(settlement) >= moment(player.events("clock_started")[0], "deadline")
    assert refusal(silent.try_bet(1, 6, 1_00), 409, "wrong_round")["round"] == 2
    assert silent.me()["balance_cents"] == 1000_00


def test_three_misses_in_a_row_give_up_the_seat(own_house):
    player, silent = own_house(turn_seconds=SHORT_CLOCK_SECONDS).party(2)
    player.play(1, 1, 1_00)
    silent.play(2, 1, 1_00)
    for round in (3, 4, 5):
        assert silent.me()["place"]
        player.play(round, 1, 1_00)
    assert silent.events("seat_left", seat=silent.seat)[-1]["reason"] == "missed"
    assert (silent.me()["place"], silent.me()["wallet_cents"]) == (None, 999_00)


def test_a_round_whose_clock_was_already_running_is_no_miss(own_house):
    callers = own_house(turn_seconds=SHORT_CLOCK_SECONDS)
    (player, _), newcomer = callers.party(2), callers.player()
    player.bet(1, 1, 1_00)
    arrival = newcomer.sit(table_id=player.table_id)["round"]
    player.wait_for_event("round_settled", round=1)
    for round in (2, 3, 4):
        assert newcomer.me()["place"], f"Seated in round {arrival}, and gone before round {round}."
        player.play(round, 1, 1_00)
    assert newcomer.me()["place"] is None


def test_an_idle_person_is_unseated_and_an_idle_table_plays_no_rounds(own_house):
    callers = own_house(idle_seconds=SHORT_CLOCK_SECONDS, turn_seconds=SHORT_CLOCK_SECONDS / 3)
    solo, player = callers.seated("lottery"), callers.seated("dice")
    player.wait_for_event("table_closed")
    (left,) = player.events("seat_left", reason="idle")
    assert moment(left) - moment(player.events("seat_taken", bot=False)[0]) >= timedelta(
        seconds=SHORT_CLOCK_SECONDS
    )
    assert player.events("round_settled") == []
    assert player.me()["wallet_cents"] == 1000_00
    assert solo.me()["place"]


def test_a_one_seat_table_has_its_own_idle_time(own_house):
    callers = own_house(solo_idle_seconds=SHORT_CLOCK_SECONDS)
    player, solo = callers.seated("dice"), callers.seated("simple")
    assert solo.wait_for_event("seat_left", reason="idle")["balance_cents"] == 100_00
    assert solo.me()["wallet_cents"] == 1000_00
    assert player.me()["place"]


def test_a_hosted_table_closes_when_it_has_stood_empty_for_the_idle_time(own_house):
    host = own_house(idle_seconds=SHORT_CLOCK_SECONDS).player()
    table = host.host()
    closed = host.wait_for_event("table_closed", table_id=table["id"])
    assert moment(closed) - moment(host.events(table_id=table["id"])[0]) >= timedelta(
        seconds=SHORT_CLOCK_SECONDS
    )
    refusal(host.try_sit(table_id=table["id"]), 409, "table_closed")
