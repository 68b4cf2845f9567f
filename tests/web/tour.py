"""Every screen in turn. For pictures of them: `python -m tests.web.tour FOLDER`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gamehouse_server.rules.chance import Chance, seeded_key
from tests.support.callers import Callers
from tests.support.houses import house_in_thread
from tests.web.browsers import DESKTOP, PHONE, Visitor, chromium, on_the_lan

SEED = 11
SIZES = {"phone": PHONE, "desktop": DESKTOP}


def coming_draw(callers, table_id):
    """Whoever knows the seed can cheat."""
    table = callers.stranger.table(table_id)
    return Chance(seeded_key(SEED, table_id), table_id).draw(table["round"], table["salt"], range(1, 7))


def other_than(number):
    return number % 6 + 1


def tour(person, folder):
    """Yields the name of each screen while it shows."""
    with house_in_thread(folder, seed=SEED, turn_seconds=60) as house, Callers(house) as callers:
        friends = [callers.player(name=name) for name in ("Player 2", "Player 3")]
        friends[0].host(seat_count=6)
        for friend in friends:
            friend.sit(table_id=1)
        for round in range(1, 6):
            friends[0].bet(round, round, 20_00)
            friends[1].play(round, 6 - round, 35_00)
        person.open(house.url).sees("Player 3")
        yield "lobby"
        person.page.locator(".table-card").click()
        person.sees("Round 5 drew")
        yield "watching"
        person.press("Take a seat")
        yield "door"
        person.sign_up("Player 1")
        yield from _dice(person, callers, friends)
        yield from _alone(person)
        yield from _paperwork(person)
        yield from _hosting(person, house)
        person.page.close()


def _dice(person, callers, friends):
    person.sees("Your turn", ".status")
    draw = coming_draw(callers, 1)
    friends[0].bet(6, other_than(draw), 40_00)
    person.press("Stake $100")
    person.choose(str(draw))
    person.sees("Player 2 bets $40")
    yield "table"
    person.press(f"Bet $100 on {draw}")
    friends[1].bet(6, draw, 25_00)
    person.sees("You win", ".status")
    yield "win"
    person.sees("You have a golden ticket")
    yield "ticket"
    person.press("Go to the Golden Table")
    for round in (1, 2, 3):
        person.sees("Golden Table", "h1")
        person.sees("Your turn", ".status")
        if round == 2:
            yield "golden"
        person.bet(other_than(coming_draw(callers, 2)))
        person.sees(f"Round {round} drew", ".last")
    person.page.locator(".draws button").first.click()
    yield "proof"
    person.press("Close")
    person.press("Leave")


def _alone(person):
    for game, number in (("Simple", 7), ("Lottery", 67)):
        person.press(f"Play {game}")
        person.bet(number)
        person.sees("Round 1 drew", ".last")
        yield game.lower()
        person.press("Leave")


def _paperwork(person):
    person.sees("Call the roll")
    for link, heading in (("Standings",) * 2, ("Account", "Player 1"), ("Cashier",) * 2, ("Statement",) * 2):
        person.follow(link)
        person.sees(heading, "h1")
        yield link.lower()
    person.follow("Cashier")
    person.type(Amount="500")
    person.press("Cash out")
    person.page.frame_locator("iframe").get_by_text("Player 1").first.wait_for()
    yield "cheque"


def _hosting(person, house):
    person.open(on_the_lan(house.url), "#/host")
    yield "host"
    person.press("Open the table")
    person.sign_up("Player 4")
    person.press("Invite")
    yield "invite"


if __name__ == "__main__":
    with chromium() as browser:
        for size, viewport in SIZES.items():
            with TemporaryDirectory() as folder:
                person = Visitor(browser, viewport)
                for screen in tour(person, folder):
                    person.page.screenshot(path=Path(sys.argv[1], f"{size}-{screen}.png"))
