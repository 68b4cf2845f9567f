"""What the web client works out for itself agrees with the rest of the house."""

import string

import pytest

from gamehouse.cli.amounts import cents
from gamehouse.cli.answers import AskAgain
from tests.support.camera import scanned
from tests.support.histories import ROUNDS, forgeries, played_table
from tests.support.typed import AMOUNTS, NOT_NUMBERS, UNCLEAR

MOST_QR_BYTES = 412
READ = """({ readCents }, all) => all.map((typed) => {
    try { return readCents(typed) } catch { return null }
})"""
ASK_A_BUSY_HOUSE = """async ({ ask }, path) => {
    const { fetch, setTimeout } = window, pauses = [];
    const busy = new Response("", { status: 503, headers: { "Retry-After": "7" } });
    const answers = [busy, Response.json({ served: true })];
    window.fetch = async (url, init) => (url.pathname.endsWith(path) ? answers.shift() : fetch(url, init));
    window.setTimeout = (then, ms) => setTimeout(then, ms > 7000 && ms < 8000 ? (pauses.push(ms), 0) : ms);
    return [pauses, await ask("GET", path)];
}"""
JUDGE = """async ({ Verifier }, [game, histories]) => {
    const statuses = [];
    for (const events of histories) {
        const verifier = new Verifier({ id: 1, game, seq: 0, round: 0, table_balance_cents: 0 });
        const found = [];
        for (const event of events) {
            if (event.type === "round_settled") found.push((await verifier.judge(event)).status);
            else verifier.note(event);
        }
        statuses.push(found);
    }
    return statuses;
}"""


@pytest.fixture
def page(visitor, house):
    return visitor().open(house.url)


def test_qr_codes_of_every_size_scan(page):
    texts = [(string.printable[:94] * 5)[:size] for size in (*range(1, MOST_QR_BYTES, 11), MOST_QR_BYTES)]
    texts.append("http://گھر.local/#/table/1")
    *codes, too_long = page.run(
        "qr.js", "({ qrMatrix }, texts) => texts.map(qrMatrix)", [*texts, "x" * (MOST_QR_BYTES + 1)]
    )
    assert [scanned(rows) for rows in codes] == texts
    assert {len(rows) for rows in codes} == set(range(21, 78, 4)) and too_long is None


def test_a_busy_house_is_left_alone_for_as_long_as_it_asks(page):
    pauses_ms, answer = page.run("api.js", ASK_A_BUSY_HOUSE, "busy")
    assert answer == {"served": True}
    assert [7000 < ms <= 7200 for ms in pauses_ms] == [True]


def test_amounts_are_read_as_the_terminal_reads_them(page):
    def in_the_terminal(typed):
        try:
            return cents(typed)
        except AskAgain:
            return None

    typed = [*(way for ways in AMOUNTS.values() for way in ways), *UNCLEAR, *NOT_NUMBERS]
    in_the_browser = page.run("money.js", READ, typed)
    assert dict(zip(typed, in_the_browser, strict=True)) == {way: in_the_terminal(way) for way in typed}


@pytest.mark.parametrize("game", ["dice", "simple", "lottery"])
def test_the_true_history_verifies_and_any_changed_figure_fails(page, game, tmp_path):
    events = played_table(tmp_path / "played", game)
    last = max(index for index, event in enumerate(events) if event["type"] == "round_settled")
    events = events[: last + 1]

    honest, *forged = page.run("table/verifier.js", JUDGE, [game, [events, *forgeries(events)]])

    assert honest == ["verified"] * ROUNDS
    assert forged and all("failed" in statuses for statuses in forged)
