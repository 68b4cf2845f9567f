"""A person who thinks for longer than every keep-alive, and than the turn clock."""

import pytest

from gamehouse_server.api import limits
from tests.support import raw
from tests.support.scripted import Script
from tests.support.terminal import Piped, Terminal, signing_up
from tests.support.waiting import SHORT_CLOCK_SECONDS, UNIT_SECONDS

PROMPTS = ["Number for Player-1: ", "Betting Amount for Player-1: ", "Do you want to proceed[Y/N]? "]


@pytest.fixture
def callers(own_house, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", UNIT_SECONDS)
    monkeypatch.setattr(limits, "PONG_SECONDS", 8 * UNIT_SECONDS)
    monkeypatch.setattr(limits, "KEEP_ALIVE_SECONDS", 5 * UNIT_SECONDS)
    return own_house(Script(seat_count=3, seats=[1, 2], draws=6), turn_seconds=SHORT_CLOCK_SECONDS)


def think(callers):
    """Takes as long as the house needs to drop a client that does not answer its pings."""
    with raw.mute_socket(callers.house, "/v1/tables/1/ws") as mute:
        assert b"keepalive ping timeout" in raw.read_to_end(mute)


def test_a_terminal_stays_connected_at_every_prompt(callers):
    with Terminal("play", "--server", callers.house.url) as ali:
        ali.sign_up("Ali")
        for prompt, answer in zip(PROMPTS, (3, 100, "Y"), strict=True):
            ali.until(lambda prompt=prompt: ali.cursor_line == prompt, repr(prompt))
            think(callers)
            ali.reply(prompt, answer)
        ali.until(lambda: ali.cursor_line == PROMPTS[0])
    assert "Your Remaining Balance is 900..." in ali.lines
    assert not any("connection" in line for line in ali.lines)


def test_a_pipe_stays_connected_and_its_stale_answer_is_not_bet_on_the_next_round(callers):
    with Piped("play", "--server", callers.house.url) as ali:
        ali.answer(*signing_up("Ali"), 3)
        ali.expect(PROMPTS[1])
        think(callers)
        other = callers.seated("dice")
        other.play(1, 1, 1_00)
        ali.expect("You missed that round")
        ali.answer(100, "Y")
        ali.expect(PROMPTS[0])
        assert ali.end_input() == 0
    assert other.events("bet_placed", seat=1) == []
    assert "connection" not in ali.output
