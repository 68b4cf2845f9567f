"""Each part of a visit, in a browser."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.support.callers import answer, new_key
from tests.web.browsers import DESKTOP

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_refused_sign_up_says_why_and_keeps_what_was_typed(visitor, house, callers):
    callers.player(nic="Ana")
    ana = visitor().open(house.url)
    ana.press("Come in")
    ana.sign_up("Ana", balance="lots")
    ana.sees("Please enter an amount, such as 50 or 10.50.", "dialog")
    ana.type(**{"Play money to start with": " $1,250.50 "})
    ana.press("Open my account")
    ana.sees("That NIC already has an account.", "dialog")
    ana.excuse_refusals(409)
    ana.type(NIC="another")
    ana.press("Open my account")
    ana.sees("$1,250.50", ".purse")


def test_a_password_opens_the_account_in_another_browser(visitor, house, callers):
    ana = visitor().open(house.url, "#/account", callers.player(nic="123").token)
    ana.type(**{"New password": "correct horse", "Password again": "correct horse"})
    ana.press("Save the password")
    ana.sees("Your password is saved.")

    elsewhere = visitor().open(house.url, "#/account")
    elsewhere.press("Log in or sign up")
    elsewhere.type(NIC="123", Password="wrong horse")
    elsewhere.press("Log me in")
    elsewhere.sees(re.compile("password", re.IGNORECASE), "dialog form > .fault")
    elsewhere.excuse_refusals(401)
    elsewhere.type(Password="correct horse")
    elsewhere.press("Log me in")
    elsewhere.sees("Ayesha", "h1")
    elsewhere.press("Log out")
    elsewhere.press("Yes, log out")
    elsewhere.sees("Come in", "#masthead")


def test_the_lobby_is_live_and_anyone_can_watch(visitor, house, callers):
    watcher = visitor().open(house.url)
    watcher.sees("No public table is open")
    first, second = callers.party(2, seat_count=4)
    watcher.page.locator(".table-card").click()
    expect(watcher.page.locator(".seat .badge")).to_have_text(["Bot", "Bot"], use_inner_text=False)
    first.bet(1, 3, 25_00)
    watcher.sees("Ayesha bets $25 on 3.", ".talk")
    expect(watcher.page.get_by_role("timer")).to_be_visible()
    draw = second.bet(1, 4, 25_00, wait=20)["settlement"]["draw"]
    watcher.sees(f"Round 1 drew {draw}.", ".last")
    watcher.sees("Draw verified", ".last")


def test_a_draw_that_does_not_follow_from_its_secret_is_called_out(visitor, house, callers):
    house.chance.table(1, draws=6)
    house.restart(seed=1)
    player = callers.seated("dice")
    watcher = visitor().open(house.url, "#/table/1")
    player.play(1, 1, 10_00)
    watcher.sees(re.compile(r"Round 1 failed its check: its secret draws \d, not 6"))


@pytest.mark.parametrize(
    ("game", "number", "draw", "outcome", "balance"),
    [
        ("Simple", "4", 4, "You won $10.", "$1,010"),
        ("Lottery", "67", 76, "Reversed! You won $2,000.", "$2,900"),
    ],
)
def test_a_guest_plays_alone(visitor, house, game, number, draw, outcome, balance):
    house.chance.table(1, draws=draw)
    guest = visitor().open(house.url)
    guest.press(f"Play {game}")
    guest.press("Play as a guest")
    guest.bet(number)
    guest.sees(outcome, ".last")
    guest.sees(balance, ".purse")


def test_own_limits_refuse_a_bet_in_words(visitor, house, callers):
    ana = visitor().open(house.url, "#/account", callers.player().token)
    ana.type(**{"Most to lose in a day": "5"})
    ana.press("Set the limit")
    ana.sees("Your limit is $5 a day.")
    ana.press("Lift it")
    ana.sees("it is lifted")
    ana.follow("Lobby")
    ana.press("Quick-join")
    ana.bet(3)
    ana.sees("limit", ".slip > .fault")
    ana.excuse_refusals(403, 409)


def test_a_transfer_shows_its_receipt_and_is_on_the_statement(visitor, house, callers):
    player = callers.player(1000_00)
    ana = visitor().open(house.url, "#/cashier", player.token)
    ana.type(Amount="200")
    ana.choose("Bank transfer")
    ana.type(Account="pk36 scbl 0000 0011 2345 6702")
    ana.press("Cash out")
    ana.sees("Your bank transfer", "h1")
    (payout,) = answer(player.get("/v1/payouts"))["items"]
    ana.sees(payout["reference"])
    ana.sees(f"To account {payout['account']}.")
    ana.follow("Back to the cashier")
    ana.follow("Statement")
    ana.sees("$800", "tbody tr:first-child")
    with ana.page.expect_download() as saved:
        ana.press("Save as CSV")
    assert saved.value.path().read_bytes() == player.get("/v1/me/statement", format="csv").content


def test_the_cheque_prints_alone(visitor, house, callers):
    player = callers.player()
    payout = answer(player.post("/v1/payouts", {"method": "cheque"}, new_key()), 201)
    ana = visitor().open(house.url, f"#/cashier/{payout['id']}", player.token)
    expect(ana.page.frame_locator("iframe").locator("body")).to_contain_text("Ayesha")
    cheque = ana.page.frames[1]
    cheque.evaluate("window.print = () => { window.printed = true }; 0")
    ana.press("Print the cheque")
    assert cheque.evaluate("window.printed")


def test_a_name_stays_text_on_every_screen(visitor, house, callers):
    player = callers.player(name=MARKUP)
    player.sit(game="dice")
    ana = visitor().open(house.url, token=player.token)
    for fragment, where in {"": ".tables", "table/1": ".felt", "standings": "tbody", "account": "h1"}.items():
        ana.page.goto(f"{house.url}/#/{fragment}")
        ana.sees(MARKUP, where)
        assert ana.page.locator("img").count() == 0


def test_the_policy_stops_markup_and_nothing_loads_from_outside(visitor, house, callers):
    ana = visitor().open(house.url)
    assert "unsafe" not in callers.stranger.get("/").headers["Content-Security-Policy"]
    with pytest.raises(Error, match="TrustedHTML"):
        ana.page.evaluate("document.body.innerHTML = '<b>'")
    ana.excuse(r".*TrustedHTML.*")
    assert all(url.startswith(house.url) for url in ana.urls)


def test_a_bet_takes_the_keyboard_alone(visitor, house, callers):
    player = callers.seated("dice")
    ana = visitor(DESKTOP).open(house.url, "#/table/1", player.token)
    ana.sees("Your turn", ".status")
    for _ in range(12):
        ana.page.keyboard.press("Tab")
        if ana.page.evaluate("document.activeElement.type == 'radio'"):
            break
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        ana.page.keyboard.press(key)
    assert player.wait_for_event("bet_placed", seat=player.seat)["number"] == 3


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_the_die_rolls_unless_motion_is_unwelcome(visitor, house, callers, motion, moves):
    ana = visitor(reduced_motion=motion).open(house.url, "#/table/1", callers.seated("dice").token)
    ana.page.evaluate("""() => {
        window.moved = false;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...all) { moved = true; return animate.apply(this, all) };
        addEventListener("animationstart", () => { moved = true });
    }""")
    ana.bet(1)
    ana.sees("Round 1 drew", ".last")
    assert ana.page.evaluate("moved") == moves
