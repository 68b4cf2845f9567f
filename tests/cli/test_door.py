"""Getting in: a slip at the door costs one answer, never the whole sign-up."""

from tests.support.callers import answer
from tests.support.terminal import Terminal, gamehouse, signing_up


def test_a_login_saved_under_another_address_is_named_but_not_used(logged_in, house):
    respelled = house.url.replace("127.0.0.1", "localhost")
    output = gamehouse("play", "--server", respelled, answers=["N", "Ali", ""]).stdout
    assert f"use `--server {house.url}`.\nPassword: \nNew to the House" in output
    assert "Welcome back" not in output


def test_a_taken_nic_is_all_that_is_asked_again(logged_in):
    output = gamehouse(
        "balance", "--nic", "X", answers=["", *signing_up("Sana", "Ali", 7), "N", "Sana"]
    ).stdout
    assert output.endswith("N\nNIC: Sana\nSign up successful...\nSana, your balance is $7.00.\n")


def test_a_taken_nic_can_be_logged_in_to(logged_in):
    assert (
        "Log in to it[Y/N]? Y\nWelcome back, Ali"
        in gamehouse("play", answers=[*signing_up("Ali"), "Y"]).stdout
    )


def test_a_new_password_is_typed_twice_and_a_wrong_invite_is_asked_again(callers, friend):
    invite = friend().post("tables", private=True, bots=False)["invite"]
    with Terminal("play", "--invite", "WRONG") as ali:
        ali.sign_up("Ali", password="sesami")
        ali.reply("Password again: ", "sesame")
        ali.expect("Those two differ.")
        ali.reply("Password: ", "sesame")
        ali.reply("Password again: ", "sesame")
        ali.reply("Invite (Enter for any table): ", invite)
        ali.expect("You will be playing at Table No 1 with nobody else yet...")
    answer(callers.player().post("/v1/logins", {"nic": "Ali", "password": "sesame"}), 201)


def test_a_wrong_table_is_reported_before_the_sign_up(house):
    run = gamehouse("play", "--table", 9, answers=signing_up("Ali"))
    assert (run.stdout, run.returncode) == ("", 1) and "needs --invite" in run.stderr


def test_a_throwaway_house_offers_no_password_and_promises_nothing():
    with Terminal("play", "--seed", 3) as ali:
        ali.expect("New to the House")
        ali.type("\r".join(map(str, signing_up("Ali"))) + "\r")
        ali.expect("Round Begins")
        ali.type("\x03")
        assert ali.wait() == 0
    assert "You end with 1000. This house was a throwaway, so nothing is kept..." in ali.lines
    assert not any("assword" in line for line in ali.lines)
