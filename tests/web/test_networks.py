"""Home networks, proxies, invites, and phones that sleep."""

import re

from playwright.sync_api import expect

from gamehouse.protocol.money import dollars
from tests.support.camera import scanned
from tests.support.nginx import nginx
from tests.web.browsers import on_the_lan


def shown_code(visitor):
    """The rows of the QR code in the page."""
    squares = {
        (int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", visitor.page.get_attribute(".qr path", "d"))
    }
    side = range(max(squares)[0] + 1)
    return [[(x, y) in squares for x in side] for y in side]


def test_an_invite_works_over_plain_http_under_a_sub_path_and_travels_in_no_url(visitor, house, tmp_path):
    with nginx(tmp_path / "nginx", house.url) as proxy_url:
        ana = visitor().open(on_the_lan(proxy_url))
        assert ana.page.evaluate("[typeof crypto.subtle, typeof crypto.randomUUID]") == ["undefined"] * 2
        ana.follow("Host a table")
        ana.press("Open the table")
        ana.sign_up("Ana")
        ana.press("Take a seat")
        ana.sees("Your turn", ".status")
        ana.press("Invite")
        link = scanned(shown_code(ana))
        assert link.startswith(f"{on_the_lan(proxy_url)}/#/table/1/")
        ana.press("Close")

        bilal = visitor()
        bilal.page.goto(link)
        bilal.press("Take a seat")
        bilal.sign_up("Bilal")
        ana.sees("Bilal sits down", ".talk")
        for person in (ana, bilal):
            person.bet(2)
        for person in (ana, bilal):
            person.sees("Draw not checked", ".last")
            person.sees("Over plain HTTP this page can check payments, but not draws.")
            assert not [url for url in person.urls if link.rpartition("/")[2] in url.partition("#")[0]]
            person.page.close()

        stranger = visitor().open(on_the_lan(proxy_url), "#/table/1")
        stranger.sees("Table 1 is not to be found")
        stranger.excuse_refusals(404)


def test_a_phone_that_wakes_with_a_dead_socket_catches_up(visitor, house, callers):
    player, phone, sockets = callers.seated("dice"), visitor(), []

    def only_the_first_is_dead(socket):
        if sockets:
            socket.connect_to_server()
        sockets.append(socket)

    phone.page.route_web_socket(re.compile("/ws"), only_the_first_is_dead)
    phone.open(house.url, "#/table/1", player.token)
    phone.sees("Your turn", ".status")
    for round in (1, 2, 3):
        player.play(round, 1, 10_00)
    expect(phone.page.locator(".draws li")).to_have_count(0)

    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    expect(phone.page.locator(".draws .verified")).to_have_count(3)
    phone.sees(dollars(player.me()["balance_cents"]).removesuffix(".00"), ".purse")
