import pytest

from tests.support.callers import answer, invalid, refusal, sign_up_form

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "/v1/me", None),
        ("DELETE", "/v1/logins/current", None),
        ("PUT", "/v1/me/password", {"password": "new"}),
        ("POST", "/v1/me/deposits", {"amount_cents": 1}),
        ("POST", "/v1/tables", {"game": "dice"}),
        ("POST", "/v1/seats", {"game": "dice"}),
        ("DELETE", "/v1/tables/1/seat", None),
        ("POST", "/v1/tables/1/bets", {"round": 1, "number": 1, "amount_cents": 100}),
        ("POST", "/v1/payouts", {"method": "cheque"}),
        ("GET", "/v1/payouts/1", None),
    ],
)
def test_a_players_route_needs_a_real_token(callers, method, path, body):
    for headers in ({}, {"Authorization": "Bearer made-up"}, {"Authorization": "Basic YTpi"}):
        refusal(callers.stranger.request(method, path, body, headers), 401, "unauthenticated")


def test_what_does_not_exist_is_not_found(callers):
    player = callers.player()
    for response in (
        player.get("/v1/nothing"),
        player.get("/v1/tables/999999"),
        player.get("/v1/tables/999999/events"),
        player.get("/v1/payouts/999999"),
        player.try_sit(table_id=999999),
        player.try_sit(invite="no-such-invite"),
        player.try_bet(1, 1, 1_00, table_id=999999),
    ):
        refusal(response, 404, "not_found")


def test_the_wrong_method_is_a_problem_too(callers):
    refusal(callers.stranger.delete("/v1/house"), 405, "method_not_allowed")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{",
        b"[]",
        b'{"initial_balance_cents": "\xff"}',
        b'{"initial_balance_cents": NaN}',
        b'{"initial_balance_cents": 1e999}',
        b'{"initial_balance_cents": 1, "\\ud800": 1}',
    ],
)
def test_an_unreadable_body_is_invalid(callers, content):
    refusal(callers.stranger.post("/v1/guests", headers=JSON, content=content), 422, "invalid")


def test_a_huge_body_is_too_large_whether_or_not_it_says_its_length(callers):
    body = b" " * 100_000 + b"{}"
    for content in (body, iter([body])):
        refusal(callers.stranger.post("/v1/guests", headers=JSON, content=content), 413, "too_large")


def test_a_refusal_does_not_echo_secrets(callers):
    form = sign_up_form(password="hunter2" * 30, name=None)
    response = callers.stranger.post("/v1/players", form)
    refusal(response, 422, "invalid")
    assert "hunter2" not in response.text
    assert form["nic"] not in response.text


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("wait", 61),
        ("wait", -1),
        ("wait", "nan"),
        ("after", -1),
        ("after", 2**70),
        ("limit", 0),
        ("cursor", "?"),
    ],
)
def test_a_bad_query_is_refused_by_name(callers, field, value):
    player = callers.seated("dice")
    invalid(player.get(f"{player.table_path}/events", **{field: value}), field)


@pytest.mark.parametrize("path", ["/v1/tables/{}", "/v1/tables/{}/events", "/v1/payouts/{}"])
def test_an_impossible_id_is_the_callers_mistake(callers, path):
    player = callers.player()
    for impossible in (0, -1, 2**70, "three"):
        assert player.get(path.format(impossible)).json()["code"] in ("invalid", "not_found")


def test_the_house_describes_itself(callers):
    house = answer(callers.stranger.get("/v1/house"))
    assert (house["seeded"], house["tax_percent"]) == (False, 5)
    assert house["name"] and house["version"] and house["limits"]
    returns = {game["name"]: {odds["percent"] for odds in game["odds"]} for game in house["games"]}
    assert returns.keys() == {"dice", "golden", "simple", "lottery"}
    assert returns["dice"] == {50}
    assert returns["lottery"] >= {240, 140}


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_a_running_house_is_alive_and_ready(callers, path):
    assert callers.stranger.get(path).status_code == 200
