"""The console for pipes and files: plain lines, with each answer echoed so that the run reads whole."""

import asyncio
import os
import threading
from contextlib import ExitStack, suppress

from gamehouse.cli.answers import MAX_ANSWER_CHARS
from gamehouse.cli.console import Console, Tone
from gamehouse.cli.echo import typing_hidden
from gamehouse.cli.text import harmless


class PipedConsole(Console):
    live = False

    def __init__(self) -> None:
        super().__init__()
        self._prompt: str | None = None
        self._prompt_is_shown = False
        self._reading = False
        self._wanted = threading.Semaphore(0)  # a line is read only when needed, however many are on offer

    async def __aenter__(self) -> Console:
        # A thread, because a blocked read must hold up neither the table's socket nor the exit.
        threading.Thread(target=self._read_lines, args=[asyncio.get_running_loop()], daemon=True).start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        pass

    def say(self, text: str, tone: Tone = "plain", aside: str = "") -> None:
        self._end_prompt_line()
        print(harmless(text), flush=True)
        if self._prompt:
            asyncio.get_running_loop().call_soon(self._ask_again)

    async def read(self, prompt: str, *, secret: bool = False) -> str:
        self._prompt = prompt
        try:
            with ExitStack() as until_answered:
                if secret and os.isatty(0):
                    until_answered.enter_context(typing_hidden())
                self._show_prompt()
                line = await self._peek()
            self._lines.popleft()
            self._show_prompt()
            if os.isatty(0) and not secret:  # which has echoed the answer already
                self._prompt_is_shown = False
            elif not secret:
                print(harmless(line), end="")
            return line
        finally:
            self._prompt = None
            self._end_prompt_line()

    async def pause(self, text: str) -> None:
        self.say(text)

    def forget_typing(self) -> None:
        """A script's answers are meant for the questions to come."""

    async def watch_for_end(self) -> None:
        await self._peek()
        await asyncio.Future()

    async def _peek(self) -> str:
        if not self._lines and not self._reading:
            self._reading = True
            self._wanted.release()
        return await super()._peek()

    def _receive(self, line: str | None) -> None:
        self._reading = False
        super()._receive(line)

    def _read_lines(self, loop: asyncio.AbstractEventLoop) -> None:
        # Not `sys.stdin`: Python cannot exit cleanly while another thread is blocked on that.
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError), open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stdin:
                while self._wanted.acquire() and (line := stdin.readline(MAX_ANSWER_CHARS + 1)):
                    rest = line
                    while rest and not rest.endswith("\n"):
                        rest = stdin.readline(MAX_ANSWER_CHARS)
                    loop.call_soon_threadsafe(self._receive, line.removesuffix("\n"))
            loop.call_soon_threadsafe(self._receive, None)

    def _ask_again(self) -> None:
        if self._arrival and not self._arrival.done():  # else it has been answered or withdrawn since
            self._show_prompt()

    def _show_prompt(self) -> None:
        if self._prompt and not self._prompt_is_shown:
            self._prompt_is_shown = True
            print(harmless(self._prompt), end="", flush=True)

    def _end_prompt_line(self) -> None:
        if self._prompt_is_shown:
            self._prompt_is_shown = False
            print(flush=True)
