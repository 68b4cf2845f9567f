"""Generated requests and frames. They are seeded; TEST_EXAMPLES=30 makes a long run."""

import json
import os
from contextlib import ExitStack

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from gamehouse.protocol.socket import ServerMessage
from gamehouse_server.api.limits import MAX_FRAME_BYTES
from tests.support.callers import Callers, answer, new_key, sign_up_form
from tests.support.houses import HouseProcess
from tests.support.office import operator_of

EXAMPLES = int(os.environ.get("TEST_EXAMPLES", "2"))  # for each route, of each kind
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def seeded(examples):
    quick = settings(
        max_examples=examples,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(1)(quick(test))


@pytest.fixture(scope="module")
def houses(tmp_path_factory, postgres):
    """The callers of one house on each database. Making an example costs more than sending it to both."""
    with ExitStack() as stack:
        houses = [
            stack.enter_context(HouseProcess(tmp_path_factory.mktemp("bad") / "house", database_url=url))
            for url in (None, postgres.new_database())
        ]
        yield [stack.enter_context(Callers(house)) for house in houses]
        assert not any("traceback" in house.log for house in houses)


class Scene:
    """A player with a payout, and a table, so that a request can get past `not_found`."""

    def __init__(self, callers, path):
        self.url = callers.house.url
        player = callers.player(1_000_000_00)
        payout = answer(player.post("/v1/payouts", {"method": "cheque", "amount_cents": 1_00}), 201)
        self.ids = {"table_id": player.host()["id"], "player_id": player.id, "payout_id": payout["id"]}
        if path != "/v1/seats":
            player.sit(table_id=self.ids["table_id"], buy_in_cents=1000_00)
        self.headers = (operator_of(callers) if path.startswith("/v1/admin") else player).headers


def try_route(operation, houses, mode):
    """Returns the statuses that it met."""
    scenes, statuses = [Scene(callers, operation.path) for callers in houses], set()

    @seeded(EXAMPLES)
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 3))
    def send(case, luck):
        if "wait" in (case.query or {}) and _is_long(case.query["wait"]):
            case.query["wait"] = 0.01
        key = new_key() if luck != 3 else {}  # a generated key is mostly too short, or a repeat
        if luck != 3 and isinstance(case.body, dict) and "round" in case.body:
            case.body["round"] = 1
        if luck != 3 and isinstance(case.body, dict) and operation.path == "/v1/players":
            case.body = sign_up_form() | dict(list(case.body.items())[:luck])  # or none would be stored
        for scene in scenes:
            if luck != 3 and case.path_parameters:
                case.path_parameters = {name: scene.ids[name] for name in case.path_parameters}
            response = case.call_and_validate(base_url=scene.url, headers=scene.headers | key, checks=CHECKS)
            statuses.add(response.status_code)

    send()
    return statuses


def _is_long(wait):
    try:
        return 0.01 < float(wait[-1] if isinstance(wait, list) else wait) <= 60
    except (ValueError, TypeError, IndexError, OverflowError):
        return False


@pytest.mark.timeout(60 * EXAMPLES)
@pytest.mark.parametrize("mode", GenerationMode)
def test_no_request_gets_a_5xx_or_an_undocumented_answer(houses, mode):
    schema = schemathesis.openapi.from_url(f"{houses[0].house.url}/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 30
    if mode == GenerationMode.NEGATIVE:
        operations = [found for found in operations if found.body or found.query or found.path_parameters]
    met = {operation.label: try_route(operation, houses, mode) for operation in operations}
    if mode == GenerationMode.POSITIVE:  # so that it cannot pass by being turned away at the door
        assert {label for label, statuses in met.items() if statuses == {401}} <= {"POST /v1/logins"}
        assert 201 in met["POST /v1/players"]


AWKWARD = st.sampled_from([0, -1, 2**31, 2**63, 10**400, 1.0, "1", "", "\x00", "\ud800", "é" * 65, "a" * 201])
VALUES = st.recursive(
    AWKWARD | st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
FIELDS = st.sampled_from(["type", "round", "number", "amount_cents", "salt", "id", "invite"]) | st.text()
SOUND = st.sampled_from([{"type": "bet", "round": 1, "number": 1, "amount_cents": 1_00}, {"type": "auth"}])
DAMAGED = st.builds(lambda a, b: json.dumps(a | b), SOUND, st.dictionaries(FIELDS, VALUES, max_size=2))
CUT = st.builds(lambda text, length: text[:length], DAMAGED, st.integers(0, 60))
FRAMES = st.one_of(DAMAGED, DAMAGED, CUT, VALUES.map(json.dumps), st.text(), st.binary(), st.just("[" * 500))


def test_no_frame_gets_an_undocumented_answer_or_ends_its_socket(houses):
    players = [callers.party(2, turn_seconds=300)[0] for callers in houses]
    documented = TypeAdapter(ServerMessage)

    @seeded(15 * EXAMPLES)
    @given(st.lists(FRAMES, max_size=8))
    def send(frames):
        for player in players:
            socket = player.socket()
            for frame in frames:
                socket.connection.send(frame[: MAX_FRAME_BYTES // 4])  # a character may take four bytes
            socket.send("bet", round=9, number=1, amount_cents=1_00, id="still there?")
            assert socket.until("error", id="still there?")["code"] == "wrong_round"
            socket.connection.close()
            for message in socket.seen:
                documented.validate_python(message)
                assert message.get("code") not in ("internal", "unavailable")

    send()
    assert all(len(player.events("bet_placed", seat=player.seat)) == 1 for player in players)
