"""How the operator's commands find their house, and the player that is meant."""

from tests.support.callers import Callers
from tests.support.houses import HouseProcess, house_in_thread, server_command


def test_a_token_from_the_environment_works_from_afar_and_is_never_stored(tmp_path):
    with HouseProcess(tmp_path / "house", admin_token="host-of-the-night") as house:
        command = ["report", "--server", house.url]
        assert "Set GAMEHOUSE_ADMIN_TOKEN" in server_command(*command).stderr
        assert "not this house's" in server_command(*command, GAMEHOUSE_ADMIN_TOKEN="guess").stderr
        assert "Tax collected" in server_command(*command, GAMEHOUSE_ADMIN_TOKEN="host-of-the-night").stdout
    assert not (house.data_dir / "admin-token").exists() and "host-of-the-night" not in house.log
    assert "lottery favours the player" in house.log and "dice favours" not in house.log


def test_a_name_that_two_players_share_is_not_guessed_at(tmp_path):
    with house_in_thread(tmp_path) as house, Callers(house) as callers:
        twins = [callers.player(0, name=name) for name in ("Ali Khan", "ali  khan")]
        assert (
            "number instead: 1, 2" in server_command("credit", "ALI KHAN", 5, "--data-dir", tmp_path).stderr
        )
        server_command("credit", 2, 5, "--data-dir", tmp_path)
        assert [twin.me()["wallet_cents"] for twin in twins] == [0, 5_00]


def test_a_stopped_house_can_be_read_but_not_changed(tmp_path, database_url):
    with house_in_thread(tmp_path, database_url=database_url) as house, Callers(house) as callers:
        callers.player(20_00, name="Ali").post("/v1/payouts", {"method": "cheque"})
    where = ["--database-url", database_url] if database_url else ["--data-dir", tmp_path]
    row = server_command("payouts", *where).stdout.splitlines()[1].split()
    assert row == ["1", "pending", "$20.00", "$1.00", "$19.00", "cheque", "Ali"]
    assert "No server here is running" in server_command("payouts", "pay", 1, *where).stderr


def test_a_bad_payout_number_is_named_with_those_that_were_not_tried(tmp_path):
    with house_in_thread(tmp_path) as house, Callers(house) as callers:
        for _ in range(2):
            callers.player(20_00).post("/v1/payouts", {"method": "cheque"})
        run = server_command("payouts", "pay", 1, 99, 2, "--data-dir", tmp_path)
    assert run.stdout.startswith("Payout 1 is paid") and run.returncode == 1
    assert run.stderr == "Stopped at payout 99. There is no such payout. Not tried: 2.\n"


def test_the_odds_need_no_house():
    lines = server_command("odds").stdout.splitlines()
    assert [line.split()[0] for line in lines if "favours the player" in line] == ["lottery", "lottery"]
    assert any("12/5  240.00%" in line for line in lines)
