import signal
import socket

import pytest

from tests.support.callers import Callers, answer
from tests.support.houses import HouseProcess, server_command
from tests.support.programs import free_port
from tests.support.waiting import wait_for


def complaint(finished):
    """The one line that a command which could not do its work has to say."""
    assert finished.returncode != 0
    (line,) = (finished.stdout + finished.stderr).strip().splitlines()
    return line


def serve(tmp_path, *flags, **variables):
    return server_command("serve", "--data-dir", tmp_path / "house", "--port", 0, *flags, **variables)


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGINT])
def test_serve_says_where_it_listens_logs_no_secrets_and_stops_cleanly(tmp_path, signal_number):
    with HouseProcess(tmp_path / "house") as house, Callers(house) as callers:
        wait_for(lambda: f"gamehouse play --server {house.url}" in house.log, "what a friend should type")
        player = callers.player(nic="4210112345678", address="7 Hidden Lane", password="open sesame")
        invite = player.host(private=True)["invite"]
        player.sit(invite=invite)
        watching = player.socket()
        watching.next()
        assert house.stop(signal_number) == 0
        assert watching.close_code() == 1012
    for unwanted in ("4210112345678", "Hidden Lane", "open sesame", player.token, invite, "Traceback"):
        assert unwanted not in house.log


def test_settings_come_from_the_environment_and_flags_override_it(tmp_path):
    house = HouseProcess(tmp_path / "house", ["--port", "0", "--seed", "7"], port=1, tax_percent=10)
    with house, Callers(house) as callers:
        described = answer(callers.stranger.get("/v1/house"))
    assert (described["tax_percent"], described["seeded"]) == (10, True)
    assert not house.url.endswith(":1")


def test_a_port_in_use_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = complaint(serve(tmp_path, "--port", port))
    assert str(port) in line
    assert "in use" in line


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("GAMEHOUSE_TURN_SECONDS", "soon"),
        ("GAMEHOUSE_TAX_PERCENT", "101"),
        ("GAMEHOUSE_DATABASE_URL", "nonsense"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, variable, value):
    assert variable in complaint(serve(tmp_path, **{variable: value}))


def test_an_unreachable_database_gets_one_line_without_its_password(tmp_path):
    line = complaint(
        serve(tmp_path, "--database-url", f"postgresql://me:s3%25cret@127.0.0.1:{free_port()}/house")
    )
    assert "database" in line.lower()
    assert "cret" not in line


def test_a_data_folder_that_cannot_be_made_gets_one_clear_line(tmp_path):
    (tmp_path / "house").write_text("a file")
    assert str(tmp_path / "house") in complaint(serve(tmp_path))


def test_a_second_server_on_one_folder_refuses_and_names_the_first(tmp_path):
    with HouseProcess(tmp_path / "house") as first, Callers(first) as callers:
        assert first.url in complaint(serve(tmp_path))
        assert callers.seated("dice").play(1, 1, 1_00)
