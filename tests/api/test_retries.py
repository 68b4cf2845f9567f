from functools import partial

import pytest

from tests.support.callers import answer, at_once, invalid, new_key, refusal, sign_up_form

KEYED = [
    ("/v1/me/deposits", {"amount_cents": 5_00}, {"amount_cents": 6_00}, 1005_00),
    ("/v1/tables", {"game": "dice", "private": True}, {"game": "dice"}, 1000_00),
    ("/v1/seats", {"game": "dice", "buy_in_cents": 100_00}, {"game": "simple"}, 900_00),
    ("/v1/payouts", {"method": "cheque", "amount_cents": 100_00}, {"method": "cheque"}, 900_00),
]


def test_a_repeated_bet_answers_200_with_the_settlement_as_it_now_stands(callers):
    player, other = callers.seated("dice"), callers.seated("dice")
    receipt = player.bet(1, 2, 10_00, salt="mine")
    repeat = partial(player.try_bet, 1, 2, 10_00, salt="mine")
    assert answer(repeat()) == receipt
    settled = receipt | {"settlement": other.bet(1, 1, 1_00)["settlement"]}
    assert answer(repeat()) == settled
    other.leave()
    player.leave()
    assert player.table()["phase"] == "closed"
    assert answer(repeat()) == settled
    assert player.me()["wallet_cents"] == 990_00


def test_a_bet_that_differs_is_no_repeat(callers):
    player, other = callers.party(2)
    player.bet(1, 2, 10_00)
    for changed in (
        player.try_bet(1, 3, 10_00),
        player.try_bet(1, 2, 11_00),
        player.try_bet(1, 2, 10_00, salt="s"),
    ):
        refusal(changed, 409, "already_bet")
    other.bet(1, 2, 10_00)
    refusal(player.try_bet(1, 3, 10_00), 409, "wrong_round")


def test_a_bet_is_known_by_its_body_as_sent(callers):
    player = callers.seated("simple")
    receipt = player.bet(1, 6, -1)
    assert answer(player.try_bet(1, 6, -1)) == receipt
    refusal(player.try_bet(1, 6, receipt["bet"]["amount_cents"]), 409, "wrong_round")


def test_a_bet_that_meets_its_own_retry_is_placed_once(callers):
    player = callers.seated("dice")
    responses = at_once([partial(player.try_bet, 1, 1, 10_00, wait=20)] * 8)
    assert sorted(response.status_code for response in responses) == [200] * 7 + [201]
    assert all(response.json() == responses[0].json() for response in responses)
    assert player.me()["balance_cents"] == 990_00


@pytest.mark.parametrize(("path", "body", "other_body", "wallet_cents"), KEYED, ids=[row[0] for row in KEYED])
def test_a_keyed_request_is_done_once_however_it_races(callers, path, body, other_body, wallet_cents):
    player, key = callers.player(), new_key()
    responses = [*at_once([partial(player.post, path, body, key)] * 6), player.post(path, body, key)]
    assert [answer(response, 201) for response in responses] == [responses[0].json()] * 7
    refusal(player.post(path, other_body, key), 422, "idempotency_mismatch")
    assert player.me()["wallet_cents"] == wallet_cents
    player.place = player.me()["place"]


def test_a_repeated_sit_does_not_seat_a_player_who_has_since_left(callers):
    player, key = callers.player(), new_key()
    player.place = answer(player.post("/v1/seats", {"game": "dice"}, key), 201)
    player.leave()
    assert answer(player.post("/v1/seats", {"game": "dice"}, key), 201) == player.place
    assert player.me()["place"] is None


def test_keys_are_per_caller(callers):
    key = new_key()
    for player in (callers.player(0), callers.player(0)):
        assert answer(player.post("/v1/me/deposits", {"amount_cents": 7}, key), 201)["id"] == player.id
        assert player.me()["wallet_cents"] == 7


@pytest.mark.parametrize("path", ["/v1/players", "/v1/guests"])
def test_a_repeated_sign_up_gets_a_fresh_token_for_the_same_account(callers, path):
    form, key = sign_up_form() if path == "/v1/players" else {"initial_balance_cents": 5_00}, new_key()
    logins = [
        answer(response, 201) for response in at_once([partial(callers.stranger.post, path, form, key)] * 3)
    ]
    assert len({login["token"] for login in logins}) == 3
    assert [callers.logged_in(login).me() for login in logins] == [logins[0]["player"]] * 3
    changed = form | {"initial_balance_cents": 1}
    refusal(callers.stranger.post(path, changed, key), 422, "idempotency_mismatch")
    assert not any(login["token"] in callers.house.everything_stored() for login in logins)


def test_a_sign_ups_key_must_be_too_long_to_guess(callers):
    response = callers.stranger.post("/v1/players", sign_up_form(), {"Idempotency-Key": "k" * 31})
    invalid(response, "Idempotency-Key")
