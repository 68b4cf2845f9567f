from tests.support.callers import answer
from tests.support.office import operator_of


def winnings(callers, player):
    standings = answer(callers.stranger.get("/v1/standings", limit=1000))["items"]
    return next((one["net_cents"] for one in standings if one["player_id"] == player.id), None)


def test_the_best_come_first_and_equals_share_a_rank_across_pages(own_house):
    callers = own_house()
    loser, winner, *idlers = [callers.player(name=name) for name in ("Loser", "Winner", "Idle", "Still")]
    for player, number in ((loser, 1), (winner, 6)):
        player.sit(game="dice")
        player.play(1, number, 10_00)
        player.leave()
    first = answer(callers.stranger.get("/v1/standings", limit=2))
    second = answer(callers.stranger.get("/v1/standings", limit=2, cursor=first["next_cursor"]))
    assert second["next_cursor"] is None
    assert first["items"] + second["items"] == [
        {"rank": 1, "player_id": winner.id, "name": "Winner", "net_cents": 20_00},
        {"rank": 2, "player_id": idlers[0].id, "name": "Idle", "net_cents": 0},
        {"rank": 2, "player_id": idlers[1].id, "name": "Still", "net_cents": 0},
        {"rank": 4, "player_id": loser.id, "name": "Loser", "net_cents": -10_00},
    ]


def test_deposits_credits_payouts_and_tax_are_not_winnings(callers):
    player, operator = callers.seated("dice", buy_in_cents=100_00), operator_of(callers)
    player.play(1, 6, 10_00)
    answer(player.post("/v1/me/deposits", {"amount_cents": 70_00}), 201)
    answer(operator.post(f"/v1/admin/players/{player.id}/credits", {"amount_cents": 9_00}), 201)
    for decision in ("paid", "rejected"):
        payout = answer(player.post("/v1/payouts", {"method": "cheque", "amount_cents": 300_00}), 201)
        assert winnings(callers, player) == 20_00
        answer(operator.request("PUT", f"/v1/admin/payouts/{payout['id']}/{decision}"))
        assert winnings(callers, player) == 20_00


def test_a_stake_counts_only_once_it_has_settled(callers):
    player, friend = callers.party(2)
    player.bet(1, 1, 40_00)
    assert winnings(callers, player) == 0
    friend.play(1, 6, 1_00)
    assert (winnings(callers, player), winnings(callers, friend)) == (-40_00, 2_00)
    player.leave()
    player.sit(game="simple")
    player.play(1, 16, 10_00)
    assert winnings(callers, player) == -60_00


def test_guests_are_not_ranked(callers):
    assert winnings(callers, callers.guest()) is None
