"""People at the system's Chromium, who do only what a player could."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program
from tests.support.waiting import PATIENCE_SECONDS

PHONE = {"width": 360, "height": 700}
DESKTOP = {"width": 1280, "height": 800}
LAN_NAME = "house.test"  # leads to loopback, but the browser treats it as any address on a home network

_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    path = program("chromium-headless-shell", "chromium-headless-shell")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_FLAGS) as browser,
    ):
        yield browser


def on_the_lan(url):
    return url.replace("127.0.0.1", LAN_NAME)


class Visitor:
    """One browser. `errors` holds whatever its console has complained of, and must end up empty."""

    def __init__(self, browser, viewport=PHONE, reduced_motion="reduce", **options):
        self.context = browser.new_context(viewport=viewport, reduced_motion=reduced_motion, **options)
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page = self.context.new_page()
        self.errors = []
        self.urls = []
        self.page.on(
            "console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text)
        )
        self.page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        self.page.on("request", lambda request: self.urls.append(request.url))
        self.page.on("websocket", lambda socket: self.urls.append(socket.url))

    def open(self, url, fragment="", token=None):
        if token:
            key = f"gamehouse:{urlsplit(url).path}/:token"
            self.page.add_init_script(f"localStorage.setItem({json.dumps(key)}, {json.dumps(token)})")
        self.page.goto(f"{url}/{fragment}")
        expect(self.page.locator("h1")).to_be_visible()
        return self

    def press(self, name, role="button"):
        self._in_front().get_by_role(role, name=name, exact=True).click()

    def choose(self, name):
        self.press(name, "radio")

    def follow(self, name):
        self.press(name, "link")

    def type(self, **by_label):
        for label, text in by_label.items():
            self._in_front().get_by_role("textbox", name=label, exact=True).fill(text)

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def sign_up(self, name, balance="1000", **more):
        self.sees("Come on in")
        self.type(Name=name, NIC=name, Address="Somewhere", **{"Play money to start with": balance}, **more)
        self.press("Open my account")

    def bet(self, number):
        self.choose(str(number))
        self.page.locator(".your-turn .go").click()

    def excuse(self, pattern):
        """Chromium logs each failed request as an error, whatever the page makes of it."""
        self.errors[:] = [error for error in self.errors if not re.fullmatch(pattern, error)]

    def excuse_refusals(self, *statuses):
        for status in statuses:
            self.excuse(rf"Failed to load resource: the server responded with a status of {status} .*")

    def run(self, module, function, argument=None):
        """Calls `function`, which is JavaScript, with one of the page's own modules and `argument`."""
        url = f"new URL({json.dumps(module)}, document.querySelector('script').src)"
        return self.page.evaluate(
            f"async (argument) => ({function})(await import({url}), argument)", argument
        )

    def _in_front(self):
        return self.page.locator("dialog[open], body").last
