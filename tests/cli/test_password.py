import pexpect
import pytest

from tests.support.callers import answer
from tests.support.programs import own_command
from tests.support.terminal import Terminal, gamehouse
from tests.support.waiting import PATIENCE_SECONDS


def test_a_first_password_is_typed_twice_and_then_guards_the_next(logged_in):
    run = gamehouse("password", answers=["", "sesame", "sesami", "sesame", "sesame"])
    assert "Those two differ." in run.stdout and "sesam" not in run.stdout
    assert "ask the host to reset it" in gamehouse("password", answers=["guess", "mine", "mine"]).stderr
    answer(logged_in.post("/v1/logins", {"nic": "Ali", "password": "sesame"}), 201)


@pytest.mark.parametrize("term", ["xterm-256color", "dumb"])
def test_a_password_never_shows_on_a_terminal(logged_in, term):
    with Terminal("password", TERM=term) as ali:
        ali.reply("none): ", "")
        ali.reply("New password: ", "sesame")
        ali.reply("again: ", "sesame")
        assert ali.wait() == 0
    assert ali.lines[1:3] == ["New password:", "New password again:"]
    assert not any("sesame" in line for line in ali.lines)


def test_with_the_output_piped_it_is_hidden_too_and_ctrl_c_brings_the_echo_back(logged_in):
    script = ["-c", 'trap : INT; "$0" password | cat; echo ended; read line', own_command("gamehouse")]
    with pexpect.spawn("sh", script, encoding="utf-8", timeout=PATIENCE_SECONDS) as shell:
        shell.expect_exact("none): ")
        shell.sendline("")
        shell.expect_exact("New password: ")
        shell.sendline("sesame")
        shell.expect_exact("again: ")
        assert "sesame" not in shell.before and not shell.getecho()
        shell.sendintr()
        shell.expect_exact("ended")
        assert shell.getecho()
