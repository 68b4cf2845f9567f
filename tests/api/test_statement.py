import csv
from itertools import accumulate

import pytest

from tests.support.callers import answer, invalid


@pytest.fixture
def player(callers):
    """Has deposited, lost a round, won one, and cashed out a part."""
    player = callers.player(1000_00)
    answer(player.post("/v1/me/deposits", {"amount_cents": 50_00}), 201)
    player.sit(game="dice", buy_in_cents=400_00)
    player.play(1, 1, 100_00)
    player.play(2, 6, 10_00)
    player.leave()
    answer(player.post("/v1/payouts", {"method": "cheque", "amount_cents": 200_00}), 201)
    return player


def statement(player, **query):
    page = answer(player.get("/v1/me/statement", **query))
    rest = statement(player, **query | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
    return page["items"] + rest


def test_every_movement_is_listed_with_the_balance_after_it(player):
    assert [(line["kind"], line["change_cents"], line["balance_cents"]) for line in statement(player)] == [
        ("opening", 1000_00, 1000_00),
        ("deposit", 50_00, 1050_00),
        ("buy_in", 0, 1050_00),
        ("stake", -100_00, 950_00),
        ("stake", -10_00, 940_00),
        ("winnings", 30_00, 970_00),
        ("seat_returned", 0, 970_00),
        ("payout", -190_00, 780_00),
        ("tax", -10_00, 770_00),
    ]


def test_pages_of_any_size_in_either_order_tell_the_same_story(player):
    whole = statement(player)
    for limit in (1, 3, 4, 9):
        assert statement(player, limit=limit) == whole
        assert statement(player, limit=limit, order="newest") == whole[::-1]


def test_a_movement_between_two_pages_disturbs_neither(player):
    whole, first = statement(player), answer(player.get("/v1/me/statement", order="newest", limit=4))
    player.post("/v1/me/deposits", {"amount_cents": 7_00})
    assert first["items"] + statement(player, order="newest", cursor=first["next_cursor"]) == whole[::-1]


def test_the_balance_is_right_with_a_stake_in_play(callers):
    player, _ = callers.party(2)
    player.bet(1, 1, 25_00)
    assert statement(player, order="newest") == statement(player)[::-1]
    assert statement(player)[-1]["balance_cents"] == player.me()["balance_cents"] == 975_00


def test_a_loss_beyond_the_stake_is_a_movement(callers):
    player = callers.seated("simple")
    player.play(1, 16, 10_00)
    lines = statement(player)
    assert [line["balance_cents"] for line in lines] == [*accumulate(line["change_cents"] for line in lines)]
    assert (lines[-1]["kind"], lines[-1]["balance_cents"]) == ("extra_loss", 980_00)


def test_the_csv_is_the_whole_statement(player):
    response = player.get("/v1/me/statement", format="csv", limit=2)
    assert response.headers["content-type"].startswith("text/csv")
    assert list(csv.DictReader(response.text.splitlines())) == [
        {name: "" if value is None else str(value) for name, value in line.items()}
        for line in statement(player)
    ]


def test_anothers_cursor_shows_nothing_of_theirs(callers, player):
    cursor = answer(player.get("/v1/me/statement", limit=1))["next_cursor"]
    assert statement(callers.player(0), cursor=cursor) == []


def test_a_cursor_that_the_house_never_gave_is_refused_or_harmless(callers):
    player = callers.player()
    invalid(player.get("/v1/me/statement", cursor="12"), "cursor")
    assert statement(player, cursor=f"{'9' * 18}_{'9' * 18}") == []
