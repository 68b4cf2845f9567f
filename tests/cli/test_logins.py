import stat

import pytest

from gamehouse.cli.failure import Failure
from gamehouse.cli.logins import Logins
from tests.support.terminal import gamehouse, signing_up


def test_logins_are_by_server_and_nic_and_only_their_owner_can_read_them(tmp_path):
    Logins(tmp_path, "a").save("35202-1", "first")
    Logins(tmp_path, "b").save("35202-1", "second")
    assert [Logins(tmp_path, server).token("352021") for server in "abc"] == ["first", "second", None]
    assert stat.S_IMODE((tmp_path / "logins.json").stat().st_mode) == 0o600


def test_the_first_stored_format_still_opens(tmp_path):
    (tmp_path / "logins.json").write_text('{"version": 1, "servers": {"local": {"2": "old", "1": "new"}}}')
    logins = Logins(tmp_path, "local")
    assert (logins.last_nic(), logins.token("2")) == ("1", "old")


@pytest.mark.parametrize("stored", ['{"version": 2, "servers": {}}', '{"version": 1, "serv'])
def test_a_newer_or_damaged_file_is_never_overwritten(tmp_path, stored):
    (tmp_path / "logins.json").write_text(stored)
    with pytest.raises(Failure, match=r"logins\.json"):
        Logins(tmp_path, "local").save("1", "token")
    assert (tmp_path / "logins.json").read_text() == stored


def test_a_password_lets_a_player_in_from_another_machine(house, tmp_path):
    gamehouse("play", answers=signing_up("Ali"), GAMEHOUSE_PASSWORD="open sesame")
    answers = ["N", "Ali", "", "N", "Ali", "wrong guess", "N", "Ali", "open sesame"]
    output = gamehouse("balance", answers=answers, GAMEHOUSE_HOME=str(tmp_path / "laptop")).stdout
    assert output.count("New to the House") == 3 and "sesame" not in output
    assert output.endswith("Ali, your balance is $1,000.00.\n")
