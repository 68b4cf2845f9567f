import hashlib
import uuid

import pytest

from tests.support.callers import answer, at_once, invalid, refusal, sign_up_form

BILLION_CENTS = 10**11


def log_in(callers, nic, password):
    return callers.stranger.post("/v1/logins", {"nic": nic, "password": password})


def test_the_opening_balance_lands_in_the_wallet(callers):
    login = answer(callers.stranger.post("/v1/players", sign_up_form(initial_balance_cents=123_45)), 201)
    expected = {"name": "Ayesha", "wallet_cents": 123_45, "balance_cents": 123_45}
    assert (expected | {"golden_ticket": False, "place": None}).items() <= login["player"].items()
    assert callers.logged_in(login).me() == login["player"]


@pytest.mark.parametrize(
    "name", ["عائشہ خان", "山田 太郎", "Zoë O'Neil", "<b>[/bob]</b>", "'; DROP TABLE players"]
)
def test_a_name_in_any_script_is_kept_as_text(callers, name):
    assert callers.player(name=name, address=name).me()["name"] == name


@pytest.mark.parametrize(
    ("first", "second"),
    [("35202-1234567-1", "3520212345671"), ("ab 12-c", " AB12C "), ("123", "1 2 3"), ("77–88", "7788")],
)
def test_spellings_of_one_nic_are_one_person(callers, first, second):
    callers.player(nic=first)
    refusal(callers.stranger.post("/v1/players", sign_up_form(nic=second)), 409, "nic_taken")


def test_racing_sign_ups_with_one_nic_open_one_account(callers):
    form = sign_up_form()
    responses = at_once([lambda: callers.stranger.post("/v1/players", form)] * 6)
    assert sorted(response.status_code for response in responses) == [201] + [409] * 5


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "a\x00b"),
        ("name", "\x1b[31mred"),
        ("name", "n" * 500),
        ("nic", "--"),
        ("nic", 123),
        ("address", ""),
        ("password", ""),
        ("initial_balance_cents", -1),
        ("initial_balance_cents", BILLION_CENTS + 1),
        ("initial_balance_cents", 10.5),
        ("initial_balance_cents", "100"),
        ("initial_balance_cents", True),
        ("initial_balance_cents", None),
        ("nickname", "unknown field"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_sign_up_is_refused_by_field(callers, field, value):
    invalid(callers.stranger.post("/v1/players", sign_up_form(**{field: value})), field)


def test_a_login_takes_any_spelling_of_the_nic_and_only_the_right_password(callers):
    player = callers.player(nic="login-1", password="open sesame")
    second_device = callers.logged_in(answer(log_in(callers, "LOGIN 1", " open sesame "), 201))
    assert second_device.token != player.token
    assert second_device.me() == player.me()
    wrong_password = refusal(log_in(callers, "login-1", "Open sesame"), 401, "unauthenticated")
    assert refusal(log_in(callers, "nobody", "open sesame"), 401, "unauthenticated") == wrong_password


def test_an_account_without_a_password_works_by_its_token_alone(callers):
    player = callers.player(nic="no-password")
    refusal(log_in(callers, "no-password", "anything"), 401, "unauthenticated")
    assert player.request("PUT", "/v1/me/password", {"password": "first"}).status_code == 204
    assert answer(log_in(callers, "no-password", "first"), 201)["player"]["id"] == player.id


def test_changing_a_password_takes_the_old_one(callers):
    player = callers.player(nic="changer", password="old")
    for proof in ({}, {"old_password": "guess"}):
        assert player.request("PUT", "/v1/me/password", {"password": "new"} | proof).is_client_error
    change = {"password": "new", "old_password": "old"}
    assert player.request("PUT", "/v1/me/password", change).status_code == 204
    refusal(log_in(callers, "changer", "old"), 401, "unauthenticated")
    answer(log_in(callers, "changer", "new"), 201)


def test_logging_out_ends_that_token_alone(callers):
    player = callers.player(nic="two-devices", password="secret")
    phone = callers.logged_in(answer(log_in(callers, "two-devices", "secret"), 201))
    assert player.delete("/v1/logins/current").status_code == 204
    refusal(player.get("/v1/me"), 401, "unauthenticated")
    assert phone.me()["id"] == player.id


def test_a_deposit_goes_to_the_wallet_even_while_seated(callers):
    player = callers.seated("dice", 100_00)
    me = answer(player.post("/v1/me/deposits", {"amount_cents": 25_50}), 201)
    assert (me["wallet_cents"], me["place"]["balance_cents"], me["balance_cents"]) == (25_50, 100_00, 125_50)


def test_a_deposit_is_from_one_cent_to_a_billion_dollars(callers):
    player = callers.player(BILLION_CENTS)
    for cents in (0, -1, BILLION_CENTS + 1):
        invalid(player.post("/v1/me/deposits", {"amount_cents": cents}), "amount_cents")
    for cents in (1, BILLION_CENTS):
        answer(player.post("/v1/me/deposits", {"amount_cents": cents}), 201)
    assert player.me()["wallet_cents"] == 2 * BILLION_CENTS + 1


@pytest.mark.parametrize("game", ["simple", "lottery"])
def test_a_guest_may_play_alone(callers, game):
    assert callers.guest().sit(game=game)["game"] == game


def test_a_guest_may_not_play_with_others_or_cash_out(callers):
    guest, table = callers.guest(500_00), callers.player().host()
    for response in (
        guest.try_sit(game="dice"),
        guest.try_sit(game="golden"),
        guest.try_sit(table_id=table["id"]),
        guest.post("/v1/tables", {"game": "dice"}),
        guest.post("/v1/payouts", {"method": "cheque"}),
    ):
        refusal(response, 403, "guest_not_allowed")
    assert guest.me()["wallet_cents"] == 500_00


def test_tokens_and_passwords_are_stored_only_as_hashes(callers):
    name, password = uuid.uuid4().hex, uuid.uuid4().hex
    player = callers.player(name=name, password=password)
    stored = callers.house.everything_stored()
    assert name in stored
    assert "$argon2" in stored
    for secret in (player.token, password):
        assert secret not in stored
        assert secret.encode().hex() not in stored
    assert hashlib.sha256(password.encode()).hexdigest() not in stored
