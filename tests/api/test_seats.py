from functools import partial

import pytest

from tests.support.callers import answer, at_once, invalid, refusal


def test_sitting_moves_the_buy_in_to_the_seat_and_leaving_moves_it_back(callers):
    player = callers.player(1000_00)
    place = player.sit(game="dice", buy_in_cents=300_00)
    expected = {"game": "dice", "balance_cents": 300_00, "round": 1, "min_bet_cents": 1_00, "rounds_left": 0}
    assert expected.items() <= place.items()
    me = player.me()
    assert (me["wallet_cents"], me["balance_cents"], me["place"]) == (700_00, 1000_00, place)
    player.play(1, 1, 20_00)
    assert player.leave() == "left"
    me = player.me()
    assert (me["wallet_cents"], me["balance_cents"], me["place"]) == (980_00, 980_00, None)


@pytest.mark.parametrize("game", ["dice", "lottery"])
def test_the_buy_in_defaults_to_the_whole_wallet(callers, game):
    assert callers.player(432_10).sit(game=game)["balance_cents"] == 432_10


def test_a_refused_sit_changes_nothing(callers):
    player = callers.player(50_00)
    before = player.me(), answer(player.get("/v1/tables", limit=1000))
    refusal(player.try_sit(game="dice", buy_in_cents=50_01), 409, "insufficient_funds")
    assert player.try_sit(game="dice", buy_in_cents=99).json()["code"] in ("invalid", "insufficient_funds")
    refusal(callers.player(99).try_sit(game="dice"), 409, "insufficient_funds")
    assert (player.me(), answer(player.get("/v1/tables", limit=1000))) == before


@pytest.mark.parametrize("request_body", [{}, {"game": "dice", "table_id": 1}, {"game": "poker"}])
def test_a_sit_names_one_destination(callers, request_body):
    refusal(callers.player().try_sit(**request_body), 422, "invalid")


def test_a_player_holds_one_seat(callers):
    player = callers.seated("dice", buy_in_cents=100_00)
    for request in ({"game": "dice"}, {"game": "simple"}, {"table_id": player.table_id}):
        refusal(player.try_sit(**request), 409, "already_seated")


def test_quick_join_fills_a_table_before_opening_another(callers):
    first = callers.seated("dice")
    size = first.table()["seat_count"]
    assert 3 <= size <= 6
    assert {callers.seated("dice").table_id for _ in range(size - 1)} == {first.table_id}
    assert callers.seated("dice").table_id != first.table_id


def test_players_who_quick_join_together_sit_together(callers):
    players = [callers.player() for _ in range(3)]
    places = at_once(partial(player.sit, game="dice") for player in players)
    assert len({place["table_id"] for place in places}) == 1
    assert len({place["seat"] for place in places}) == 3


def test_quick_join_never_uses_a_hosted_table(callers):
    (host,) = callers.party(1)
    assert callers.seated("dice").table_id != host.table_id


def test_a_house_table_closes_when_its_last_person_has_gone(callers):
    first, second = callers.seated("dice"), callers.seated("dice")
    first.leave()
    assert first.table()["phase"] == "betting"
    second.leave()
    table = first.table()
    assert (table["phase"], table["seats"], table["table_balance_cents"]) == ("closed", [], 0)
    refusal(first.try_sit(table_id=table["id"]), 409, "table_closed")


def test_one_of_many_gets_the_last_seat(callers):
    table_id = callers.party(2, seat_count=3, bots=False)[0].table_id
    rivals = [callers.player(10_00) for _ in range(10)]
    responses = at_once(partial(rival.try_sit, table_id=table_id) for rival in rivals)
    losers = [
        (rival, response) for rival, response in zip(rivals, responses, strict=True) if response.is_error
    ]
    assert len(losers) == 9
    for rival, response in losers:
        refusal(response, 409, "table_full")
        assert rival.me()["wallet_cents"] == 10_00


def test_one_wallet_is_spent_once(callers):
    player = callers.player(500_00)
    tables = [player.host(), player.host()]
    sits = [partial(player.try_sit, table_id=table["id"]) for table in tables]
    responses = at_once([*sits, partial(player.post, "/v1/payouts", {"method": "cheque"})])
    assert sorted(response.status_code for response in responses) == [201, 409, 409]
    assert player.me()["wallet_cents"] == 0


def test_leaving_where_one_is_not_seated_is_left(callers):
    player, other = callers.seated("dice"), callers.player()
    assert answer(other.delete(f"{player.table_path}/seat")) == {"status": "left"}
    assert [player.leave(), player.leave()] == ["left", "left"]


def test_a_player_with_a_bet_in_play_leaves_when_it_settles(callers):
    leaver, other = callers.party(2)
    leaver.bet(1, 6, 10_00)
    assert leaver.leave() == "leaving"
    assert leaver.own(other.table()["seats"])["leaving"]
    other.play(1, 1, 1_00)
    assert (leaver.me()["place"], leaver.me()["wallet_cents"]) == (None, 1020_00)


def test_a_move_carries_the_seats_money_to_the_new_one(callers):
    player = callers.seated("dice", 700_00)
    old_table_id = player.table_id
    assert player.sit(game="lottery", move=True)["balance_cents"] == 700_00
    assert player.table(old_table_id)["phase"] == "closed"


def test_a_move_that_would_be_refused_keeps_the_present_seat(callers):
    full_table_id = callers.party(3, seat_count=3)[0].table_id
    player = callers.seated("dice", 60_00)
    before = player.me()
    refusal(player.try_sit(game="golden", move=True), 403, "no_golden_ticket")
    refusal(player.try_sit(game="lottery", move=True), 409, "insufficient_funds")
    refusal(player.try_sit(table_id=full_table_id, move=True), 409, "table_full")
    refusal(player.try_sit(table_id=999999, move=True), 404, "not_found")
    invalid(player.try_sit(game="simple", buy_in_cents=50_00, move=True), "buy_in_cents")
    assert player.me() == before


def test_nobody_moves_with_a_bet_in_play(callers):
    player, _ = callers.party(2)
    player.bet(1, 1, 1_00)
    refusal(player.try_sit(game="lottery", move=True), 409, "already_seated")
    assert not player.own(player.table()["seats"])["leaving"]
