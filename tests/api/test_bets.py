from datetime import datetime, timedelta
from functools import partial

import pytest

from tests.support.callers import answer, at_once, invalid, refusal
from tests.support.waiting import UNIT_SECONDS, wait_for


def test_a_stake_moves_to_the_table_when_it_is_bet(callers):
    player, _, _ = callers.party(3, bots=False)
    receipt = player.bet(1, 4, 100_00, salt="a-Z_9")
    expected = {"type": "bet_placed", "round": 1, "seat": player.seat, "number": 4, "amount_cents": 100_00}
    assert (expected | {"salt": "a-Z_9", "auto": False, "adjusted": False}).items() <= receipt["bet"].items()
    assert receipt["settlement"] is None
    table = player.table()
    seat = player.own(table["seats"])
    assert (table["table_balance_cents"], seat["balance_cents"], seat["bet"]) == (
        100_00,
        900_00,
        receipt["bet"],
    )
    assert player.me()["place"]["round"] == 2


def test_every_seat_on_the_number_gets_its_stake_back_plus_twice_the_stake(callers):
    first, second, third = callers.party(3, bots=False)
    first.bet(1, 6, 100_00)
    second.bet(1, 6, 10_00)
    settlement = third.bet(1, 5, 500_00)["settlement"]
    results = [player.own(settlement["results"]) for player in (first, second, third)]
    assert [(result["won"], result["net_cents"], result["balance_cents"]) for result in results] == [
        (True, 200_00, 1200_00),
        (True, 20_00, 1020_00),
        (False, -500_00, 500_00),
    ]
    assert (settlement["draw"], settlement["table_balance_cents"]) == (6, 280_00)


def test_a_winner_is_never_paid_short_even_past_a_billion(callers):
    player = callers.seated("dice", 10**11)
    assert player.play(1, 6, 10**11)["balance_cents"] == 3 * 10**11
    assert player.events("round_settled")[0]["table_balance_cents"] == 0
    invalid(player.try_bet(2, 6, 10**11 + 1), "amount_cents")
    player.leave()
    assert player.me()["wallet_cents"] == 3 * 10**11


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("number", 0),
        ("number", 7),
        ("number", True),
        ("number", "3"),
        ("amount_cents", 99),
        ("amount_cents", -1_00),
        ("amount_cents", None),
        ("salt", ""),
        ("salt", "a,b"),
        ("salt", "a\n"),
        ("salt", "s" * 65),
        ("colour", "red"),
    ],
)
def test_a_bad_bet_is_refused_by_field_and_costs_nothing(callers, field, value):
    player = callers.seated("dice")
    invalid(player.try_bet(**{"round": 1, "number": 1, "amount_cents": 1_00, field: value}), field)
    assert player.play(1, 1, 1_00)["balance_cents"] == 999_00


def test_a_bet_gets_the_first_refusal_that_applies(callers):
    player, other, outsider = callers.seated("dice"), callers.seated("dice"), callers.player()
    too_much = 1000_01
    refusal(player.try_bet(1, 6, too_much), 409, "insufficient_funds")
    invalid(player.try_bet(1, 7, too_much), "number")
    assert refusal(player.try_bet(9, 7, too_much), 409, "wrong_round")["round"] == 1
    player.bet(1, 1, 1_00)
    refusal(player.try_bet(1, 7, too_much), 409, "already_bet")
    assert refusal(player.try_bet(9, 7, too_much), 409, "wrong_round")["round"] == 2
    refusal(outsider.try_bet(9, 7, too_much, table_id=player.table_id), 403, "not_seated")
    other.leave()
    player.leave()
    refusal(outsider.try_bet(9, 7, too_much, table_id=player.table_id), 409, "table_closed")


def test_six_bets_in_one_instant_all_count_and_wait_gives_each_the_settlement(callers):
    players = callers.party(6, bots=False)
    receipts = at_once(partial(player.bet, 1, 2, 5_00, wait=20) for player in players)
    (settlement,) = players[0].events("round_settled")
    assert [receipt["settlement"] for receipt in receipts] == [settlement] * 6
    assert [result["seat"] for result in settlement["results"]] == [1, 2, 3, 4, 5, 6]


