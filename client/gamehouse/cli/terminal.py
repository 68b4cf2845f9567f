"""The console for a person: lines scroll by above the open question and a live status line.

One prompt_toolkit application runs from start to end, so that no key is ever echoed into the wrong place.
"""

import asyncio
import os
import re

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput, ConditionalProcessor, PasswordProcessor
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.styles import Style

from gamehouse.cli.console import Console, Tone
from gamehouse.cli.text import harmless, wrapped

_REFRESH_SECONDS = 0.25  # so that the countdown never skips a number
_COLOURS = {
    "heading": "bold",
    "win": "bold ansigreen",
    "loss": "ansired",
    "golden": "bold ansiyellow",
    "notice": "ansiyellow",
    "aside": "ansibrightblack",
    "question": "bold",
    "status": "ansicyan",
}


class TerminalConsole(Console):
    live = True

    def __init__(self) -> None:
        super().__init__()
        self._prompt = ""
        self._secret = False
        self._any_key = False
        self._typing = Buffer(multiline=False)
        self._style = Style.from_dict({} if os.environ.get("NO_COLOR") else _COLOURS)
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # nothing here depends on the cursor's row, so never wait to learn it
        self._app: Application[None] = Application(
            self._layout(),
            style=self._style,
            key_bindings=self._keys(),
            output=output,
            erase_when_done=True,
            refresh_interval=_REFRESH_SECONDS,
        )

    async def __aenter__(self) -> Console:
        started = asyncio.Event()
        self._running = asyncio.create_task(self._run(started))
        await started.wait()
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()
        await self._running

    def say(self, text: str, tone: Tone = "plain", aside: str = "") -> None:
        lines = wrapped(harmless(text), self._app.output.get_size().columns)
        self._print([(f"class:{tone}", lines), ("class:aside", aside and f"  ({harmless(aside)})")])

    async def read(self, prompt: str, *, secret: bool = False) -> str:
        self._prompt, self._secret = harmless(prompt), secret
        self._app.invalidate()
        try:
            line = await self._peek()
        except asyncio.CancelledError:
            self.forget_typing()
            raise
        finally:
            self._prompt, self._secret = "", False
            self._app.invalidate()
        self._lines.popleft()
        self._print([("class:question", harmless(prompt)), ("", "" if secret else harmless(line))])
        return line

    async def pause(self, text: str) -> None:
        self.forget_typing()
        self._any_key = True
        try:
            await self.read(text, secret=True)
        finally:
            self._any_key = False

    def forget_typing(self) -> None:
        self._lines.clear()
        self._typing.reset()

    async def watch_for_end(self) -> None:
        """Ctrl-D interrupts, as Ctrl-C does."""
        await asyncio.Future()

    async def _run(self, started: asyncio.Event) -> None:
        try:
            await self._app.run_async(pre_run=started.set, handle_sigint=False, set_exception_handler=False)
        except EOFError:  # the terminal has gone
            self.interrupt()
        finally:
            started.set()

    def _print(self, line: StyleAndTextTuples) -> None:
        self._app.renderer.erase()
        print_formatted_text(self._app.output, [*line, ("", "\n")], self._style)
        self._app.invalidate()

    def _status_line(self) -> str:
        return harmless(self.status()) if self.connected else "Not connected | Ctrl-C leaves"

    def _layout(self) -> Layout:
        unseen = Condition(lambda: self._secret or not self._prompt)
        question = BufferControl(
            self._typing,
            input_processors=[
                ConditionalProcessor(PasswordProcessor(char=""), unseen),
                BeforeInput(lambda: self._prompt, style="class:question"),
            ],
        )
        status = FormattedTextControl(self._status_line)
        return Layout(
            HSplit(
                [
                    Window(question, wrap_lines=True, dont_extend_height=True),
                    ConditionalContainer(
                        Window(status, style="class:status", wrap_lines=True, dont_extend_height=True),
                        Condition(lambda: bool(self._status_line())),
                    ),
                ]
            )
        )

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        @keys.add(Keys.Any, filter=Condition(lambda: self._any_key), eager=True)
        def answer(event: KeyPressEvent) -> None:
            self._receive(self._typing.text)
            self._typing.reset()

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            *lines, rest = re.split(r"\r\n?|\n", event.data)
            for line in lines:
                self._typing.insert_text(line)
                answer(event)
            self._typing.insert_text(rest)

        @keys.add("c-c")
        @keys.add("c-d", filter=Condition(lambda: not self._typing.text))
        def leave(event: KeyPressEvent) -> None:
            self.say("Leaving...", "aside")  # which may take a while, with a bet in play or the house away
            self.interrupt()

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        return keys
