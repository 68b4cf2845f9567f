import re

from tests.web.tour import tour

UNNAMED_CONTROL = re.compile(r"- (button|link|radio|textbox|dialog|heading|img)( \[.*\])?$", re.MULTILINE)


def test_every_screen_fits_a_phone_and_names_its_controls(visitor, tmp_path):
    person = visitor()
    for screen in tour(person, tmp_path / "house"):
        assert person.page.evaluate("document.documentElement.scrollWidth") <= 360, screen
        assert not UNNAMED_CONTROL.search(person.page.locator("body").aria_snapshot()), screen
