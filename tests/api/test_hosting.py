import pytest

from tests.support.callers import answer, invalid, refusal


def people(table):
    return [seat["player_id"] for seat in table["seats"] if not seat["bot"]]


def test_hosting_opens_a_waiting_table_and_seats_nobody(callers):
    host = callers.player()
    table = host.host(seat_count=4, min_players=2, turn_seconds=45)
    expected = {"game": "dice", "phase": "waiting", "round": 0, "deadline": None, "table_balance_cents": 0}
    assert (expected | {"seat_count": 4, "min_players": 2, "turn_seconds": 45}).items() <= table.items()
    assert "invite" not in table
    assert (people(table), host.me()["place"]) == ([], None)
    assert callers.stranger.table(table["id"]) == table


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("game", "golden"),
        ("game", "lottery"),
        ("seat_count", 2),
        ("seat_count", 7),
        ("turn_seconds", 4),
        ("turn_seconds", 301),
        ("min_players", 0),
        ("min_players", 4),
        ("bots", "no"),
    ],
)
def test_a_table_outside_the_rules_is_refused(callers, field, value):
    invalid(callers.player().post("/v1/tables", {"game": "dice", "seat_count": 3, field: value}), field)


def test_only_the_first_round_waits_for_min_players(callers):
    (first,) = callers.party(1, min_players=2)
    assert refusal(first.try_bet(1, 1, 1_00), 409, "wrong_round")["round"] == 1
    second = callers.player()
    second.sit(table_id=first.table_id)
    first.bet(1, 1, 1_00)
    second.play(1, 1, 1_00)
    second.leave()
    assert first.play(2, 1, 1_00)["balance_cents"] == 998_00


def test_without_bots_a_round_needs_three_people(callers):
    first, _ = callers.party(2, bots=False)
    assert first.table()["phase"] == "waiting"
    callers.player().sit(table_id=first.table_id)
    table = first.table()
    assert (table["phase"], table["round"], len(table["seats"])) == ("betting", 1, 3)


def test_a_round_that_nobody_has_bet_on_waits_and_resumes_unchanged(callers):
    first, _, third = callers.party(3, bots=False)
    third.leave()
    assert (first.table()["phase"], first.events()[-1]["type"]) == ("waiting", "table_waiting")
    refusal(first.try_bet(1, 1, 1_00), 409, "wrong_round")
    third.sit(table_id=first.table_id)
    opened, resumed = first.events("round_started")
    assert resumed == opened | {"seq": resumed["seq"], "at": resumed["at"]}


def test_once_a_person_has_bet_the_round_settles(callers):
    first, second, third = callers.party(3, bots=False)
    first.bet(1, 6, 10_00)
    second.leave()
    third.leave()
    assert first.me()["balance_cents"] == 1020_00
    assert first.table()["phase"] == "waiting"


def test_a_hosted_table_stays_open_when_it_empties(callers):
    (host,) = callers.party(1)
    host.leave()
    assert host.table()["phase"] == "waiting"
    assert host.sit(table_id=host.table_id)["round"] == 1


def test_a_private_table_is_not_found_without_its_invite(callers):
    host, outsider = callers.player(), callers.player()
    table = host.host(private=True)
    for path in (f"/v1/tables/{table['id']}", f"/v1/tables/{table['id']}/events"):
        refusal(callers.stranger.get(path), 404, "not_found")
        refusal(outsider.get(path), 404, "not_found")
        refusal(outsider.get(path, {"Gamehouse-Invite": host.host(private=True)["invite"]}), 404, "not_found")
        answer(callers.stranger.get(path, {"Gamehouse-Invite": table["invite"]}))
        assert table["invite"] not in str(answer(host.get(path)))
    refusal(outsider.try_sit(table_id=table["id"]), 404, "not_found")
    refusal(outsider.try_bet(1, 1, 1_00, table_id=table["id"]), 404, "not_found")


def test_an_invite_seats_a_friend_who_can_read_the_table_ever_after(callers):
    host, friend = callers.player(), callers.player()
    table = host.host(private=True)
    assert friend.sit(invite=table["invite"])["table_id"] == table["id"]
    host.sit(table_id=table["id"])
    friend.leave()
    assert people(friend.table()) == [host.id]


def test_the_lobby_lists_the_open_public_tables_page_by_page(own_house):
    callers = own_house()
    closed = callers.seated("dice")
    closed.leave()
    host = callers.player()
    host.host(private=True)
    callers.seated("simple")
    public = [host.host()["id"], callers.seated("dice").table_id, host.host()["id"]]
    first = answer(callers.stranger.get("/v1/tables", limit=2))
    last = answer(callers.stranger.get("/v1/tables", limit=2, cursor=first["next_cursor"]))
    assert (len(first["items"]), last["next_cursor"]) == (2, None)
    assert first["items"] + last["items"] == [callers.stranger.table(table_id) for table_id in public]


def test_no_table_or_event_shows_a_nic_or_an_address(callers):
    player = callers.player(name="Bilal", nic="9876543210987", address="7 Hidden Lane")
    player.sit(game="dice")
    player.play(1, 1, 1_00)
    for path in ("/v1/tables", player.table_path, f"{player.table_path}/events"):
        shown = callers.stranger.get(path, limit=1000).text
        assert "Bilal" in shown
        assert "9876543210987" not in shown
        assert "Hidden Lane" not in shown
