"""What a dialogue needs of the screen and the keyboard, whether they are a terminal or two pipes."""

import asyncio
import os
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Literal, TypeVar

from gamehouse.cli.answers import MAX_ANSWER_CHARS, AskAgain

Tone = Literal["plain", "heading", "win", "loss", "golden", "notice", "aside"]
Value = TypeVar("Value")


class EndOfInput(Exception):
    """There will be no more answers."""


class Console(AbstractAsyncContextManager["Console"], ABC):
    live: bool  # whether a line can be shown above a question that is being answered

    def __init__(self) -> None:
        self.status: Callable[[], str] = lambda: ""  # the line that a terminal keeps up to date
        self.connected = True  # to the house; without it, the status is out of date
        self.interrupt: Callable[[], object] = lambda: None  # for Ctrl-C, which a terminal reads as a key
        self._lines: deque[str | None] = deque()  # typed and not yet used; None is the end of input
        self._arrival: asyncio.Future[None] | None = None

    @abstractmethod
    def say(self, text: str, tone: Tone = "plain", aside: str = "") -> None:
        """One line. Only a terminal shows the `aside` after it."""

    @abstractmethod
    async def read(self, prompt: str, *, secret: bool = False) -> str:
        """One answer. Cancelling withdraws the question."""

    @abstractmethod
    async def pause(self, text: str) -> None:
        """Says `text`, and on a terminal waits for a key."""

    @abstractmethod
    def forget_typing(self) -> None:
        """Drops what a person typed while no question was open."""

    @abstractmethod
    async def watch_for_end(self) -> None:
        """Never returns, and raises `EndOfInput` if no answer is left. It uses none up."""

    async def ask(self, prompt: str, reader: Callable[[str], Value], *, secret: bool = False) -> Value:
        while True:
            typed = await self.read(prompt, secret=secret)
            try:
                if len(typed) > MAX_ANSWER_CHARS:
                    raise AskAgain("That answer is too long.")
                return reader(typed)
            except AskAgain as reason:
                self.say(str(reason), "notice")

    def _receive(self, line: str | None) -> None:
        self._lines.append(line)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def _peek(self) -> str:
        while not self._lines:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        if self._lines[0] is None:
            raise EndOfInput
        return self._lines[0]


def on_a_terminal() -> bool:
    return os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
