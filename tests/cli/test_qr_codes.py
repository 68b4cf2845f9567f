import re

from gamehouse_server.cli.greeting import address_for_friends, greeting
from gamehouse_server.settings import Settings
from tests.support.camera import scanned_off_a_terminal
from tests.support.terminal import gamehouse, signing_up

LOOPBACK_IN_DISGUISE = "2130706433"  # 127.0.0.1, which the command would not offer to friends


def test_a_host_s_code_is_the_link_with_the_invite_in_its_fragment(house):
    server = house.url.replace("127.0.0.1", LOOPBACK_IN_DISGUISE)
    output = gamehouse("host", "--server", server, answers=signing_up("Ali")).stdout
    invite = re.search(r"Invite: (\S+)", output)[1]
    assert scanned_off_a_terminal(output) == f"{server}/#/table/1/{invite}"


def test_the_server_s_code_is_its_address_on_the_network():
    words = greeting(Settings(), "http://127.0.0.1:8000", "http://192.168.1.20:8000")
    assert scanned_off_a_terminal(words) == "http://192.168.1.20:8000/"


def test_friends_are_never_given_an_address_that_they_cannot_use():
    assert [address_for_friends(host) for host in ("127.0.0.1", "::1", "localhost")] == [None] * 3
    assert not address_for_friends("0.0.0.0").startswith(("0.", "127.", "169.254."))
