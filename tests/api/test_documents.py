"""The OpenAPI and AsyncAPI documents: complete, true, and changed only on purpose."""

import json
import re
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator

from gamehouse.protocol.problems import STATUS_BY_CODE
from tests.support.callers import Callers, answer
from tests.support.houses import house_in_thread

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def callers(tmp_path_factory):
    with house_in_thread(tmp_path_factory.mktemp("house")) as house, Callers(house) as callers:
        yield callers


def served(callers, name):
    return answer(callers.stranger.get(f"/{name}.json"))


def validator(document, schema):
    return Draft202012Validator(schema | {"components": document["components"]})


def operations(document):
    return [
        (path, operation) for path, methods in document["paths"].items() for operation in methods.values()
    ]


@pytest.mark.parametrize("name", ["openapi", "asyncapi"])
def test_the_served_document_is_the_one_kept_in_docs(callers, name):
    kept = json.loads((DOCS / f"{name}.json").read_text())
    assert served(callers, name) == kept, "If this change to the contract is meant, run `make documents`."


def test_every_operation_is_named_described_and_has_examples(callers):
    document = served(callers, "openapi")
    names = [operation["operationId"] for _, operation in operations(document)]
    assert len(set(names)) == len(names)
    for path, operation in operations(document):
        assert operation["description"], path
        for body in (operation.get("requestBody", {}), *operation["responses"].values()):
            for media_type, content in body.get("content", {}).items():
                if media_type.endswith("json"):
                    assert document["components"]["schemas"][content["schema"]["$ref"].split("/")[-1]][
                        "examples"
                    ]


def test_an_operation_declares_a_token_exactly_when_it_needs_one(callers):
    for path, methods in served(callers, "openapi")["paths"].items():
        for method, operation in methods.items():
            refused = callers.stranger.request(method, re.sub(r"\{.*?\}", "1", path), {}).status_code == 401
            assert refused == ({} not in operation.get("security", [{}])), (method, path)


def test_every_error_code_is_documented_somewhere(callers):
    answers = [op["responses"].values() for _, op in operations(served(callers, "openapi"))]
    named = {
        code for of_one in answers for one in of_one for code in re.findall(r"`(\w+)`", one["description"])
    }
    assert named == STATUS_BY_CODE.keys() - {"method_not_allowed"}


@pytest.mark.parametrize("name", ["openapi", "asyncapi"])
def test_every_example_fits_its_schema(callers, name):
    document = served(callers, name)
    examples = [
        (schema, one)
        for schema in document["components"]["schemas"].values()
        for one in schema.get("examples", [])
    ]
    assert len(examples) > 10
    for schema, example in examples:
        validator(document, schema).validate(example)


def test_a_real_sockets_messages_fit_the_asyncapi_document(callers):
    document = served(callers, "asyncapi")
    first, second, third = callers.party(3, bots=False)
    socket = first.socket()
    socket.until("snapshot")
    socket.send("auth", token=first.token)
    for round in (9, 1):
        socket.send("bet", round=round, number=1, amount_cents=1_00, id=round)
    socket.until("ack")
    second.leave(), third.leave(), second.sit(table_id=first.table_id), third.sit(table_id=first.table_id)
    socket.until("round_started")
    frame = validator(document, document["channels"]["table"]["messages"]["frame"]["payload"])
    frame.validate(socket.seen)
    assert len({message["type"] for message in socket.seen}) == 11  # all but table_closed
    assert not frame.is_valid([{"type": "bet_placed", "seq": 1}])


def test_the_docs_page_needs_nothing_from_outside(callers):
    page = callers.stranger.get("/docs").text
    links = re.findall(r'(?:src|href)="(.*?)"', page)
    assert len(links) == 3 and "//" not in page
    assert [callers.stranger.get(f"/{link}").status_code for link in links] == [200] * 3