def test_wait_runs_out_with_the_bet_standing(callers):
    player, _ = callers.party(2)
    assert player.bet(1, 1, 1_00, wait=UNIT_SECONDS)["settlement"] is None
    assert player.me()["balance_cents"] == 999_00


def test_two_devices_get_one_turn(callers):
    player, _ = callers.party(2)
    responses = at_once(partial(player.try_bet, 1, number, 10_00) for number in range(1, 7))
    assert sorted(response.status_code for response in responses) == [201] + [409] * 5
    assert player.me()["balance_cents"] == 990_00


def test_bots_hold_every_other_seat_and_bet_as_the_round_opens(callers):
    player = callers.seated("dice")
    table = player.table()
    bots = [seat for seat in table["seats"] if seat["seat"] != player.seat]
    assert len(bots) == table["seat_count"] - 1
    assert all(bot["bot"] and bot["player_id"] is None and bot["bet"]["round"] == 1 for bot in bots)
    assert table["table_balance_cents"] == sum(bot["bet"]["amount_cents"] for bot in bots)


def test_a_person_takes_a_bots_seat_and_its_stake_goes_back_to_it(callers):
    (first,) = callers.party(1, seat_count=3)
    before = first.table()
    newcomer = callers.player()
    assert newcomer.sit(table_id=first.table_id)["round"] == 1
    bot = newcomer.own(before["seats"])
    (left,) = first.events("seat_left", seat=newcomer.seat)
    stake_cents = bot["bet"]["amount_cents"]
    assert (left["reason"], left["balance_cents"]) == ("replaced", bot["balance_cents"] + stake_cents)
    assert first.table()["table_balance_cents"] == before["table_balance_cents"] - stake_cents


def test_a_bot_seated_during_a_round_waits_for_the_next(callers):
    player, leaver = callers.party(2, seat_count=3)
    leaver.leave()
    bot = leaver.own(player.table()["seats"])
    assert (bot["bot"], bot["bet"]) == (True, None)
    assert len(player.bet(1, 1, 1_00)["settlement"]["results"]) == 2
    assert leaver.own(player.table()["seats"])["bet"]["round"] == 2


def test_a_broke_bot_is_replaced(callers):
    player = callers.player()
    table = player.host(seat_count=3)
    all_in = (1, table["seats"][0]["balance_cents"])
    callers.house.chance.table(table["id"], seats=[3], bots={1: [all_in]})
    player.sit(table_id=table["id"])
    player.play(1, 1, 1_00)
    assert [left["reason"] for left in player.events("seat_left", seat=1)] == ["broke"]
    assert [taken["bot"] for taken in player.events("seat_taken", seat=1)] == [True, True]


def test_events_count_from_one_in_utc_and_come_page_by_page(callers):
    player = callers.seated("dice")
    player.play(1, 1, 1_00)
    events, path = player.events(), f"{player.table_path}/events"
    assert [event["seq"] for event in events] == list(range(1, player.table()["seq"] + 1))
    assert {datetime.fromisoformat(event["at"]).utcoffset() for event in events} == {timedelta(0)}
    page = answer(callers.stranger.get(path, after=2, limit=3))
    assert page["items"] == events[2:5]
    rest = answer(callers.stranger.get(path, after=2, cursor=page["next_cursor"]))
    assert rest == {"items": events[5:], "next_cursor": None}


def test_a_long_poll_answers_with_the_next_event_or_with_nothing(callers):
    player, _ = callers.party(2)
    poll = partial(callers.stranger.get, f"{player.table_path}/events", after=player.table()["seq"])

    def bet_after_a_quiet_poll():
        assert answer(poll(wait=UNIT_SECONDS))["items"] == []
        return player.bet(1, 1, 1_00)

    polled, receipt = at_once([partial(poll, wait=60), bet_after_a_quiet_poll])
    assert answer(polled)["items"][0] == receipt["bet"]


def test_a_waiting_bet_is_answered_when_its_table_closes(callers):
    player, other = callers.seated("dice", 1_00), callers.seated("dice")

    def leave_after_the_bet():
        wait_for(lambda: other.table()["deadline"])
        other.leave()

    result, _ = at_once([partial(player.play, 1, 1, 1_00), leave_after_the_bet])
    assert (result["balance_cents"], player.table()["phase"]) == (0, "closed")
