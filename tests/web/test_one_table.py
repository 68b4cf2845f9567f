"""A phone, a desktop and a terminal share a table, through a win, the Golden lock and a kill -9."""

from playwright.sync_api import expect

from gamehouse.protocol.money import dollars
from tests.support.callers import Callers, answer
from tests.support.houses import HouseProcess
from tests.support.terminal import Piped, signing_up
from tests.web.browsers import DESKTOP, PHONE
from tests.web.tour import SEED, coming_draw, other_than

REFUSED_SOCKET = r"WebSocket connection to .* failed: .*"


def test_two_browsers_and_a_terminal_play_an_evening(visitor, tmp_path):
    with HouseProcess(tmp_path / "house", seed=SEED, turn_seconds=300) as house, Callers(house) as callers:
        ana, bilal = visitor(PHONE, "no-preference").open(house.url), visitor(DESKTOP).open(house.url)
        for name, person in (("Ana", ana), ("Bilal", bilal)):
            person.press("Quick-join")
            person.sign_up(name)
            person.sees("Your turn", ".status")

        with Piped("play", "--server", house.url) as chen:
            chen.answer(*signing_up("Chen"))
            chen.expect("Table No 1")
            ana.sees("Chen", ".felt")
            draw = coming_draw(callers, 1)
            ana.press("Stake $100")
            ana.bet(draw)
            bilal.sees(f"Ana bets $100 on {draw}.", ".talk")

            house.kill()
            for person in (ana, bilal):
                person.sees("Reconnecting", "#outage")
            bilal.bet(other_than(draw))  # made while the house is down, and sent until it is back
            house.start()
            ana.sees(f"Bilal bets $10 on {other_than(draw)}.", ".talk")
            for person in (ana, bilal):
                expect(person.page.locator("#outage")).to_be_empty()
                person.excuse(f"{REFUSED_SOCKET}|Failed to load resource: net::ERR_CONNECTION_.*")

            chen.answer(other_than(draw), 20)
            chen.expect(f"Number on the Rolling: {draw}")
            chen.expect("Your Remaining Balance is 980...")
            chen.answer("N", "K")
            assert chen.wait() == 0

        bilal.sees(f"Round 1 drew {draw}. You lost $10.", ".last")
        bilal.sees("Draw verified", ".last")
        bilal.sees("Ana wins $200.", ".talk")

        ana.sees("You have a golden ticket", "dialog")
        ana.press("Go to the Golden Table")
        ana.sees("Locked in for 3 more rounds")
        ana.press("Leave")
        ana.sees("holds you for 3 more rounds", "dialog")
        ana.press("Keep playing")
        for round, lock in enumerate(("2 more rounds", "1 more round", "You are free to leave"), start=1):
            ana.sees("Your turn", ".status")
            ana.bet(other_than(coming_draw(callers, 2)))
            ana.sees(f"Round {round} drew", ".last")
            ana.sees("Draw verified", ".last")
            ana.sees(lock, ".lock")
            if round == 1:
                ana.page.reload()
                ana.sees(lock, ".lock")
        ana.press("Leave")
        ana.sees("Your wallet holds $1,050.", "#toast")

        ana.follow("Cashier")
        ana.press("Cash out")
        ana.sees("Your cheque", "h1")
        tax_cents = 1050_00 * answer(callers.stranger.get("/v1/house"))["tax_percent"] // 100
        cheque = ana.page.frame_locator("iframe").locator("body")
        expect(cheque).to_contain_text("Ana")
        expect(cheque).to_contain_text(dollars(int(1050_00 - tax_cents)))
        bilal.follow("Standings")
        expect(bilal.page.locator("tbody tr")).to_have_text(["1Ana+$50", "2BilalYou−$10", "3Chen−$20"])
        for person in (ana, bilal):
            person.page.close()  # or it would call the house as that closes
