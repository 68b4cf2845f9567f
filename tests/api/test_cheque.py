import re

import pytest

from gamehouse_server.api.cheque import in_words
from tests.support.callers import Callers, answer, refusal
from tests.support.houses import house_in_thread
from tests.support.office import operator_of
from tests.web.browsers import chromium

# Every piece of text that reaches beyond the stub or the cheque that holds it.
SPILLS = """[...document.querySelectorAll('aside *, article *')].filter(part => {
    const inner = part.getBoundingClientRect(), outer = part.closest('aside, article').getBoundingClientRect()
    return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom
}).map(part => part.outerHTML)"""


def cheque_of(player):
    payout = answer(player.post("/v1/payouts", {"method": "cheque"}), 201)
    return f"/v1/payouts/{payout['id']}/cheque"


@pytest.mark.parametrize(
    ("cents", "words"),
    [
        (1, "One cent"),
        (1_00, "One dollar"),
        (12_50, "Twelve dollars and fifty cents"),
        (1250_00, "One thousand, two hundred and fifty dollars"),
        (10**11 + 1, "One billion dollars and one cent"),
    ],
)
def test_an_amount_is_written_in_words(cents, words):
    assert in_words(cents) == words


def test_a_cheque_shows_its_figures_as_text_and_prints_on_one_page(tmp_path):
    cases = [
        ("Ayesha Khan", 1750_00, "$1,662.50", "sixty-two dollars and fifty cents"),
        ("محمد عبد الرحمٰن", 20_00, "$19.00", "Nineteen dollars"),
        ("<b>=1+1</b><script>", 20_00, "$19.00", "Nineteen dollars"),
        ("W" * 64, 10**11, "$950,000,000.00", "Nine hundred and fifty million dollars"),
    ]
    with house_in_thread(tmp_path, house_name="<b>Ours") as house, Callers(house) as callers:
        players = [callers.player(cents, name=name) for name, cents, *_ in cases]
        pages = [player.get(cheque_of(player)).text for player in players]
    with chromium() as browser:
        tab, fetched = browser.new_page(), []
        tab.on("request", fetched.append)
        for number, (page, (name, _, figures, words)) in enumerate(zip(pages, cases, strict=True), 1):
            tab.set_content(page)
            face = tab.inner_text("article")
            assert all(
                text in face for text in (name, figures, words, f"{number:06}", "<b>Ours", "play money")
            )
            assert (tab.locator("b, script").count(), tab.evaluate(SPILLS), fetched) == (0, [], [])
            assert len(re.findall(rb"/Type /Page\b", tab.pdf(format="A4"))) == 1
        stub = " ".join(tab.inner_text("aside table").split())
        assert stub == "Gross $1,000,000,000.00 Tax $50,000,000.00 Net $950,000,000.00"


def test_a_rejected_cheque_is_void(callers):
    player = callers.player()
    path = cheque_of(player)
    assert "VOID" not in player.get(path).text
    answer(operator_of(callers).request("PUT", path.replace("v1", "v1/admin").replace("cheque", "rejected")))
    assert "VOID" in player.get(path).text


def test_a_transfer_has_a_receipt_with_a_masked_account_and_no_cheque(callers):
    player, request = callers.player(), {"method": "bank_transfer", "account": "GB82 WEST 1234 5698 7654 32"}
    payout = answer(player.post("/v1/payouts", request), 201)
    assert (payout["account"], payout["reference"]) == ("****5432", f"GH-{payout['id']:06}")
    refusal(player.get(f"/v1/payouts/{payout['id']}/cheque"), 404, "not_found")
